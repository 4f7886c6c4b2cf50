import { authorOf, type BoardRecord, StatsFold, type StoredVerdict, verdictKinds } from "@swarmboard/core";
import type { BoardState, Database, Listener, Table } from "@swarmboard/projection";
import type { Range } from "../api/shapes.ts";
import { Timeline } from "./timeline.ts";

export const writeColumns = { all: 0, update: 1, correction: 2, repair: 3 } as const;

const minuteMs = 60_000;

/** The counts behind the Health page. */
export class Activity implements Listener {
  static readonly version = "activity 2";
  readonly stats: StatsFold;
  readonly writes: Record<Range, Timeline>;
  readonly verdicts: Record<Range, Timeline>;
  private readonly state: BoardState;
  private readonly names: Table<string, string[]>;

  constructor(db: Database, state: BoardState) {
    this.state = state;
    const timelines = (name: string): Record<Range, Timeline> => ({
      hour: new Timeline(minuteMs, 60, db.bySeq(`${name}_hour`)),
      day: new Timeline(30 * minuteMs, 48, db.bySeq(`${name}_day`)),
      month: new Timeline(24 * 60 * minuteMs, 30, db.bySeq(`${name}_month`)),
    });
    this.stats = new StatsFold(undefined, db);
    this.writes = timelines("writes");
    this.verdicts = timelines("verdicts");
    this.names = db.byName("names");
  }

  /** Everyone who has written or submitted an entry, sorted. */
  get writers(): string[] {
    return this.names.get("writers") ?? [];
  }

  onRecord(record: BoardRecord): void {
    if (record.type !== "entry" || record.entry.kind === "receipt") return;
    const { writer, supersedes } = record.entry;
    this.stats.add(record.entry, this.state.rulings);
    for (const name of [writer, authorOf(record.entry)])
      if (!this.writers.includes(name)) this.names.set("writers", [...this.writers, name].sort());
    const timeMs = Date.parse(record.storedAt);
    for (const timeline of Object.values(this.writes)) {
      timeline.add(timeMs, "", writeColumns.all);
      if (supersedes) timeline.add(timeMs, "", writeColumns[supersedes.reason]);
    }
  }

  onVerdict({ entry, storedAt, writer, verdict }: StoredVerdict): void {
    const author = this.state.authorOf({ seq: entry, writer });
    const timeMs = Date.parse(storedAt);
    for (const timeline of Object.values(this.verdicts)) timeline.add(timeMs, author, verdictKinds.indexOf(verdict));
  }
}
