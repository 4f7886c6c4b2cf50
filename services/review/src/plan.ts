import {
  ascending,
  BoardError,
  isCorrectionOrRepair,
  isSuspect,
  type RulingAction,
  type RulingTarget,
  type StandingRuling,
} from "@swarmboard/core";
import type { Effect, Request } from "@swarmboard/operator";
import type { BoardState } from "@swarmboard/projection";

export interface Plan extends Effect {
  /** To be appended together. */
  rulings: StandingRuling[];
}

/** A decision lists each target's whole reach, so versions that all rely on one another grow as a square. */
export const listedMax = 5_000_000;

export type DecisionAction = Request<"decide">["action"];

export function planDecision(
  state: BoardState,
  action: DecisionAction,
  targets: readonly number[],
  includeExposed = false,
): Plan {
  let listed = 0;
  const reachOf = (seq: number): RulingTarget => {
    if (action === "retract") return state.descendants.reach(seq, includeExposed);
    if (action === "flag") return { seq, reach: state.descendants.relying(seq), exposed: [] };
    const { reach = [], exposed = [] } = (action === "release" ? undefined : state.rulings.roots.get(seq)) ?? {};
    return { seq, reach, exposed };
  };
  const reaches = targets.map((seq) => {
    const found = reachOf(seq);
    listed += found.reach.length + found.exposed.length;
    if (listed > listedMax) {
      throw new BoardError("limit_exceeded", `This reaches over ${listedMax} pairs of entries. Narrow the selector.`);
    }
    return found;
  });
  const named = new Set(targets);
  const affected = new Set(reaches.flatMap(({ reach }) => reach).filter((seq) => !named.has(seq)));
  const exposed = new Set(
    reaches.flatMap((item) => item.exposed).filter((seq) => !named.has(seq) && !affected.has(seq)),
  );
  const sorted = [...affected].sort(ascending);
  const effect = {
    targets: [...targets],
    affected: sorted,
    exposed: [...exposed].sort(ascending),
    reruns: action === "retract" ? countReruns(state, named, sorted, false) : 0,
  };
  if (action === "undo") return { ...effect, ...planUndo(state, targets) };
  const lists = action === "flag" || action === "retract" ? reaches : targets.map(unlisted);
  const cleared = action === "restore" ? targets.filter((seq) => isDoubted(state, seq)) : undefined;
  return { ...effect, cleared, rulings: [rulingOf(state, action, lists)] };
}

/**
 * Puts entries back as they were before their retraction, and flags those found wrong meanwhile. It is made of
 * actions that every release of the client can read.
 */
function planUndo(state: BoardState, targets: readonly number[]): Pick<Plan, "rulings" | "flagged"> {
  const dismissed = targets.filter((seq) => state.beforeRetraction.get(seq) === "dismissed");
  const isOutdated = (seq: number): boolean => state.verdictOn(seq)?.verdict === "outdated";
  const flagged = targets.filter((seq) => {
    const before = state.beforeRetraction.get(seq);
    return before ? before === "flagged" : isOutdated(seq) || isSuspect(state.verdictOn(seq)?.verdict ?? "supported");
  });
  const mistaken = flagged.filter((seq) => !isOutdated(seq));
  const rulings = [
    rulingOf(state, "restore", targets.map(unlisted)),
    rulingOf(state, "dismiss", dismissed.map(unlisted)),
    ...planDecision(state, "flag", mistaken).rulings,
    ...planDecision(state, "flag", flagged.filter(isOutdated)).rulings.map((ruling) => ({ ...ruling, outdated: true })),
  ];
  return {
    flagged,
    rulings: rulings.filter((ruling) => ruling.targets.length > 0).map((ruling) => ({ ...ruling, undo: true })),
  };
}

/** Whether a retracted entry would be flagged or doubted without its retraction. */
function isDoubted(state: BoardState, seq: number): boolean {
  const before = state.beforeRetraction.get(seq);
  return before ? before === "flagged" : (state.verdictOn(seq)?.verdict ?? "supported") !== "supported";
}

function rulingOf(state: BoardState, action: RulingAction, lists: readonly RulingTarget[]): StandingRuling {
  const targets = lists.map((target) => ({ ...target, entryHash: state.hashes.get(target.seq) }));
  return { action, by: "reviewer", targets, through: 0 };
}

function unlisted(seq: number): RulingTarget {
  return { seq, reach: [], exposed: [] };
}

