// Whether a claim says what a passage says, perhaps with other figures.
import type { Hit } from "../reading/evidence-index.ts";
import { denials, suppositions } from "../reading/lexicon.ts";
import type { Statement } from "../reading/statement.ts";
import type { Token } from "../reading/tokens.ts";
import { matchProse } from "./prose.ts";
import { matchRecord } from "./records.ts";
import type { Match } from "./token-match.ts";

export interface Restatement extends Match {
  hit: Hit;
  statement: Statement;
}

/** Undefined unless the passage asserts everything in the claim, apart from the differences that are listed. */
export function restate(text: string, claim: Token[], hit: Hit): Restatement | undefined {
  const statement = hit.index.statement(hit.at);
  if (!statement || statement.isUnasserted || claim.length === 0) return undefined;
  const terms = new Set(claim.map(({ term }) => term));
  // A claim may repeat "proposed" from a heading. A denial there cannot be repeated without changing what is said.
  const isOutOfScope = ({ term }: Token): boolean => denials.has(term) || (suppositions.has(term) && !terms.has(term));
  if (statement.context.some(isOutOfScope) || isTakenBack(hit)) return undefined;
  const match = statement.cells ? matchRecord(claim, statement) : matchProse(text, claim, statement);
  return match && { ...match, hit, statement };
}

const refutation =
  /^\W*(?:no|false|wrong|not so|not true)\W*$|\b(?:this|that|it|which|these|following)\b.{0,30}\b(?:false|untrue|wrong|incorrect|myths?|hoax|lie|rumou?rs?|misconceptions?|(?:not|n't) (?:true|so|correct|the case|happen)|never happened)\b|\b(?:myth|misconception|rumou?r)\W*$|不属实|不实|谣言/i;

/** As in "The ferry carries 900. That is a myth." */
function isTakenBack({ index, at, block }: Hit): boolean {
  return [index.passages[at - 1], index.passages[at + 1]].some(
    (near, isNext) =>
      near &&
      !near.fields &&
      (near.block === block ||
        (isNext && !/:$/.test(near.text) && near.text.length < 40 && /[.!。]$/.test(near.text))) &&
      refutation.test(near.text),
  );
}
