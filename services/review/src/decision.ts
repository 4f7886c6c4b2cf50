import {
  ascending,
  BoardError,
  isCorrectionOrRepair,
  isSuspect,
  type Link,
  type RulingAction,
  type RulingTarget,
  type StandingRuling,
} from "@swarmboard/core";
import type { Effect } from "@swarmboard/operator";
import type { Docket } from "./docket.ts";

export interface Plan extends Effect {
  lists: RulingTarget[];
}

/** A decision lists each target's whole reach, so versions that all rely on one another grow as a square. */
export const listedMax = 5_000_000;
/** Keeps one ruling well inside a message. */
const listedPerRulingMax = 100_000;

/** Why an action does not apply to an entry, if it does not. */
export function objection(docket: Docket, action: RulingAction, link: Link): string | undefined {
  const { rulings } = docket;
  const state = rulings.roots.get(link.seq)?.action;
  if (action === "release") return rulings.isHeld(link) ? undefined : "is not held";
  if (action === "restore") return state === "retract" ? undefined : "is not retracted itself";
  if (state === "retract") return action === "retract" ? "is retracted already" : "is retracted; restore it instead";
  if (action === "flag") return state === "flag" ? "is flagged already" : undefined;
  if (action === "retract" || state === "flag") return undefined;
  if (rulings.isDismissed(link.seq)) return "is dismissed already";
  const verdict = docket.verdicts.get(link.seq)?.verdict;
  if (verdict && (isSuspect(verdict) || verdict === "unverifiable")) return undefined;
  const [root] = docket.standings().of(link).flags;
  return root === undefined
    ? "has no flag or doubtful verdict to dismiss"
    : `is flagged only through #${root}; dismiss that one`;
}

export function planDecision(
  docket: Docket,
  action: RulingAction,
  targets: readonly number[],
  includeExposed = false,
): Plan {
  let listed = 0;
  const reaches = targets.map((seq): RulingTarget => {
    const root = docket.rulings.roots.get(seq);
    const isNew = action === "flag" || action === "retract";
    const found = isNew ? docket.descendants.reach(seq, includeExposed && action === "retract") : undefined;
    const { reach = [], exposed = [] } = found ?? (action === "release" ? {} : (root ?? {}));
    listed += reach.length + exposed.length;
    if (listed > listedMax) {
      throw new BoardError("limit_exceeded", `This reaches over ${listedMax} pairs of entries. Narrow the selector.`);
    }
    return { seq, reach, exposed: action === "flag" ? [] : exposed };
  });
  const named = new Set(targets);
  const affected = new Set(reaches.flatMap(({ reach }) => reach).filter((seq) => !named.has(seq)));
  const exposed = new Set(
    reaches.flatMap((item) => item.exposed).filter((seq) => !named.has(seq) && !affected.has(seq)),
  );
  const lists =
    action === "flag" || action === "retract" ? reaches : targets.map((seq) => ({ seq, reach: [], exposed: [] }));
  const sorted = [...affected].sort(ascending);
  const reruns = action === "retract" ? countReruns(docket, named, sorted, false) : 0;
  return { targets: [...targets], affected: sorted, exposed: [...exposed].sort(ascending), reruns, lists };
}

export function planCorrection(docket: Docket, seq: number): Effect {
  const { reach: affected, exposed } = docket.descendants.reach(seq);
  return { targets: [seq], affected, exposed, reruns: countReruns(docket, new Set([seq]), affected, true) };
}

/** A run is redone if it still has a trigger: one that is untouched, corrected, or itself redone. */
function countReruns(
  docket: Docket,
  targets: ReadonlySet<number>,
  affected: readonly number[],
  isCorrection: boolean,
): number {
  const { lineage } = docket;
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

/** Splits rulings so that each fits a message. The last says how far the lists are complete. */
export function fitRulings(rulings: readonly StandingRuling[], through: number): StandingRuling[] {
  const fitted: StandingRuling[] = [];
  for (const ruling of rulings) {
    const heads: StandingRuling[] = [];
    const tails: StandingRuling[] = [];
    let room = 0;
    for (const { seq, reach, exposed } of ruling.targets) {
      const slice = (at: number): RulingTarget => ({
        seq,
        reach: reach.slice(at, at + listedPerRulingMax),
        exposed: exposed.slice(at, at + listedPerRulingMax),
      });
      const head = slice(0);
      const size = 8 + head.reach.length + head.exposed.length;
      if (size > room) {
        heads.push({ ...ruling, targets: [], through: 0 });
        room = 2 * listedPerRulingMax;
      }
      room -= size;
      heads.at(-1)?.targets.push(head);
      for (let at = listedPerRulingMax; at < Math.max(reach.length, exposed.length); at += listedPerRulingMax) {
        tails.push({ action: ruling.action, by: "spread", targets: [slice(at)], through: 0 });
      }
    }
    fitted.push(...heads, ...tails);
  }
  return fitted.map((ruling, index) => (index === fitted.length - 1 ? { ...ruling, through } : ruling));
}
