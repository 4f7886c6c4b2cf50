// A person rules on the board as they saw it. These refuse a ruling that events have overtaken.
import { BoardError, type Link } from "@swarmboard/core";
import type { Request } from "@swarmboard/operator";
import type { BoardState } from "@swarmboard/projection";

export function requireUnruledSince(
  { lastRuled, lineage }: BoardState,
  links: readonly Link[],
  seenAt: number | undefined,
): void {
  if (seenAt === undefined) return;
  for (const { seq } of links) {
    const change = Math.max(lastRuled.get(seq) ?? 0, lineage.successor(seq)?.seq ?? 0);
    if (change > seenAt) {
      throw new BoardError(
        "ruling_conflict",
        `#${seq} was ruled on or replaced by #${change} after you looked. Look again.`,
      );
    }
  }
}

/** A verdict that policy only queues leaves no ruling, so `seenAt` alone would miss it. */
export function requireNoNewDoubt(
  state: BoardState,
  links: readonly Link[],
  { action, seenVerdictsAt = Infinity }: Request<"decide">,
): void {
  if (action !== "dismiss" && action !== "release" && action !== "restore") return;
  for (const { seq } of links) {
    const { position = 0, verdict = "supported" } = state.verdictOn(seq) ?? {};
    if (position > seenVerdictsAt && verdict !== "supported") {
      throw new BoardError(
        "ruling_conflict",
        `#${seq} was judged again after you looked, and is ${verdict}. Look again.`,
      );
    }
  }
}
