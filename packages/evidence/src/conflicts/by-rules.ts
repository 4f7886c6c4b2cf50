// Without a model, two sentences conflict only if they say the same in the same words, but for one figure, one date,
// a "not" or a direction. Anything less could be about another subject or time.
import type { Span } from "../finding.ts";
import { splitSentences } from "../reading/claim.ts";
import { type Figure, isDate } from "../reading/figure.ts";
import { fold } from "../reading/fold.ts";
import { areOpposite, hedges, negation, suppositions } from "../reading/lexicon.ts";
import { type Token, tokenize } from "../reading/tokens.ts";
import { agreement } from "../rules/agreement.ts";
import type { Clash } from "./clash.ts";

interface Sentence extends Span {
  folded: string;
  tokens: Token[];
  /** The names and dates that come before it in its claim, and so may say what it is about. */
  setting: string;
  isPast: boolean;
}

const sentencesMax = 200;

/** Verbs that give a thing its one value. "Hired 20" and "hired 30" may be two events. */
const state =
  /\b(?:is|are|was|were|has|have|had|costs?|employ(?:s|ed)?|weigh(?:s|ed)?|measure[sd]?|holds?|held|seat(?:s|ed)?|contain(?:s|ed)?|total(?:s|l?ed)?|last(?:s|ed)|stands|stood|spans|covers|charges?)\b|[有为是]|售价/;
/** With a date, these too have one value. */
const datedOutcome =
  /\b(?:rose|fell|grew|reached|reported|earned|sold|increased|decreased|declined|dropped)\b|达|增长|下降/;
const happensOnce =
  /\b(?:was|were) (?:founded|born|established|incorporated|built|completed|signed|invented|discovered|first \w+) (?:in|on)\b|\bdied (?:in|on)\b|(?:成立|出生|创立|建成)于/;
