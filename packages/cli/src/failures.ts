// Every failure reads `swarmboard: CODE: MESSAGE`, with a code from docs/reference/errors.md.
import { getSystemErrorMap } from "node:util";
import { hashAdvice } from "./options.ts";
import { plain } from "./terminal.ts";

/** Most of these mistakes are the shell's doing. */
const usageAdvice: [RegExp, string][] = [
  [/^missing required argument 'entry'|^option '--[\w-]+ <(entry|position)>' argument missing/, hashAdvice],
  [/^too many arguments/, "Put quotes around text that has spaces."],
  [/^unknown option '(-\d|.* .*')/, 'Put -- before text that starts with "-".'],
];

/** From what commander would print. */
export function describeUsageError(printed: string): string {
  const message = printed.trim().replace(/^error: /, "");
  const advice = usageAdvice.find(([pattern]) => pattern.test(message))?.[1];
  return linesOf("bad_argument", advice ? `${message.replace(/\.$/, "")}. ${advice}` : message);
}

/** Undefined for an error that has no code. */
export function describeFailure(error: unknown): string | undefined {
  const { code, message, errno, path } = error as NodeJS.ErrnoException;
  if (typeof code !== "string" || !message) return undefined;
  if (errno === undefined) return linesOf(code, message);
  if (path === undefined) return linesOf("service_failed", message);
  return linesOf("bad_argument", `Cannot use ${path}: ${getSystemErrorMap().get(errno)?.[1] ?? code}.`);
}

function linesOf(code: string, message: string): string {
  const lines = message.split("\n").map((line) => plain(line));
  return `swarmboard: ${code}: ${lines.join("\n")}\n`;
}
