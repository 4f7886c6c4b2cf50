import type { SwarmSettings } from "@swarmboard/config";
import type { BoardRecord, StandingRuling, StoredVerdict } from "@swarmboard/core";
import { type BoardState, type Database, type Listener, type Pair, pairOf } from "@swarmboard/projection";
import { pairRuling } from "./settling.ts";

const rulingsPerRoundMax = 256;

/**
 * Keeps the marks that readers see in step with the conflicts: a pair is disputed while both entries stand and
 * nobody has settled it. It stores nothing, and only remembers which pairs are worth looking at.
 */
export class Disputes implements Listener {
  static readonly version = "disputes 1";
  /** The pairs that are before the members, as of the last call of `dueRulings`. */
  deciding: Pair[] = [];
  private readonly state: BoardState;
  /** Those that have not ended. Undefined when any pair might have come back. */
  private active: Map<string, Pair> | undefined;
  private hasNews = true;

  constructor(_db: Database, state: BoardState) {
    this.state = state;
  }

  onRecord(record: BoardRecord): void {
    const ruling = record.type === "standing" ? record.ruling : undefined;
    // Retracting a later version brings back the one before.
    if (ruling && ["restore", "dismiss", "retract"].includes(ruling.action)) this.active = undefined;
    if (ruling || (record.type === "entry" && record.entry.supersedes)) this.hasNews = true;
  }

  onVerdict({ entry, conflicts = [] }: StoredVerdict): void {
    for (const pair of conflicts.map((other) => pairOf(entry, other.entry))) {
      this.active?.set(pair.join(), pair);
      this.hasNews = true;
    }
  }

  get count(): number {
    const { conflicts, rulings } = this.state;
    return [...(this.active?.values() ?? conflicts.all())].filter(([a, b]) => rulings.disputing(a).includes(b)).length;
  }

  /** Call it once the projection has the entries of all its verdicts. */
  dueRulings(swarm: SwarmSettings): StandingRuling[] {
    if (!this.hasNews) return [];
    const { state } = this;
    const standings = state.standings();
    const rulings: StandingRuling[] = [];
    this.active ??= new Map(state.conflicts.all().map((pair) => [pair.join(), pair]));
    this.deciding = [];
    for (const [id, pair] of this.active) {
      const now = state.conflicts.reportedBy(pair) ? state.conflicts.stateOf(pair, swarm, standings) : "ended";
      const isDisputed = now === "open" || now === "deciding";
      const isMarked = state.rulings.disputing(pair[0]).includes(pair[1]);
      if (isDisputed !== isMarked) rulings.push(pairRuling(state, isDisputed ? "dispute" : "settle", "policy", pair));
      else if (now === "deciding") this.deciding.push(pair);
      else if (now === "ended" || now === "settled") this.active.delete(id);
    }
    this.hasNews = rulings.length > 0;
    return rulings.slice(0, rulingsPerRoundMax);
  }
}
