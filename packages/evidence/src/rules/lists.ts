import type { Sentence, Token } from "../reading/tokens.ts";

const separator = /^(?:,|,? and|,? or|、|和|与|及) ?(?:the )?$/;
const itemTokensMax = 4;

export interface Pairing {
  /** The first figure of the list. The words before it are about every figure. */
  first: Token;
  own: Token[];
  others: Token[];
}

/** In "A, B and C rose 1%, 2% and 3% respectively", the item that goes with a figure. */
export function pairingOf({ tokens, folded }: Sentence, token: Token): Pairing | undefined {
  if (token.figure?.kind !== "amount" || !/respectively|分别/.test(folded)) return undefined;
  const isJoined = (at: number): boolean => {
    const [left, right] = [tokens[at], tokens[at + 1]];
    return left !== undefined && right !== undefined && separator.test(folded.slice(left.end, right.start));
  };
  const isAmount = (at: number): boolean => tokens[at]?.figure?.kind === "amount";
  let [low, high] = [tokens.indexOf(token), tokens.indexOf(token)];
  while (isAmount(low - 1) && isJoined(low - 1)) low--;
  while (isAmount(high + 1) && isJoined(high)) high++;
  const joints = tokens.flatMap((_, at) => (isJoined(at) && !isAmount(at) && !isAmount(at + 1) ? at : []));
  const before = joints.filter((at) => at < low);
  const cuts = before.length > 0 ? before.slice(low - high) : joints.slice(0, high - low);
  if (high === low || cuts.length !== high - low) return undefined;
  const edges = [(cuts[0] ?? 0) - 1, ...cuts, (cuts.at(-1) ?? 0) + 1];
  const items = edges.slice(1).map((end, at) => tokens.slice((edges[at] ?? 0) + 1, end + 1));
  if (items.some((item) => item.length > itemTokensMax)) return undefined;
  const [own = []] = items.splice(tokens.indexOf(token) - low, 1);
  return { first: tokens[low] ?? token, own, others: items.flat() };
}