export function planCorrection(state: BoardState, seq: number): Effect {
  const { reach: affected, exposed } = state.descendants.reach(seq);
  return { targets: [seq], affected, exposed, reruns: countReruns(state, new Set([seq]), affected, true) };
}

/** A run is redone if it still has a trigger: one that is untouched, corrected, or itself redone. */
function countReruns(
  state: BoardState,
  targets: ReadonlySet<number>,
  affected: readonly number[],
  isCorrection: boolean,
): number {
  const { lineage } = state;
  const touched = new Set([...targets, ...affected]);
  const replaced = new Set(isCorrection ? targets : []);
  const runs = new Set<string>();
  for (const link of affected.flatMap((seq) => lineage.get(seq) ?? [])) {
    const trigger = link.run && lineage.get(link.run.trigger);
    if (!link.run || !trigger || lineage.repairOf(link.seq) !== undefined) continue;
    const fallsBack =
      targets.has(trigger.seq) && isCorrectionOrRepair(trigger) && trigger.supersedes.reason === "correction";
    const hasTrigger = !touched.has(trigger.seq) || replaced.has(trigger.seq) || fallsBack || link.run.origin === 0;
    if (isCorrection ? !link.reliesOn.some((seq) => replaced.has(seq)) : !hasTrigger) continue;
    replaced.add(link.seq);
    runs.add(`${link.run.cause} ${link.writer}`);
  }
  return runs.size;
}

/** The rulings that list descendants written since their root was ruled on, through `position`. */
export function spreadRulings(state: BoardState, position: number): StandingRuling[] {
  const { rulings, lineage } = state;
  if (rulings.roots.size === 0) return [];
  const standings = state.standings();
  const late = new Map<number, RulingTarget>();
  const target = (seq: number): RulingTarget => {
    const found = late.get(seq) ?? unlisted(seq);
    late.set(seq, found);
    return found;
  };
  for (let seq = rulings.through + 1; seq <= position; seq++) {
    const link = lineage.get(seq);
    if (!link || link.kind === "receipt") continue;
    for (const root of standings.roots(seq)) if (!rulings.reaching(seq).includes(root)) target(root).reach.push(seq);
    for (const root of standings.exposure(link))
      if (!rulings.exposing(seq).includes(root)) target(root).exposed.push(seq);
  }
  // A reader that starts after a root's own ruling learns its kind from the spread.
  const kinds: Pick<StandingRuling, "action" | "outdated">[] = [
    { action: "flag" },
    { action: "flag", outdated: true },
    { action: "retract" },
  ];
  return kinds.flatMap((kind) => {
    const targets = [...late.values()].filter(({ seq }) => {
      const root = rulings.roots.get(seq);
      return root?.action === kind.action && root.outdated === kind.outdated;
    });
    return targets.length > 0 ? [{ ...kind, by: "spread" as const, targets, through: 0 }] : [];
  });
}

/** Splits rulings so that each fits a message. The last says how far the lists are complete. */
export function fitRulings(
  rulings: readonly StandingRuling[],
  through: number,
  payloadBytesMax: number,
): StandingRuling[] {
  // A ruling holds twice this many numbers, of up to five bytes each.
  const listedPerRulingMax = Math.min(100_000, Math.floor(payloadBytesMax / 12));
  const fitted: StandingRuling[] = [];
  for (const ruling of rulings) {
    const { action, outdated } = ruling;
    const heads: StandingRuling[] = [];
    const tails: StandingRuling[] = [];
    let room = 0;
    for (const target of ruling.targets) {
      const { reach, exposed } = target;
      const slice = (at: number): RulingTarget => ({
        ...target,
        reach: reach.slice(at, at + listedPerRulingMax),
        exposed: exposed.slice(at, at + listedPerRulingMax),
      });
      const head = slice(0);
      const size = 24 + head.reach.length + head.exposed.length;
      if (size > room) {
        heads.push({ ...ruling, targets: [], through: 0 });
        room = 2 * listedPerRulingMax;
      }
      room -= size;
      heads.at(-1)?.targets.push(head);
      for (let at = listedPerRulingMax; at < Math.max(reach.length, exposed.length); at += listedPerRulingMax) {
        tails.push({ action, ...(outdated && { outdated }), by: "spread", targets: [slice(at)], through: 0 });
      }
    }
    fitted.push(...heads, ...tails);
  }
  return fitted.map((ruling, index) => (index === fitted.length - 1 ? { ...ruling, through } : ruling));
}
