import type { Sentence, Token } from "../reading/tokens.ts";
import { pairingOf } from "./lists.ts";

/** The terms around a token, each weighted by how closely it is bound to it. */
export type Context = Map<string, number>;

const reachTokens = 24;
const perToken = 0.88;
const perClause = 0.45;
const perFigure = 0.7;
const rowName = 0.8;
const tableRow = /^[^;]{1,120}; [^;:]{1,80}: /;
const ownNoun = 1.2;
const othersNoun = 0.3;

const contexts = new WeakMap<Token, Context>();

export function contextOf(sentence: Sentence, token: Token): Context {
  const known = contexts.get(token);
  if (known) return known;
  const pairing = pairingOf(sentence, token);
  const context = surroundings(sentence, pairing?.first ?? token);
  for (const { term } of pairing?.others ?? []) context.delete(term);
  for (const { term } of pairing?.own ?? []) context.set(term, 1);
  contexts.set(token, context);
  return context;
}

function surroundings(sentence: Sentence, token: Token): Context {
  const context: Context = new Map();
  const at = sentence.tokens.indexOf(token);
  for (const step of [-1, 1]) {
    let [weight, clause] = [1, token.clause];
    for (let distance = 1; distance <= reachTokens; distance++) {
      const other = sentence.tokens[at + step * distance];
      if (!other) break;
      if (other.start === token.start || (other.figure?.range && other.figure.range === token.figure?.range)) continue;
      if (other.clause !== clause) weight *= perClause;
      clause = other.clause;
      // In "14 people in 8 countries", "people" is what 14 counts, however near it is to 8.
      const counter = counterOf(sentence, at + step * distance);
      const bond = !token.figure || !counter ? 1 : counter === token ? ownNoun : othersNoun;
      context.set(other.term, Math.max(weight * bond, context.get(other.term) ?? 0));
      weight *= other.figure?.kind === "amount" ? perFigure : perToken;
    }
  }
  // The first cell of a table's row names what every figure in the row is about.
  if (tableRow.test(sentence.text)) {
    for (const { term, clause } of sentence.tokens) {
      if (clause === 0 && token.clause > 0) context.set(term, Math.max(rowName, context.get(term) ?? 0));
    }
  }
  return context;
}

/** The bare number written just before a word. */
function counterOf({ tokens }: Sentence, at: number): Token | undefined {
  const [number, word] = [tokens[at - 1], tokens[at]];
  const isCount = number?.figure?.kind === "amount" && !number.figure.unit && !number.figure.range;
  return isCount && word && !word.figure && word.start - number.end <= 1 ? number : undefined;
}

/** The word that a bare number counts. */
export function countedBy(context: Context): string | undefined {
  return [...context].find(([, weight]) => weight === ownNoun)?.[0];
}

/** How much of their contexts two tokens share. One adjacent word in common is about 1. */
export function affinity(a: Context, b: Context): number {
  let sum = 0;
  for (const [term, weight] of a) sum += weight * (b.get(term) ?? 0);
  return sum;
}

/** Whether the claim's words point clearly at `rival` rather than at `match`. */
export function prefers(claim: Context, rival: Context, match: Context): boolean {
  let [pro, con] = [0, 0];
  for (const [term, weight] of claim) {
    if (term.startsWith("#") && !/^#(?:(?:19|20)\d\d$|[a-z])/.test(term)) continue;
    const lead = weight * ((rival.get(term) ?? 0) - (match.get(term) ?? 0));
    if (lead > 0) pro += lead;
    else con -= lead;
  }
  return pro >= 0.45 && pro > 2.5 * con;
}

export function maxBy<T>(items: T[], score: (item: T) => number): T | undefined {
  let best: { item: T; score: number } | undefined;
  for (const item of items) {
    const value = score(item);
    if (!best || value > best.score) best = { item, score: value };
  }
  return best?.item;
}
