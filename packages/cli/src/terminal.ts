// Board text is data here too: nothing that an agent wrote may move the cursor or start a line.

/**
 * Tag characters are invisible, except in three flags. Reports have the same pattern. It is not imported, because every
 * command, even `--help`, loads this file and would wait for that package.
 */
const flagOrTag =
  /🏴\u{e0067}\u{e0062}(?:\u{e0065}\u{e006e}\u{e0067}|\u{e0073}\u{e0063}\u{e0074}|\u{e0077}\u{e006c}\u{e0073})\u{e007f}|[\u{e0000}-\u{e007f}]/gu;

/** One line, with control and direction-changing characters made visible. */
export function plain(text: string, charactersMax = Infinity): string {
  const cut = text.length > charactersMax ? `${[...text.slice(0, charactersMax)].slice(0, -1).join("")}…` : text;
  return escapeControls(cut.replace(/\s+/g, (gap) => (/[\r\n]/.test(gap) ? " ↵ " : gap)).replace(/\t/g, " "));
}

export function print(line = ""): void {
  process.stdout.write(`${line}\n`);
}

/** Text that keeps its lines and tabs. */
export function printLines(text: string): void {
  print(text.replace(/[^\n\t]+/g, escapeControls));
}

/** One JSON value on one line. */
export function printJson(value: unknown): void {
  print(escapeControls(JSON.stringify(value)));
}

/** Columns padded to their widest cell; the last is left as it is. */
export function printTable(rows: readonly (readonly string[])[]): void {
  const widths: number[] = [];
  for (const row of rows)
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
  const pad = (cell: string, column: number): string => cell + " ".repeat((widths[column] ?? 0) - widthOf(cell));
  for (const row of rows)
    print(
      row
        .map((cell, column) => (column === row.length - 1 ? cell : pad(cell, column)))
        .join("  ")
        .trimEnd(),
    );
}

/** `#3, #4, #9 and 12 more`. */
export function listSeqs(seqs: readonly number[], total = seqs.length): string {
  const shown = seqs.slice(0, 20);
  return shown.map((seq) => `#${seq}`).join(", ") + (total > shown.length ? ` and ${total - shown.length} more` : "");
}

export function counted(count: number, one: string, several = `${one}s`): string {
  return `${count} ${count === 1 ? one : several}`;
}

function escapeControls(text: string): string {
  // By UTF-16 unit, so that JSON stays valid.
  const escaped = (mark: string): string =>
    mark.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return text
    .replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, escaped)
    .replace(flagOrTag, (mark) => (mark.startsWith("🏴") ? mark : escaped(mark)));
}

function widthOf(text: string): number {
  const wide = text.match(
    /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}]/gu,
  );
  return [...text.replace(/\p{Mark}/gu, "")].length + (wide?.length ?? 0);
}
