import { filled, type GridCell, type GridRow } from "./grid.ts";
import { isAmount, isFigure, lineJoint } from "./words.ts";

/** Text with its extent across the page. */
export interface Span {
  text: string;
  left: number;
  right: number;
  bold?: boolean;
}

export interface PlacedLine {
  spans: Span[];
  /** Grows down the page. */
  y: number;
  bold: boolean;
}

export interface PlacedTable {
  grid: GridRow[];
  /** Unset where the first row has to be judged by what it holds. */
  headerRows?: number;
  uncertain: boolean;
}

interface Column {
  left: number;
  right: number;
}

const headerLinesMax = 4;

/** Makes a table of lines that are only aligned, as in a PDF or plain text, by putting each cell where it stands. */
export function placeCells(lines: PlacedLine[]): PlacedTable {
  const headerLines = countHeaderLines(lines);
  const columns = findColumns(lines, headerLines);
  let uncertain = false;
  const rows = lines.map(({ spans }, index) => {
    const row: GridRow = columns.map(() => undefined);
    for (const span of spans) {
      const covered = coveredColumns(span, columns);
      const [first = 0] = covered;
      const taken = row[first];
      if (index >= headerLines && covered.length > 1 && spans.length > 1 && /\d/.test(span.text)) uncertain = true;
      if (taken && isFigure(taken.text) && isFigure(span.text)) uncertain = true;
      const cell: GridCell = taken ?? { text: "", bold: span.bold ?? false };
      cell.text = `${cell.text} ${span.text}`.trim();
      for (const column of index < headerLines ? covered : [first]) row[column] = cell;
    }
    return row;
  });
  const header = joinHeaderLines(rows.slice(0, headerLines));
  const { body, isUnsure } = joinWrappedRows(rows.slice(headerLines), lines.slice(headerLines));
  uncertain ||= isUnsure;
  if (headerLines === 0 || columns.length === 2) return { grid: [...header, ...body], uncertain };
  return {
    grid: [...header, ...body],
    headerRows: header.length,
    uncertain: uncertain || !namesEachColumn(header, body),
  };
}

function countHeaderLines(lines: PlacedLine[]): number {
  const hasAmount = ({ spans }: PlacedLine): boolean => spans.some(({ text }) => isAmount(text));
  const [first] = lines;
  const isLabelled = ({ spans }: PlacedLine): boolean =>
    spans.some(({ text }) => /[:：]( |$)/.test(text)) || (spans[0]?.bold === true && spans[1]?.bold === false);
  if (!first || isLabelled(first)) return 0;
  const left = Math.min(...lines.map(({ spans }) => spans[0]?.left ?? 0));
  const labelsEnd = Math.min(...lines.flatMap(({ spans: [span] }) => (span?.left === left ? [span.right] : [])));
  const hasLabel = ({ spans }: PlacedLine): boolean => (spans[0]?.left ?? 0) < labelsEnd;
  if (hasAmount(first)) return hasLabel(first) && !(first.bold && !lines[1]?.bold) ? 0 : 1;
  const width = Math.max(...lines.map(({ spans }) => spans.length));
  let count = 1;
  for (const line of lines.slice(1, Math.min(headerLinesMax, lines.length - 1))) {
    const above = lines.slice(0, count);
    const isWhole = above.some(({ spans }) => spans.length === width) && above.some(hasLabel);
    if (
      hasAmount(line) ||
      isLabelled(line) ||
      (hasLabel(line) && (line.spans.length === 1 || (isWhole && !(line.bold && first.bold))))
    )
      break;
    count++;
  }
  return lines.some(hasAmount) || first.bold ? count : 1;
}

/** The fullest lines set the columns, and the others widen them or add to them. */
function findColumns(lines: PlacedLine[], headerLines: number): Column[] {
  const columns: (Column & { named: boolean; used: boolean })[] = [];
  const fullestFirst = (some: PlacedLine[]): PlacedLine[] => some.toSorted((a, b) => b.spans.length - a.spans.length);
  const lowestHeader = fullestFirst(lines.slice(0, headerLines).reverse())[0];
  for (const line of [...fullestFirst(lines.slice(headerLines)), ...(lowestHeader ? [lowestHeader] : [])]) {
    const named = line === lowestHeader;
    for (const span of line.spans) {
      const hit = columns.filter((column) => overlap(span, column) > 0);
      const [only] = hit;
      if (!only) columns.push({ left: span.left, right: span.right, named, used: !named });
      else if (named) for (const column of hit) column.named = true;
      else if (hit.length === 1 && line.spans.length > 1) {
        Object.assign(only, { left: Math.min(only.left, span.left), right: Math.max(only.right, span.right) });
      }
    }
  }
  columns.sort((a, b) => a.left - b.left);
  // A header set to the left and its figures set to the right are one column, as are cells that are set unevenly.
  for (let at = columns.length - 1; at > 0; at--) {
    const [left, right] = [columns[at - 1], columns[at]];
    if (!left || !right || left.named === right.named || (at === 1 && !left.named)) continue;
    if (left.named ? left.used : right.used) continue;
    columns.splice(at - 1, 2, { left: left.left, right: right.right, named: true, used: true });
  }
  return columns;
}

