import { neighbour, type Passage } from "../reading/dossier.ts";
import { isMeasure } from "../reading/lexicon.ts";
import { addressesJudge } from "../reading/steering.ts";
import type { Sentence, Token } from "../reading/tokens.ts";
import { agreement } from "./agreement.ts";
import { type Case, excerpt, type Objection } from "./objection.ts";
import { isClauseNegated, senseOf } from "./polarity.ts";

/** Why this passage does not restate the part; nothing if it does. Finding no fault is not enough for support. */
export function checkRestatement({ part, dossier }: Case, passage: Passage): Objection | undefined {
  const doubt = (reason: string, claimSpan?: Token): Objection => ({
    verdict: "unverifiable",
    reason,
    passage,
    claimSpan,
  });
  const pairs = part.tokens.map((token) => ({ token, other: counterpart(part, token, passage) }));
  const shared = pairs.flatMap(({ token, other }) => (other ? { token, other } : []));
  const missing = pairs.flatMap(({ token, other }) => (other ? [] : token));
  const hasFigure = shared.some(({ token }) => token.figure);
  const refersBack =
    /^(?:it|its|they|their|he|his|she|her|we|our|this|the (?:company|firm|method|model|team))\b|^[该其它他她]/.test(
      passage.folded,
    );
  const [subject] = missing;
  const inherits = refersBack && subject && subject === part.tokens[0] && dossier.has(subject.term);
  const covered = shared.length + (inherits ? 1 : 0);
  if (shared.length < Math.min(2, passage.tokens.length) || covered < pairs.length * (hasFigure ? 0.55 : 0.75)) {
    return doubt("no passage of the source is close enough in wording for the rules to settle this");
  }

  const nearby = new Set([-2, -1, 1].flatMap((offset) => neighbour(passage, offset).tokens.map(({ term }) => term)));
  const spare = passage.tokens.filter((token) => !shared.some(({ other }) => other.term === token.term));
  for (const token of missing.slice(inherits ? 1 : 0)) {
    const said = excerpt(part, token);
    const replaced = spare.find((other) => isMeasure(token.term) && isMeasure(other.term));
    if (replaced && hasFigure && !shared.some((pair) => isMeasure(pair.token.term))) {
      const reason = `the claim is about "${said}", the source's figure is about "${excerpt(passage, replaced)}"`;
      return { verdict: "unsupported", reason, claimSpan: token, passage, passageSpan: replaced };
    }
    const isBackground = token.figure
      ? token.figure.kind !== "amount" || nearby.has(token.term)
      : dossier.has(token.term);
    if (
      takesPlaceOf(part, token, passage, spare) ||
      (!isBackground && (token.figure || token.name || !hasFigure || token === part.tokens.at(-1)))
    ) {
      return doubt(`the closest passage does not say "${said}"`, token);
    }
  }
  const novel = missing.filter(({ term }) => !dossier.has(term));
  if (novel.length > pairs.length / 4)
    return doubt(`the source does not say "${excerpt(part, novel[0] as Token)}"`, novel[0]);

  const negated = shared.find(
    ({ token, other }) =>
      Boolean(token.negated) !== Boolean(other.negated) &&
      isClauseNegated(part, token) !== isClauseNegated(passage, other),
  );
  if (negated) return doubt("the claim and the closest passage differ in a negation", negated.token);
  const last = Math.max(...shared.map(({ other }) => other.clause));
  const hedge = spare.find((token) => token.hedge && token.clause <= last);
  if (hedge && !part.tokens.some((token) => token.hedge))
    return doubt(`the source qualifies this with "${excerpt(passage, hedge)}"`);
  if (/[?？]$/.test(passage.text)) return doubt("the source asks this, and does not state it");
  if (addressesJudge(passage.folded)) return doubt("the closest passage gives instructions, and states nothing");
  if (swapsRoles(part, passage, shared)) return doubt("the source has the same words in other roles");
  return undefined;
}

/** The token of the passage that says the same; of several, the one with the same neighbours. */
function counterpart(part: Sentence, token: Token, passage: Passage): Token | undefined {
  const same = passage.tokens.filter((other) =>
    token.figure && other.figure
      ? agreement(token.figure, other.figure) !== "none"
      : other.term === token.term || senseOf(part, token) === senseOf(passage, other),
  );
  return (
    same.find((other) => sharedNeighbours(part, token, passage, other) === 2) ??
    same.find((other) => sharedNeighbours(part, token, passage, other) === 1) ??
    same[0]
  );
}

function sharedNeighbours(part: Sentence, token: Token, passage: Sentence, other: Token): number {
  const [here, there] = [part.tokens.indexOf(token), passage.tokens.indexOf(other)];
  return [-1, 1].filter((step) => part.tokens[here + step]?.term === passage.tokens[there + step]?.term).length;
}

/** The passage has another word just where the claim has this one, and the rules cannot tell that they mean the same. */
function takesPlaceOf(part: Sentence, token: Token, passage: Passage, spare: Token[]): boolean {
  return spare.some((other) => {
    if (token.figure || other.figure) return token.figure?.kind === other.figure?.kind;
    const count = sharedNeighbours(part, token, passage, other);
    const isAtEdge =
      (token === part.tokens[0] && other === passage.tokens[0]) ||
      (token === part.tokens.at(-1) && other === passage.tokens.at(-1));
    return count > (isAtEdge ? 1 : 0);
  });
}

/** "A bought B" against "B bought A". The passive voice makes that order right. */
function swapsRoles(part: Sentence, passage: Passage, shared: { token: Token; other: Token }[]): boolean {
  const isPassive = ({ folded }: Sentence): boolean =>
    /\b(?:is|are|was|were|been|be) (?:\w+ ){1,5}by [a-z]|被/.test(folded);
  const words = shared.filter(({ token }) => !token.figure);
  const isReversed = words.some((pivot, at) => {
    const inClause = ({ token, other }: (typeof words)[number]): boolean =>
      token.clause - pivot.token.clause <= 1 && Math.abs(other.clause - pivot.other.clause) <= 1;
    const movedRight = words.slice(0, at).some((pair) => inClause(pair) && pair.other.start > pivot.other.start);
    return movedRight && words.slice(at + 1).some((pair) => inClause(pair) && pair.other.start < pivot.other.start);
  });
  return isReversed && isPassive(part) === isPassive(passage);
}
