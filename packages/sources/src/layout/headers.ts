import { filled, type GridRow } from "./grid.ts";
import { isAmount, isFigure } from "./words.ts";

const headerRowsMax = 5;
const sampleRows = 50;

/** How many of the first rows name the columns. Few files mark them, so it also goes by what they hold. */
export function countHeaderRows(rows: GridRow[], expectHeader: boolean): number {
  const [first = [], ...rest] = rows.slice(0, sampleRows);
  if (rest.length === 0 || !(isMarkedHeader(first) || namesColumns(first, rest, expectHeader))) return 0;
  let count = 1;
  while (
    count < Math.min(headerRowsMax, rows.length - 1) &&
    continuesHeader(rows[count - 1] ?? [], rows[count] ?? [], rows[count + 1] ?? [])
  ) {
    count++;
  }
  return count;
}

/** The headers of each column, outermost first. */
export function columnHeaders(headerRows: GridRow[], width: number): string[][] {
  const texts = headerRows.map((row, index) => {
    const below = headerRows[index + 1];
    // CSV cannot merge cells, so a name over several columns is followed by blanks.
    const carries = below !== undefined && hasRepeats(below) && !hasSpan(row);
    let carried = "";
    return row.map((cell, column) => {
      carried = cell?.text.replaceAll("\n", " ") || (carries && column > 1 ? carried : "");
      return carried;
    });
  });
  return Array.from({ length: width }, (_, column) =>
    [...new Set(texts.map((row) => row[column] ?? ""))].filter(Boolean),
  );
}

export function isMarkedHeader(row: GridRow): boolean {
  // A row header with nothing beside it is still a row.
  const cells = filled(row);
  return cells.every((cell) => cell.header) && cells.some((cell) => cell !== row[0]);
}

export function isHeaderLike(row: GridRow): boolean {
  return filled(row).every(({ text }) => !isAmount(text) && text.length <= 200);
}

function namesColumns(first: GridRow, rest: GridRow[], expectHeader: boolean): boolean {
  const corner = first[0]?.text ?? "";
  const cells = filled(first);
  const allBold = (row: GridRow): boolean => filled(row).every((cell) => cell.bold);
  if (corner === "" ? rest.every((row) => row[0]?.text) : allBold(first) && !rest.every(allBold)) return true;
  if (!isHeaderLike(first) || isFigure(corner) || /[:：]$/.test(corner)) return false;
  // Labels down the side, each with its value.
  if (first[0]?.header || (first[0]?.bold && !allBold(first))) return false;
  const below = (column: number): string[] => rest.map((row) => row[column]?.text ?? "").filter(Boolean);
  const isYearAboveYears = (cell: GridRow[number], column: number): boolean =>
    isFigure(cell?.text ?? "") &&
    below(column).length > 0 &&
    below(column).every((text) => isFigure(text) && !isAmount(text));
  if (first.some(isYearAboveYears)) return false;
  if (first.length > 2) return cells.length > 1 || hasSpan(first) || expectHeader;
  const isMissing = /^(?:[-–—?]*|n\/?a|nan|null|none|unknown|tbd)$/i;
  const values = rest.flatMap(([label, cell]) =>
    label?.text && cell && !isMissing.test(cell.text) ? [cell.text] : [],
  );
  const figures = values.filter((text) => /^\P{L}*\d/u.test(text)).length / Math.max(values.length, 1);
  // A column that mixes words and figures holds the values of the labels beside it.
  const isNamed = /^(?:value|amount|answer|result|description|details?)s?$/i.test(first[1]?.text ?? "");
  // So does a column of figures in several units, unless it is headed by a period, and a year beside "Founded".
  const units = new Set(values.map((text) => text.replace(/[\d\s.,()+−-]/g, "")));
  const isMixed = isFigure(first[1]?.text ?? "") ? /ed$|^(?:built|born)$/i.test(corner) : units.size > 2;
  if (figures >= 0.6 && isMixed && !isNamed && !/\p{L}.*\d/u.test(first[1]?.text ?? "")) return false;
  return isNamed || figures >= (expectHeader ? 0.6 : 0.8) || (expectHeader && figures < 0.2);
}

function continuesHeader(above: GridRow, row: GridRow, below: GridRow): boolean {
  const names = filled(row).filter((cell) => cell !== row[0]);
  if (names.length === 0) return false;
  if (isMarkedHeader(row)) return isHeaderLike(row) || hasSpan(above);
  if (!isHeaderLike(row)) return false;
  const underCorner = !row[0]?.text || row[0] === above[0] || !above[0]?.text;
  const splitsSpan = above.some(
    (cell, column) =>
      cell?.text &&
      cell === above[column - 1] &&
      row[column]?.text &&
      row[column - 1]?.text &&
      row[column] !== row[column - 1],
  );
  const hasBlanks = above.some((cell, column) => column > 0 && !cell?.text && row[column]?.text);
  const areUnits = !row[0]?.text && names.every(({ text }) => /^[([].*[)\]]$/.test(text));
  const overFigures = row.some(
    (cell, column) => /[\p{L}\p{Sc}%]/u.test(cell?.text ?? "") && isAmount(below[column]?.text ?? ""),
  );
  if (overFigures && (hasBlanks || !row[0]?.text)) return true;
  return areUnits || splitsSpan || (hasBlanks && underCorner) || (hasSpan(above) && !row[0]?.text);
}

function hasSpan(row: GridRow): boolean {
  return row.some((cell, column) => cell?.text && cell === row[column - 1]);
}

function hasRepeats(row: GridRow): boolean {
  const texts = filled(row).map(({ text }) => text);
  return new Set(texts).size < texts.length;
}