function overlap(a: Column, b: Column): number {
  return Math.min(a.right, b.right) - Math.max(a.left, b.left);
}

/** The columns that a span is over. One that stands between two is over both. */
function coveredColumns(span: Span, columns: Column[]): number[] {
  const covered = columns.flatMap((column, index) => (overlap(span, column) > 0 ? [index] : []));
  if (covered.length > 0) return covered;
  const next = columns.findIndex((column) => column.left >= span.right);
  return next < 0 ? [columns.length - 1] : next <= 1 ? [next] : [next - 1, next];
}

/** Lines that wrap a header become one row. A line that names runs of columns stays a row above it. */
function joinHeaderLines(lines: GridRow[]): GridRow[] {
  const rows: GridRow[] = [];
  for (const line of lines.toReversed()) {
    const [below] = rows;
    if (below) spreadOverRepeats(line, below);
    if (!below || line.some((cell, column) => cell && cell === line[column - 1])) rows.unshift(line);
    else {
      line.forEach((cell, column) => {
        if (cell)
          below[column] = { text: `${cell.text} ${below[column]?.text ?? ""}`.trim(), bold: cell.bold ?? false };
      });
    }
  }
  return rows;
}

/** Two names above "Q1 Q2 Q1 Q2" each cover one repeat, wherever they stand in it. */
function spreadOverRepeats(line: GridRow, below: GridRow): void {
  const names = [...new Set(line.slice(1))].filter((cell) => cell !== undefined);
  const texts = below.map((cell) => cell?.text);
  const start = texts.findIndex((text, column) => text !== undefined && texts.includes(text, column + 1));
  const size = texts.indexOf(texts[start], start + 1) - start;
  if (start < 0 || size < 2) return;
  const runOf = (column: number): number => Math.floor((column - start) / size);
  const end = start + size * names.length;
  const repeats = end <= texts.length && texts.slice(start + size, end).every((text, at) => text === texts[start + at]);
  if (!repeats || names.some((name, run) => runOf(line.indexOf(name)) !== run)) return;
  for (let column = start; column < end; column++) line[column] = names[runOf(column)];
}

/** Whether each column of figures has a header of its own. */
function namesEachColumn(header: GridRow[], body: GridRow[]): boolean {
  const seen = new Set<string>();
  return (header[0] ?? []).every((_, column) => {
    const name = header.map((row) => row[column]?.text ?? "").join("");
    const lowest = header.findLast((row) => row[column]);
    const isShared = column > 0 && lowest !== undefined && lowest[column] === lowest[column - 1];
    const hasFigures = (at: number): boolean => body.some((row) => isAmount(row[at]?.text ?? ""));
    if (isShared && (hasFigures(column) || hasFigures(column - 1))) return false;
    if (column === 0 || !hasFigures(column)) return true;
    return name !== "" && !seen.has(name) && seen.add(name);
  });
}

/** `isUnsure` is set when a line that was joined to the one above could as well be a crowded row of its own. */
function joinWrappedRows(rows: GridRow[], lines: PlacedLine[]): { body: GridRow[]; isUnsure: boolean } {
  const drops = lines.map((line, index) => line.y - (lines[index - 1]?.y ?? Number.NEGATIVE_INFINITY));
  const hasAmount = (row: GridRow): boolean => row.some((cell) => isAmount(cell?.text ?? ""));
  const rowDrops = drops.filter((_, index) => index > 0 && rows[index]?.[0] && (lines[index]?.spans.length ?? 0) > 1);
  const pitch = rowDrops.toSorted((a, b) => a - b)[rowDrops.length >> 1] ?? 0;
  const joined: GridRow[] = [];
  let isUnsure = false;
  rows.forEach((row, index) => {
    const above = joined.at(-1);
    const isClose = (drops[index] ?? 0) < 0.85 * pitch;
    const carriesOn = /^[\p{Ll}(]/u.test(row[0]?.text ?? "") && /^\p{Lu}/u.test(above?.[0]?.text ?? "");
    const clashes = row.some((cell, column) => isAmount(cell?.text ?? "") && isAmount(above?.[column]?.text ?? ""));
    const cells = row.filter((cell) => cell !== undefined);
    const isRest =
      !row[0] &&
      (hasAmount(row)
        ? !hasAmount(above ?? []) && filled(above ?? []).length === 1
        : cells.length === 1 || cells.some(({ text }) => /^\p{Ll}/u.test(text)));
    if (!above || clashes || !(isClose || carriesOn || isRest)) {
      joined.push(row);
      return;
    }
    const startsAfresh = cells.length > 1 && cells.every(({ text }) => !/^[\p{Ll}(]/u.test(text));
    if (startsAfresh && cells.filter((cell) => above[row.indexOf(cell)]?.text).length > 1) isUnsure = true;
    row.forEach((cell, column) => {
      const text = above[column]?.text;
      if (cell) above[column] = text ? { ...cell, text: text + lineJoint(text) + cell.text } : cell;
    });
  });
  return { body: joined, isUnsure };
}
