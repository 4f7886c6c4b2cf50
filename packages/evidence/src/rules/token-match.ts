import { areOpposite } from "../reading/lexicon.ts";
import type { Token } from "../reading/tokens.ts";
import { agreement, areComparable } from "./agreement.ts";

/** A place where the claim and a passage that is otherwise the same have different figures or directions. */
export interface Difference {
  claimed: Token;
  stated: Token;
}

export interface Match {
  differences: Difference[];
  /** The passage says more, which may narrow what it is about. */
  isPartial: boolean;
}

export function isSame(claimed: Token, stated: Token): boolean {
  if (claimed.figure && stated.figure) return agreement(claimed.figure, stated.figure) === "same";
  return claimed.term === stated.term;
}

/** Whether one could stand in the other's place, and say something else. */
export function isRival(claimed: Token, stated: Token): boolean {
  if (claimed.figure && stated.figure) return areComparable(claimed.figure, stated.figure);
  return areOpposite(claimed.term, stated.term);
}
