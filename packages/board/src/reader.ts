import {
  BoardError,
  type Charter,
  type Entry,
  type EntryRecord,
  findTopic,
  isCorrectionOrRepair,
  isCurrent,
  isErasable,
  isHidden,
  type Json,
  type Junk,
  type Link,
  type Progress,
  type Rulings,
  requireName,
  type Standings,
  type StoredEntry,
  type Subjects,
  type TopicCharter,
  type Unreadable,
} from "@swarmboard/core";
import { type Decodable, Decoder, type KeySource } from "./decoder.ts";
import type { Log } from "./log.ts";
import { LogFold } from "./log-fold.ts";
import { RulingReader } from "./ruling-reader.ts";
import { type AnyTopic, nameOf, parseBody, type TopicRef } from "./topic.ts";

export interface Scope<Body = Json> {
  /** All topics if left out. */
  topics?: readonly TopicRef<Body, unknown>[] | undefined;
  /** All tasks if left out; null for what is board-wide. */
  task?: string | null | undefined;
  key?: string | undefined;
}

export interface Query<Body = Json> extends Scope<Body> {
  /** The first position to read. */
  from?: number | undefined;
  /** Read the board, standing included, as it was at this position. */
  asOf?: number | undefined;
  where?: ((entry: StoredEntry<Body>) => boolean) | undefined;
  /** Keep only the last so many matches. */
  last?: number | undefined;
}

export interface Reading<Body = Json> {
  /** In board order, whatever their standing, tombstones included. */
  entries: Entry<Body>[];
  /** What was stored in this scope and does not count, with the reason. */
  skipped: Junk[];
  position: number;
  /** How far the review service had got. Standing is exact even beyond it; later entries may yet be flagged. */
  reviewedThrough: number;
}

export interface Head<Body = Json> {
  /** What a write must `expect` to follow this one. 0 if the key was never written. */
  version: number;
  /** The value that stands. An older one if the latest is hidden; undefined if there is none. */
  entry: Entry<Body> | undefined;
}

/** What a reader is built on. Nothing in it can write. */
export interface BoardSource {
  log: Log;
  subjects: Subjects;
  boardId: string;
  /** Without it, encrypted entries come without their content. */
  keys?: KeySource | undefined;
  /** Review's latest report of how far it has got, if there is one. */
  progress(): Promise<Progress | undefined>;
}

/** Reads entries with their standing. It has no way to write, and does not hand out its log. */
export class BoardReader {
  /** Its charters are there from the start. Call `sync` before using anything else in it. */
  readonly rulings: Rulings;
  readonly decoder: Decoder;
  private readonly source: BoardSource;
  private readonly rulingReader: RulingReader;

  /** `onCharters` is called whenever there may be a new charter. */
  constructor(source: BoardSource, onCharters = (): void => {}) {
    this.source = source;
    this.rulingReader = new RulingReader(source, onCharters);
    this.rulings = this.rulingReader.all;
    this.decoder = new Decoder(source, this.rulingReader);
  }

  /** Calls the listener with the entries that a ruling erased, when `rulings` takes it. Returns the way to stop. */
  onErased(listener: (seqs: number[]) => void): () => void {
    this.rulingReader.onErased.add(listener);
    return () => this.rulingReader.onErased.delete(listener);
  }

  /** A fold of this board's messages, for a caller that scans the log itself. */
  fold(startsAtBeginning: boolean): LogFold {
    return new LogFold(this.decoder, this.source.log, startsAtBeginning);
  }

  /** Brings `rulings` up to all that was acknowledged before the call. */
  sync(): Promise<void> {
    return this.rulingReader.sync();
  }

  /** For a caller that needs only the charters and rulings from before a stored position. */
  syncThrough(seq: number): Promise<void> {
    return this.rulingReader.syncThrough(seq);
  }

  /** Like `sync` for the charters alone, which costs nothing more on a board with many rulings. */
  syncCharters(): Promise<void> {
    return this.rulingReader.syncCharters();
  }

  get charter(): Charter {
    return this.rulings.charter as Charter;
  }

  async declared(ref: AnyTopic): Promise<TopicCharter> {
    const name = nameOf(ref);
    if (!findTopic(this.charter, name)) await this.syncCharters();
    const found = findTopic(this.charter, name);
    if (found) return found;
    const known = this.charter.topics.map((item) => JSON.stringify(item.name)).join(", ");
    const advice = `Declare it under "topics" in swarm.yaml, or use one of: ${known}.`;
    throw new BoardError("undeclared_topic", `The topic ${JSON.stringify(name)} is not declared. ${advice}`);
  }

