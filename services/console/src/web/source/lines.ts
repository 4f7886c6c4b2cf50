// A source as one text, cut into lines, so that a passage or a word in it is a pair of offsets.
import type { Block, Document, TableBlock } from "@swarmboard/sources";
import { type Span, splitText } from "../spans.ts";

export interface Line extends Span {
  /** A `place` line names the page, slide or keys of what follows. The last four are the lines of a table. */
  kind: "text" | "place" | "caption" | "header" | "group" | "row";
  block: Block;
  /** It goes on from the line before, in the same paragraph. */
  isContinued?: boolean;
}

export interface SourceText {
  text: string;
  lines: Line[];
}

/** Between the cells of a row. */
export const cellSeparator = "\t";
const lineCharactersMax = 2000;

export function linesOf({ blocks }: Pick<Document, "blocks">): SourceText {
  const texts: string[] = [];
  const lines: Line[] = [];
  let offset = 0;
  const add = (kind: Line["kind"], block: Block, text: string): void => {
    const pieces = kind === "text" ? splitText(text, lineCharactersMax) : [{ start: 0, end: text.length }];
    for (const { start, end } of pieces)
      lines.push({ kind, block, start: offset + start, end: offset + end, isContinued: start > 0 });
    texts.push(text);
    offset += text.length + 1;
  };
  const addTable = (table: TableBlock): void => {
    const join = (cells: string[]): string =>
      cells.map((cell) => cell.replaceAll(cellSeparator, " ")).join(cellSeparator);
    if (table.caption) add("caption", table, table.caption);
    const headers = table.columns.map((names) => names.join(" › "));
    if (headers.some(Boolean)) add("header", table, join(headers));
    let group = "";
    for (const { groups, cells } of table.rows) {
      if (groups.join(" › ") !== group) add("group", table, groups.join(" › "));
      group = groups.join(" › ");
      add("row", table, join(cells.map(({ text }) => text)));
    }
  };
  for (const [at, block] of blocks.entries()) {
    const place = newPlace(block, blocks[at - 1]);
    if (place) add("place", block, place);
    if (block.kind === "table") addTable(block);
    else add("text", block, block.text);
  }
  return { text: texts.join("\n"), lines };
}

/** A new page or slide, and whatever governs the block that is not already in sight above it. */
function newPlace({ place, scope }: Block, before: Block | undefined): string {
  const shown = before ? [...before.scope, before.kind === "table" ? "" : before.text] : [];
  const isInSight = scope.every((name, depth) => shown[depth]?.endsWith(name));
  return [
    place?.page !== before?.place?.page && place?.page && `Page ${place.page}`,
    place?.slide !== before?.place?.slide && place?.slide && `Slide ${place.slide}`,
    ...(isInSight ? [] : scope),
  ]
    .filter(Boolean)
    .join(" › ");
}

/** The index of the line that holds an offset. */
export function lineAt(lines: readonly Line[], offset: number): number {
  let [low, high] = [0, lines.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((lines[middle] as Line).start <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function cellsOf(text: string, line: Line): Span[] {
  let start = line.start;
  return text
    .slice(line.start, line.end)
    .split(cellSeparator)
    .map(({ length }) => {
      start += length + 1;
      return { start: start - length - 1, end: start - 1 };
    });
}

/** About this many plain lines are drawn on each side of the one in view. Long lines and wide rows count for more. */
const linesEachWay = 500;

/** The lines to draw around one, as indexes. */
export function windowAround(lines: readonly Line[], centre: number): Span {
  const reach = (step: 1 | -1): number => {
    let at = centre;
    for (let room = linesEachWay; lines[at + step] && (room > 0 || Math.abs(at - centre) < 40); at += step) {
      const { start, end, block } = lines[at] as Line;
      room -= 1 + (end - start) / 500 + (block.kind === "table" ? block.columns.length / 8 : 0);
    }
    return at;
  };
  return { start: reach(-1), end: reach(1) + 1 };
}
