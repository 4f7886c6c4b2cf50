import type { Passage } from "../reading/dossier.ts";
import { areOpposite, better, down, isBurden, up, worse } from "../reading/lexicon.ts";
import type { Sentence, Token } from "../reading/tokens.ts";
import { affinity, contextOf, maxBy, prefers } from "./context.ts";
import { type Case, excerpt, type Objection } from "./objection.ts";

/** The affinity at which a word of the evidence is taken to speak of the same thing as a word of the claim. */
const counterpartAffinityMin = 0.8;
const negationAffinityMin = 1.2;

interface Counterpart {
  passage: Passage;
  token: Token;
  affinity: number;
}

/** The claim must not reverse a direction, use a word's opposite, or add or drop a negation. */
export function checkPolarity(subject: Case): Objection[] {
  return [...subject.part.tokens.flatMap((token) => checkOpposite(subject, token) ?? []), ...checkNegation(subject)];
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

function checkNegation(subject: Case): Objection[] {
  const { part } = subject;
  return part.tokens.flatMap((token): Objection | [] => {
    if ((token.negated ?? 0) > 2) return [];
    const sense = senseOf(part, token);
    const found = counterparts(subject, token, (p, other) => senseOf(p, other) === sense);
    const best = maxBy(found, (c) => c.affinity);
    if (!best || best.affinity < Math.min(negationAffinityMin, (part.tokens.length - 1) * 0.45) || best.affinity === 0)
      return [];
    const agrees = (c: Counterpart): boolean => isClauseNegated(part, token) === isClauseNegated(c.passage, c.token);
    if (found.some((c) => agrees(c) && c.affinity >= best.affinity * 0.8)) return [];
    if (!token.negated && (best.token.negated ?? 9) > 2) return [];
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

export function isClauseNegated(sentence: Sentence, token: Token): boolean {
  return sentence.tokens.some((other) => other.clause === token.clause && other.negated);
}
