import { authorOf, type BoardRecord, parentTask, type QueryRequest, type StoredEntry } from "@swarmboard/core";
import type { Database } from "../database.ts";
import type { Listener } from "../module.ts";
import type { Query } from "../table.ts";
import { wordingOf } from "./near-copies.ts";
import { countOf, lengthOf, offsetOf, Postings, termOf } from "./postings.ts";
import { Vectors } from "./vectors.ts";
import { questionWords, requiredWords, stemOf, textsOf, wordsOf } from "./words.ts";

export type SearchFilter = Pick<QueryRequest<"search">, "task" | "caller" | "writer" | "among" | "before"> & {
  /** With `writer`, only that writer's entries on the topic. */
  topics: readonly { topic: string; writer?: string }[];
};

/** The entries that a search may find. BM25 takes its statistics from these alone, so no others affect a rank. */
export interface SearchScope {
  /** Above 0 at their positions. */
  members: Uint8Array;
  size: number;
  /** How many words its entries have in all. */
  words: number;
  segments: number[];
}

export interface IndexedEntry {
  seq: number;
  /** Equal for near copies. */
  wording: number;
  /** The entries just before and after it in its task and topic. */
  neighbours: number[];
}

/** BM25's usual parameters. */
const k1 = 1.2;
const b = 0.75;
const cachedWordsMax = 100_000;
/** Each takes a byte for every position of the board. */
const cachedScopesMax = 8;

/** The words of every entry, whatever its standing. An entry's topic, task and writer are indexed as terms too. */
export class SearchIndex implements Listener {
  static readonly version = "search 4";
  readonly vectors: Vectors;
  private readonly postings: Postings;
  private readonly terms = new Map<string, number>();
  /** The scopes of recent searches that named only topics, least recent first. */
  private readonly topicScopes = new Map<string, SearchScope>();
  private unwritten: [seq: number, thread: number | null, wording: number][] = [];
  private last: number;
  private readonly sql: Record<"put" | "drop", Query<never>> & Record<"describe" | "after", Query<string>>;

  constructor(db: Database) {
    db.holdsContent = true;
    this.postings = new Postings(db);
    this.vectors = new Vectors(db);
    db.define(`CREATE TABLE search_entries (seq INTEGER PRIMARY KEY, thread INTEGER, wording INTEGER);
      CREATE INDEX search_threads ON search_entries (thread) WHERE thread IS NOT NULL`);
    const neighbour = (pick: string, side: string): string =>
      `(SELECT ${pick}(seq) FROM search_entries WHERE thread = entry.thread AND seq ${side} entry.seq)`;
    this.sql = {
      put: db.prepareWrite("INSERT INTO search_entries SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each(?)"),
      drop: db.prepareWrite("DELETE FROM search_entries WHERE seq IN (SELECT value FROM json_each(?))"),
      describe: db.prepare(`SELECT json_group_array(json_array(seq, wording, ${neighbour("max", "<")},
        ${neighbour("min", ">")})) FROM json_each(?) CROSS JOIN search_entries AS entry ON seq = value`),
      after: db.prepare(
        "SELECT json_group_array(seq) FROM (SELECT seq FROM search_entries WHERE seq > ? ORDER BY seq LIMIT ?)",
      ),
    };
    this.last = db.prepare<number | null>("SELECT max(seq) FROM search_entries")() ?? 0;
    db.beforeCommit(() => this.flush());
  }

  onRecord(record: BoardRecord): void {
    if (record.type === "entry" && record.entry.kind === "entry" && !record.entry.unreadable) this.add(record.entry);
    if (record.type === "standing" && record.ruling.erase) this.forget(record.ruling.targets.map(({ seq }) => seq));
  }

  /** Deletes all that the index holds of these entries. */
  private forget(seqs: readonly number[]): void {
    const indexed = this.describe(seqs).map(({ seq }) => seq);
    if (indexed.length === 0) return;
    this.postings.remove(indexed);
    this.vectors.remove(indexed);
    this.sql.drop(JSON.stringify(indexed));
    this.terms.clear();
    this.topicScopes.clear();
  }

  scope({ task, caller, writer, topics, among, before }: SearchFilter): SearchScope {
    const topicTerms = topics.map(({ topic, writer }) => topicLabel(topic, writer));
    const clauses = [
      task === undefined ? undefined : [task].flat().map((name) => label("task", name)),
      caller === undefined ? undefined : [label("caller", caller)],
      writer === undefined ? undefined : [label("writer", writer)],
    ].filter((terms) => terms !== undefined);
    if (clauses.length === 0 && !among && before === undefined) return this.wholeTopics(topicTerms);
    const members = new Uint8Array(Math.min(this.last + 1, before ?? Infinity));
    for (const seq of among ?? []) members[seq] = 1;
    if (!among) members.fill(1);
    let scope: SearchScope = { members, size: 0, words: 0, segments: this.postings.segments };
    for (const terms of [...clauses, topicTerms]) scope = this.narrow(scope, terms);
    return scope;
  }

