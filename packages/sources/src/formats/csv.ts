import { parse } from "csv-parse/sync";
import { field, Lines, oneLine } from "./lines.ts";
import { isFigure } from "./table.ts";

const delimiters = ["\t", ";", "|", ","];
const sampleRows = 50;

/** Writes each record as "Header: value; Header: value". Returns nothing if the text is not CSV. */
export function csvText(source: string, charsMax: number): string | undefined {
  const hint = /^sep=(.)\n/i.exec(source);
  const text = source.slice(hint?.[0].length ?? 0);
  const { delimiter, width } = dialect(text, hint?.[1] ? [hint[1]] : delimiters);
  // The parser is slow on rows that differ in width from the first, so a blank row goes ahead of any title.
  const rows = records(`${delimiter.repeat(width - 1)}\n${text}`, delimiter);
  if (rows === undefined) return undefined;
  const lines = new Lines(charsMax);
  const headerAt = headerIndex(rows);
  const candidate = rows[headerAt]?.map(oneLine) ?? [];
  const isData = candidate.some((name) => isFigure(name) && !/^(19|20)\d\d([-/]\d\d){0,2}$/.test(name));
  const headers = isData || headerAt === rows.length - 1 ? [] : candidate;
  rows.forEach((row, index) => {
    if (index === headerAt && headers.length > 0) return;
    const names = index > headerAt ? headers : [];
    lines.addFields(row.map(oneLine).flatMap((value, column) => (value ? [field(names[column], value)] : [])));
  });
  return lines.toString();
}

function records(text: string, delimiter: string, count?: number): string[][] | undefined {
  try {
    const rows = parse(text, {
      delimiter,
      relax_column_count: true,
      relax_quotes: true,
      skip_empty_lines: true,
      ltrim: delimiter !== "\t",
      to: count ?? -1,
    });
    return rows.filter((row) => filledCount(row) > 0);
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

/** Spreadsheets put titles and notes above the header, which is the first row as full as the data but for a corner. */
function headerIndex(rows: string[][]): number {
  const fullness = commonest(rows.slice(0, sampleRows).map(filledCount)).value || (rows[0]?.length ?? 0);
  return rows.findIndex((row) => filledCount(row) + (row[0]?.trim() === "" ? 1 : 0) >= fullness);
}

function filledCount(row: string[]): number {
  return row.filter((value) => value.trim() !== "").length;
}
