// Tables in plain text: Markdown, CSV, TSV, a PDF's columns, a tool's JSON. A row must make sense when it is read alone.

const delimiters = ["|", "\t", ";", ","];
const lineCharsMax = 2000;
const headerCharsMax = 40;
const rowsSampledMax = 8;
/** Repeating the headers makes a table longer. Rows past this much growth stay as they are. */
const addedCharsMax = 1_000_000;
const pair = String.raw`\s{0,40}"([^"\n]{1,60})": ?(?:"((?:[^"\\\n]|\\.){0,200})"|([-+.\w]{1,40}))\s{0,40}`;
/** An object of scalars that is not the value of a field. */
const record = new RegExp(String.raw`(?<!": ?)\{(?:${pair},){1,30}${pair}\},?`, "g");
const field = new RegExp(pair, "g");

/** Rewrites each row as "Header: value; Header: value", as the source reader does. Other text is left as it is. */
export function labelTables(text: string): string {
  const lines = text.replace(record, recordRow).split("\n");
  let room = Math.min(addedCharsMax, text.length * 8);
  for (let at = 0; at < lines.length - 1 && room > 0; at++) {
    const table = delimiters.map((delimiter) => tableAt(lines, at, delimiter)).find(Boolean);
    if (!table) continue;
    lines.fill("", at, table.firstRow);
    for (at = table.firstRow; room > 0; at++) {
      const row = cells(lines[at], table.delimiter);
      if (row.length !== table.headers.length) break;
      const labelled = row.flatMap((value, column) => (value ? label(table.headers[column], value) : [])).join("; ");
      room -= labelled.length - (lines[at]?.length ?? 0);
      lines[at] = labelled;
    }
    at -= 1;
  }
  return lines.join("\n");
}

function label(header: string | undefined, value: string): string {
  return header ? `${header}: ${value}` : value;
}

function recordRow(json: string): string {
  const fields = [...json.matchAll(field)].map(([, name, text, literal]) => `${name}: ${text ?? literal}`);
  return `\n${fields.join("; ")}\n`;
}

interface Table {
  delimiter: string;
  headers: string[];
  firstRow: number;
}

function tableAt(lines: string[], top: number, delimiter: string): Table | undefined {
  const headers = cells(lines[top], delimiter);
  if (headers.length < 2 || !headers.every(isHeader)) return undefined;
  const isRuled = /^[\s|:]*-[\s|:-]*$/.test(lines[top + 1]?.slice(0, lineCharsMax) ?? "");
  const firstRow = top + (isRuled ? 2 : 1);
  const rows: string[][] = [];
  for (const line of lines.slice(firstRow, firstRow + rowsSampledMax)) {
    const row = cells(line, delimiter);
    if (row.length !== headers.length) break;
    rows.push(row);
  }
  // Without a rule under the header, only a column of figures tells a table from lines that happen to be alike.
  const hasFigures = headers.some((_, column) => rows.every((row) => /^\W{0,2}\d[^:]{0,20}$/.test(row[column] ?? "")));
  const isTable =
    rows.length > 0 &&
    (isRuled || (hasFigures && (rows.length > 1 || (headers.length > 2 && !lines[top]?.includes(", ")))));
  return isTable ? { delimiter, headers, firstRow } : undefined;
}

function isHeader(cell: string): boolean {
  return cell.length <= headerCharsMax && !/: |[.!?]$/.test(cell) && /^\p{L}|^[%#]|^(?:19|20)\d\d\b|^$/u.test(cell);
}

function cells(line: string | undefined, delimiter: string): string[] {
  if (!line?.includes(delimiter) || line.length > lineCharsMax) return [];
  const row = delimiter === "|" ? line.trim().replace(/^\||\|$/g, "") : line;
  const found = [""];
  let isQuoted = false;
  for (const character of row) {
    if (character === '"' && delimiter !== "|") isQuoted = !isQuoted;
    else if (character === delimiter && !isQuoted) found.push("");
    else found[found.length - 1] += character;
  }
  return found.map((cell) => cell.replaceAll("**", "").trim());
}
