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
  // A figure may be followed by what it counts.
  const runs: Token[][] = [];
  for (const [at, next] of tokens.entries()) {
    if (!isAmount(at)) continue;
    if (isJoined(at - 1) && (isAmount(at - 1) || (isAmount(at - 2) && !tokens[at - 1]?.name))) runs.at(-1)?.push(next);
    else runs.push([next]);
  }
  const run = runs.find((figures) => figures.includes(token)) ?? [];
  const [first = token, last = token] = [run[0], run.at(-1)];
  const joints = tokens.flatMap((_, at) => (isJoined(at) && !isAmount(at) && !isAmount(at + 1) ? at : []));
  const before = joints.filter((at) => at < tokens.indexOf(first));
  const after = joints.filter((at) => at > tokens.indexOf(last));
  const cuts = before.length > 0 ? before.slice(1 - run.length) : after.slice(0, run.length - 1);
  if (run.length < 2 || cuts.length !== run.length - 1) return undefined;
  const edges = [(cuts[0] ?? 0) - 1, ...cuts, (cuts.at(-1) ?? 0) + 1];
  const items = edges.slice(1).map((end, at) => tokens.slice((edges[at] ?? 0) + 1, end + 1));
  if (items.some((item) => item.length > itemTokensMax)) return undefined;
  const [own = []] = items.splice(run.indexOf(token), 1);
  return { first, own, others: items.flat() };
}
