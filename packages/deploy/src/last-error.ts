/** How Node, Python, Go and the command line begin the line that names a fatal error. */
const errorLine = /^(\S*(Error|Exception)\b|swarmboard: |panic: |FATAL )/;

/** The line of a failed program's standard error that best says why it failed. */
export function lastErrorOf(lines: readonly string[]): string | undefined {
  // A service's own log lines say what it was doing, which is no cause.
  const plain = lines.filter((line) => line.trim() !== "" && !/^\{"level":"(info|debug)"/.test(line));
  return plain.findLast((line) => errorLine.test(line)) ?? plain.at(-1);
}
