import type { BoardRecord } from "@swarmboard/core";
import type { Database, Listener, Table } from "@swarmboard/projection";

type Limited = "flags" | "reruns";

/** Policy's flags and review's reruns in the last minute. They are read from the board, so a restart resets no limit. */
export class Rates implements Listener {
  static readonly version = "rates 1";
  private readonly seconds: Table<string, { second: number; count: number }[]>;

  constructor(db: Database) {
    this.seconds = db.byName("rates");
  }

  onRecord(record: BoardRecord): void {
    if (record.type === "work" && record.ruling.action === "rerun") this.add("reruns", record.storedAt, 1);
    if (record.type !== "standing") return;
    // A redo is limited as a rerun.
    const { action, by, redo, targets } = record.ruling;
    if (action === "flag" && by === "policy" && !redo) this.add("flags", record.storedAt, targets.length);
  }

  inLastMinute(what: Limited, nowMs: number): number {
    return this.since(what, nowMs / 1000 - 60).reduce((sum, { count }) => sum + count, 0);
  }

  private add(what: Limited, storedAt: string, count: number): void {
    const second = Math.ceil(Date.parse(storedAt) / 1000);
    const recent = this.since(what, second - 61);
    const last = recent.at(-1);
    if (last?.second === second) last.count += count;
    else recent.push({ second, count });
    this.seconds.set(what, recent);
  }

  private since(what: Limited, start: number): { second: number; count: number }[] {
    return this.seconds.get(what)?.filter(({ second }) => second > start) ?? [];
  }
}
