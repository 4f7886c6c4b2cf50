import { dependenciesOf, type Link, type Standings } from "@swarmboard/core";
import type { BoardState } from "@swarmboard/projection";
import type { Rerun } from "./pending-work.ts";

/** However busy its inputs are, a rerun waits no longer than this. */
const waitMsMax = 60_000;

/**
 * Holds a rerun back while more changes to its inputs are likely, so that they cost one run together. It goes by when
 * this replica read each position, so it needs no clock in common with the broker and stores nothing.
 */
export class RerunDelay {
  private readonly delayMs: number;
  /** Oldest first. */
  private readonly readings: { position: number; atMs: number }[] = [];

  constructor(delayMs: number) {
    this.delayMs = delayMs;
  }

  /** Notes how far the board has been read. True if that is further than before. */
  advance(position: number, nowMs: number): boolean {
    const { readings } = this;
    while (readings[1] && readings[1].atMs <= nowMs - waitMsMax) readings.shift();
    if (readings.at(-1)?.position === position) return false;
    readings.push({ position, atMs: nowMs });
    return true;
  }

  /** Which reruns may be issued at this moment. */
  readiness(state: BoardState, nowMs: number): (rerun: Rerun) => boolean {
    const quietThrough = this.positionAt(nowMs - this.delayMs);
    const overdueThrough = this.positionAt(nowMs - waitMsMax);
    const standings = state.standings();
    const known = new Map<number, boolean>();
    const isAboutToChange = (seq: number): boolean => {
      const found = known.get(seq) ?? willBeRedone(state, standings, state.lineage.get(seq));
      known.set(seq, found);
      return found;
    };
    return ({ ruling: { since }, firstSince, output }) => {
      if (firstSince <= overdueThrough) return true;
      const link = output === undefined ? undefined : state.lineage.get(output);
      const inputs = link ? [...dependenciesOf(link), ...link.saw] : [];
      // The repair of a run's only input has had its wait already.
      const followsRepair = inputs.length === 1 && state.lineage.get(since)?.supersedes?.reason === "repair";
      return (since <= quietThrough || followsRepair) && !inputs.some(isAboutToChange);
    };
  }

  private positionAt(ms: number): number {
    return this.readings.findLast(({ atMs }) => atMs <= ms)?.position ?? 0;
  }
}

function willBeRedone({ lineage, redos }: BoardState, standings: Standings, link: Link | undefined): boolean {
  if (!link?.run || lineage.successor(link.seq)) return false;
  const reliesOnRedo = standings.roots(link.seq).some((root) => redos.isFlaggedForRedo(root));
  return redos.awaitsRepair(link, standings) || (reliesOnRedo && redos.canRerun(link) && !standings.isHidden(link));
}