  async read<Body = Json>(query: Query<Body> = {}): Promise<Reading<Body>> {
    const { from = 1, asOf, last = Infinity } = query;
    for (const name of ["from", "asOf", "last"] as const) requireCount(name, query[name]);
    const [filters, end, progress] = await Promise.all([
      this.filters(query),
      this.source.log.position(),
      this.source.progress(),
    ]);
    let position = Math.min(asOf ?? end, end);
    const rulings = await (asOf === undefined ? this.rulingReader.current() : this.rulingReader.asOf(position));
    // An erasure holds for every position.
    if (asOf !== undefined && isErasable(this.charter)) await this.sync();
    const fold = this.fold(from <= 1);
    const skipped: Junk[] = [];
    let kept: StoredEntry<Body>[] = [];
    // The shared rulings may move on meanwhile; the read follows them so that it describes one position.
    for (let cursor = from, round = 0; round === 0 || (round < 4 && rulings.position > position); round++) {
      position = Math.max(position, rulings.position);
      for await (const batch of this.source.log.scan(filters, { from: cursor, to: position })) {
        kept.push(...(await this.admit(fold, batch, query, skipped)).filter((entry) => matches(query, entry)));
        if (kept.length > last) kept = kept.slice(kept.length - last);
      }
      cursor = Math.max(cursor, position + 1);
    }
    if (progress) rulings.advance(progress);
    const standings = await this.derive(fold, kept, rulings);
    const reviewedThrough = Math.min(position, Math.max(rulings.through, progress?.through ?? 0));
    return { entries: kept.map((entry) => standings.entry(entry)), skipped, position, reviewedThrough };
  }

  /** Undefined if `seq` is not an entry that counts. */
  async get(seq: number): Promise<Entry | undefined> {
    const stored = await this.stored(seq);
    if (!stored) return undefined;
    const { topic, task, key } = stored;
    const fold = this.fold(false);
    const filter = this.source.subjects.entry({ topic, task, key: key ?? undefined });
    for await (const batch of this.source.log.scan(filter, { from: seq })) await fold.take(batch, () => false);
    if (!fold.lineage.get(seq)) return undefined;
    return (await this.standings(fold, [stored])).entry(stored);
  }

  /** A well-formed entry as stored, without admission or standing. */
  async stored(seq: number): Promise<StoredEntry | undefined> {
    return (await this.recordAt(seq, true))?.entry;
  }

  /** The same without a request for its key, for a caller that needs only its place and lineage. */
  async link(seq: number): Promise<Link | undefined> {
    return (await this.recordAt(seq, false))?.entry;
  }

  /** The key of an entry's content, or why there is none. Undefined if `seq` is no entry. */
  async keyOf(seq: number): Promise<Uint8Array | "plain" | Unreadable | undefined> {
    const record = await this.recordAt(seq, false);
    return record && (record.keyName ? (await this.decoder.keysOf([record]))[0] : "plain");
  }

  async head(topic: string, task: string | null, key: string): Promise<Head> {
    const [filter = ""] = await this.filters({ topics: [topic], task, key });
    const message = await this.source.log.last(filter);
    if (!message) return { version: 0, entry: undefined };
    let [entry] = (await this.resolve([message])).entries;
    if (!entry || isHidden(entry.standing)) {
      const { entries } = await this.read({ topics: [topic], task, key, where: ({ seq }) => seq <= message.seq });
      entry = entries.findLast(({ standing }) => !isHidden(standing));
    }
    return { version: message.seq, entry: entry && isCurrent(entry) ? entry : undefined };
  }

  /** An entry's first form, and the latest of its corrections and repairs that may be shown. */
  async forms(entry: StoredEntry): Promise<{ origin: number; current: Entry | undefined }> {
    const origin = await this.origin(entry);
    const { topic, task, key } = entry;
    const fold = this.fold(false);
    const versions = new Map<number, StoredEntry>();
    const filter = this.source.subjects.entry({ topic, task, key: key ?? undefined });
    for await (const batch of this.source.log.scan(filter, { from: origin })) {
      for (const item of await this.admit<Json>(fold, batch, {}, [])) {
        if (item.seq === origin || isCorrectionOrRepair(item)) versions.set(item.seq, item);
      }
    }
    const standings = await this.standings(fold, [...versions.values()]);
    const first = fold.lineage.get(origin);
    const current = versions.get((first && standings.currentForm(first))?.seq ?? 0);
    return { origin, current: current && standings.entry(current) };
  }

