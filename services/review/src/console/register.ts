import { type BoardRecord, builtIn, StatsFold, type StoredVerdict, verdictKinds } from "@swarmboard/core";
import type { Clerk } from "../clerk.ts";
import { policyAction } from "../policy.ts";
import type { Range, RulingRecord } from "./shapes.ts";
import { Timeline } from "./timeline.ts";

/** A ruling or a reviewer's correction. */
export interface Act extends Omit<RulingRecord, "reviewer" | "reason"> {
  isByPolicy: boolean;
  /** Where its note is on the verdict stream. Looked up late, since the clerk may read an act before its note. */
  note(): number | undefined;
}

export const writeColumns = { all: 0, update: 1, correction: 2, repair: 3 } as const;

const minuteMs = 60_000;
const recentActsMax = 100;

/** What the console knows beyond the docket. It holds no text of an entry, verdict or note. */
export class Register {
  readonly stats = new StatsFold();
  readonly writes = timelines();
  readonly verdicts = timelines();
  readonly writers = new Set<string>();
  /** Every entry that is or could again become a case. */
  readonly candidates = new Set<number>();
  /** By target, oldest first. */
  readonly acts = new Map<number, Act[]>();
  /** People's latest acts, oldest first. */
  readonly recentActs: Act[] = [];
  lastJunkAt: string | undefined;
  verdictPosition = 0;
  /** Told of each entry that may just have become a case, with the verdict's position if a verdict did it. */
  onCandidate: ((seq: number, verdict?: number) => void) | undefined;
  private readonly clerk: Clerk;
  private readonly notes = new Map<string, number>();
  private readonly correctionNotes = new Map<number, { seq: number; storedAt: string }[]>();

  /** Make it before the clerk loads. */
  constructor(clerk: Clerk) {
    this.clerk = clerk;
    clerk.events.on("record", (record) => this.takeRecord(record));
    clerk.events.on("verdict", (verdict) => this.takeVerdict(verdict));
    clerk.events.on("note", ({ hash, seq, storedAt, corrects }) => {
      this.notes.set(hash, seq);
      if (corrects !== undefined) append(this.correctionNotes, corrects, { seq, storedAt });
    });
  }

  get revision(): string {
    return `${this.clerk.docket.position}.${this.verdictPosition}`;
  }

  private takeRecord(record: BoardRecord): void {
    const { seq, storedAt } = record;
    if (record.type === "junk") this.lastJunkAt = storedAt;
    if (record.type === "standing") this.takeRuling(record);
    if (record.type !== "entry" || record.entry.kind === "receipt") return;
    const { entry } = record;
    const { supersedes } = entry;
    this.stats.add(entry);
    this.writers.add(entry.writer);
    const timeMs = Date.parse(storedAt);
    for (const timeline of this.writes.values()) {
      timeline.add(timeMs, "", writeColumns.all);
      if (supersedes) timeline.add(timeMs, "", writeColumns[supersedes.reason]);
    }
    if (this.clerk.docket.rulings.landedHeld(entry)) this.nominate(seq);
    if (entry.writer !== builtIn.review || !supersedes) return;
    const note = (): number | undefined =>
      this.correctionNotes.get(supersedes.seq)?.findLast((item) => item.storedAt <= storedAt)?.seq;
    const targets = [supersedes.seq];
    this.file({ seq, storedAt, action: "correct", targets, targetCount: 1, note, isByPolicy: false }, [
      ...targets,
      seq,
    ]);
  }

  private takeRuling({ seq, storedAt, ruling }: Extract<BoardRecord, { type: "standing" }>): void {
    const { action, by, note: hash = "" } = ruling;
    const { verdicts, rulings } = this.clerk.docket;
    if (by === "spread") return;
    const all = ruling.targets.map((target) => target.seq);
    for (const target of all) {
      if (action === "flag") this.nominate(target);
      const isSettled = verdicts.get(target)?.verdict === "supported" && !rulings.roots.has(target);
      if (action === "release" && isSettled) this.candidates.delete(target);
    }
    if (action === "release" && by === "policy") return;
    const note = (): number | undefined => this.notes.get(hash);
    const targets = all.slice(0, 20);
    this.file({ seq, storedAt, action, targets, targetCount: all.length, note, isByPolicy: by === "policy" }, all);
  }

  private takeVerdict(verdict: StoredVerdict): void {
    this.verdictPosition = verdict.seq;
    const timeMs = Date.parse(verdict.storedAt);
    const column = verdictKinds.indexOf(verdict.verdict);
    for (const timeline of this.verdicts.values()) timeline.add(timeMs, verdict.writer, column);
    const isDoubted = policyAction(this.clerk.swarm, verdict.topic, false, verdict) !== "ignore";
    if (isDoubted) this.candidates.add(verdict.entry);
    if (isDoubted || this.candidates.has(verdict.entry)) this.onCandidate?.(verdict.entry, verdict.seq);
  }

  private nominate(seq: number): void {
    this.candidates.add(seq);
    this.onCandidate?.(seq);
  }

  private file(act: Act, entries: readonly number[]): void {
    for (const seq of entries) append(this.acts, seq, act);
    if (!act.isByPolicy && this.recentActs.push(act) > recentActsMax) this.recentActs.shift();
  }
}

function timelines(): Map<Range, Timeline> {
  return new Map([
    ["hour", new Timeline(minuteMs, 60)],
    ["day", new Timeline(30 * minuteMs, 48)],
    ["month", new Timeline(24 * 60 * minuteMs, 30)],
  ]);
}

function append<Item>(lists: Map<number, Item[]>, seq: number, item: Item): void {
  const list = lists.get(seq);
  if (list) list.push(item);
  else lists.set(seq, [item]);
}
