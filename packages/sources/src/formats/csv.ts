import { parse } from "csv-parse/sync";
import type { DocumentBuilder } from "../layout/builder.ts";
import type { DecimalHint } from "../layout/numbers.ts";
import { writeTable } from "../layout/table.ts";
import { cellText } from "../layout/words.ts";
import { readPlainText } from "./plain-text.ts";

const delimiters = ["\t", ";", "|", ","];
const sampleRows = 50;
/** Spreadsheets separate with semicolons mostly, but not only, where the comma is decimal. */
const decimalHints: Record<string, DecimalHint> = { ",": ".", ";": "unknown" };

export function readCsv(source: string, builder: DocumentBuilder): void {
  const hint = /^sep=(.)\n/i.exec(source);
  const text = source.slice(hint?.[0].length ?? 0);
  const { delimiter, width } = dialect(text, hint?.[1] ? [hint[1]] : delimiters);
  // The parser is slow on rows that differ in width from the first, so a blank row goes ahead of any title.
  const rows = records(`${delimiter.repeat(width - 1)}\n${text}`, delimiter);
  if (rows === undefined) {
    readPlainText(source, builder);
    return;
  }
  // A title or a comment above the header is one cell, though it may hold the delimiter.
  const isShort = (row: string[]): boolean => row.length < width && (row.length <= width / 2 || width === 3);
  const start = rows.findIndex((row, index) => index > 0 && !isShort(row) && !row[0]?.startsWith("# "));
  const grid = rows.map((row, index) =>
    (index < start ? [row.filter(Boolean).join(`${delimiter} `)] : row).map((value) => ({ text: cellText(value) })),
  );
  writeTable(grid, builder, { expectHeader: true, decimal: decimalHints[delimiter] });
}

function records(text: string, delimiter: string, count?: number): string[][] | undefined {
  try {
    return parse(text, {
      delimiter,
      relax_column_count: true,
      relax_quotes: true,
      skip_empty_lines: count !== undefined,
      ltrim: delimiter !== "\t",
      to: count ?? -1,
    });
  } catch {
    return undefined;
  }
}

/** The delimiter that gives the most rows the same width. A tie goes against the comma, which may be decimal. */
function dialect(text: string, candidates: string[]): { delimiter: string; width: number } {
  let best = { delimiter: candidates.at(-1) ?? ",", width: 1, count: 0 };
  for (const delimiter of candidates) {
    const { value, count } = commonest((records(text, delimiter, sampleRows) ?? []).map((row) => row.length));
    if (count > best.count) best = { delimiter, width: value, count };
  }
  return best;
}

/** The most frequent width above one, and the wider of two that tie. */
function commonest(widths: number[]): { value: number; count: number } {
  let best = { value: 0, count: 0 };
  for (const value of new Set(widths)) {
    const count = widths.filter((width) => width === value).length;
    if (value > 1 && (count > best.count || (count === best.count && value > best.value))) best = { value, count };
  }
  return best;
}
