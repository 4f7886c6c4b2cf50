import type { SwarmSettings } from "@swarmboard/config";
import { type BoardRecord, isCurrent, type Lineage, type Standings, type StoredVerdict } from "@swarmboard/core";
import type { Database } from "./database.ts";
import { conflictPolicy } from "./policy.ts";
import type { Table } from "./table.ts";

/** Two entries whose claims cannot both be true, the earlier first. */
export type Pair = readonly [number, number];

/**
 * - `open`: it waits for a person.
 * - `deciding`: it is before the consensus members.
 * - `held`: it opens if the held entry is released.
 * - `ended`: one of the two no longer stands, or is out of date and so about another time. It opens again if that is undone.
 * - `settled`: a person or the members ruled on it, for good.
 */
export const conflictStates = ["open", "deciding", "held", "ended", "settled"] as const;
export type ConflictState = (typeof conflictStates)[number];

/** The other tables that conflicts are decided from. */
interface ConflictFacts {
  lineage: Lineage;
  hashes: Table<number, string>;
}

/** The first report of a pair. `verdict` is its position in the verdict stream. */
interface Report {
  other: number;
  verdict: number;
  hashes: [string | undefined, string];
}

/** The pairs that the verifier has reported, each once however often it was, and what was ruled on them. */
export class Conflicts {
  private readonly state: ConflictFacts;
  /** Under each entry of the pair. */
  private readonly reports: Table<number, Report[]>;
  /** The ruling that settled each. */
  private readonly settled: Table<string, number>;
  /** Those that the members left to a person. */
  private readonly undecided: Table<string, true>;

  constructor(db: Database, state: ConflictFacts) {
    this.state = state;
    this.reports = db.bySeq("conflict_reports");
    this.settled = db.byName("conflicts_settled");
    this.undecided = db.byName("conflicts_undecided");
  }

  apply(record: BoardRecord): void {
    if (record.type !== "standing") return;
    const { action, by, targets } = record.ruling;
    if (action === "settle" && by !== "policy") this.settled.set(targets.map(({ seq }) => seq).join(), record.seq);
    if (action === "dispute" && by === "consensus") this.undecided.set(targets.map(({ seq }) => seq).join(), true);
  }

  applyVerdict({ seq: verdict, entry, entryHash, conflicts = [] }: StoredVerdict): void {
    for (const other of conflicts) {
      const report = { verdict, hashes: [entryHash, other.entryHash] } as Omit<Report, "other">;
      this.addReport(entry, { ...report, other: other.entry });
      this.addReport(other.entry, { ...report, other: entry });
    }
  }

  /** Every reported pair, whatever its state. */
  all(): Pair[] {
    return this.reports.size === 0 ? [] : this.reports.keys().flatMap((seq) => this.of(seq).filter(([a]) => a === seq));
  }

  /** The reported pairs that the entry is in. */
  of(seq: number): Pair[] {
    return this.validReports(seq).map(({ other }) => pairOf(seq, other));
  }

  /** The position of the verdict that reported it. Undefined if none did. */
  reportedBy([first, second]: Pair): number | undefined {
    return this.validReports(first).find(({ other }) => other === second)?.verdict;
  }

  settledBy(pair: Pair): number | undefined {
    return this.settled.get(pair.join());
  }

  /** Of a reported pair, by the standing and policy of the moment. */
  stateOf(pair: Pair, swarm: SwarmSettings, standings: Standings): ConflictState {
    if (this.settled.has(pair.join())) return "settled";
    const links = pair.flatMap((seq) => this.state.lineage.get(seq) ?? []);
    const sides = links.map((link) => ({ kind: link.kind, ...standings.of(link) }));
    if (sides.some((side) => side.retractions.length > 0 || side.supersededBy !== undefined || side.outdated))
      return "ended";
    if (!sides.every(isCurrent)) return "held";
    const isForMembers = conflictPolicy(swarm, links[0]?.topic ?? "") === "consensus";
    return isForMembers && !this.undecided.has(pair.join()) ? "deciding" : "open";
  }

  /** A board that lost its tail gives numbers out again, so a report counts only for the entries that it was made on. */
  private validReports(seq: number): Report[] {
    return (this.reports.get(seq) ?? []).filter(({ other, hashes }) =>
      [seq, other].every((side) => hashes.includes(this.state.hashes.get(side) ?? "")),
    );
  }

  private addReport(seq: number, report: Report): void {
    const known = this.reports.get(seq) ?? [];
    const isRepeat = known.some(
      ({ other, hashes }) => other === report.other && hashes.every((hash) => report.hashes.includes(hash)),
    );
    if (!isRepeat) this.reports.set(seq, [...known, report]);
  }
}

export function pairOf(a: number, b: number): Pair {
  return a < b ? [a, b] : [b, a];
}
