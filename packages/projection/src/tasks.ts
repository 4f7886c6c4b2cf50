import {
  type BoardRecord,
  builtIn,
  type Cost,
  type CountedRun,
  costOf,
  decodeName,
  encodeName,
  type Link,
  requestKey,
  type StoredEntry,
  type StoredVerdict,
  subtaskName,
  type Usage,
  usageOfEntry,
  usageOfVerdict,
} from "@swarmboard/core";
import type { BoardState } from "./board-state.ts";
import type { Database } from "./database.ts";
import type { Listener } from "./module.ts";
import type { Query, Table } from "./table.ts";

/** One of a task's entries, or a release or rerun of one. */
export interface TaskRecord {
  task: string;
  seq: number;
  storedAtMs: number;
  /** For a release or rerun, the entry that it names. Otherwise 0. */
  trigger: number;
  /** For a rerun, who must run. */
  agent: string | null;
}

type Row = [task: string, seq: number, storedAtMs: number, trigger: number, agent: string | null];

/** No task has this name. */
const wholeBoard = "";

/** What each task holds and has cost, and which tasks were submitted or cancelled. It keeps no text. */
export class Tasks implements Listener {
  static readonly version = "tasks 3";
  /** The requests of cancelled tasks, in every version. */
  readonly cancelled: Table<number, true>;
  /** Those that review has yet to retract, with who cancelled each. */
  readonly cancelling: Table<number, string>;
  readonly releasedByPerson: Table<number, true>;
  private readonly state: BoardState;
  /** By task, its request. */
  private readonly requests: Table<string, number>;
  private readonly submitted: Table<number, true>;
  private readonly usage: Table<string, Usage[]>;
  private readonly counted: Table<"last", CountedRun>;
  private readonly sql: Record<"put" | "records" | "submitted", Query<string>>;
  private unwritten: Row[] = [];

  constructor(db: Database, state: BoardState) {
    this.state = state;
    this.cancelled = db.bySeq("tasks_cancelled");
    this.cancelling = db.bySeq("tasks_cancelling");
    this.releasedByPerson = db.bySeq("tasks_released");
    this.requests = db.byName("task_requests");
    this.submitted = db.bySeq("tasks_submitted");
    this.usage = db.byName("task_usage");
    this.counted = db.byName("task_usage_counted") as Table<"last", CountedRun>;
    db.define(`CREATE TABLE task_records (
      task TEXT, seq INTEGER, at INTEGER, named INTEGER, agent TEXT, PRIMARY KEY (task, seq)) WITHOUT ROWID`);
    this.sql = {
      put: db.prepareWrite(`INSERT OR IGNORE INTO task_records
        SELECT value->>0, value->>1, value->>2, value->>3, value->>4 FROM json_each(?)`),
      // Encoded names are ASCII, and no character in them sorts after "~".
      records: db.prepare(`SELECT json_group_array(json_array(task, seq, at, named, agent)) FROM (
        SELECT * FROM task_records WHERE task = ?1
        UNION ALL SELECT * FROM task_records WHERE task >= ?2 AND task < ?2 || '~' ORDER BY seq)`),
      submitted: db.prepare(`SELECT json_group_array(key) FROM (
        SELECT key FROM tasks_submitted WHERE key < ? ORDER BY key DESC LIMIT ?)`),
    };
    db.beforeCommit(() => this.flush());
  }

  onRecord(record: BoardRecord): void {
    if (record.type === "entry") {
      this.addRecord(record.entry.task, record, 0, undefined);
      this.addCalls(record.entry);
      if (record.entry.key === requestKey) this.onRequest(record.entry);
    } else if (record.type === "work") {
      const { trigger, agent } = record.ruling;
      this.addRecord(this.state.lineage.get(trigger)?.task ?? null, record, trigger, agent);
    } else if (record.type === "standing" && record.ruling.by === "reviewer") {
      for (const { seq } of record.ruling.targets) {
        if (record.ruling.action === "retract") this.cancelling.delete(seq);
        if (record.ruling.action === "release") this.releasedByPerson.set(seq, true);
      }
    }
  }

  onVerdict(verdict: StoredVerdict): void {
    this.addUsage(verdict.task, usageOfVerdict(verdict));
  }

  /** Those of the task and of all its subtasks, in board order. */
  records(task: string): TaskRecord[] {
    this.flush();
    const rows: Row[] = JSON.parse(this.sql.records(encodeName(task), encodeName(subtaskName(task, ""))) ?? "[]");
    return rows.map(([name, seq, storedAtMs, trigger, agent]) => {
      return { task: decodeName(name) as string, seq, storedAtMs, trigger, agent };
    });
  }

  /** The request of a task that was submitted. */
  requestOf(task: string): number | undefined {
    return this.requests.get(task);
  }

  /** The requests of submitted tasks, newest first. */
  requestsBefore(seq: number, countMax: number): number[] {
    this.submitted.flush();
    return JSON.parse(this.sql.submitted(seq, countMax) ?? "[]");
  }

  /** Of exactly these tasks, or else of the whole board. */
  cost(tasks: Iterable<string> = [wholeBoard]): Cost {
    return costOf([...tasks].flatMap((task) => this.usage.get(task) ?? []));
  }

  private onRequest({ seq, kind, task, writer }: StoredEntry): void {
    if (task === null) return;
    const request = this.state.lineage.get(this.requests.get(task) ?? 0);
    if (!request && kind === "entry") {
      this.requests.set(task, seq);
      this.submitted.set(seq, true);
    }
    // Any of a topic's writers may replace a key, but not all of them may cancel.
    if (!request || kind !== "tombstone" || (writer !== request.writer && writer !== builtIn.operator)) return;
    const { lineage, rulings } = this.state;
    // A correction does not rely on what it corrects, so retracting the first version would not reach its work.
    for (let version: Link | undefined = request; version; version = lineage.successor(version.seq)) {
      if (version.kind !== "entry") continue;
      this.cancelled.set(version.seq, true);
      if (rulings.roots.get(version.seq)?.action !== "retract") this.cancelling.set(version.seq, writer);
    }
  }

  private addRecord(
    task: string | null,
    { seq, storedAt }: { seq: number; storedAt: string },
    trigger: number,
    agent: string | undefined,
  ): void {
    if (task === null) return;
    if (this.unwritten.push([encodeName(task), seq, Date.parse(storedAt), trigger, agent ?? null]) > 50_000)
      this.flush();
  }

  private addCalls(entry: StoredEntry): void {
    if (entry.provenance.modelCalls.length === 0) return;
    const { usage, counted } = usageOfEntry(entry, this.counted.get("last"));
    this.counted.set("last", counted);
    this.addUsage(entry.task, usage);
  }

  private addUsage(task: string | null, usage: readonly Usage[]): void {
    if (usage.length === 0) return;
    for (const name of task ? [task, wholeBoard] : [wholeBoard])
      this.usage.set(name, costOf([...(this.usage.get(name) ?? []), ...usage]).by);
  }

  private flush(): void {
    if (this.unwritten.length > 0) this.sql.put(JSON.stringify(this.unwritten));
    this.unwritten = [];
  }
}
