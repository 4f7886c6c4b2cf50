import type { Span } from "../finding.ts";
import { readAmounts } from "./amounts.ts";
import { blank, readDates } from "./dates.ts";
import type { Figure } from "./figure.ts";
import { fold } from "./fold.ts";
import { type Language, languageOf } from "./language.ts";
import { down, hanWords, isDenier, isEmpty, isHedge, isJargon, negators, termOf, up } from "./lexicon.ts";
import { anyOf } from "./units.ts";

/** A content word or a figure. Grammar leaves its mark on these and is dropped. */
export interface Token extends Span {
  /** The form under which it is compared and indexed. */
  term: string;
  /** Counts up at each comma, conjunction or bracket. */
  clause: number;
  figure?: Figure;
  /** `code` has digits in it, as in COVID-19; `proper` is capitalised where grammar does not ask for it. */
  name?: "code" | "proper";
  /** How many tokens after a negation in its clause this one comes, from 1. */
  negated?: number;
  hedge?: boolean;
}

export interface Sentence {
  text: string;
  folded: string;
  language: Language;
  tokens: Token[];
}

/** List markers, links, footnotes, entry numbers and pointers into a document: digits that measure nothing. */
const pointer =
  /^[\s*#>-]{0,6}\(?\d{1,2}(?:[.)、](?!\d)| {2}(?=[a-z]))|\b24[/x]7\b|(?<=\bsummary\b.{0,40} (?:in|within) )\d{1,4} words|\b(?:7|seven) days a week|https?:\/\/\S+|\[\^?\d{1,3}(?:[,-] ?\d{1,3}){0,8}\]|#\d+\b|\b(?:passages?|steps?|tables?|figures?|fig\.|sources?|entry|entries|findings?) \d{1,3}(?:(?:,|,? and| &) \d\b){0,4}(?![\d%]|[.,]\d| ?percent)/g;
const code =
  /(?<![a-z\d])(?!(?:mid|top|pre|post|under|over|sub|early|late|to|and|by|of|in|a|for|than|per|usd|eur|gbp|rmb|cny)-?\d|x\d|km2\b)[a-z]{1,20}-?\d[a-z\d]{0,20}(?:\.\d{1,4}){0,3}|(?<![\d.])\d{1,3}\.\d{1,2}\.\d{1,3}(?:\.\d{1,3})?(?!\d)/g;
const unspaced = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const piece = new RegExp(
  String.raw`([${unspaced}]+)|((?:[a-z]\.){2,6}|wi-fi|[a-z]{1,8}n't|(?:(?![${unspaced}])[\p{L}\p{M}]){1,40})|[,;()|，、—\t]`,
  "gu",
);
const knownHan = new RegExp(`(${anyOf(new Set(hanWords))})`);
const segmenter = new Intl.Segmenter("zh", { granularity: "word" });
const conjunctions = new Set(
  "and but while whereas although though which versus vs compared than 而 但 但是 并且".split(" "),
);

/** Verbs that are a direction only before a figure: one also contracts an illness, and slows a car. */
const movements = new Map([
  ..."contracted slowed eased cooled narrowed shed retreated".split(" ").map((word) => [word, down] as const),
  ..."accelerated widened advanced rallied".split(" ").map((word) => [word, up] as const),
]);

export function readSentence(text: string): Sentence {
  const folded = fold(text);
  const language = languageOf(text);
  const dates = readDates(
    folded.replace(pointer, (found) => "\0".repeat(found.length)),
    text,
  );
  const tokens: Token[] = [];
  let rest = dates.rest.replace(code, (found, start: number) => {
    tokens.push({ term: found.replace(/-|^v(?=\d)/g, ""), clause: 0, name: "code", start, end: start + found.length });
    return "\0".repeat(found.length);
  });
  for (const figure of [...dates.figures, ...readAmounts(rest, text, language)]) {
    tokens.push({ term: figureTerm(figure), clause: 0, figure, start: figure.start, end: figure.end });
    rest = blank(rest, figure.start, figure.end);
  }
  // The brackets of a heading such as "Accuracy (%):" do not part it from its value.
  rest = rest.replace(/\(([^()]{1,24})\):/g, " $1 :");
  const pieces = [...tokens, ...words(rest, text)].sort((a, b) => a.start - b.start);
  return { text, folded, language, tokens: applyGrammar(pieces, text, folded, language) };
}

export function termsOf({ tokens }: Sentence): string[] {
  return tokens.map(({ term }) => term);
}

export function isCapitalised({ text }: Sentence, token: Token): boolean {
  return !token.figure && /\p{Lu}/u.test(text[token.start] ?? "");
}

function figureTerm({ kind, value }: Pick<Figure, "kind" | "value">): string {
  return `#${kind === "amount" || kind === "year" ? "" : kind}${value}`;
}

type Word = Span & { word: string };

function* words(rest: string, original: string): Generator<Word> {
  for (const match of rest.matchAll(piece)) {
    let start = match.index;
    for (const word of match[1] ? segment(match[0]) : humps(match[0], original.slice(start, start + match[0].length))) {
      yield { word: word.replace(/[.-]/g, ""), start, end: start + word.length };
      start += word.length;
    }
  }
}

function segment(run: string): string[] {
  return run.split(knownHan).flatMap((chunk, at) => {
    if (at % 2 === 1) return [chunk];
    return Array.from(segmenter.segment(chunk), (found) => found.segment);
  });
}

/** Field names such as `outdoorSeating` are read as their words. */
function humps(word: string, original: string): string[] {
  if (!/[a-z]{3}[A-Z][a-z]{2}/.test(original) || /[^a-zA-Z]/.test(original)) return [word];
  return original.split(/(?<=[a-z]{3})(?=[A-Z][a-z]{2})/).map((hump) => hump.toLowerCase());
}

function applyGrammar(pieces: (Token | Word)[], text: string, folded: string, language: Language): Token[] {
  const tokens: Token[] = [];
  const isHeadline = (text.match(/\b[a-z]{4}/g)?.length ?? 0) === 0 && pieces.length > 5;
  // A label in title case, as in "**Key Finding:** ...", names nobody.
  const labelEnd =
    /^[^:a-z]{0,8}(?:[A-Z][a-z]{1,20} (?:(?:and|of|the|&) )?){1,3}[A-Z][a-z]{1,20}\*{0,2}:/.exec(text)?.[0].length ?? 0;
  let clause = 0;
  let negated: number | undefined;
  const push = (token: Token): void => {
    const { term, start, end, figure, name, hedge } = token;
    tokens.push({ term, start, end, clause, figure, name, negated, hedge });
    if (negated) negated += 1;
  };
  for (const [at, item] of pieces.entries()) {
    if (!("word" in item)) {
      push(item);
      continue;
    }
    const { word, start, end } = item;
    const after = folded.slice(end, end + 16);
    // In "injuring more than 40", the figure stays with its verb.
    if (
      word === "than" &&
      /^ [$€£]?\d/.test(after) &&
      /(?:more|less|fewer) $/.test(folded.slice(Math.max(0, start - 6), start))
    )
      continue;
    if (conjunctions.has(word) || /^[,;()|，、—\t]$/.test(word)) {
      [clause, negated] = [clause + 1, undefined];
    } else if (
      /^(?:false|no)$/.test(word) &&
      /: ?"?$/.test(folded.slice(Math.max(0, start - 3), start)) &&
      !/^ \w/.test(after)
    ) {
      // A field set to false denies its name.
      for (const token of tokens) if (token.clause === clause) token.negated = 1;
    } else if (/^(?:more|less|fewer|greater)$/.test(word) && /^ than [$€£]?\d/.test(after)) {
      // The figure that follows carries this as its bound.
    } else if (negates(word, after)) {
      negated = 1;
      // German and French put it after the verb.
      const verb = /^(?:nicht|pas)$/.test(word) && /^[.,;!]|^$/.test(after) ? tokens.at(-1) : undefined;
      if (verb) verb.negated = 1;
    } else if (movements.has(word) && /^ (?:(?:by|to|from) )?(?:about |nearly )?[$€£]?\d/.test(after)) {
      push({ term: movements.get(word) ?? word, clause, start, end });
    } else if ((word === "up" || word === "down") && isMovement(after, folded.slice(Math.max(0, start - 6), start))) {
      push({ term: word === "up" ? up : down, clause, start, end });
    } else {
      const written = text.slice(start, end);
      const isAcronym = /^\p{Lu}[\p{L}.]*\p{Lu}\.?$/u.test(written) && !isHeadline;
      // In "without him", the pronoun is all that is denied.
      if (negated === 1 && /^(?:him|her|it|them|us)$/.test(word)) negated = undefined;
      if (word === "die" && language === "german") continue;
      if (isEmpty(word) && !isAcronym && word !== "founded") continue;
      const before = text.slice(Math.max(0, start - 7), start);
      const opens = at === 0 || /(?<!\b(?:Dr|Mrs?|Ms|Prof|[A-Z]\.[A-Z]))[:."“*•(-]\s{0,2}$/.test(before);
      // German capitalises every noun.
      const mayName = !opens && !isHeadline && end > labelEnd && language !== "german";
      const isProper = (isAcronym || (/^\p{Lu}./u.test(written) && mayName)) && !isJargon(word);
      push({
        term: termOf(word),
        clause,
        start,
        end,
        name: isProper ? "proper" : undefined,
        hedge: !isProper && isHedge(word),
      });
    }
  }
  return tokens;
}

function negates(word: string, after: string): boolean {
  if (/^ (?:only|just|(?:more|less|fewer|later) than|doubt|matter)\b|^\. ?\d|^(?:仅|但|超过|低于|少于)/.test(after))
    return false;
  if (negators.has(word) || word.endsWith("n't")) return true;
  return (
    isDenier(word) &&
    (/^(?:fail|declin|refus)/.test(word)
      ? /^ to [a-z]{2}/.test(after) && !/^ to (?:about|around|just|the|its|an?)\b/.test(after)
      : true)
  );
}

/** "Up 4%" and "is down" are directions; "up to 4%" and "set up" are not. */
function isMovement(after: string, before: string): boolean {
  if (/^ to\b/.test(after) || /(?:set|ake|ade|-) ?$/.test(before)) return false;
  return (
    /^ (?:by |from |about |nearly |over )?[$€£]?\d|^ (?:by|from)\b/.test(after) ||
    /\b(?:is|are|was|were|be|went|go) $/.test(before)
  );
}
