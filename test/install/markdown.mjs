/** A page's fenced blocks. `file` is what follows `file=` on the fence. */
export function blocksOf(page) {
  return [...page.replace(/\r/g, "").matchAll(/^```(\w*)(?: file=(\S+))?\n([\s\S]*?)^```$/gm)].map(
    ([, language, file, text]) => ({ language, file, text }),
  );
}

/** The commands of a `console` block, each with the lines shown under it. */
export function commandsOf(text) {
  return text
    .split(/^\$ /m)
    .slice(1)
    .map((part) => part.trimEnd().split("\n"))
    .map(([command, ...shown]) => ({ command, shown }));
}

/** The first shown line that the output lacks, in order. Padding and entry numbers may differ, and `…` is any text. */
export function missingLine(shown, output) {
  const even = (line) => line.trim().replace(/\s+/g, " ").replace(/#\d+/g, "#");
  const lines = output.split("\n").map(even);
  return shown.find((line) => {
    const parts = even(line).split("…");
    const pattern = new RegExp(`^${parts.map((part) => part.replace(/[^\w ]/g, "\\$&")).join(".*")}$`);
    return lines.splice(0, lines.findIndex((found) => pattern.test(found)) + 1).length === 0;
  });
}
