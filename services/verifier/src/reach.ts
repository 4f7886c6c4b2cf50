import type { Connection } from "@swarmboard/board";
import { decodeRecord, dependenciesOf } from "@swarmboard/core";

const reachMax = 1000;
const staleMs = 500;
const forgetMs = 5 * 60_000;

/** Counts what relies on an entry. It reads the board only while it is being asked, from the oldest entry asked about. */
export class Reach {
  private readonly connection: Connection;
  private readonly dependents = new Map<number, number[]>();
  private range: { from: number; to: number; readAtMs: number } | undefined;
  private reading: Promise<unknown> = Promise.resolve();

  constructor(connection: Connection) {
    this.connection = connection;
  }

  /** At any depth, up to 1,000. */
  async of(seq: number): Promise<number> {
    const read = this.reading.then(() => this.cover(seq));
    this.reading = read.catch(() => {});
    await read;
    const reached = new Set([seq]);
    for (const item of reached) {
      for (const dependent of this.dependents.get(item) ?? []) if (reached.size <= reachMax) reached.add(dependent);
    }
    return reached.size - 1;
  }

  private async cover(seq: number): Promise<void> {
    if (!this.range || Date.now() - this.range.readAtMs > forgetMs) {
      this.dependents.clear();
      this.range = { from: seq, to: seq, readAtMs: 0 };
    }
    const { range } = this;
    if (seq < range.from) await this.read(seq + 1, range.from);
    range.from = Math.min(range.from, seq);
    if (Date.now() - range.readAtMs < staleMs) return;
    const end = await this.connection.log.position();
    await this.read(range.to + 1, end);
    range.to = end;
    range.readAtMs = Date.now();
  }

  private async read(from: number, to: number): Promise<void> {
    const { subjects, boardId } = this.connection.session;
    for await (const batch of this.connection.log.scan(subjects.entry({}), { from, to })) {
      for (const record of batch.map((message) => decodeRecord(message, subjects, boardId))) {
        if (record.type !== "entry" || record.entry.kind !== "entry") continue;
        for (const parent of dependenciesOf(record.entry)) {
          const known = this.dependents.get(parent) ?? [];
          if (known.length < reachMax) known.push(record.seq);
          this.dependents.set(parent, known);
        }
      }
    }
  }
}
