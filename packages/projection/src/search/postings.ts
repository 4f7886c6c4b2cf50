// An inverted index: for each term, the entries that have it. FTS5 scores row by row, which takes most of a second for
// a question with common words on a million entries. Here a term's entries are read as a few arrays.
import type { Database } from "../database.ts";
import type { Query, Table } from "../table.ts";

/** A posting is 32 bits: the entry's offset in its segment (13), how often it has the term (7), and its length (12). */
const segmentPositions = 2 ** 13;
const countMax = 2 ** 7 - 1;
const lengthMax = 2 ** 12 - 1;
export const offsetOf = (posting: number): number => posting & (segmentPositions - 1);
export const countOf = (posting: number): number => (posting >>> 13) & countMax;
export const lengthOf = (posting: number): number => posting >>> 20;

/** Bounds the memory of the open segment, and the pause when it is written. */
const segmentPostingsMax = 400_000;
const termBits = 44;

/** One term's postings in one segment. */
export interface Block {
  segment: number;
  /** The position that offsets count from. */
  start: number;
  postings: Uint32Array;
}

/** An entry's terms and postings, in turn. */
type Row = number[];

/**
 * Entries are grouped by position into segments. The newest is open: it is in memory, and saved entry by entry. A full
 * one is written once, a row for each term, and changes again only when an entry is removed.
 */
export class Postings {
  private readonly starts: number[];
  private readonly savedStarts: Table<number, true>;
  private open = new Map<number, number[]>();
  private openSize = 0;
  private unsaved: Row[] = [];
  private readonly sql: Record<"blocksOf" | "openRows", Query<string>> &
    Record<"save" | "clearOpen" | "putBlocks" | "dropBlocks", Query<never>> & { read: Query<Buffer | null> };

  constructor(db: Database) {
    db.define("CREATE TABLE search_blocks (id INTEGER PRIMARY KEY, data BLOB); CREATE TABLE search_open (rows TEXT)");
    const first = `(CAST(?1 AS INTEGER) << ${termBits})`;
    this.sql = {
      read: db.prepare(`SELECT CAST(group_concat(data, '') AS BLOB) FROM json_each(?1) CROSS JOIN search_blocks
        ON search_blocks.id = (value << ${termBits}) + CAST(?2 AS INTEGER)`),
      blocksOf: db.prepare(`SELECT json_group_array(json_array(id - ${first}, hex(data))) FROM search_blocks
        WHERE id >= ${first} AND id < ${first} + (1 << ${termBits})`),
      putBlocks: db.prepareWrite(`INSERT OR REPLACE INTO search_blocks
        SELECT ${first} + CAST(key AS INTEGER), unhex(value) FROM json_each(?2)`),
      dropBlocks: db.prepareWrite(`DELETE FROM search_blocks WHERE id IN (SELECT ${first} + value FROM json_each(?2))`),
      openRows: db.prepare("SELECT '[' || coalesce(group_concat(rows), '') || ']' FROM search_open"),
      save: db.prepareWrite("INSERT INTO search_open VALUES (?)"),
      clearOpen: db.prepareWrite("DELETE FROM search_open"),
    };
    this.savedStarts = db.bySeq("search_segments");
    this.starts = [0, ...this.savedStarts.keys()];
    for (const row of this.savedRows()) this.addToOpen(row);
    db.beforeCommit(() => this.save());
  }

  get segments(): number[] {
    return [...this.starts.keys()];
  }

  /** Entries must come in order. `counts` says how often the entry has each term. */
  add(seq: number, counts: ReadonlyMap<number, number>, length: number): void {
    if (seq - this.openStart >= segmentPositions || this.openSize >= segmentPostingsMax) this.startSegment(seq);
    const shared = (seq - this.openStart) | (Math.min(length, lengthMax) << 20);
    const row: Row = [];
    for (const [term, count] of counts) row.push(term, shared | (Math.min(count, countMax) << 13));
    this.addToOpen(row);
    this.unsaved.push(row);
  }

