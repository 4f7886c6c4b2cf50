// Which entries wait for a person, and in what order. Pure: it reads the docket and nothing else.

import type { SwarmSettings } from "@swarmboard/config";
import { ascending, findTopic, isCorrectionOrRepair, isSuspect, type Link, type Standings } from "@swarmboard/core";
import type { Docket } from "../docket.ts";
import { policyAction } from "../policy.ts";
import type { Register } from "./register.ts";
import type { Card, InboxQuery } from "./shapes.ts";

/** An open case, with the open cases that rely on it. */
export interface Group {
  seq: number;
  reach: number;
  reachIsCut: boolean;
  isAlarming: boolean;
  repeats: number[];
}

export interface Desktop {
  docket: Docket;
  swarm: SwarmSettings;
  register: Pick<Register, "candidates" | "acts">;
}

/** Many cases can share many descendants. Past this many steps in all, each further reach is counted only so far. */
const stepsMax = 2_000_000;
const cutReach = 20;

export function verdictOf({ verdicts, rulings }: Docket, { seq, kind, topic }: Link): Card["verdict"] {
  const verdict = verdicts.get(seq)?.verdict;
  if (verdict) return verdict;
  return kind === "entry" && findTopic(rulings.charterAt(seq), topic)?.claims.length ? "unchecked" : "no_claim";
}

export function cardOf(docket: Docket, standings: Standings, link: Link): Card {
  const { seq, topic, writer, task, key, supersedes } = link;
  // No caller shows a receipt.
  const kind = link.kind as Card["kind"];
  const { standing } = standings.of(link);
  return { seq, kind, topic, writer, task, key, standing, verdict: verdictOf(docket, link), supersedes };
}

export function isOpen({ docket, swarm, register }: Desktop, standings: Standings, link: Link): boolean {
  const { rulings, lineage, descendants } = docket;
  const { seq } = link;
  const isHeldOrFlagged = rulings.isHeld(link) || rulings.roots.has(seq);
  if (!isHeldOrFlagged) {
    const verdict = docket.verdicts.get(seq);
    if (!verdict || rulings.isDismissed(seq) || policyAction(swarm, link.topic, false, verdict) === "ignore")
      return false;
    // Whoever released it has answered the doubt, unless a new verdict finds it wrong and policy flags it.
    if (register.acts.get(seq)?.some(({ action }) => action === "release")) return false;
  }
  const { retractions, supersededBy } = standings.of(link);
  if (retractions.length > 0) return false;
  const later = supersededBy === undefined ? undefined : lineage.get(supersededBy);
  // An update repairs nothing, so what was built on the old value still needs a decision.
  return !later || (!isCorrectionOrRepair(later) && descendants.dependents(seq).length > 0);
}

/** Worst reach first. A case joins the earliest case that it relies on, but an alarm never hides behind a mere doubt. */
export function groupCases(desktop: Desktop, filter: Pick<InboxQuery, "topic" | "writer" | "verdict">): Group[] {
  const { docket, register } = desktop;
  const standings = docket.standings();
  const { topic, writer, verdict } = filter;
  const open = new Set<number>();
  for (const seq of [...register.candidates].sort(ascending)) {
    const link = docket.lineage.get(seq);
    if (!link || (topic ?? link.topic) !== link.topic || (writer ?? link.writer) !== link.writer) continue;
    if ((!verdict || verdictOf(docket, link) === verdict) && isOpen(desktop, standings, link)) open.add(seq);
  }
  const alarms = (seq: number): boolean =>
    docket.rulings.roots.has(seq) || isSuspect(docket.verdicts.get(seq)?.verdict ?? "unverifiable");
  const groups: Group[] = [];
  let steps = 0;
  for (const isAlarming of [true, false]) {
    for (const seq of open) {
      if (isAlarming && !alarms(seq)) continue;
      const { reached, reachIsCut } = reachOf(docket, seq, steps < stepsMax ? Infinity : cutReach);
      steps += reached.length;
      open.delete(seq);
      const repeats = reached.filter((item) => open.delete(item)).sort(ascending);
      groups.push({ seq, reach: reached.length, reachIsCut, isAlarming, repeats });
    }
  }
  return groups.sort((a, b) => b.reach - a.reach || Number(b.isAlarming) - Number(a.isAlarming) || a.seq - b.seq);
}

function reachOf({ descendants }: Docket, root: number, max: number): { reached: number[]; reachIsCut: boolean } {
  const reached = new Set([root]);
  for (const seq of reached) {
    if (reached.size > max) return { reached: [...reached].slice(1), reachIsCut: true };
    for (const link of descendants.dependents(seq)) {
      if (link.kind !== "receipt" && !(isCorrectionOrRepair(link) && link.supersedes.seq === root))
        reached.add(link.seq);
    }
  }
  return { reached: [...reached].slice(1), reachIsCut: false };
}
