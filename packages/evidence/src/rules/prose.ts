// A sentence restates another when it has the same words in the same order, and leaves out only what is harmless.
import { isDate } from "../reading/figure.ts";
import { fold } from "../reading/fold.ts";
import { denials, directions, genericWords, hedges, suppositions } from "../reading/lexicon.ts";
import type { Statement } from "../reading/statement.ts";
import type { Token } from "../reading/tokens.ts";
import { differInGrammar, isPastForm } from "./grammar.ts";
import { type Difference, isInScope, isRival, isSame, type Match } from "./token-match.ts";

/** The languages in which the rules know what is safe to leave out. */
const knownLanguage =
  /\b(?:the|of|and|to|is|was|are|were|has|had|by|in|for|with|from|at)\b|^[^\p{sc=Hiragana}]*[的了为，][^\p{sc=Hiragana}]*$/u;
/**
 * How a sentence goes on when what it has said stands: with another clause, or a phrase that does not narrow it
 * as "for members" or "in Europe" would.
 */
const continuation =
  /^[\s,*_")]*(?:[;(，—]|(?:and|but|while|which|in (?:the|an?|total)|on|at|from|to|by|with|over|across|along|within|during|after|since|up|down|compared|because|last|this|\w+ing)\b)/;
/** What happened "at noon" did happen, but what is safe "with food" or costs $20 "at weekends" may not otherwise. */
const condition = /^[\s*_"]*(?:\([a-z][^\d)]*\)|(?:with|at|on|in|within|during|after)\b)/;
/** An opening that only says when. */
const timePhrase =
  /^(?:(?:by|at|in|on|after|during|over) the (?:end|start|spring|summer|autumn|winter|morning|evening|weekend)(?: of (?:it|the \w+))?|today|yesterday|so far|then)\b/;
const conjunction = /(?:[;，]|\b(?:and|but|while)\b)[^,]*$/;

export function matchProse(text: string, claim: Token[], statement: Statement): Match | undefined {
  const folded = fold(statement.text);
  if (/\?\W*$/.test(folded) || /\?\W*$/.test(fold(text))) return undefined;
  const own = new Set(statement.tokens.map(({ term }) => term));
  // "For children, the dose is 100 mg" takes "children" from the heading above.
  const isFromScope = (token: Token): boolean => !own.has(token.term) && !token.link && isInScope(token, statement);
  const ours = inUsualOrder(claim.filter((token) => !isFromScope(token)));
  const theirs = inUsualOrder(statement.tokens);
  if (ours.length < Math.min(2, theirs.length) || ours.length === 0) return undefined;
  let best: Match | undefined;
  for (let from = 0; from + ours.length <= theirs.length; from++) {
    const pairs = align(ours, theirs, from, folded);
    if (!pairs) continue;
    const used = new Set(pairs.map(({ stated }) => stated));
    const omitted = theirs.filter((token) => !used.has(token));
    const differences = pairs.filter(({ claimed, stated }) => !isSame(claimed, stated));
    if (differences.length === pairs.length || (best && best.differences.length <= differences.length)) continue;
    if (omitted.length > 0 && !isHarmless(omitted, [...used], folded)) continue;
    if (isQuoted(statement, folded, pairs) && !fold(text).includes('"')) continue;
    const clauses = new Set(pairs.map(({ stated }) => stated.clause));
    const isPartial = omitted.some((token) => !isAside(token) && clauses.has(token.clause));
    best = { differences, isPartial, differsInGrammar: differInGrammar(pairs, fold(text), folded) };
  }
  return best;
}

const isDateToken = ({ figure }: Token): boolean => figure !== undefined && isDate(figure);
const isAside = (token: Token): boolean => genericWords.has(token.term) || (isDateToken(token) && !token.link);

/** Moves a sentence's only date to the end of its clause, and reads "improved accuracy by 4%" as "accuracy improved". */
function inUsualOrder(tokens: Token[]): Token[] {
  const ordered = [...tokens];
  for (const [at, token] of tokens.entries()) {
    const [object, amount] = [tokens[at + 1], tokens[at + 2]];
    if (directions.has(token.term) && object && !object.figure && amount?.figure && amount.link) {
      ordered.splice(at, 2, object, token);
    }
  }
  const dates = tokens.filter(isDateToken).sort((a, b) => a.term.localeCompare(b.term));
  const kinds = new Set(dates.map(({ figure }) => figure?.kind));
  const others = ordered.filter((token) => !isDateToken(token));
  const [date] = dates;
  if (!date || kinds.size < dates.length || dates.some(({ clause }) => clause !== date.clause)) return ordered;
  const clause = Math.max(date.clause, others[0]?.clause ?? 0);
  return [
    ...others.filter((token) => token.clause <= clause),
    ...dates,
    ...others.filter((token) => token.clause > clause),
  ];
}

/** Pairs each of our tokens with the next of theirs, from `from` on. */
function align(ours: Token[], theirs: Token[], from: number, folded: string): Difference[] | undefined {
  const pairs: Difference[] = [];
  let at = from;
  for (const claimed of ours) {
    const fits = (stated: Token | undefined): stated is Token =>
      stated !== undefined && claimed.link === stated.link && (isSame(claimed, stated) || isRival(claimed, stated));
    const last = pairs.at(-1)?.stated;
    while (last && !fits(theirs[at]) && isSkippable(theirs[at], claimed)) at++;
    // In "X used 500 examples and took 6 hours", X also took 6 hours.
    if (last && !fits(theirs[at]) && from === 0 && !pairs.some(({ stated }) => stated.figure)) {
      const next = theirs.findIndex(({ clause }) => clause > last.clause);
      const isVerb = /^ and \w+ed\b|^ and (?:took|has|had|is|was)\b/.test(folded.slice(theirs[next - 1]?.end));
      if (next > at && isVerb && /ed$/.test(folded.slice(0, theirs[at]?.end))) at = next;
    }
    const stated = theirs[at++];
    if (!fits(stated)) return undefined;
    pairs.push({ claimed, stated });
  }
  return pairs;
}

/** Inside what is restated, only the day of a date and the "from 120" of "fell from 120 to 95" may be missing. */
function isSkippable(token: Token | undefined, next: Token): boolean {
  if (!token?.figure) return false;
  return isDateToken(token) ? isDateToken(next) : token.link === "from" && next.link === "to";
}

function isHarmless(omitted: Token[], used: Token[], folded: string): boolean {
  if (omitted.some(({ term }) => denials.has(term) || suppositions.has(term) || hedges.has(term))) return false;
  const opening = timePhrase.exec(folded)?.[0].length ?? 0;
  const words = omitted.filter((token) => !isAside(token) && token.end > opening);
  if (words.length === 0) return true;
  if (!knownLanguage.test(folded)) return false;
  const start = Math.min(...used.map((token) => token.start));
  const end = Math.max(...used.map((token) => token.end));
  const after = words.find((token) => token.start >= end);
  const lastKept = Math.max(end, ...omitted.filter((token) => after && token.end <= after.start).map((t) => t.end));
  const rest = folded.slice(lastKept);
  const isDeadline = used.at(-1)?.figure?.unit?.dimension === "duration" && rest.startsWith(" of ");
  if (after && !isDeadline && !continuation.test(rest)) return false;
  if (after && condition.test(rest) && !isEvent(used, folded)) return false;
  const before = words.findLast((token) => token.start < start);
  if (!before) return true;
  // What comes first may be a clause of its own, or the cause of a change. Anything else may govern what follows.
  if (/\b(?:that|to)\b|:/.test(folded.slice(0, start))) return false;
  const subject = folded.slice(0, start).replace(/^.*,/, "");
  const [first, second] = used;
  const isCause =
    second?.start === start &&
    directions.has(second.term) &&
    /^ ?(?:(?!\w+ed )[\w-]+ ){1,4}$/.test(subject) &&
    words.every((token) => token.start > start || token.clause === second.clause);
  const hasOwnClause = words.some((token) => token.start < start && token.figure);
  return (
    isCause || (hasOwnClause && before.clause !== first?.clause && conjunction.test(folded.slice(before.end, start)))
  );
}

/** Something that happened, or a figure that was reached, as against how things are. */
function isEvent(used: Token[], folded: string): boolean {
  if (used.some(({ start, end }) => isPastForm(folded.slice(start, end)))) return true;
  return used.some(({ figure }) => figure) && /\b(?:was|were|had)\b/.test(folded.slice(0, used.at(-1)?.end));
}

/** Whether the restated words lie wholly within quotation marks, and so are someone else's. */
function isQuoted({ isQuoted = false }: Statement, folded: string, pairs: Difference[]): boolean {
  const marksBefore = folded.slice(0, pairs[0]?.stated.start).split('"').length - 1;
  return isQuoted !== (marksBefore % 2 === 1);
}
