import type { Span } from "../../layout/placed-table.ts";
import { field, oneLine, raisedEnd, raisedStart, resolveRaised } from "../../layout/words.ts";
import type { Box, PdfAnnotation, PdfPage, PdfRun } from "./parser-program.ts";

/** Words that stand together on one baseline. `y` grows down the page. */
export interface Piece extends Span {
  y: number;
  size: number;
  bold: boolean;
  /** A form's value with its label. */
  isField?: boolean;
}

export interface Line {
  spans: Piece[];
  y: number;
  size: number;
  bold: boolean;
}

/** Gaps are in font sizes. A word space is at most 0.6, which is a typewriter's. */
const wordGapMax = 0.65;
const rightToLeft = /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}]/u;

/** The page's text without what is struck out, turned upright. Text that runs another way is a group of its own. */
export function piecesOf(page: PdfPage): Piece[][] {
  const strikes = [...page.lines, ...page.annotations.flatMap(strikeLines)];
  const byTurn: Piece[][] = [[], [], [], []];
  for (const run of page.runs) {
    const [, [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0], width, bold] = run;
    const turn = (Math.round(Math.atan2(b, a) / (Math.PI / 2)) + 4) % 4;
    const [left = 0, up = 0] =
      [
        [x, y],
        [y, -x],
        [-x, -y],
        [-y, x],
      ][turn] ?? [];
    const size = Math.hypot(c, d) || 1;
    const text = turn === 0 ? withoutStruck(run, size, strikes, page.widths) : run[0];
    const pieces = byTurn[turn] ?? [];
    const piece = { text, left, right: left + width, y: -up, size, bold };
    const last = pieces.at(-1);
    // Some programs embolden text by drawing it twice.
    if (last?.text === text && Math.abs(last.left - left) < 0.1 * size && Math.abs(last.y - piece.y) < 1) continue;
    if (!(last && left > last.left && absorb(last, piece))) pieces.push(piece);
  }
  const upright = byTurn[0] ?? [];
  for (const annotation of page.annotations) addAnnotation(annotation, upright);
  return byTurn.map((pieces) => pieces.filter(({ text }) => text.trim() !== "")).filter((pieces) => pieces.length > 0);
}

/** Groups pieces into lines, from the top, each from the left. */
export function linesOf(pieces: Piece[]): Line[] {
  const rows: { pieces: Piece[]; y: number; size: number }[] = [];
  for (const piece of pieces.toSorted((a, b) => a.y - b.y)) {
    const row = rows.at(-1);
    const reach = Math.min(0.5 * Math.max(row?.size ?? 0, piece.size), 0.8 * Math.min(row?.size ?? 0, piece.size));
    if (!row || piece.y - row.y > reach) rows.push({ pieces: [piece], y: piece.y, size: piece.size });
    else {
      row.pieces.push(piece);
      if (piece.size > row.size) Object.assign(row, { y: piece.y, size: piece.size });
    }
  }
  return rows
    .map(({ pieces: row, y, size }) => {
      const spans: Piece[] = [];
      for (const piece of row.sort((a, b) => a.left - b.left)) {
        const last = spans.at(-1);
        if (!(last && absorb(last, piece))) spans.push({ ...piece });
      }
      for (const span of spans) span.text = oneLine(resolveRaised(span.text));
      return { spans: spans.filter(({ text }) => text !== ""), y, size, bold: spans.every(({ bold }) => bold) };
    })
    .filter(({ spans }) => spans.length > 0);
}

/** Adds the next piece to this one if it follows within a word space. */
function absorb(piece: Piece, next: Piece): boolean {
  const size = Math.max(piece.size, next.size);
  const gap = next.left - piece.right;
  if (
    piece.isField ||
    next.isField ||
    Math.abs(next.y - piece.y) > 0.55 * size ||
    gap > wordGapMax * size ||
    gap < -size
  )
    return false;
  const isRaised = (mark: Piece, base: Piece): boolean =>
    base.y - mark.y > 0.15 * size && mark.size < 0.9 * base.size && mark.text.length <= 12;
  const marked = (mark: Piece, base: Piece): string =>
    isRaised(mark, base) ? raisedStart + mark.text + raisedEnd : mark.text;
  const texts = [marked(piece, next), marked(next, piece)];
  if (rightToLeft.test(piece.text) && rightToLeft.test(next.text)) texts.reverse();
  piece.text = texts.join(gap > 0.15 * size ? " " : "");
  piece.right = Math.max(piece.right, next.right);
  piece.bold &&= next.bold;
  if (next.size > piece.size && piece.text.length < 2 * next.text.length + 4)
    Object.assign(piece, { y: next.y, size: next.size });
  return true;
}

