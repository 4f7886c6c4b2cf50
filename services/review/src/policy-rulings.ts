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
  const holdingAgain: RulingTarget[] = [];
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
    const root = state.rulings.roots.get(seq);
    const entryHash = state.hashes.get(seq);
    if (root?.outdated && verdict?.verdict === "supported" && swarm.review.automatic)
      holdingAgain.push({ seq, entryHash, reach: [], exposed: [] });
    if (!link || !verdict || root) continue;
    const action = policyAction(swarm, link.topic, state.rulings.isHeld(link), verdict);
    if (action === "release") chosen.release.push({ seq, entryHash, reach: [], exposed: [] });
    const isCleared = state.rulings.isDismissed(seq) && !state.cases.hasExpiredSinceRuling(seq);
    if ((action !== "flag" && action !== "redo") || isCleared) continue;
    // A source may change any number of times, and the writer is not at fault.
    const redosMax = verdict.verdict === "outdated" ? Infinity : swarm.review.redosMax;
    const isRedo = action === "redo" && canRedo(state, link, redosMax) && hasSoundInputs(link);
    if ((!isRedo && chosen.flag.length >= flagsLeft) || listed >= listedMax) {
      isStorm = true;
      continue;
    }
    const reach = state.descendants.relying(seq);
    listed += reach.length;
    chosen[isRedo ? "redo" : "flag"].push({ seq, entryHash, reach, exposed: [] });
    if (!isRedo) for (const other of reach) reachedByNewFlags.add(other);
  }
  const isOutdated = ({ seq }: RulingTarget): boolean => state.verdictOn(seq)?.verdict === "outdated";
  const flags = (targets: RulingTarget[], extra: { redo?: true }): StandingRuling[] => [
    { action: "flag", by: "policy", targets: targets.filter((target) => !isOutdated(target)), through: 0, ...extra },
    { action: "flag", by: "policy", targets: targets.filter(isOutdated), through: 0, ...extra, outdated: true },
  ];
  const rulings: StandingRuling[] = [
    ...flags(chosen.flag, {}),
    ...flags(chosen.redo, { redo: true }),
    // This lifts a flag without dismissing it, and every release of the client can read it.
    { action: "restore", by: "policy", targets: holdingAgain, through: 0, undo: true },
    { action: "release", by: "policy", targets: chosen.release, through: 0 },
  ];
  return { rulings: rulings.filter(({ targets }) => targets.length > 0), isStorm };
}

function canRedo({ lineage, redos }: BoardState, link: Link, redosMax: number): boolean {
  // The coordinator only copies what was submitted, and a rerun leaves alone an output that has been replaced.
  if (link.writer === builtIn.coordinator || lineage.successor(link.seq) || !redos.canRerun(link)) return false;
  return redos.pendingSince(link) !== undefined || redos.count(link) < redosMax;
}
