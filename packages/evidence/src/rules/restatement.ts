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
  const qualifiers = statement.scope.flatMap((heading) => qualifier.exec(heading)?.[0].toLowerCase() ?? []);
  if (qualifiers.some((words) => !text.toLowerCase().includes(words))) return undefined;
  const match = statement.cells ? matchRecord(claim, statement) : matchProse(text, claim, statement);
  return match && { ...match, hit, statement };
}

/** Headings for what is yet to be, is no longer, or is only said. Single words cannot tell these from "Team plan". */
const qualifier =
  /\b(?:[Pp]lanned|[Pp]lans? (?:for|to)|[Ff]uture|[Uu]pcoming|says?|said|wrote|claimed)\b|^(?:Examples?|Claims?):?$|^(?:Old|Former|Previous|Before)(?= [a-z]|:?$)/;

const refutation =
  /^\W*(?:no|false|wrong|not so|not true)\W*$|^\W*(?:in fact|in reality|actually)\b|\b(?:this|that|it|which|these|following)\b.{0,30}\b(?:false|untrue|wrong|incorrect|myths?|hoax|lie|rumou?rs?|misconceptions?|(?:not|n't) (?:true|so|correct|the case|happen)|never happened)\b|\b(?:myth|misconception|rumou?r)\W*$|不属实|不实|谣言/i;

/** As in "The ferry carries 900. That is a myth." */
function isTakenBack({ index, at, block }: Hit): boolean {
  const [previous, next] = [index.passages[at - 1], index.passages[at + 1]];
  // A short sentence in a paragraph of its own may be the answer to the one before.
  const isReply = next !== undefined && next.text.length < 40 && /[.!。]$/.test(next.text);
  const neighbours = [previous?.block === block && previous, (next?.block === block || isReply) && next];
  return neighbours.some((near) => near && !near.fields && refutation.test(near.text));
}
