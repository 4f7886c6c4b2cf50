// Cuts a document into the pieces that a sentence is compared with: sentences of prose, and records.
import type { Block, Cell, Document, TableBlock, TextBlock } from "@swarmboard/sources";
import { sentences } from "./sentences.ts";

export interface Passage {
  block: number;
  row?: number;
  /** A record reads `Model: Heron; Accuracy: 84.9%`. */
  text: string;
  /** What governs it, outermost first. */
  scope: string[];
  /** The cells of a table row, or the fields of one object. */
  fields?: Field[];
  /** Its figures are in the document, but it vouches for nothing: an unticked box, or a row of an uncertain table. */
  isUnasserted?: boolean;
  /** It starts inside a quotation. */
  isQuoted?: boolean;
  /** What "in millions", said in or above it, multiplies its figures by. */
  scale?: number;
}

export interface Field extends Cell {
  name: string;
}

/** A longer value is prose. A wider record is cut, and each piece keeps the first field. */
const valueCharsMax = 120;
const fieldsMax = 40;

const scaleNotes: [RegExp, number][] = [
  [/\bin thousands\b|['’]000|[$€£]000/i, 1e3],
  [/单位[:：] ?万/, 1e4],
  [/\bin millions\b/i, 1e6],
  [/单位[:：] ?亿/, 1e8],
  [/\bin billions\b/i, 1e9],
];

export function passagesOf({ blocks }: Document): Passage[] {
  const passages: Passage[] = [];
  let scale: number | undefined;
  let fields: Field[] = [];
  for (const [at, block] of blocks.entries()) {
    const notes = block.kind === "table" ? [block.caption, ...block.columns.flat()].join(" ") : block.text;
    scale = scaleNotes.find(([note]) => note.test(notes))?.[1] ?? scale;
    const shared = { block: at, scope: block.scope, scale };
    let found: Iterable<Passage> = [];
    if (block.kind === "table") found = rowsOf(block, shared);
    else if (block.kind !== "field" || block.checked === false) {
      const texts = block.kind === "code" ? block.text.split("\n") : [block.text];
      found = texts.flatMap((text) => [...proseOf(text, { ...shared, isUnasserted: block.checked === false })]);
    } else {
      const [, name = "", text = block.text] = /^(.{1,200}?): (.*)$/s.exec(block.text) ?? [];
      fields.push({ name, text });
      if (continuesRecord(block, blocks[at + 1])) continue;
      found = recordOf(fields, (field) => ({ ...shared, block: at - fields.length + 1 + field }));
    }
    for (const passage of found) passages.push(passage);
    fields = [];
  }
  return passages;
}

type Placement = Omit<Passage, "text">;

function continuesRecord(block: TextBlock, next: Block | undefined): boolean {
  if (next?.kind !== "field" || next.checked === false) return false;
  return next.record === block.record && next.scope.join("\n") === block.scope.join("\n");
}

function* rowsOf(table: TableBlock, shared: Placement): Generator<Passage> {
  const names = table.columns.map((headers) => headers.join(" "));
  const scope = table.caption ? [...table.scope, table.caption] : table.scope;
  for (const [row, { groups, cells }] of table.rows.entries()) {
    const fields = cells.map((cell, column) => ({ ...cell, name: names[column] ?? "" }));
    const rowScope = groups.length > 0 ? [...scope, ...groups] : scope;
    yield* recordOf(fields, () => ({ ...shared, row, scope: rowScope, isUnasserted: table.uncertain }));
  }
}

function* recordOf(all: Field[], placeOf: (field: number) => Placement): Generator<Passage> {
  const short = [...all.entries()].filter(([, { text }]) => text.length <= valueCharsMax);
  const [first] = short;
  for (let from = 1; first && (from === 1 || from < short.length); from += fieldsMax) {
    const piece = [first, ...short.slice(from, from + fieldsMax)];
    const fields = piece.map(([, field]) => field);
    const place = placeOf(from === 1 ? first[0] : (piece[1]?.[0] ?? 0));
    yield { ...place, fields, text: fields.map(fieldText).join("; ") };
  }
  // A value such as "false" beside a text may be the verdict on it.
  const verdicts = short.flatMap(([, { text }]) => (/^\p{L}+$/u.test(text) ? text : [])).slice(0, fieldsMax);
  for (const [at, { name, text }] of all.entries()) {
    if (text.length <= valueCharsMax && !/\p{L} \S+ .*[.!?]$|。$/u.test(text)) continue;
    const place = placeOf(at);
    yield* proseOf(text, { ...place, scope: [...place.scope, ...verdicts, name] });
  }
}

export function fieldText({ name, text }: Field): string {
  return name ? `${name}: ${text}` : text;
}

function* proseOf(paragraph: string, place: Placement): Generator<Passage> {
  let isQuoted = false;
  for (const { start, end } of sentences(paragraph)) {
    const text = paragraph.slice(start, end);
    yield { ...place, text, isQuoted };
    if ((text.match(/["“”]/g)?.length ?? 0) % 2 === 1) isQuoted = !isQuoted;
  }
}
