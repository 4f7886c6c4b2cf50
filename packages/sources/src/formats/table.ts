import { SourceError } from "../source.ts";
import { field, type Lines } from "./lines.ts";

export interface Cell {
  paragraphs: string[];
  header: boolean;
  columns: number;
  rows: number;
}

export interface Table {
  rows: Cell[][];
  /** A table that arranges a page instead of holding data. */
  layout: boolean;
}

const gridCellsMax = 2_000_000;
const headerRowsMax = 5;

/** Writes each row as "Header: value; Header: value", so that a row means the same when it is read alone. */
export function writeTable(table: Table, lines: Lines): void {
  const rows = table.rows.filter((row) => row.length > 0);
  const cells = rows.flat();
  const holdsProse = !cells.some((cell) => cell.header) && cells.some((cell) => cell.paragraphs.length > 3);
  if (table.layout || holdsProse || rows.every((row) => row.length === 1)) {
    for (const cell of cells) for (const paragraph of cell.paragraphs) lines.add(paragraph);
    return;
  }
  const texts = new Map(cells.map((cell) => [cell, cell.paragraphs.join(" ")]));
  const textOf = (cell: Cell | undefined): string => (cell && texts.get(cell)) ?? "";
  const grid = spread(table.rows).filter((row) => row.some(textOf));
  if (!cells.some((cell) => cell.header) && startsWithHeaders(grid.map((row) => Array.from(row, textOf)))) {
    for (const cell of grid[0] ?? []) if (cell) cell.header = true;
  }
  let headerRows: (Cell | undefined)[][] = [];
  let headers: string[] | undefined;
  const writeUnusedHeaders = (): void => {
    if (!headers) for (const row of headerRows) lines.addFields([...new Set(row)].map(textOf).filter(Boolean));
  };
  for (const row of grid) {
    const filled = [...new Set(row)].filter(textOf);
    if (row.length > 1 && row.every((cell) => cell === row[0])) {
      lines.add(textOf(row[0]));
    } else if (isHeaderRow(row, textOf) && (headers ? filled.length > 1 : headerRows.length < headerRowsMax)) {
      // After data, a row of headers that mostly holds new figures is a row of totals.
      if (headers && isTotal(filled.map(textOf), headers)) lines.addFields(rowFields(row, headers, textOf));
      else [headerRows, headers] = [headers ? [row] : [...headerRows, row], undefined];
    } else {
      headers ??= columnHeaders(headerRows, textOf);
      if (headers.length === 0 && filled.length === 2 && filled[0]?.header) {
        lines.add(field(textOf(filled[0]), textOf(filled[1])));
      } else lines.addFields(rowFields(row, headers, textOf));
    }
  }
  writeUnusedHeaders();
}

type TextOf = (cell: Cell | undefined) => string;

function isHeaderRow(row: (Cell | undefined)[], textOf: TextOf): boolean {
  // Only the corner may be an empty data cell: a row header with nothing beside it is still a row.
  return row.every((cell, column) => cell?.header || (column === 0 && !textOf(cell)));
}

function isTotal(texts: string[], headers: string[]): boolean {
  const figures = texts.filter((text) => isFigure(text) && !headers.includes(text));
  return figures.length >= texts.length / 2;
}

function columnHeaders(headerRows: (Cell | undefined)[][], textOf: TextOf): string[] {
  const width = Math.max(0, ...headerRows.map((row) => row.length));
  return Array.from({ length: width }, (_, column) =>
    [...new Set(headerRows.map((row) => textOf(row[column])))].filter(Boolean).join(" "),
  );
}

function rowFields(row: (Cell | undefined)[], headers: string[], textOf: TextOf): string[] {
  return row.flatMap((cell, column) => {
    const repeated = cell === row[column - 1] && headers[column] === headers[column - 1];
    return repeated || !textOf(cell) ? [] : [field(headers[column], textOf(cell))];
  });
}

/** Puts each cell in every position that its spans cover. */
function spread(rows: Cell[][]): (Cell | undefined)[][] {
  const grid: (Cell | undefined)[][] = rows.map(() => []);
  let size = 0;
  rows.forEach((row, top) => {
    let left = 0;
    for (const cell of row) {
      while (grid[top]?.[left]) left++;
      for (const covered of grid.slice(top, top + cell.rows)) {
        size += Math.max(left - covered.length, 0) + cell.columns;
        if (size > gridCellsMax) throw new SourceError("too_large", `A table has over ${gridCellsMax} cells.`);
        for (let column = left; column < left + cell.columns; column++) covered[column] = cell;
      }
      left += cell.columns;
    }
  });
  return grid;
}

/** Whether an unmarked first row names the columns: it has words or years above a column of figures. */
function startsWithHeaders([first, ...rest]: string[][]): boolean {
  if (!first || rest.length < (first.length > 2 ? 1 : 2)) return false;
  const isYear = (text: string): boolean => /^(19|20)\d\d$/.test(text);
  if (first.some((text) => isFigure(text) && !isYear(text))) return false;
  const namesFigures = (name: string, column: number): boolean => {
    const values = rest.map((row) => row[column] ?? "").filter(Boolean);
    return values.length > 0 && values.every((value) => /\d/.test(value) && !(isYear(name) && isYear(value)));
  };
  return first.some((name, column) => column > 0 && namesFigures(name, column)) && !isYear(first[0] ?? "");
}

export function isFigure(text: string): boolean {
  return /\d/.test(text) && !/\p{L}/u.test(text);
}
