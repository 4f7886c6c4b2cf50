import { SourceError } from "../source.ts";

/** A cell as its file has it. A merged cell is one object in every place that it covers. */
export interface GridCell {
  /** Its lines are separated by a line feed. */
  text: string;
  /** Marked as a header. */
  header?: boolean;
  bold?: boolean;
  /** The number shown, if the file stores one. */
  value?: number;
}

export type GridRow = (GridCell | undefined)[];

export interface SpanningCell {
  cell: GridCell;
  columns: number;
  rows: number;
}

const gridCellsMax = 5_000_000;

export function requireGridSize(cells: number): void {
  if (cells > gridCellsMax) throw new SourceError("too_large", `A table has over ${gridCellsMax} cells.`);
}

/** Puts each cell in every place that its spans cover. */
export function spread(rows: SpanningCell[][]): GridRow[] {
  const grid: GridRow[] = rows.map(() => []);
  let size = 0;
  rows.forEach((row, top) => {
    let left = 0;
    for (const { cell, columns, rows: height } of row) {
      while (grid[top]?.[left]) left++;
      for (const covered of grid.slice(top, top + height)) {
        size += Math.max(left - covered.length, 0) + columns;
        requireGridSize(size);
        for (let column = left; column < left + columns; column++) covered[column] = cell;
      }
      left += columns;
    }
  });
  return grid;
}

/** The cells of a row that have text, a merged one once. */
export function filled(row: GridRow): GridCell[] {
  return row.filter((cell, column): cell is GridCell => Boolean(cell?.text) && cell !== row[column - 1]);
}

export function widthOf(grid: GridRow[]): number {
  return grid.reduce((width, row) => Math.max(width, row.length), 0);
}

/** Removes the columns that only space a table out. Financial statements also give `$` and `)` columns of their own. */
export function compact(grid: GridRow[]): GridRow[] {
  const width = widthOf(grid);
  requireGridSize(width * grid.length);
  for (const row of grid) attachSigns(row);
  const wide = grid.filter((row) => filled(row).length > 1);
  const kept: number[] = [];
  for (let column = 0; column < width; column++) {
    if (!grid.some((row) => row[column]?.text)) continue;
    const left = kept.at(-1) ?? -1;
    const shared = wide.some((row) => row[column]?.text && row[column] === row[left]);
    const clash = (row: GridRow): unknown => row[column]?.text && row[left]?.text && row[column] !== row[left];
    if (!shared || grid.some(clash)) kept.push(column);
    else for (const row of grid) if (row[column]?.text) row[left] = row[column];
  }
  return grid.map((row) => kept.map((column) => row[column]));
}

function attachSigns(row: GridRow): void {
  row.forEach((cell, column) => {
    if (cell === undefined || cell.text.length > 3) return;
    const [before, after] = [row[column - 1], row[column + 1]];
    if (after && /^[A-Z]{0,2}\p{Sc}$/u.test(cell.text) && /^[(\-−—]?[\d.,]*\)?$/.test(after.text) && after.text) {
      after.text = cell.text + after.text;
    } else if (before && /^(?:\)|%|\)%|%\))$/.test(cell.text) && /\d\)?$/.test(before.text)) before.text += cell.text;
    else return;
    row[column] = undefined;
  });
}
