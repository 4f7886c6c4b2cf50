import { areOpposite, directions } from "../reading/lexicon.ts";
import type { Statement } from "../reading/statement.ts";
import type { Token } from "../reading/tokens.ts";
import { agreement, areComparable } from "./agreement.ts";

/** A place where the claim and a passage that is otherwise the same have different figures or directions. */
export interface Difference {
  claimed: Token;
  stated: Token;
}

export interface Match {
  differences: Difference[];
  /** The passage says more in the same clause, which may narrow what it is about. */
  isPartial: boolean;
  /** The words are the same, but their tense, voice or prepositions are not. */
  differsInGrammar?: boolean;
}

export function isSame(claimed: Token, stated: Token): boolean {
  if (claimed.figure && stated.figure) return agreement(claimed.figure, stated.figure) === "same";
  return claimed.term === stated.term;
}

/** Whether the statement's scope supplies this word. Of several dates, its own or the innermost one holds. */
export function isInScope(claimed: Token, { subjects, context, tokens, cells }: Statement): boolean {
  const nearest = claimed.figure && [...context, ...tokens].findLast((stated) => isRival(claimed, stated));
  if ((nearest && !isSame(claimed, nearest)) || (!cells && directions.has(claimed.term))) return false;
  return subjects.some((stated) => isSame(claimed, stated));
}

/** Whether one could stand in the other's place, and say something else. */
export function isRival(claimed: Token, stated: Token): boolean {
  if (claimed.figure && stated.figure) return areComparable(claimed.figure, stated.figure);
  return areOpposite(claimed.term, stated.term);
}
