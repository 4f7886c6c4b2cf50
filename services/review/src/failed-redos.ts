import { type BoardRecord, isCorrectionOrRepair, type Link, type StandingRuling } from "@swarmboard/core";
import type { BoardState, Database, Listener, Table } from "@swarmboard/projection";
import type { PendingWork } from "./pending-work.ts";

/** Whether an agent's queue has finished a delivery. If it has, the projection holds whatever that delivery wrote. */
export type HasFinished = (agent: string, topic: string, seq: number) => boolean;

const flagsPerLookMax = 100;

/**
 * Finds the redos whose rerun finished with no run landed, as when it was parked. The board does not show that, so
 * policy flags their entries again without `redo`, which makes them cases.
 */
export class FailedRedos implements Listener {
  static readonly version = "failed redos 1";
  private readonly state: BoardState;
  /** The entries that were flagged for a redo, and have been neither replaced nor ruled on since. */
  private readonly awaited: Table<number, true>;

  constructor(db: Database, state: BoardState) {
    this.state = state;
    this.awaited = db.bySeq("awaited_redos");
  }

  onRecord(record: BoardRecord): void {
    if (record.type === "entry" && isCorrectionOrRepair(record.entry)) this.awaited.delete(record.entry.supersedes.seq);
    if (record.type !== "standing") return;
    for (const { seq } of record.ruling.targets) {
      if (!this.state.redos.isFlaggedForRedo(seq)) this.awaited.delete(seq);
      else if (record.ruling.redo) this.awaited.set(seq, true);
    }
  }

  dueRulings(work: PendingWork, hasFinished: HasFinished): StandingRuling[] {
    if (this.awaited.size === 0) return [];
    const { lineage, rulings, redos, hashes, descendants } = this.state;
    const standings = this.state.standings();
    const hasFailed = (link: Link): boolean => {
      const trigger = link.run && lineage.get(link.run.trigger);
      if (!trigger || !redos.isBeingRedone(link) || standings.of(link).retractions.length > 0) return false;
      const rerun = work.issuedRerun(link.writer, trigger) ?? 0;
      return rerun > (redos.pendingSince(link) as number) && hasFinished(link.writer, trigger.topic, rerun);
    };
    const failed = this.awaited.keys().filter((seq) => hasFailed(lineage.get(seq) as Link));
    return failed.slice(0, flagsPerLookMax).map((seq) => ({
      action: "flag",
      by: "policy",
      targets: [{ seq, entryHash: hashes.get(seq), reach: descendants.relying(seq), exposed: [] }],
      through: 0,
      ...(rulings.roots.get(seq)?.outdated && { outdated: true }),
    }));
  }
}