  /** Whether nothing but corrections has replaced it, so that a repair of it may replace those too. */
  async isRepairable({ supersededBy }: Entry): Promise<boolean> {
    const next = supersededBy === undefined ? undefined : await this.get(supersededBy);
    return !next || (next.supersedes?.reason === "correction" && (await this.isRepairable(next)));
  }

  async origin(entry: Link): Promise<number> {
    let first = entry;
    while (isCorrectionOrRepair(first)) {
      const earlier = await this.link(first.supersedes.seq);
      if (!earlier) break;
      first = earlier;
    }
    return first.seq;
  }

  /** Standing for messages at hand. Of later versions it knows only those among them. `sync` stands in for the reader's own. */
  async resolve<Body = Json>(
    messages: readonly Decodable[],
    scope: Scope<Body> = {},
    sync?: () => Promise<void>,
  ): Promise<Pick<Reading<Body>, "entries" | "skipped">> {
    const fold = this.fold(false);
    const skipped: Junk[] = [];
    const { erasableFrom } = this.rulings;
    const stored = await this.admit(fold, messages, scope, skipped);
    const standings = await this.standings(fold, stored, sync);
    // Whether plain text counts was judged by an older charter.
    if (erasableFrom !== this.rulings.erasableFrom) return this.resolve(messages, scope);
    return { entries: stored.map((entry) => standings.entry(entry)), skipped };
  }

  async filters({ topics, task, key }: Scope<unknown>): Promise<string[]> {
    if (task !== undefined && task !== null) requireName("task", task);
    if (key !== undefined) requireName("key", key);
    const declared = await Promise.all((topics ?? []).map((ref) => this.declared(ref)));
    const names = topics ? [...new Set(declared.map(({ name }) => name))] : [undefined];
    return names.map((topic) => this.source.subjects.entry({ topic, task, key }));
  }

  private async recordAt(seq: number, withContent: boolean): Promise<EntryRecord | undefined> {
    requireCount("seq", seq);
    const message = seq === 0 ? undefined : await this.source.log.get(seq);
    const [record] = message ? await this.decoder.decode([message], () => withContent) : [];
    return record?.type === "entry" && record.entry.kind !== "receipt" ? record : undefined;
  }

  private async standings(fold: LogFold, links: readonly Link[], sync?: () => Promise<void>): Promise<Standings> {
    const rulings = await this.rulingReader.current(sync);
    if ((rulings.start > 1 || rulings.roots.size > 0) && links.some(({ seq }) => seq > rulings.through)) {
      const progress = await this.source.progress();
      if (progress) rulings.advance(progress);
    }
    return this.derive(fold, links, rulings);
  }

  private async derive(fold: LogFold, links: readonly Link[], rulings: Rulings): Promise<Standings> {
    if (rulings.start === 1) return fold.standings(links, rulings);
    const oldest = await fold.addAncestors(links, rulings.through);
    return fold.standings(links, await this.rulingReader.reachingBack(rulings, oldest));
  }

  private async admit<Body>(
    fold: LogFold,
    messages: readonly Decodable[],
    { topics }: Scope<Body>,
    skipped: Junk[],
  ): Promise<StoredEntry<Body>[]> {
    const entries: StoredEntry<Body>[] = [];
    for (const record of await fold.take(messages)) {
      if (record.type === "junk") skipped.push(record.junk);
      if (record.type !== "entry" || record.entry.kind === "receipt") continue;
      const { entry, subject } = record;
      if (entry.unreadable === "damaged") {
        skipped.push({
          seq: entry.seq,
          subject,
          code: "bad_content",
          reason: "its writer stored no key that opens it",
        });
        continue;
      }
      const ref =
        entry.kind === "entry" && !entry.unreadable ? topics?.find((item) => nameOf(item) === entry.topic) : undefined;
      const parsed = parseBody(ref, entry.body);
      if (parsed.ok) entries.push(ref ? { ...entry, body: parsed.body as Body } : (entry as StoredEntry<Body>));
      else skipped.push({ seq: entry.seq, subject, code: "bad_schema", reason: parsed.reason });
    }
    return entries;
  }
}

/** A filter that was written for bodies may throw on an entry that has none to show. Such an entry does not match. */
function matches<Body>({ where }: Query<Body>, entry: StoredEntry<Body>): boolean {
  try {
    return where?.(entry) ?? true;
  } catch (error) {
    if (entry.unreadable) return false;
    throw error;
  }
}

export function requireCount(name: string, value: number | undefined): void {
  if (value === undefined || (Number.isSafeInteger(value) && value >= 0)) return;
  throw new BoardError("bad_argument", `"${name}" must be a whole number, 0 or more; it is ${String(value)}.`);
}
