import type { SwarmSettings } from "@swarmboard/config";
import {
  type BoardRecord,
  claimOf,
  findTopic,
  isSuspect,
  type Link,
  type Progress,
  type StoredVerdict,
} from "@swarmboard/core";
import {
  type BoardState,
  type CaseReason,
  type Database,
  type Listener,
  policyAction,
  summaryOf,
  type Table,
  type VerdictSummary,
} from "@swarmboard/projection";

export type Positions = NonNullable<Progress["announced"]>;

export interface NewCase {
  link: Link;
  reason: CaseReason;
  /** For a conflict, the earlier entry. */
  conflictsWith?: number;
}

interface BoardEvent {
  entries: number[];
  cause: "held" | "held_without_claim" | "flagged_by_person" | "failed_redo" | "replaced_correction" | "conflict";
}

interface VerdictEvent {
  entry: number;
  verdict: VerdictSummary;
  replaced: VerdictSummary | undefined;
}

const eventsPerLookMax = 5000;

/**
 * The events that may have opened a case, by their position in each stream. How far they have been announced is
 * kept on the broker and not here, so a rebuilt outbox, or a standby's, goes on from the same place.
 */
export class Outbox implements Listener {
  static readonly version = "outbox 1";
  private readonly state: BoardState;
  private readonly ofBoard: Table<number, BoardEvent>;
  private readonly ofVerdicts: Table<number, VerdictEvent>;

  constructor(db: Database, state: BoardState) {
    this.state = state;
    this.ofBoard = db.bySeq("outbox_board");
    this.ofVerdicts = db.bySeq("outbox_verdicts");
  }

  /** Policy flags an entry a second time only when its redo has failed. */
  beforeRecord(record: BoardRecord): void {
    if (record.type !== "standing" || record.ruling.action !== "flag" || record.ruling.by !== "policy") return;
    const entries = record.ruling.targets.flatMap(({ seq }) => (this.state.redos.isFlaggedForRedo(seq) ? seq : []));
    if (entries.length > 0) this.ofBoard.set(record.seq, { entries, cause: "failed_redo" });
  }

  onRecord(record: BoardRecord): void {
    const { rulings, cases } = this.state;
    const { seq } = record;
    if (record.type === "entry" && cases.replacedCorrection(seq) !== undefined) {
      this.ofBoard.set(seq, { entries: [seq], cause: "replaced_correction" });
    } else if (record.type === "entry" && rulings.landedHeld(record.entry)) {
      const hasClaim = claimOf(record.entry, findTopic(rulings.charterAt(seq), record.entry.topic)) !== "";
      this.ofBoard.set(seq, { entries: [seq], cause: hasClaim ? "held" : "held_without_claim" });
    } else if (record.type === "standing") {
      const { action, by, undo, targets } = record.ruling;
      const entries = targets.map((target) => target.seq);
      if (action === "dispute") this.ofBoard.set(seq, { entries, cause: "conflict" });
      else if (action === "flag" && (by === "reviewer" || by === "consensus") && !undo)
        this.ofBoard.set(seq, { entries, cause: "flagged_by_person" });
    }
  }

  onVerdict(verdict: StoredVerdict, replaced: VerdictSummary | undefined): void {
    this.ofVerdicts.set(verdict.seq, { entry: verdict.entry, verdict: summaryOf(verdict), replaced });
  }

  /**
   * The cases that are open and arose after `from`, up to `to`, and how far they reach. It stops at the event
   * that makes `countMax`. Undefined if there is no event.
   */
  next(
    from: Positions,
    to: Positions,
    swarm: SwarmSettings,
    countMax: number,
  ): { cases: NewCase[]; through: Positions } | undefined {
    const { state } = this;
    const standings = state.standings();
    const cases = new Map<number | string, NewCase>();
    const through = { ...from };
    const take = (seq: number, isNews: (link: Link) => boolean): void => {
      const link = state.lineage.get(seq);
      const reason = link && isNews(link) && state.cases.reasonFor(link, swarm, standings);
      if (link && reason) cases.set(seq, { link, reason });
    };
    const takePair = ([conflictsWith = 0, seq = 0]: number[]): void => {
      const link = state.lineage.get(seq);
      if (link && state.conflicts.stateOf([conflictsWith, seq], swarm, standings) === "open")
        cases.set(`${conflictsWith} ${seq}`, { link, reason: "conflict", conflictsWith });
    };
    for (const [position, { entries, cause }] of this.ofBoard.after(from.board, eventsPerLookMax)) {
      if (position > to.board || cases.size >= countMax) break;
      if (cause === "conflict") takePair(entries);
      else for (const seq of entries) take(seq, (link) => this.isNewsOnBoard(link, cause, swarm));
      through.board = position;
    }
    for (const [position, event] of this.ofVerdicts.after(from.verdicts, eventsPerLookMax)) {
      if (position > to.verdicts || cases.size >= countMax) break;
      take(event.entry, (link) => this.isNewVerdict(link, event, swarm));
      through.verdicts = position;
    }
    const hasMoved = through.board > from.board || through.verdicts > from.verdicts;
    return hasMoved ? { cases: [...cases.values()], through } : undefined;
  }

  private isNewsOnBoard(link: Link, cause: BoardEvent["cause"], swarm: SwarmSettings): boolean {
    // Policy may yet release a held claim, so that waits for its verdict.
    if (cause === "held") return swarm.verifier.replicas === 0;
    if (cause !== "flagged_by_person") return true;
    return !this.state.rulings.isHeld(link) && !this.opensCase(link, this.state.verdictOn(link.seq), swarm);
  }

  /** A recheck is news only if it opens the case, or turns a doubt into a suspicion. */
  private isNewVerdict(link: Link, { verdict, replaced }: VerdictEvent, swarm: SwarmSettings): boolean {
    // That was announced when it landed.
    if (verdict.unchecked === "no_claim" && this.state.rulings.landedHeld(link)) return false;
    if (!this.opensCase(link, verdict, swarm)) return false;
    if (!replaced || !this.opensCase(link, replaced, swarm)) return true;
    if (verdict.verdict === "outdated") return replaced.verdict !== "outdated";
    return isSuspect(verdict.verdict) && !isSuspect(replaced.verdict);
  }

  private opensCase(link: Link, verdict: VerdictSummary | undefined, swarm: SwarmSettings): boolean {
    if (!verdict || !this.state.isOn(verdict, link.seq)) return false;
    const isHeld = this.state.rulings.isHeld(link);
    return (
      verdict.unchecked === "no_claim" ||
      policyAction(swarm, link.topic, isHeld, verdict) !== (isHeld ? "release" : "ignore")
    );
  }
}
