import { areAlternatives, areOpposite } from "../reading/lexicon.ts";
import type { Sentence, Token } from "../reading/tokens.ts";
import { type Context, contextOf, countedBy } from "./context.ts";

export interface Placed {
  passage: Sentence;
  token: Token;
}

const boundWeightMin = 0.4;

/**
 * Whether the source sets two things side by side, each with its figure, and the claim names one and gives the other's
 * figure. In "12% of the treatment group and 9% of the placebo group", the contrast is "treatment" and "placebo".
 */
export function takesOthersFigure(part: Sentence, claim: Context, match: Placed, rival: Placed): boolean {
  const [ours, theirs] = [match, rival].map(({ passage, token }) => countedBy(contextOf(passage, token)));
  if (ours && theirs && theirs === countedBy(claim) && !claim.has(ours)) return true;

  const isOneSentence = match.passage.tokens === rival.passage.tokens;
  const [matchSide, rivalSide] = isOneSentence ? sides(match, rival) : [match.passage.tokens, rival.passage.tokens];
  const only = (side: Token[], other: Token[]): Token[] =>
    side.filter(({ term, figure }) => figure?.kind !== "amount" && !other.some((token) => token.term === term));
  const named = only(rivalSide, matchSide).filter(({ term }) => (claim.get(term) ?? 0) >= boundWeightMin);
  const unnamed = only(matchSide, rivalSide).filter(({ term }) => !part.tokens.some((token) => token.term === term));

  // "61%, compared with 58% in 2023": the year belongs to the comparison alone.
  const between = isOneSentence ? match.passage.folded.slice(match.token.end, rival.token.start) : "";
  if (/\b(?:compared|versus|vs|than|against)\b/.test(between) && named.some(({ figure }) => figure)) {
    return part.tokens.every(
      ({ figure, term }) => !figure || figure.kind === "amount" || rivalSide.some((token) => token.term === term),
    );
  }
  return named.some((a) =>
    unnamed.some(
      (b) =>
        (isOneSentence && (isSameSort(a, b) || followsSameWord(match.passage, a, b))) ||
        sharesSlot(rival.passage, a, match.passage, b),
    ),
  );
}

/** Divides one sentence between two of its figures, at the strongest break. */
function sides(match: Placed, rival: Placed): [Token[], Token[]] {
  const { tokens, folded } = match.passage;
  const [first, second] =
    match.token.start < rival.token.start ? [match.token, rival.token] : [rival.token, match.token];
  // In "to 3.2% in October from 3.7% in September", each figure has what follows it.
  const isTrailed = first.figure?.role && second.figure?.role && tokens[tokens.indexOf(first) + 1] !== second;
  if (first.clause === second.clause && !isTrailed) return [[], []];
  const semicolon = folded.lastIndexOf(";", second.start);
  const isEarly = (token: Token): boolean =>
    first.clause === second.clause
      ? token.start < second.start
      : semicolon > first.start
        ? token.start < semicolon
        : token.clause <= first.clause;
  const [early, late] = [tokens.filter(isEarly), tokens.filter((token) => !isEarly(token))];
  return first === match.token ? [early, late] : [late, early];
}

function isSameSort(a: Token, b: Token): boolean {
  if (a.figure || b.figure) return a.figure?.kind === b.figure?.kind;
  return areAlternatives(a.term, b.term) || areOpposite(a.term, b.term);
}

/** "On the drug" and "on placebo". */
function followsSameWord({ folded }: Sentence, a: Token, b: Token): boolean {
  const [x, y] = [a, b].map(
    ({ start }) => /\b(on|in|with|among) (?:the )?$/.exec(folded.slice(Math.max(0, start - 12), start))?.[1],
  );
  return x !== undefined && x === y && !a.figure && !b.figure;
}

/** Two words have the same word just before them, or just after. */
function sharesSlot(here: Sentence, a: Token, there: Sentence, b: Token): boolean {
  if (a.figure?.kind !== b.figure?.kind) return false;
  return [-1, 1].some((step) => {
    const [x, y] = [here.tokens[here.tokens.indexOf(a) + step], there.tokens[there.tokens.indexOf(b) + step]];
    return x !== undefined && x.term === y?.term && x.clause === a.clause && y.clause === b.clause;
  });
}
