import type { SwarmSettings } from "@swarmboard/config";
import { ascending, builtIn, type Link, type RulingTarget, type StandingRuling } from "@swarmboard/core";
import { type BoardState, policyAction } from "@swarmboard/projection";
import { listedMax } from "./plan.ts";

/** What policy rules on entries with a new verdict. `isStorm` says that it left flags out, which makes them cases. */
export function policyRulings(
  state: BoardState,
  swarm: SwarmSettings,
  judged: readonly number[],
  flagsLeft: number,
): { rulings: StandingRuling[]; isStorm: boolean } {
  const chosen = { flag: [] as RulingTarget[], redo: [] as RulingTarget[], release: [] as RulingTarget[] };
  const standings = state.standings();
  const reachedByNewFlags = new Set<number>();
  // A run would only repeat a mistake that is in its input, unless that input is being redone too.
  const hasSoundInputs = ({ seq }: Link): boolean =>
    !reachedByNewFlags.has(seq) && standings.roots(seq).every((root) => state.redos.isFlaggedForRedo(root));
  let listed = 0;
  let isStorm = false;
  for (const seq of [...new Set(judged)].sort(ascending)) {
    const link = state.lineage.get(seq);
    const verdict = state.verdictOn(seq);
    if (!link || !verdict || state.rulings.roots.has(seq)) continue;
    const action = policyAction(swarm, link.topic, state.rulings.isHeld(link), verdict);
    const entryHash = state.hashes.get(seq);
    if (action === "release") chosen.release.push({ seq, entryHash, reach: [], exposed: [] });
    if ((action !== "flag" && action !== "redo") || state.rulings.isDismissed(seq)) continue;
    const isRedo = action === "redo" && canRedo(state, link, swarm.review.redosMax) && hasSoundInputs(link);
    if ((!isRedo && chosen.flag.length >= flagsLeft) || listed >= listedMax) {
      isStorm = true;
      continue;
    }
    const reach = state.descendants.relying(seq);
    listed += reach.length;
    chosen[isRedo ? "redo" : "flag"].push({ seq, entryHash, reach, exposed: [] });
    if (!isRedo) for (const other of reach) reachedByNewFlags.add(other);
  }
  const rulings: StandingRuling[] = [
    { action: "flag", by: "policy", targets: chosen.flag, through: 0 },
    { action: "flag", by: "policy", targets: chosen.redo, through: 0, redo: true },
    { action: "release", by: "policy", targets: chosen.release, through: 0 },
  ];
  return { rulings: rulings.filter(({ targets }) => targets.length > 0), isStorm };
}

function canRedo({ lineage, redos }: BoardState, link: Link, redosMax: number): boolean {
  // The coordinator only copies what was submitted, and a rerun leaves alone an output that has been replaced.
  if (link.writer === builtIn.coordinator || lineage.successor(link.seq) || !redos.canRerun(link)) return false;
  return redos.pendingSince(link) !== undefined || redos.count(link) < redosMax;
}
