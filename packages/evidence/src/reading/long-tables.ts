// Indexing a row costs far more than scanning it, so of very long tables only the rows like the claim are indexed.
import type { Block, Document, Row } from "@swarmboard/sources";
import type { Evidence } from "../finding.ts";
import { splitSentences } from "./claim.ts";
import { readFigures } from "./figures.ts";
import { fold } from "./fold.ts";
import { functionWords, termOf } from "./lexicon.ts";

/** A document with no more cells than this is indexed whole. */
export const cellsIndexedMax = 60_000;
const rowsKeptMax = 1000;
const rowsPerSentenceMin = 8;
const sentencesMax = 500;
const claimCharsMax = 100_000;
const reason = "of its long tables, only the rows most like the claim were compared";

/** A number, a word, or one character of a script without spaces. */
const piece = /\d+(?:\.\d+)?|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[a-z]+|[\p{L}\p{M}]+/gu;

type Key = string | number;

/** A document that loses rows says so in `unread`, so that nothing is flagged for being absent from it. */
export function narrowTables(claim: string, evidence: Evidence[]): Evidence[] {
  return evidence.map((item) => {
    const rows = item.document.blocks.flatMap((block) => (block.kind === "table" ? block.rows : []));
    if (rows.reduce((sum, { cells }) => sum + cells.length, 0) <= cellsIndexedMax) return item;
    return { ...item, document: withRows(item.document, bestRows(claim, rows)) };
  });
}

function withRows({ blocks, unread }: Document, kept: Set<Row>): Document {
  const narrow = (block: Block): Block =>
    block.kind === "table" ? { ...block, rows: block.rows.filter((row, at) => at === 0 || kept.has(row)) } : block;
  return { blocks: blocks.map(narrow), unread: [...unread, { reason }] };
}

/** For each sentence, the rows that share the most, and the rarest, of its words and numbers. */
function bestRows(claim: string, rows: Row[]): Set<Row> {
  const sentences = splitSentences(claim.slice(0, claimCharsMax))
    .slice(0, sentencesMax)
    .map(({ text }) => new Set([...keysOf(text), ...readFigures(text).map(({ value }) => Math.abs(value))]));
  const postings = findRows(new Set(sentences.flatMap((keys) => [...keys])), rows);
  const count = Math.max(rowsPerSentenceMin, Math.floor(rowsKeptMax / sentences.length));
  const kept = new Set<Row>();
  for (const keys of sentences) {
    const scores = new Float32Array(rows.length);
    for (const key of keys) {
      const posting = postings.get(key) ?? [];
      const weight = Math.log((rows.length + 1) / posting.length);
      for (const at of posting) scores[at] = (scores[at] ?? 0) + weight;
    }
    const cutoff = scores.toSorted().at(-count) ?? 0;
    let tiesLeft = count;
    scores.forEach((score, at) => {
      if (score > cutoff || (score === cutoff && tiesLeft-- > 0)) kept.add(rows[at] as Row);
    });
  }
  return kept;
}

/** For each wanted key, the places of the rows that have it. */
function findRows(wanted: Set<Key>, rows: Row[]): Map<Key, number[]> {
  const postings = new Map([...wanted].map((key) => [key, [] as number[]]));
  rows.forEach(({ groups, cells }, at) => {
    const add = (key: Key): void => {
      const posting = postings.get(key);
      if (posting && posting.at(-1) !== at) posting.push(at);
    };
    for (const group of groups) keysOf(group).forEach(add);
    for (const { text, value } of cells) {
      if (value === undefined) keysOf(text).forEach(add);
      else add(Math.abs(value));
    }
  });
  return postings;
}

function keysOf(text: string): Key[] {
  const folded = /^[ -~]*$/.test(text) ? text.toLowerCase() : fold(text);
  const words = (folded.match(piece) ?? []).filter((word) => !functionWords.has(word));
  return words.map((word) => (/^\d/.test(word) ? Number(word) : termOf(word)));
}
