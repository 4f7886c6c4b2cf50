import {
  type BoardRecord,
  findAgent,
  findTopic,
  isCorrectionOrRepair,
  type Lineage,
  type Link,
  type Rulings,
  type Standings,
} from "@swarmboard/core";
import type { Database } from "./database.ts";
import type { Descendants } from "./descendants.ts";
import type { Table } from "./table.ts";

/** The redos of one agent's work on one trigger. */
interface RedoneWork {
  /** The cause of its latest run. */
  cause: number;
  /** The trigger of its latest run. */
  trigger: number;
  count: number;
  /** The ruling that calls for a redo of the latest run, if one does. */
  since?: number | undefined;
}

/** The other tables that redos are folded from. */
interface RedoFacts {
  lineage: Lineage;
  rulings: Rulings;
  descendants: Descendants;
}

/** Which runs policy is having redone, because an output was found wrong or because they saw a wrong entry. */
export class Redos {
  private readonly state: RedoFacts;
  private readonly work: Table<string, RedoneWork>;
  /** By entry, the ruling that flagged it for a redo. */
  private readonly flagged: Table<number, number>;
  /**
   * Entries that were corrected or redone, and what relied on them then. The value is the position at which the entry's
   * replacement took effect, or 0 until it has one. A rerun of what only saw them adds none, so it cannot loop.
   */
  private readonly wrong: Table<number, number>;

  constructor(db: Database, state: RedoFacts) {
    this.state = state;
    this.work = db.byName("redone_work");
    this.flagged = db.bySeq("flagged_for_redo");
    this.wrong = db.bySeq("wrong_entries");
  }

  /** Call it once `rulings` has the record. */
  apply(record: BoardRecord): void {
    const { lineage, rulings } = this.state;
    if (record.type === "entry") {
      this.onRun(record.entry);
      if (!rulings.isHeld(record.entry)) this.onVisible(record.entry, record.seq);
    }
    if (record.type !== "standing") return;
    const { action, redo, targets } = record.ruling;
    const isRedo = action === "flag" && redo;
    if (action !== "release" && !isRedo) return;
    const links = targets.flatMap(({ seq }) => lineage.get(seq) ?? []);
    for (const link of links) {
      if (isRedo) this.flagged.set(link.seq, record.seq);
      else this.onVisible(link, record.seq);
    }
    if (isRedo) for (const link of links) this.onRedo(link, record.seq);
  }

  /** Whether its writer is still to run again under a `redo` policy, or is doing so now. */
  awaitsRepair(link: Link, standings: Standings): boolean {
    if (this.isBeingRedone(link)) return true;
    const isOwed = this.exposedSince(link, standings) > (link.run?.cause ?? Infinity);
    return isOwed && !this.state.lineage.successor(link.seq) && this.canRerun(link) && !standings.isHidden(link);
  }

  isBeingRedone(link: Link): boolean {
    return this.isFlaggedForRedo(link.seq) && this.pendingSince(link) !== undefined && this.canRerun(link);
  }

  /** It stays so after the redo has replaced it. */
  isFlaggedForRedo(seq: number): boolean {
    const root = this.state.rulings.roots.get(seq);
    return root !== undefined && root.ruling === this.flagged.get(seq);
  }

  /** The ruling that calls for a redo of the run that wrote it, until that redo lands. */
  pendingSince(link: Link): number | undefined {
    const work = this.workOf(link);
    return work?.cause === link.run?.cause ? work?.since : undefined;
  }

  /** How many redos its writer has had on this trigger. */
  count(link: Link): number {
    return this.workOf(link)?.count ?? 0;
  }

  /** Whether a run wrote it, and that agent still reads the topic of the run's trigger. */
  canRerun({ run, writer }: Link): boolean {
    const { lineage, rulings } = this.state;
    const trigger = run && lineage.get(run.trigger);
    const agent = findAgent(rulings.charter, writer);
    return trigger !== undefined && agent?.reads.includes(trigger.topic) === true;
  }