  /** Each entry's BM25 score for a question, by position. It is 0 if they share no word. */
  score(query: string, { members, size, words, segments }: SearchScope): Float32Array {
    const averageLength = words / size || 1;
    const scores = new Float32Array(members.length);
    for (const term of new Set(questionWords(query).map((word) => this.termOfWord(word)))) {
      const blocks = this.postings.read(term, segments);
      let holders = 0;
      for (const { start, postings } of blocks)
        for (let at = 0; at < postings.length; at++) if (members[start + offsetOf(postings[at] as number)]) holders++;
      const rarity = Math.log(1 + (size - holders + 0.5) / (holders + 0.5));
      for (const { start, postings } of blocks) {
        for (let at = 0; at < postings.length; at++) {
          const posting = postings[at] as number;
          const seq = start + offsetOf(posting);
          if (!members[seq]) continue;
          const count = countOf(posting);
          const weight = (count * (k1 + 1)) / (count + k1 * (1 - b + (b * lengthOf(posting)) / averageLength));
          scores[seq] = (scores[seq] as number) + rarity * weight;
        }
      }
    }
    return scores;
  }

  /** The entries in scope that have every word, in the body, key, task or a source's address. */
  withEveryWord(query: string, scope: SearchScope): SearchScope {
    const clauses = requiredWords(query).map((word) => [this.termOfWord(word), label("address", word)]);
    return (clauses.length > 0 ? clauses : [[]]).reduce((narrowed, terms) => this.narrow(narrowed, terms), scope);
  }

  /** What is not indexed is left out. */
  describe(seqs: readonly number[]): IndexedEntry[] {
    this.flush();
    const rows: [number, number, ...(number | null)[]][] = JSON.parse(
      this.sql.describe(JSON.stringify(seqs)) as string,
    );
    return rows.map(([seq, wording, ...sides]) => ({ seq, wording, neighbours: sides.filter((at) => at !== null) }));
  }

  /** The first indexed entries after a position. */
  after(seq: number, countMax: number): number[] {
    this.flush();
    return JSON.parse(this.sql.after(seq, countMax) as string);
  }

  private add(entry: StoredEntry): void {
    const { seq, topic, task, writer, provenance } = entry;
    const words = wordsOf(searchedText(entry));
    const counts = new Map<number, number>();
    for (const word of words) {
      const term = this.termOfWord(word);
      counts.set(term, (counts.get(term) ?? 0) + 1);
    }
    const addresses = wordsOf([task, ...provenance.sources.map(({ uri }) => uri)].join(" "));
    const labels = [topicLabel(topic), topicLabel(topic, writer), label("writer", writer), label("task", task)];
    for (let parent = task && parentTask(task); parent; parent = parentTask(parent)) labels.push(label("task", parent));
    labels.push(label("writer", authorOf(entry)));
    if (task?.includes(":")) labels.push(label("caller", task.slice(0, task.indexOf(":"))));
    for (const term of [...labels, ...addresses.map((word) => label("address", word))]) counts.set(term, 1);
    this.postings.add(seq, counts, words.length);
    this.unwritten.push([seq, task === null ? null : termOf(JSON.stringify([topic, task])), termOf(wordingOf(entry))]);
    this.last = seq;
  }

  /** Listing a large topic costs more than scoring it, so only what is new since the last search of it is read. */
  private wholeTopics(terms: readonly number[]): SearchScope {
    const name = terms.join();
    const known = this.topicScopes.get(name);
    const segments = this.postings.segments.slice(known?.segments.at(-1));
    const scope = this.narrow({ members: new Uint8Array(this.last + 1).fill(1), segments }, terms, known);
    this.topicScopes.delete(name);
    this.topicScopes.set(name, scope);
    const [oldest = name] = this.topicScopes.keys();
    if (this.topicScopes.size > cachedScopesMax) this.topicScopes.delete(oldest);
    return scope;
  }

  /** The part of a scope that has any of the terms. `known` is what has already been found of it. */
  private narrow(
    scope: Pick<SearchScope, "members" | "segments">,
    terms: readonly number[],
    known?: SearchScope,
  ): SearchScope {
    const within = scope.members;
    const members = new Uint8Array(within.length);
    members.set(known?.members ?? []);
    const segments = new Set(known?.segments);
    let size = known?.size ?? 0;
    let words = known?.words ?? 0;
    for (const { segment, start, postings } of terms.flatMap((term) => this.postings.read(term, scope.segments))) {
      const sizeBefore = size;
      for (let at = 0; at < postings.length; at++) {
        const posting = postings[at] as number;
        const seq = start + offsetOf(posting);
        if (!within[seq] || members[seq]) continue;
        members[seq] = 1;
        size++;
        words += lengthOf(posting);
      }
      if (size > sizeBefore) segments.add(segment);
    }
    return { members, size, words, segments: [...segments].sort((a, b) => a - b) };
  }

  /** Stemming is the dearest step of indexing, and most words come again. */
  private termOfWord(word: string): number {
    let term = this.terms.get(word);
    if (term === undefined) {
      if (this.terms.size === cachedWordsMax) this.terms.clear();
      term = termOf(stemOf(word));
      // A copy, since a part of a string keeps the whole entry in memory.
      this.terms.set(Buffer.from(word).toString(), term);
    }
    return term;
  }

  private flush(): void {
    if (this.unwritten.length > 0) this.sql.put(JSON.stringify(this.unwritten));
    this.unwritten = [];
  }
}

export function searchedText({ key, body }: Pick<StoredEntry, "key" | "body">): string {
  return [...(key === null ? [] : [key]), ...textsOf(body)].join("\n");
}

function topicLabel(topic: string, writer?: string): number {
  return label("topic", JSON.stringify([topic, writer]));
}

/** A term that no word can give, because no word has a space. */
function label(kind: "topic" | "task" | "caller" | "writer" | "address", name: string | null): number {
  return termOf(name === null ? `${kind} ` : `${kind} ${name}`);
}