  read(term: number, segments: readonly number[]): Block[] {
    const blocks: Block[] = [];
    const add = (segment: number, postings: Uint32Array): void =>
      void blocks.push({ segment, start: this.starts[segment] as number, postings });
    const stored = wordsIn(this.sql.read(JSON.stringify(segments), term) ?? Buffer.alloc(0));
    for (let at = 0; at < stored.length; ) {
      const end = at + 2 + (stored[at + 1] as number);
      add(stored[at] as number, stored.subarray(at + 2, end));
      at = end;
    }
    const open = this.open.get(term);
    if (open && segments.includes(this.starts.length - 1)) add(this.starts.length - 1, Uint32Array.from(open));
    return blocks;
  }

  /** An entry's terms are not kept, so every block of its segment is looked through. */
  remove(seqs: readonly number[]): void {
    const removed = new Set(seqs);
    for (const segment of new Set(seqs.map((seq) => this.starts.findLastIndex((start) => start <= seq)))) {
      const isKept = (posting: number): boolean => !removed.has((this.starts[segment] as number) + offsetOf(posting));
      if (segment === this.starts.length - 1) this.filterOpen(isKept);
      else this.filterStored(segment, isKept);
    }
  }

  private get openStart(): number {
    return this.starts.at(-1) as number;
  }

  private addToOpen(row: Row): void {
    for (let at = 0; at < row.length; at += 2) {
      const [term, posting] = [row[at] as number, row[at + 1] as number];
      if (!this.open.get(term)?.push(posting)) this.open.set(term, [posting]);
    }
    this.openSize += row.length / 2;
  }

  private startSegment(start: number): void {
    const terms = Float64Array.from(this.open.keys()).sort();
    this.putBlocks(
      this.starts.length - 1,
      Array.from(terms, (term) => [term, this.open.get(term) as number[]]),
    );
    this.clearOpen();
    this.starts.push(start);
    this.savedStarts.set(start, true);
  }

  /** A stored block starts with its segment and its number of postings, so that several can be read as one value. */
  private putBlocks(segment: number, blocks: [term: number, postings: ArrayLike<number>][]): void {
    const words = new Uint32Array(2 + segmentPositions);
    const bytes = Buffer.from(words.buffer);
    const fields = blocks.map(([term, postings]) => {
      words.set([segment, postings.length]);
      words.set(postings, 2);
      return `"${term}":"${bytes.toString("hex", 0, 4 * (2 + postings.length))}"`;
    });
    this.sql.putBlocks(segment, `{${fields.join()}}`);
  }

  private filterOpen(isKept: (posting: number) => boolean): void {
    const rows = [...this.savedRows(), ...this.unsaved].filter((row) => isKept(row[1] as number));
    this.clearOpen();
    for (const row of rows) this.addToOpen(row);
    this.unsaved = rows;
  }

  private filterStored(segment: number, isKept: (posting: number) => boolean): void {
    const changed: [number, Uint32Array][] = [];
    const emptied: number[] = [];
    for (const [term, hex] of JSON.parse(this.sql.blocksOf(segment) as string) as [number, string][]) {
      const postings = wordsIn(Buffer.from(hex, "hex")).subarray(2);
      if (postings.every(isKept)) continue;
      if (postings.some(isKept)) changed.push([term, postings.filter(isKept)]);
      else emptied.push(term);
    }
    this.putBlocks(segment, changed);
    this.sql.dropBlocks(segment, JSON.stringify(emptied));
  }

  private clearOpen(): void {
    this.open = new Map();
    this.openSize = 0;
    this.unsaved = [];
    this.sql.clearOpen();
  }

  private savedRows(): Row[] {
    return (JSON.parse(this.sql.openRows() as string) as Row[][]).flat();
  }

  private save(): void {
    if (this.unsaved.length > 0) this.sql.save(JSON.stringify(this.unsaved));
    this.unsaved = [];
  }
}

/** A 44-bit hash, so that the file holds no word of any entry. Two rounds of FNV-1a with different primes. */
export function termOf(text: string): number {
  let [low, high] = [0x811c9dc5, 0x811c9dc5];
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ text.charCodeAt(at), 0x9e3779b1);
  }
  return (high >>> (64 - termBits)) * 2 ** 32 + (low >>> 0);
}

/** A copy, because a buffer need not start on a multiple of four bytes. */
export function wordsIn(bytes: Uint8Array): Uint32Array {
  return new Uint32Array(new Uint8Array(bytes).buffer);
}
