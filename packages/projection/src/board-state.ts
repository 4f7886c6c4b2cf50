import {
  authorOf,
  type BoardRecord,
  builtIn,
  entryHash,
  isOnPair,
  type Junk,
  type Lineage,
  type Link,
  type Root,
  Rulings,
  Standings,
  type StoredVerdict,
  type Verdict,
  type VerdictKind,
} from "@swarmboard/core";
import { Cases } from "./cases.ts";
import { Conflicts } from "./conflicts.ts";
import type { Database } from "./database.ts";
import { Descendants } from "./descendants.ts";
import { Redos } from "./redos.ts";
import type { Table } from "./table.ts";

/** A verdict without its text. `position` is its place in the verdict stream. */
export type VerdictSummary = Pick<Verdict, "verdict" | "basis" | "risk" | "unchecked" | "entryHash" | "expired"> & {
  position: number;
};

const junkKeptMax = 20;

/**
 * The tables that every projection has: lineage, rulings, verdicts, redos and cases. They hold no text of an entry,
 * a verdict or a note. Each is folded from one stream alone, so the order in which the two are read does not matter.
 */
export class BoardState {
  readonly lineage: Lineage;
  readonly rulings: Rulings;
  readonly descendants: Descendants;
  readonly cases: Cases;
  readonly conflicts: Conflicts;
  readonly redos: Redos;
  /** The last ruling that named each entry as a target. */
  readonly lastRuled: Table<number, number>;
  /** For a retracted entry that was flagged or dismissed until then, which. */
  readonly beforeRetraction: Table<number, "flagged" | "dismissed">;
  /** Entries by their latest verdict. */
  readonly verdictCounts: Table<VerdictKind, number>;
  /** The entry of each verdict, by the verdict's position. */
  readonly judged: Table<number, number>;
  readonly hashes: Table<number, string>;
  readonly verdicts: Table<number, VerdictSummary>;
  /** For the entries that the coordinator wrote, who submitted each. */
  private readonly submitters: Table<number, string>;
  private readonly skipped: Table<string, (Junk & { storedAt: string })[]>;

  /** Whoever admits entries adds them to `lineage` before passing their records to `apply`. */
  constructor(db: Database, lineage: Lineage) {
    this.lineage = lineage;
    this.rulings = new Rulings(db);
    this.descendants = new Descendants(db, lineage);
    this.lastRuled = db.bySeq("last_ruled");
    this.beforeRetraction = db.bySeq("before_retraction");
    this.verdictCounts = db.byName("verdict_counts") as Table<VerdictKind, number>;
    this.judged = db.bySeq("judged");
    this.hashes = db.bySeq("hashes");
    this.verdicts = db.bySeq("verdicts");
    this.submitters = db.bySeq("submitters");
    this.skipped = db.byName("junk");
    this.redos = new Redos(db, this);
    this.cases = new Cases(db, this);
    this.conflicts = new Conflicts(db, this);
  }

  /** The latest of what readers skip, oldest first. */
  get junk(): (Junk & { storedAt: string })[] {
    return this.skipped.get("latest") ?? [];
  }

  /** The entry's latest verdict, unless that was given to an entry that the board lost, whose number this one took. */
  verdictOn(seq: number): VerdictSummary | undefined {
    const verdict = this.verdicts.get(seq);
    return verdict && this.isOn(verdict, seq) ? verdict : undefined;
  }

  isOn(verdict: Pick<Verdict, "entryHash">, seq: number): boolean {
    return verdict.entryHash === undefined || verdict.entryHash === this.hashes.get(seq);
  }

  /** Whose words an entry holds. On a sequential topic that is its submitter, and not its writer. */
  authorOf({ seq, writer }: Pick<Link, "seq" | "writer">): string {
    return (writer === builtIn.coordinator && this.submitters.get(seq)) || writer;
  }

  standings(): Standings {
    return new Standings(this.lineage, this.rulings);
  }

  apply(record: BoardRecord): void {
    if (record.type === "entry") {
      this.descendants.add(record.entry);
      if (authorOf(record.entry) !== record.entry.writer) this.submitters.set(record.seq, authorOf(record.entry));
      if (record.entry.kind !== "receipt") this.hashes.set(record.seq, entryHash(record));
    } else if (record.type === "standing" && record.ruling.by !== "spread" && !isOnPair(record.ruling)) {
      for (const { seq } of record.ruling.targets) {
        this.lastRuled.set(seq, record.seq);
        if (record.ruling.action === "retract") this.noteRetraction(seq, this.rulings.roots.get(seq));
      }
    } else if (record.type === "junk") {
      this.skipped.set("latest", [...this.junk, { ...record.junk, storedAt: record.storedAt }].slice(-junkKeptMax));
    }
    if (record.type === "standing" || record.type === "charter") this.rulings.apply(record);
    this.redos.apply(record);
    this.cases.apply(record);
    this.conflicts.apply(record);
  }

  /** Returns the verdict that it replaces. */
  applyVerdict(stored: StoredVerdict): VerdictSummary | undefined {
    const { entry, verdict } = stored;
    const previous = this.verdicts.get(entry);
    if (previous) this.verdictCounts.set(previous.verdict, (this.verdictCounts.get(previous.verdict) ?? 1) - 1);
    this.verdictCounts.set(verdict, (this.verdictCounts.get(verdict) ?? 0) + 1);
    this.verdicts.set(entry, summaryOf(stored));
    this.judged.set(stored.seq, entry);
    this.cases.applyVerdict(stored);
    this.conflicts.applyVerdict(stored);
    return previous;
  }

  private noteRetraction(seq: number, root: Root | undefined): void {
    if (root?.action === "flag") this.beforeRetraction.set(seq, "flagged");
    else if (this.rulings.isDismissed(seq)) this.beforeRetraction.set(seq, "dismissed");
    else if (!root) this.beforeRetraction.delete(seq);
  }
}

export function summaryOf({ seq, verdict, basis, risk, unchecked, entryHash, expired }: StoredVerdict): VerdictSummary {
  return { position: seq, verdict, basis, risk, unchecked, entryHash, expired };
}
