import type { SwarmSettings } from "@swarmboard/config";
import {
  ascending,
  type BoardRecord,
  builtIn,
  isCorrectionOrRepair,
  isSuspect,
  type Lineage,
  type Link,
  type Rulings,
  type Standings,
  type StoredVerdict,
  type Verdict,
} from "@swarmboard/core";
import type { Database } from "./database.ts";
import type { Descendants } from "./descendants.ts";
import { policyAction } from "./policy.ts";
import type { Redos } from "./redos.ts";
import type { Table } from "./table.ts";

/** Why an entry waits for a person. When several apply, it is the first. `conflict` is the reason of a pair. */
export const caseReasons = [
  "outdated",
  "flagged",
  "suspect",
  "replaced_correction",
  "no_claim",
  "held",
  "queued",
  "unsettled",
  "conflict",
] as const;
export type CaseReason = (typeof caseReasons)[number];

/** The inbox has every case but those that are merely unsettled. */
export type CaseList = "inbox" | "unsettled";

/** The other tables that cases are decided from. */
interface CaseFacts {
  lineage: Lineage;
  rulings: Rulings;
  descendants: Descendants;
  redos: Redos;
  lastRuled: Table<number, number>;
  verdicts: { keys(): number[] };
  verdictOn(seq: number): Pick<Verdict, "verdict" | "basis" | "risk" | "unchecked" | "expired"> | undefined;
}

/**
 * Which entries wait for a person. The tables list those that might, and `reasonFor` decides by the
 * standing and policy of the moment, so that a change of policy needs no rebuild.
 */
export class Cases {
  private readonly state: CaseFacts;
  private readonly held: Table<number, true>;
  private readonly doubted: Table<number, true>;
  private readonly unsettled: Table<number, true>;
  private readonly releasedByPerson: Table<number, true>;
  /** By repair, the person's correction that it took the place of. */
  private readonly replacedCorrections: Table<number, number>;

  constructor(db: Database, state: CaseFacts) {
    this.state = state;
    this.held = db.bySeq("cases_held");
    this.doubted = db.bySeq("cases_doubted");
    this.unsettled = db.bySeq("cases_unsettled");
    this.releasedByPerson = db.bySeq("released_by_person");
    this.replacedCorrections = db.bySeq("replaced_corrections");
  }

  apply(record: BoardRecord): void {
    if (record.type === "entry") {
      if (this.state.rulings.landedHeld(record.entry)) this.held.set(record.seq, true);
      const correction = this.findReplacedCorrection(record.entry);
      if (correction === undefined) return;
      this.replacedCorrections.set(record.seq, correction);
      this.doubted.set(record.seq, true);
    } else if (record.type === "standing" && record.ruling.by !== "spread") {
      const { action, by, targets } = record.ruling;
      for (const { seq } of targets) {
        if (action === "flag") this.doubted.set(seq, true);
        if (action === "release") this.held.delete(seq);
        if (action === "release" && by === "reviewer") this.releasedByPerson.set(seq, true);
      }
    }
  }

  applyVerdict({ entry, verdict, unchecked }: StoredVerdict): void {
    if (isSuspect(verdict) || verdict === "outdated" || unchecked === "no_claim") this.doubted.set(entry, true);
    else if (verdict === "unverifiable") this.unsettled.set(entry, true);
  }

  /** Every open case of the list, among entries that are none, oldest first. */
  candidates(list: CaseList, swarm: SwarmSettings): number[] {
    if (list === "unsettled") return this.unsettled.keys();
    const supported = { verdict: "supported", basis: "sources" } as const;
    const queuesSupported = Object.keys(swarm.topics).some(
      (topic) => policyAction(swarm, topic, false, supported) !== "ignore",
    );
    const judged = queuesSupported ? this.state.verdicts.keys() : [];
    return [...new Set([...this.held.keys(), ...this.doubted.keys(), ...judged])].sort(ascending);
  }

  replacedCorrection(repair: number): number | undefined {
    return this.replacedCorrections.get(repair);
  }

  /** Whether it went out of date after the last ruling on it. Whoever cleared it before that had not seen the change. */
  hasExpiredSinceRuling(seq: number): boolean {
    const expired = this.state.verdictOn(seq)?.expired;
    return expired !== undefined && (this.state.lastRuled.get(seq) ?? 0) <= expired.ruling;
  }

  /** Undefined if it is not an open case. */
  reasonFor(link: Link, swarm: SwarmSettings, standings: Standings): CaseReason | undefined {
    const reason = this.doubtAbout(link, swarm);
    if (!reason || this.state.redos.isBeingRedone(link)) return undefined;
    const { lineage, descendants } = this.state;
    const { retractions, supersededBy } = standings.of(link);
    if (retractions.length > 0) return undefined;
    const later = supersededBy === undefined ? undefined : lineage.get(supersededBy);
    // An update repairs nothing, so what was built on the old value still needs a decision.
    const stillMatters = !later || (!isCorrectionOrRepair(later) && descendants.dependents(link.seq).length > 0);
    return stillMatters ? reason : undefined;
  }

  private doubtAbout(link: Link, swarm: SwarmSettings): CaseReason | undefined {
    const { rulings } = this.state;
    const { seq } = link;
    if (rulings.roots.has(seq)) return rulings.roots.get(seq)?.outdated ? "outdated" : "flagged";
    const isHeld = rulings.isHeld(link);
    const verdict = this.state.verdictOn(seq);
    const isQueued = verdict !== undefined && policyAction(swarm, link.topic, false, verdict) !== "ignore";
    if (isQueued && this.hasExpiredSinceRuling(seq)) return "outdated";
    // Whoever released it has answered the doubt, unless a new verdict finds it wrong and policy flags it.
    if (rulings.isDismissed(seq) || this.releasedByPerson.has(seq)) return isHeld ? "held" : undefined;
    if (verdict && isSuspect(verdict.verdict) && (isQueued || isHeld)) return "suspect";
    if (this.replacedCorrections.has(seq)) return "replaced_correction";
    if (verdict?.unchecked === "no_claim") return "no_claim";
    if (isHeld) return "held";
    if (!isQueued) return undefined;
    if (verdict.verdict === "outdated") return "outdated";
    return verdict.verdict === "unverifiable" ? "unsettled" : "queued";
  }

  /** A repair replaces the last run's output together with its corrections. An open case passes to the next repair. */
  private findReplacedCorrection(repair: Link): number | undefined {
    if (repair.supersedes?.reason !== "repair") return undefined;
    const { lineage, rulings } = this.state;
    const replaced = repair.supersedes.seq;
    const correction = lineage
      .forms(lineage.origin(repair))
      .findLast((form) => form.seq > replaced && isByPerson(form) && rulings.roots.get(form.seq)?.action !== "retract");
    const isAnswered = rulings.isDismissed(replaced) || this.releasedByPerson.has(replaced);
    return correction?.seq ?? (isAnswered ? undefined : this.replacedCorrections.get(replaced));
  }
}

export function listOf(reason: CaseReason): CaseList {
  return reason === "unsettled" ? "unsettled" : "inbox";
}

function isByPerson({ writer }: Link): boolean {
  return writer === builtIn.review || writer === builtIn.operator;
}
