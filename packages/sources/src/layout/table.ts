import type { Cell, Row } from "../document.ts";
import type { DocumentBuilder } from "./builder.ts";
import { compact, filled, type GridCell, type GridRow } from "./grid.ts";
import { columnHeaders, countHeaderRows, isHeaderLike, isMarkedHeader } from "./headers.ts";
import { type DecimalHint, readNumbers } from "./numbers.ts";
import { isAmount, isFigure } from "./words.ts";

export interface TableOptions {
  caption?: string | undefined;
  decimal?: DecimalHint | undefined;
  /** The format usually starts with a header, as CSV does. */
  expectHeader?: boolean;
  /** Set where the header is known already. */
  headerRows?: number;
  uncertain?: boolean;
}

/** Writes a grid as the tables that a reader sees in it, with their titles, headers, row groups and notes. */
export function writeTable(grid: GridRow[], builder: DocumentBuilder, options: TableOptions = {}): void {
  const parts = options.headerRows === undefined ? splitAtHeaders(grid) : [grid];
  for (const part of parts) {
    const rows = compact(part.filter((row) => row.some((cell) => cell?.text)));
    writeOne(rows, builder, options);
  }
}

function writeOne(rows: GridRow[], builder: DocumentBuilder, options: TableOptions): void {
  const start = options.headerRows ? 0 : rows.findIndex((row) => !isLabelOnly(row));
  const paragraphs = (some: GridRow[]): void => {
    for (const row of some) for (const line of textOf(row).split("\n")) builder.paragraph(line);
  };
  if (start < 0 || rows.length === 0) {
    builder.paragraph(options.caption ?? "");
    paragraphs(rows);
    return;
  }
  if (rows.filter(isLabelled).length > 0.6 * (rows.length - start) && !rows.some(isMarkedHeader)) {
    builder.paragraph(options.caption ?? "");
    writeLabelled(rows, builder);
    return;
  }
  let end = rows.length;
  while (end > start + 1 && isFootnote(rows[end - 1] ?? [])) end--;
  const headerRows = options.headerRows ?? countHeaderRows(rows.slice(start, end), options.expectHeader ?? false);
  // Without a header, a label on the first row is the first group if others follow.
  const grouped = headerRows === 0 && start > 0 && rows.slice(start, end).some(isLabelOnly);
  const titles = rows.slice(0, grouped ? start - 1 : start).map(textOf);
  const caption = [options.caption, ...titles].filter(Boolean).join(". ").replaceAll("\n", " ");
  const body = bodyRows(rows.slice(titles.length + headerRows, end));
  readNumbers(
    body.map(({ cells }) => cells),
    options.decimal,
  );
  builder.table({
    ...(caption && { caption }),
    columns: columnHeaders(rows.slice(start, start + headerRows), rows[0]?.length ?? 0),
    rows: body,
    ...(options.uncertain && { uncertain: true }),
  });
  paragraphs(rows.slice(end));
}

/** A row of a form, where each value follows its label: "Order: | 5678 | Cinema: | Downtown". */
function isLabelled(row: GridRow): boolean {
  const cells = filled(row);
  const isLabel = ({ text, bold }: GridCell): boolean =>
    /[:：]$/.test(text) || (bold === true && cells.length > 2 && !isFigure(text));
  return (
    cells.length > 0 && cells.length % 2 === 0 && cells.every((cell, index) => isLabel(cell) === (index % 2 === 0))
  );
}

function writeLabelled(rows: GridRow[], builder: DocumentBuilder): void {
  const record = builder.newRecord();
  for (const row of rows) {
    const texts = filled(row).map(({ text }) => text);
    if (!isLabelled(row)) builder.paragraph(texts.join(" | "));
    else for (let at = 0; at < texts.length; at += 2) builder.field(texts[at] ?? "", texts[at + 1] ?? "", record);
  }
}

