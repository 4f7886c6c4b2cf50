import type { DocumentBuilder } from "../../layout/builder.ts";
import { type GridRow, requireGridSize, widthOf } from "../../layout/grid.ts";
import { writeTable } from "../../layout/table.ts";
import { isFigure } from "../../layout/words.ts";

/** Writes a worksheet under its name. `finish` adds what else is on the sheet, such as comments. */
export function writeSheet(name: string, grid: GridRow[], builder: DocumentBuilder, finish: () => void): void {
  builder.place = { sheet: name };
  builder.heading(name, 1);
  for (const part of sideBySide(grid)) writeTable(part, builder, { expectHeader: true });
  finish();
}

/** An empty column parts two tables if what follows it has labels of its own. Otherwise it is only spacing. */
function sideBySide(grid: GridRow[]): GridRow[][] {
  const width = widthOf(grid);
  requireGridSize(width * grid.length);
  const isEmpty = (column: number): boolean => !grid.some((row) => row[column]?.text);
  const hasLabels = (column: number): boolean => {
    const texts = grid.slice(0, 200).flatMap((row) => row[column]?.text || []);
    return texts.length > 1 && texts.filter(isFigure).length < texts.length / 2;
  };
  const starts = [0];
  for (let column = 3; column < width - 1; column++) {
    if (isEmpty(column - 1) && hasLabels(column) && !isEmpty(column + 1)) starts.push(column);
  }
  return starts.length === 1
    ? [grid]
    : starts.map((start, index) => grid.map((row) => row.slice(start, starts[index + 1])));
}
