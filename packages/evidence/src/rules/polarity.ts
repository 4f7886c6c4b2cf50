import type { Passage } from "../reading/dossier.ts";
import { areOpposite, better, down, isBurden, up, worse } from "../reading/lexicon.ts";
import type { Sentence, Token } from "../reading/tokens.ts";
import { affinity, contextOf, maxBy, prefers } from "./context.ts";
import { type Case, excerpt, type Objection } from "./objection.ts";

/** The affinity at which a word of the evidence is taken to speak of the same thing as a word of the claim. */
const counterpartAffinityMin = 0.8;
const counterpartsPerPassageMax = 8;
const antonymAffinityMin = 1.4;
const negationAffinityMin = 1.2;

interface Counterpart {
  passage: Passage;
  token: Token;
  affinity: number;
}

/** The claim must not reverse a direction, use a word's opposite, or add or drop a negation. */
export function checkPolarity(subject: Case): Objection[] {
  return [
    ...subject.part.tokens.flatMap((token) => checkOpposite(subject, token) ?? []),
    ...checkNegation(subject),
    ...checkMultiple(subject),
  ];
}

/** Improving is rising, except for things like latency and cost. */
export function senseOf(sentence: Sentence, token: Token): string {
  if (token.term !== better && token.term !== worse) return token.term;
  const isOfBurden = [...contextOf(sentence, token)].some(([term, weight]) => weight > 0.6 && isBurden(term));
  return (token.term === better) === isOfBurden ? down : up;
}

function counterparts(
  { part, passages }: Case,
  token: Token,
  accept: (passage: Passage, other: Token) => boolean,
): Counterpart[] {
  return passages.flatMap((passage) =>
    passage.tokens
      .filter((other) => accept(passage, other))
      .slice(0, counterpartsPerPassageMax)
      .map((other) => ({
        passage,
        token: other,
        affinity: affinity(contextOf(part, token), contextOf(passage, other)),
      })),
  );
}

function checkOpposite(subject: Case, token: Token): Objection | undefined {
  if (token.figure || token.name) return undefined;
  const { part } = subject;
  const sense = senseOf(part, token);
  const opposites = counterparts(subject, token, (p, other) => !other.figure && areOpposite(sense, senseOf(p, other)));
  const rival = maxBy(opposites, (c) => c.affinity);
  // "Did not fall" neither follows from "rose" nor contradicts it.
  if (!rival || rival.affinity < counterpartAffinityMin || token.negated || rival.token.negated) return undefined;
  const isDirection = sense === up || sense === down;
  // Growth of -2% is a fall.
  if (isDirection && [part, rival.passage].filter(({ tokens }) => tokens.some((t) => t.figure?.negative)).length === 1)
    return undefined;
  if (!isDirection && rival.affinity < Math.min(antonymAffinityMin, (part.tokens.length - 1) * 0.7)) return undefined;
  if ((!isDirection || /\bthan\b|比/.test(part.folded)) && isConverse(part, token, rival)) return undefined;
  const context = contextOf(part, token);
  const rivalContext = contextOf(rival.passage, rival.token);
  const matches = counterparts(subject, token, (p, other) => other.term === token.term || senseOf(p, other) === sense);
  if (
    matches.some(
      (c) => c.affinity >= rival.affinity * 0.8 || !prefers(context, rivalContext, contextOf(c.passage, c.token)),
    )
  )
    return undefined;
  const isAccountedFor = part.tokens.some(
    (other) => other.term === rival.token.term && affinity(contextOf(part, other), rivalContext) >= rival.affinity,
  );
  if (isAccountedFor) return undefined;
  return {
    verdict: "contradicted",
    reason: `the claim says "${excerpt(part, token)}", the source says "${excerpt(rival.passage, rival.token)}"`,
    claimSpan: token,
    passage: rival.passage,
    passageSpan: rival.token,
  };
}

/** "A is faster than B" and "B is slower than A" agree. */
function isConverse(part: Sentence, token: Token, rival: Counterpart): boolean {
  const sides = part.tokens.flatMap(({ term, start }) => {
    const other = rival.passage.tokens.find((candidate) => candidate.term === term && !candidate.figure);
    return other && start !== token.start ? [start < token.start === other.start < rival.token.start] : [];
  });
  return sides.filter((isSame) => !isSame).length >= Math.max(2, sides.length / 2);
}

function checkNegation(subject: Case): Objection[] {
  const { part, passages } = subject;
  if (![part, ...passages].some(({ tokens }) => tokens.some(({ negated }) => negated))) return [];
  return part.tokens.flatMap((token): Objection | [] => {
    if ((token.negated ?? 0) > 2 || token.name) return [];
    const sense = senseOf(part, token);
    const found = counterparts(subject, token, (p, other) => senseOf(p, other) === sense);
    const best = maxBy(found, (c) => c.affinity);
    if (!best || best.affinity < Math.min(negationAffinityMin, (part.tokens.length - 1) * 0.45) || best.affinity === 0)
      return [];
    if (best.token.name) return [];
    const agrees = (c: Counterpart): boolean => isClauseNegated(part, token) === isClauseNegated(c.passage, c.token);
    if (found.some((c) => agrees(c) && c.affinity >= best.affinity * 0.8)) return [];
    // The source must deny this very word, or one that merely leads up to it, as in "did not significantly reduce".
    const lead = best.passage.tokens[best.passage.tokens.indexOf(best.token) - 1];
    const isLedUpTo =
      best.token.negated === 2 &&
      lead !== undefined &&
      /ly$|^(?:evidence|proof|signs?|true)$/.test(excerpt(best.passage, lead));
    if (!token.negated && best.token.negated !== 1 && !isLedUpTo) return [];
    const [denies, states] = token.negated ? ["claim", "source"] : ["source", "claim"];
    return {
      verdict: "contradicted",
      reason: `the ${denies} negates "${excerpt(part, token)}", and the ${states} does not`,
      claimSpan: token,
      passage: best.passage,
      passageSpan: best.token,
    };
  });
}

const changes: [RegExp, number][] = [
  [/^(?:double[ds]|翻倍|翻番)$/, 100],
  [/^triple[ds]$/, 200],
  [/^(?:halve[ds]|减半)$/, 50],
];

/** "Doubled" is a figure too: a change of about 100%. */
function checkMultiple(subject: Case): Objection[] {
  const { part, dossier } = subject;
  return part.tokens.flatMap((token): Objection | [] => {
    const percent = changes.find(([word]) => word.test(part.folded.slice(token.start, token.end)))?.[1];
    if (!percent || token.negated || dossier.has(token.term)) return [];
    const isChange = (_: Passage, { figure }: Token): boolean =>
      figure?.unit?.dimension === "percent" && figure.role === "by";
    const rival = maxBy(counterparts(subject, token, isChange), (c) => c.affinity);
    if (!rival || rival.affinity < counterpartAffinityMin || (rival.token.figure?.value ?? 0) > percent * 0.7)
      return [];
    const reason = `the claim says "${excerpt(part, token)}", the source says by ${excerpt(rival.passage, rival.token)}`;
    return { verdict: "contradicted", reason, claimSpan: token, passage: rival.passage, passageSpan: rival.token };
  });
}

export function isClauseNegated(sentence: Sentence, token: Token): boolean {
  return sentence.tokens.some((other) => other.clause === token.clause && other.negated);
}
