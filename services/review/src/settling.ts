import type { SwarmSettings } from "@swarmboard/config";
import { BoardError, type StandingRuling } from "@swarmboard/core";
import type { Answers, Request } from "@swarmboard/operator";
import { type BoardState, type Pair, pairOf } from "@swarmboard/projection";
import { type Plan, planDecision } from "./plan.ts";

export function pairRuling(
  state: BoardState,
  action: "dispute" | "settle",
  by: StandingRuling["by"],
  pair: Pair,
): StandingRuling {
  const targets = pair.map((seq) => ({ seq, entryHash: state.hashes.get(seq), reach: [], exposed: [] }));
  return { action, by, targets, through: 0 };
}

export function listConflicts(
  state: BoardState,
  swarm: SwarmSettings,
  { topic, all, limit }: Request<"conflicts">,
): Answers["conflicts"] {
  const isAsked = (name: string | undefined): boolean => topic === undefined || name === topic;
  const reported = state.conflicts.all().filter(([first]) => isAsked(state.lineage.get(first)?.topic));
  const isCompared = Object.entries(swarm.topics).some(([name, { conflicts }]) => conflicts && isAsked(name));
  // An empty list would read as a finding that the claims agree.
  if (reported.length === 0 && !isCompared) {
    const where = topic === undefined ? "any topic" : `"${topic}"`;
    throw new BoardError("bad_config", `Claims are not compared on ${where}. Add "conflicts: true" in swarm.yaml.`);
  }
  const standings = state.standings();
  const pairs = reported
    .map((seqs) => ({
      seqs,
      state: state.conflicts.stateOf(seqs, swarm, standings),
      verdict: state.conflicts.reportedBy(seqs) as number,
    }))
    .filter((pair) => all || (pair.state !== "settled" && pair.state !== "ended"))
    .sort((a, b) => b.verdict - a.verdict);
  return { pairs: pairs.slice(0, limit), count: pairs.length };
}

/**
 * A person's decision on a conflict. Keeping both settles it for good. Otherwise the rest is retracted, which ends
 * the dispute in a way that `undo` reverses.
 */
export function planSettlement(
  state: BoardState,
  swarm: SwarmSettings,
  { seqs: [a = 0, b = 0], keep }: Pick<Request<"settle">, "seqs" | "keep">,
): Plan {
  const pair = pairOf(a, b);
  const names = `#${pair[0]} and #${pair[1]}`;
  const stranger = keep.find((seq) => !pair.includes(seq));
  if (stranger !== undefined) throw new BoardError("bad_argument", `#${stranger} is not one of ${names}.`);
  if (state.conflicts.reportedBy(pair) === undefined) {
    throw new BoardError("unknown_entry", `No conflict was reported between ${names}. See "swarmboard conflicts".`);
  }
  const now = state.conflicts.stateOf(pair, swarm, state.standings());
  if (now === "settled" || now === "ended") {
    const settled = `ruling #${state.conflicts.settledBy(pair)} has settled it`;
    const why = now === "ended" ? "one is retracted, replaced or out of date" : settled;
    throw new BoardError("ruling_conflict", `Nothing to settle between ${names}: ${why}.`);
  }
  const dropped = pair.filter((seq) => !keep.includes(seq));
  if (dropped.length > 0) return planDecision(state, "retract", dropped);
  return {
    targets: [],
    affected: [],
    exposed: [],
    reruns: 0,
    rulings: [pairRuling(state, "settle", "reviewer", pair)],
  };
}