/** A sheet or a long table may hold several tables, each under its own title and header. */
function splitAtHeaders(grid: GridRow[]): GridRow[][] {
  const parts: GridRow[][] = [[]];
  /** The last row of data, and the blank rows and titles since. */
  let data: GridRow | undefined;
  let between: GridRow[] = [];
  for (const row of grid) {
    if (filled(row).length < 2) {
      between.push(row);
      continue;
    }
    const gap = between.findIndex((other) => filled(other).length === 0);
    const overFigures = (): boolean =>
      row.some((cell, at) => /\p{L}|^\d{4}$/u.test(cell?.text ?? "") && isAmount(data?.[at]?.text ?? ""));
    const marked = isMarkedHeader(row);
    const starts = data !== undefined && isHeaderLike(row) && (marked || (gap >= 0 && overFigures()));
    const moved = starts ? between.splice(Math.max(gap, 0)) : [];
    for (const other of between) parts.at(-1)?.push(other);
    if (starts) parts.push(moved);
    parts.at(-1)?.push(row);
    if (starts) data = undefined;
    else if (!marked && (data || !isHeaderLike(row) || !row.some((cell) => cell?.header))) data = row;
    between = [];
  }
  for (const other of between) parts.at(-1)?.push(other);
  return parts;
}

function bodyRows(grid: GridRow[]): Row[] {
  const rows: Row[] = [];
  // A row with only a label may just lack its figures. It is a group if it is set off, or the table starts with one.
  const startsGrouped = isLabelOnly(grid[0] ?? []);
  const totals = grid.filter((row) => isTotal(row[0]?.text));
  let groups: string[] = [];
  let labels: string[] = [];
  grid.forEach((row, index) => {
    const [first] = row;
    const setOff = startsGrouped || first === row[1] || first?.bold || first?.text.endsWith(":");
    if (
      first &&
      index < grid.length - 1 &&
      isLabelOnly(row) &&
      (setOff || (first.header && row.length > 2 && !row[1]))
    ) {
      labels.push(first.text.replaceAll("\n", " "));
      return;
    }
    if (labels.length > 0) groups = [...groups.slice(0, Math.max(groups.length - labels.length, 0)), ...labels];
    labels = [];
    const isGrandTotal =
      row === totals.at(-1) && (totals.length === 1 ? index === grid.length - 1 : isTotal(grid[index - 1]?.[0]?.text));
    for (const cells of unstack(row)) rows.push({ groups: isGrandTotal ? [] : groups, cells });
  });
  return rows;
}

/** Cells that each list several lines side by side, such as two rooms and their two sizes, are that many rows. */
function unstack(row: GridRow): Cell[][] {
  const cells = row.map(
    (cell): Cell => (cell?.value === undefined ? { text: cell?.text ?? "" } : { text: cell.text, value: cell.value }),
  );
  if (!cells.some(({ text }) => text.includes("\n"))) return [cells];
  const stacks = cells.map(({ text }) => text.split("\n"));
  const tall = stacks.filter((lines) => lines.length > 1);
  const height = tall[0]?.length ?? 0;
  const linesUp =
    tall.length > 1 &&
    tall.some((lines) => lines.every(isFigure)) &&
    !tall[0]?.some((line) => line.startsWith("(")) &&
    stacks.every((lines) => lines.length === height || (lines.length === 1 && !isAmount(lines[0] ?? "")));
  if (!linesUp) return [cells];
  return Array.from({ length: height }, (_, at) => stacks.map((lines) => ({ text: lines[at] ?? lines[0] ?? "" })));
}

function isLabelOnly(row: GridRow): boolean {
  return Boolean(row[0]?.text) && filled(row).length === 1;
}

function isFootnote(row: GridRow): boolean {
  return isLabelOnly(row) && (row[0] === row[1] || /[.:*]| .* .* /.test(textOf(row)));
}

function isTotal(text: string | undefined): boolean {
  return /^(?:grand |sub-?)?totals?\b/i.test(text ?? "");
}

function textOf(row: GridRow): string {
  return filled(row)[0]?.text ?? "";
}
