import { type AnyTopic, type Connection, coalesce, type Reading } from "@swarmboard/board";
import { decodeRecord, type Entry, type JoinEntries, keyId, type StoredMessage } from "@swarmboard/core";
import pMap from "p-map";

/** A replica's copy of a large task that waits for a join. Keeping it up to date reads only what has changed. */
export class JoinCache {
  readonly entries: JoinEntries;
  /** Roughly the memory that the entries take. */
  bytes = 1;
  /** False once an entry that does not fit its schema has come: it may have replaced one, unseen. */
  isExact = true;
  /** Takes in all that was stored before the call. */
  readonly refresh = coalesce(() => this.readChanges());
  private position: number;
  private readonly connection: Connection;
  private readonly scope: { topics: readonly AnyTopic[]; task: string | null };
  /** The versions of a value share one list, since the standing of each depends on the later ones. */
  private readonly versions = new Map<number | string, number[]>();
  /** The entries that are flagged, retracted or tainted. */
  private readonly troubled = new Set<number>();
  /** In board order: the entries that review may not have listed in its rulings yet. */
  private unreviewed: number[] = [];

  constructor(connection: Connection, scope: JoinCache["scope"], entries: JoinEntries, position: number) {
    this.connection = connection;
    this.scope = scope;
    this.entries = entries;
    this.position = position;
    for (const entry of entries.all) this.index(entry);
  }

  covers(seq: number): boolean {
    return seq <= this.position;
  }

  private async readChanges(): Promise<void> {
    const { connection, scope, entries } = this;
    const reading = await connection.read<unknown>({ ...scope, from: this.position + 1 });
    if (reading.skipped.some(({ code }) => code === "bad_schema")) this.isExact = false;
    const changed = await this.ruledOn(reading);
    for (const entry of reading.entries) {
      // An attempt that failed further down may have added it.
      if (!entries.get(entry.seq)) this.index(entry);
      entries.put(entry);
      if (this.versionsOf(entry.seq).length > 1) changed.add(entry.seq);
    }
    const lists = new Set([...changed].map((seq) => this.versionsOf(seq)));
    const stored = await pMap(lists, (seqs) => this.fetchVersions(seqs, reading.position), { concurrency: 32 });
    const messages = stored.flat().sort((a, b) => a.seq - b.seq);
    for (const entry of messages.length > 0 ? (await connection.resolve<unknown>(messages, scope)).entries : []) {
      entries.put(entry);
      this.noteStanding(entry);
    }
    this.position = reading.position;
    this.unreviewed = this.unreviewed.filter((seq) => seq > reading.reviewedThrough);
  }

  /** Whether a key's version counts depends on all that was stored under the key, junk included. */
  private async fetchVersions(seqs: readonly number[], position: number): Promise<StoredMessage[]> {
    const { log, session } = this.connection;
    const { topic, task, key } = this.entries.get(seqs[0] as number) as Entry<unknown>;
    const messages: (StoredMessage | undefined)[] = [];
    if (key === null) for (const seq of seqs) messages.push(await log.get(seq));
    else
      for await (const batch of log.scan(session.subjects.entry({ topic, task, key }), { to: position }))
        messages.push(...batch);
    return messages.filter((message) => message !== undefined);
  }

  /** The known entries whose standing a ruling since the last reading may have changed. */
  private async ruledOn({ position }: Reading<unknown>): Promise<Set<number>> {
    const { log, session } = this.connection;
    const changed = new Set<number>();
    const note = (seqs: Iterable<number>): void => {
      for (const seq of seqs) if (this.entries.get(seq)) changed.add(seq);
    };
    for await (const batch of log.scan(session.subjects.standing, { from: this.position + 1, to: position })) {
      for (const message of batch) {
        const record = decodeRecord(message, session.subjects, session.boardId);
        if (record.type !== "standing") continue;
        const { action, targets } = record.ruling;
        for (const { seq, reach } of targets) note([seq, ...reach]);
        if (action === "release") continue;
        if (action === "flag" || action === "retract") note(this.unreviewed);
        const roots = new Set(targets.map(({ seq }) => seq));
        note([...this.troubled].filter((seq) => rootsOf(this.entries.get(seq)).some((root) => roots.has(root))));
      }
    }
    return changed;
  }

  private index(entry: Entry<unknown>): void {
    const { seq, key, supersedes, body, provenance } = entry;
    // Entries that supersede one that does not count may still be versions of one another.
    const replaced = supersedes && (this.versions.has(supersedes.seq) ? supersedes.seq : "skipped");
    const earlier = key === null ? replaced : keyId(entry);
    const versions = (earlier === undefined ? undefined : this.versions.get(earlier)) ?? [];
    versions.push(seq);
    this.versions.set(seq, versions);
    if (earlier !== undefined) this.versions.set(earlier, versions);
    this.unreviewed.push(seq);
    this.noteStanding(entry);
    this.bytes +=
      1000 + JSON.stringify([body, provenance], (_, value) => (typeof value === "bigint" ? 0 : value)).length;
  }

  private noteStanding(entry: Entry<unknown>): void {
    if (rootsOf(entry).length > 0) this.troubled.add(entry.seq);
    else this.troubled.delete(entry.seq);
  }

  private versionsOf(seq: number): number[] {
    return this.versions.get(seq) ?? [];
  }
}

function rootsOf(entry: Entry<unknown> | undefined): number[] {
  return entry ? [...entry.flags, ...entry.retractions] : [];
}
