import { setImmediate } from "node:timers/promises";
import type { Link } from "@swarmboard/core";
import { type CaseList, type CaseReason, listOf } from "@swarmboard/projection";
import type { ConsoleContext } from "../context.ts";
import { isWrittenBy, verdictOf } from "./cards.ts";
import type { InboxQuery } from "./shapes.ts";

export type CaseFilter = Pick<InboxQuery, "topic" | "writer" | "verdict">;

/** An open case, with the open cases that rely on it. */
export interface Group {
  seq: number;
  reason: CaseReason;
  risk: number;
  reach: number;
  reachIsCut: boolean;
  repeats: number[];
  /** For a conflict, the earlier entry. */
  other?: number;
}

/** Many cases can share many descendants. Past this many steps in all, each further reach is counted only so far. */
const stepsMax = 2_000_000;
const cutReach = 20;
/** For a verdict of the first release, which has none. */
const unknownRisk = 0.5;
/** The work is done in slices this long, so that review goes on ruling meanwhile. */
const sliceMs = 10;

/**
 * A list's open cases, in order. A case joins the earliest case that it relies on, but a flagged or suspect entry
 * never joins a lesser one. `shown` are groups of another list, whose members are left out.
 */
export async function groupCases(
  { state, swarm }: Pick<ConsoleContext, "state" | "swarm">,
  list: CaseList,
  { topic, writer, verdict }: CaseFilter,
  shown: readonly Group[] = [],
): Promise<Group[]> {
  let standings = state.standings();
  let sliceEndMs = performance.now() + sliceMs;
  const yieldIfDue = async (): Promise<void> => {
    if (performance.now() < sliceEndMs) return;
    await setImmediate();
    standings = state.standings();
    sliceEndMs = performance.now() + sliceMs;
  };
  const taken = new Set(shown.flatMap(({ seq, repeats, other }) => (other ? [] : [seq, ...repeats])));
  const matches = (link: Link | undefined): link is Link =>
    link !== undefined &&
    (topic ?? link.topic) === link.topic &&
    isWrittenBy(state, link, writer) &&
    (!verdict || verdictOf(state, link) === verdict);
  const reasonFor = (seq: number): CaseReason | undefined => {
    const link = taken.has(seq) ? undefined : state.lineage.get(seq);
    return matches(link) ? state.cases.reasonFor(link, swarm, standings) : undefined;
  };
  const open: { seq: number; reason: CaseReason }[] = [];
  for (const seq of state.cases.candidates(list, swarm)) {
    const reason = reasonFor(seq);
    if (reason && listOf(reason) === list) open.push({ seq, reason });
    await yieldIfDue();
  }
  const groups: Group[] = [];
  let steps = 0;
  for (const { seq, reason } of open.sort((a, b) => alarm(b) - alarm(a))) {
    if (taken.has(seq)) continue;
    const countMax = steps < stepsMax ? Infinity : cutReach;
    const reached = state.descendants.relying(seq, countMax);
    steps += reached.length;
    const repeats: number[] = [];
    for (const other of reached) {
      const doubt = reasonFor(other);
      if (doubt && (list === "inbox" || listOf(doubt) === list)) repeats.push(other);
      await yieldIfDue();
    }
    for (const member of [seq, ...repeats]) taken.add(member);
    const risk = state.verdictOn(seq)?.risk ?? unknownRisk;
    groups.push({ seq, reason, risk, reach: reached.length, reachIsCut: reached.length === countMax, repeats });
    await yieldIfDue();
  }
  for (const pair of list === "inbox" ? state.conflicts.all() : []) {
    await yieldIfDue();
    if (!pair.some((seq) => matches(state.lineage.get(seq)))) continue;
    if (state.conflicts.stateOf(pair, swarm, standings) !== "open") continue;
    const countMax = steps < stepsMax ? Infinity : cutReach;
    const reach = new Set(pair.flatMap((seq) => state.descendants.relying(seq, countMax))).size;
    steps += reach;
    const [other, seq] = pair;
    groups.push({ seq, other, reason: "conflict", risk: 1, reach, reachIsCut: reach >= countMax, repeats: [] });
  }
  return groups.sort(list === "inbox" ? byReach : byExpectedHarm);
}

export function byReach(a: Group, b: Group): number {
  return b.reach - a.reach || alarm(b) - alarm(a) || a.seq - b.seq;
}

/** By how many wrong entries it is expected to stand for: its risk, times itself and its reach. */
function byExpectedHarm(a: Group, b: Group): number {
  return b.risk * (1 + b.reach) - a.risk * (1 + a.reach) || byReach(a, b);
}

function alarm({ reason }: { reason: CaseReason }): number {
  return Number(reason === "flagged" || reason === "suspect" || reason === "outdated");
}
