import { isCorrectionOrRepair, type Link, type RulingAction } from "@swarmboard/core";
import type { BoardState } from "./board-state.ts";

/** Why an action does not apply to an entry, if it does not. */
export function objection(state: BoardState, action: RulingAction | "undo", link: Link): string | undefined {
  const { rulings } = state;
  if (rulings.isErased(link.seq)) return "is erased, and an erasure cannot be undone";
  const root = rulings.roots.get(link.seq)?.action;
  if (action === "release") return objectionToRelease(state, link);
  if (action === "restore" || action === "undo") return root === "retract" ? undefined : "is not retracted itself";
  if (root === "retract") return action === "retract" ? "is retracted already" : "is retracted; restore it instead";
  if (action === "flag") return root === "flag" ? "is flagged already" : undefined;
  if (action === "retract" || root === "flag") return undefined;
  if (rulings.isDismissed(link.seq) && !state.cases.hasExpiredSinceRuling(link.seq)) return "is dismissed already";
  const verdict = state.verdictOn(link.seq)?.verdict ?? "supported";
  if (verdict !== "supported" || state.cases.replacedCorrection(link.seq) !== undefined) return undefined;
  const [flagged] = state.standings().of(link).flags;
  return flagged === undefined
    ? "has no flag or doubtful verdict to dismiss"
    : `is flagged only through #${flagged}; dismiss that one`;
}

/** No agent would get a hidden or corrected entry, and an `undo` would later hand it out unreviewed. */
function objectionToRelease(state: BoardState, link: Link): string | undefined {
  if (!state.rulings.isHeld(link)) return "is not held";
  const { retractions, supersededBy } = state.standings().of(link);
  if (retractions.includes(link.seq)) return "is retracted";
  if (retractions.length > 0) return `relies on #${retractions[0]}, which is retracted`;
  const later = supersededBy === undefined ? undefined : state.lineage.get(supersededBy);
  return later && isCorrectionOrRepair(later) ? `was replaced by #${later.seq}` : undefined;
}