  /** Whether policy redoes it for only seeing a wrong entry. A rerun would put an old value over a later update. */
  redoesExposed({ seq, topic }: Link): boolean {
    const { lineage, rulings } = this.state;
    if (!findTopic(rulings.charter, topic)?.redoExposed) return false;
    return lineage.successor(seq)?.supersedes?.reason !== "update";
  }

  /** When a wrong entry that `viewer` saw was replaced; 0 if it was not. A run may see what it replaces itself. */
  replacedSince(seen: number, viewer: Link): number {
    const since = this.wrong.get(seen) ?? 0;
    const link = since > 0 ? this.state.lineage.get(seen) : undefined;
    return link && this.idOf(link) !== this.idOf(viewer) ? since : 0;
  }

  /** Whether it was found wrong, or relied on what was, and its replacement took effect at this position. */
  isWrongAndReplacedAt(seq: number, position: number): boolean {
    return this.wrong.get(seq) === position;
  }

  /** The last retraction or replacement of a wrong entry that it saw; 0 if there is none, or policy ignores them. */
  exposedSince(link: Link, standings: Standings): number {
    if (!link.run || link.saw.length === 0 || !this.redoesExposed(link)) return 0;
    return [
      ...standings.exposure(link).map((root) => this.state.rulings.roots.get(root)?.ruling ?? 0),
      ...link.saw.map((seen) => this.replacedSince(seen, link)),
    ].reduce((a, b) => Math.max(a, b));
  }

  private onRedo(link: Link, ruling: number): void {
    const { run } = link;
    const id = this.idOf(link);
    if (!run || id === undefined || this.pendingSince(link) !== undefined) return;
    // A mistake that it took over from an input is not its own, and the input's repair would rerun it anyway.
    const isInherited = this.state.rulings.reaching(link.seq).some((root) => (this.flagged.get(root) ?? 0) > run.cause);
    const isOutdated = this.state.rulings.roots.get(link.seq)?.outdated;
    const count = this.count(link) + (isInherited || isOutdated ? 0 : 1);
    this.work.set(id, { cause: run.cause, trigger: run.trigger, count, since: ruling });
  }

  private onRun(link: Link): void {
    const { run } = link;
    const work = this.workOf(link);
    if (!run || !work || work.cause === run.cause) return;
    // Only a correction starts the count again. If repairs did, two agents could keep each other going.
    const isCorrected =
      run.trigger > work.trigger && this.state.lineage.get(run.trigger)?.supersedes?.reason === "correction";
    this.work.set(this.idOf(link) as string, {
      cause: run.cause,
      trigger: run.trigger,
      count: isCorrected ? 0 : work.count,
    });
  }

  private onVisible(link: Link, position: number): void {
    const { lineage, rulings, descendants } = this.state;
    if (!isCorrectionOrRepair(link) || !rulings.charter?.topics.some(({ redoExposed }) => redoExposed)) return;
    // Forms in between may have stayed held.
    for (const { seq } of lineage.forms(lineage.origin(link))) {
      if (seq >= link.seq || this.wrong.get(seq)) continue;
      const isCorrected = link.supersedes.reason === "correction" && link.supersedes.seq === seq;
      // A redo that was parked is flagged anew, and a retry may replace it all the same.
      const isRedone = this.flagged.has(seq) && rulings.roots.get(seq)?.action === "flag";
      if (isCorrected || isRedone) {
        for (const other of descendants.relying(seq)) if (!this.wrong.has(other)) this.wrong.set(other, 0);
      } else if (!this.wrong.has(seq)) continue;
      this.wrong.set(seq, position);
    }
  }

  private workOf(link: Link): RedoneWork | undefined {
    const id = this.work.size > 0 ? this.idOf(link) : undefined;
    return id === undefined ? undefined : this.work.get(id);
  }

  /** The same for every run of one agent on one trigger, or on one task if it runs once per task. */
  private idOf({ run, writer }: Link): string | undefined {
    if (!run) return undefined;
    return JSON.stringify([writer, run.origin || (this.state.lineage.get(run.trigger)?.task ?? null)]);
  }
}