/** Drops the text that a line runs through the middle of. An underline or a table's rule is lower or higher. */
function withoutStruck(
  [text, matrix, width]: PdfRun,
  size: number,
  lines: Box[],
  widths: Record<string, number>,
): string {
  const [x = 0, y = 0] = matrix.slice(4);
  const through = lines.filter(([left, bottom, right, top]) => {
    const height = ((bottom + top) / 2 - y) / size;
    return height > 0.15 && height < 0.5 && left < x + width && right > x;
  });
  if (through.length === 0) return text;
  const widthOf = (part: string): number =>
    [...part].reduce((sum, character) => sum + (widths[character] ?? (character === " " ? 270 : 500)), 0);
  const scale = width / widthOf(text);
  let left = x;
  return text.replace(/\s+|\S+/g, (word) => {
    const [start, end] = [left, left + scale * widthOf(word)];
    left = end;
    const covered = through.reduce(
      (sum, line) => sum + Math.max(Math.min(end, line[2]) - Math.max(start, line[0]), 0),
      0,
    );
    const inside = through.find((line) => line[0] > start - 0.2 * size && line[2] < end + 0.2 * size);
    if (!inside || covered > 0.8 * (end - start)) return covered > 0.4 * (end - start) ? " " : word;
    // A correction is often set right against what it replaces, as in "$97" with the 9 struck.
    return word.replace(/./gu, (character, at: number) => {
      const middle = start + scale * (widthOf(word.slice(0, at)) + widthOf(character) / 2);
      return middle > inside[0] && middle < inside[2] ? "" : character;
    });
  });
}

function strikeLines({ subtype, rect, corners }: PdfAnnotation): Box[] {
  if (subtype !== "StrikeOut") return [];
  const boxes: Box[] = corners?.length ? [] : [rect];
  for (let at = 0; corners && at + 8 <= corners.length; at += 8) {
    const [left = 0, top = 0, right = 0, , , bottom = 0] = corners.slice(at);
    boxes.push([left, bottom, right, top]);
  }
  return boxes.map(([left, bottom, right, top]) => [
    left,
    0.55 * bottom + 0.45 * top,
    right,
    0.55 * bottom + 0.45 * top,
  ]);
}

/** Puts a form field where it is on the page, joined to the label beside or above it. */
function addAnnotation({ subtype, rect, text, hint, name, checked }: PdfAnnotation, pieces: Piece[]): void {
  if (subtype !== "Widget" && subtype !== "FreeText") return;
  if (checked === undefined && text.trim() === "") return;
  const [left, bottom, right, top] = [rect[0], -rect[1], rect[2], -rect[3]];
  const place = { left, right, y: Math.min(bottom - 2, top + 14), size: 10, bold: false };
  if (subtype === "FreeText") {
    pieces.push({ ...place, text });
    return;
  }
  const beside = pieces.filter(({ y }) => y > top && y < bottom + 4).sort((a, b) => a.left - b.left);
  const before = beside.findLast((piece) => piece.left < left);
  const after = beside.find((piece) => piece.left >= right - 2 && piece.left < right + 20);
  const above = pieces.findLast(
    (piece) => piece.y <= top + 2 && piece.y > top - 14 && Math.abs(piece.left - left) < 10,
  );
  const candidates = checked === undefined ? [before, hint ? undefined : above] : [after, before];
  const label = candidates.find((piece) => piece && !piece.isField);
  const caption = oneLine(label?.text.replace(/[_.]{3,}/g, "") ?? "") || hint || name;
  const shown = checked === undefined ? field(caption, text) : `${checked ? "☑" : "☐"} ${caption ?? ""}`;
  if (label) Object.assign(label, { text: shown, isField: true });
  else pieces.push({ ...place, text: shown, isField: true });
}
