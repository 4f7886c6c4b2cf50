// Finds a judge's passage, or a reviewer's words, in a source.
import type { Span } from "../spans.ts";
import { cellsOf, type Line, type SourceText } from "./lines.ts";

export interface Passage {
  text: string;
  /** The words in it that decided the verdict. */
  span?: Span | undefined;
}

export interface Located {
  passage: Span;
  words?: Span | undefined;
}

export const matchesMax = 10_000;

/** What a judge's rendering puts between words: table bars, list and heading marks, and `; ` between fields. */
const gap = String.raw`[\s|:;#>›*\\-]+`;
const renderedMarks = /<br>|```|\[[x ]\] |^ *Note: |^\[(?:(?:Page|Slide) \d+|text left out)\]$/gm;

/** A passage is a stretch of the source as it was rendered for a model, or a row as the rules spell it. */
export function locatePassage(source: SourceText, { text, span }: Passage): Located | undefined {
  const words = span ? text.slice(span.start, span.end) : "";
  const whole = findLoosely(source.text, text);
  if (whole) return { passage: whole, words: span && findWithin(source.text, whole, words, text.slice(0, span.start)) };
  const row = findRow(source, text, span);
  if (row) return row;
  // A rendering may have lines that the source lacks, and a record may skip a long field.
  const pieces = text.split(/\n|; | … /).filter((piece) => piece.includes(words) || words.includes(piece));
  for (const piece of pieces.sort((a, b) => b.length - a.length).slice(0, 3)) {
    const passage = findLoosely(source.text, piece);
    if (passage) return { passage, words: findWithin(source.text, passage, words, "") };
  }
  return undefined;
}

/** Case and the kind of white space do not count. It stops at `matchesMax`. */
export function findAll(text: string, wanted: string): Span[] {
  const forms = new Set([wanted, wanted.normalize("NFC"), wanted.normalize("NFD")]);
  const pattern = Array.from(forms, (form) => form.trim().split(/\s+/).map(escapePattern).join("\\s+")).join("|");
  const found: Span[] = [];
  for (const { index, 0: match } of pattern ? text.matchAll(new RegExp(pattern, "giu")) : [])
    if (found.push({ start: index, end: index + match.length }) === matchesMax) break;
  return found;
}

export function escapePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** Prefers a match that does not start or end inside a word, so that `Beds: 1` is not found in `Beds: 17`. */
function findLoosely(text: string, wanted: string): Span | undefined {
  const words = wanted.replace(renderedMarks, " ").split(new RegExp(gap)).filter(Boolean);
  if (words.length === 0) return undefined;
  let first: Span | undefined;
  for (const { index: start, 0: match } of text.matchAll(new RegExp(words.map(escapePattern).join(gap), "g"))) {
    const end = start + match.length;
    first ??= { start, end };
    const [before, after] = [text.slice(Math.max(0, start - 2), start), text.slice(end, end + 2)];
    if (!/[\p{L}\p{N}]$|\d[.,]$/u.test(before) && !/^[\p{L}\p{N}]|^[.,]\d/u.test(after)) return { start, end };
  }
  return first;
}

/** If the words come several times, `before` tells which time is meant. */
function findWithin(text: string, within: Span, words: string, before: string): Span | undefined {
  if (words === "") return undefined;
  const stretch = text.slice(within.start, within.end);
  let at = stretch.indexOf(words);
  for (let skipped = before.split(words).length - 1; skipped > 0 && at >= 0; skipped--)
    at = stretch.indexOf(words, at + words.length);
  const found = at < 0 ? findLoosely(stretch, words) : { start: at, end: at + words.length };
  return found && { start: within.start + found.start, end: within.start + found.end };
}

/** The rules spell a row as `Ward: Maple; Beds: 40`, and leave out its long cells. */
function findRow({ text, lines }: SourceText, record: string, span: Span | undefined): Located | undefined {
  const pieces = record.split("; ");
  const fieldsOf = (line: Line): string[] =>
    cellsOf(text, line).map(({ start, end }, column) => {
      const name = line.block.kind === "table" ? line.block.columns[column]?.join(" ") : "";
      return `${name ? `${name}: ` : ""}${text.slice(start, end)}`;
    });
  // A long record's last field may have been cut short.
  const holding = (wanted: string[]): Line | undefined =>
    lines.find((line) => {
      const fields = line.kind === "row" ? `; ${fieldsOf(line).join("; ")}; ` : "";
      return fields !== "" && wanted.every((piece) => fields.includes(`; ${piece}; `));
    });
  const line = holding(pieces) ?? (pieces.length > 2 ? holding(pieces.slice(0, -1)) : undefined);
  if (!line) return undefined;
  const passage = { start: line.start, end: line.end };
  if (!span) return { passage };
  const piece = pieces[record.slice(0, span.start).split("; ").length - 1];
  const cell = cellsOf(text, line)[fieldsOf(line).findIndex((field) => `; ${field}; `.includes(`; ${piece}; `))];
  return { passage, words: cell && findWithin(text, cell, record.slice(span.start, span.end), "") };
}