const past = /\b(?:was|were|had|cost|held|stood|did|didn't|wasn't|weren't|[a-z]{3,}ed)\b|曾/;
const presentPassive = /\b(?:is|are|isn't|aren't)\b/;
/** Each makes a sentence about some cases only, or about something that it does not name. */
const indefinite =
  /^\W*(?:it|its|they|their|he|she|his|her|this|that|these|those|an?|one|we|our|i|my|you|your)\b|\b(?:some|many|several|few|often|sometimes|another|also|can|or|today|yesterday|tomorrow)\b|[?？]|有些|有时|^[它他她其该]/;

export function findClashes(claim: string, others: string[]): Clash[] {
  const ours = readSentences(claim);
  return others.flatMap((text, other) => {
    for (const theirs of readSentences(text)) {
      for (const sentence of ours) {
        const kind = differenceBetween(sentence, theirs);
        if (kind) return { other, kind, span: spanOf(sentence), otherSpan: spanOf(theirs) };
      }
    }
    return [];
  });
}

/** The plain assertions among a claim's sentences. */
function readSentences(claim: string): Sentence[] {
  const earlier = new Set<string>();
  return splitSentences(claim)
    .slice(0, sentencesMax)
    .flatMap(({ text, start, end, kind }) => {
      const tokens = tokenize(text);
      const folded = fold(text);
      const names = tokens.filter((token) => !token.figure && /^[\p{Lu}\p{Lo}]/u.test(text.slice(token.start)));
      const setting = [...earlier].filter((term) => !tokens.some((token) => token.term === term)).sort();
      for (const { term } of [...names, ...tokens.filter(({ figure }) => figure && isDate(figure))]) earlier.add(term);
      const isHedged = tokens.some(({ term }) => hedges.has(term) || suppositions.has(term));
      const isAssertion = kind === "sentence" && names.length > 0 && !indefinite.test(folded);
      // "The Pro plan costs" is no intention.
      if (!isAssertion || (isHedged && !isHedgedOnlyByPlan(tokens, folded))) return [];
      const isPast = past.test(folded) && !presentPassive.test(folded);
      return { start, end, folded, tokens, setting: setting.join(), isPast };
    });
}

function isHedgedOnlyByPlan(tokens: Token[], folded: string): boolean {
  const hedging = tokens.filter(({ term }) => hedges.has(term) || suppositions.has(term));
  return hedging.every(({ term }) => term === "plan") && !/\bplann|\bplans? to\b/.test(folded);
}

function differenceBetween(a: Sentence, b: Sentence): Clash["kind"] | undefined {
  if (a.setting !== b.setting || a.isPast !== b.isPast) return undefined;
  const [onlyA, onlyB] = [without(a.tokens, b.tokens), without(b.tokens, a.tokens)];
  const [x, y] = [onlyA[0], onlyB[0]];
  const isDated = a.tokens.some(({ figure }) => figure && isDate(figure));
  if (onlyA.length + onlyB.length === 1) {
    // What did not happen once may have happened another time.
    const isAboutOneTime = !a.isPast || isDated;
    return (x ?? y)?.term === negation && isAboutOneTime && isSameOrder(a, b) ? "negation" : undefined;
  }
  if (!x || !y) return undefined;
  if ([...onlyA, ...onlyB].every(({ figure }) => figure && isDate(figure))) {
    const isOnce = follows(a, x, happensOnce, 2) && follows(b, y, happensOnce, 2);
    return isOnce && onlyA.some((one) => onlyB.some((two) => areRivalDates(one, two))) ? "date" : undefined;
  }
  if (onlyA.length > 1 || onlyB.length > 1) return undefined;
  if (!x.figure || !y.figure) return isDated && areOpposite(x.term, y.term) && isSameOrder(a, b) ? "other" : undefined;
  const isValue = (sentence: Sentence, token: Token): boolean =>
    isValueOf(sentence, token, state) || (isDated && isValueOf(sentence, token, datedOutcome));
  const isDenied = a.tokens.some(({ term }) => term === negation);
  const areRivals = x.link === y.link && areRivalAmounts(x.figure, y.figure);
  return areRivals && !isDenied && isValue(a, x) && isValue(b, y) ? "figure" : undefined;
}

/** The first figure after the verb, and not one that describes a thing, as in "has a 64 GB model" or "is on Line 4". */
function isValueOf(sentence: Sentence, token: Token, verb: RegExp): boolean {
  const before = sentence.folded.slice(0, token.start).replace(/\b(?:about|around|roughly)\s*$/, "");
  const found = verb.exec(before);
  if (!found || /\b(?:an?|the|for|with|after|within|every)\s*$/.test(before)) return false;
  const between = sentence.tokens.filter(({ start }) => start >= found.index + found[0].length && start < token.start);
  const isMeasured = token.figure?.unit !== undefined || token.figure?.isCount === true || /\bof\s*$/.test(before);
  if (between.some(({ figure }) => figure && !isDate(figure))) return false;
  return between.length === 0 || (isMeasured && /\b(?:of|(?:priced|valued) at)\s*$/.test(before));
}

function follows({ folded }: Sentence, { start }: Token, words: RegExp, gapMax: number): boolean {
  const found = words.exec(folded);
  const gap = found ? start - found.index - found[0].length : -1;
  return gap >= 0 && gap <= gapMax;
}

function areRivalAmounts(a: Figure, b: Figure): boolean {
  const isExact = (figure: Figure): boolean =>
    figure.kind === "amount" && !figure.range && !figure.ambiguous && (figure.bound ?? "about") === "about";
  if (!isExact(a) || !isExact(b) || unitOf(a) !== unitOf(b)) return false;
  const gap = Math.abs(a.value - b.value) / Math.max(Math.abs(a.value), Math.abs(b.value));
  return agreement(a, b) === "none" && agreement(b, a) === "none" && (!(a.bound || b.bound) || gap > 0.25);
}

function areRivalDates({ figure: a }: Token, { figure: b }: Token): boolean {
  const isExact = (figure: Figure | undefined): figure is Figure =>
    figure !== undefined && !figure.bound && !figure.range && !figure.alternative;
  return isExact(a) && isExact(b) && a.kind === b.kind && a.value !== b.value;
}

/** The tokens of `a` that `b` lacks, counting repeats. */
function without(a: Token[], b: Token[]): Token[] {
  const rest = b.map(keyOf);
  return a.filter((token) => {
    const at = rest.indexOf(keyOf(token));
    if (at >= 0) rest.splice(at, 1);
    return at < 0;
  });
}

/** "A owns B" and "B does not own A" have the same words. */
function isSameOrder(a: Sentence, b: Sentence): boolean {
  const shared = (one: Sentence, other: Sentence): string => {
    const own = without(one.tokens, other.tokens);
    return String(one.tokens.filter((token) => !token.figure && !own.includes(token)).map(keyOf));
  };
  return shared(a, b) === shared(b, a);
}

function keyOf({ term, link, figure }: Token): string {
  return `${link} ${term} ${figure ? `${unitOf(figure)} ${figure.bound} ${figure.version}` : ""}`;
}

function unitOf({ unit }: Figure): string {
  return `${unit?.dimension} ${unit?.factor} ${unit?.offset}`;
}

function spanOf({ start, end }: Span): Span {
  return { start, end };
}
