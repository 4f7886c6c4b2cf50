import type { Span } from "../finding.ts";
import { boundWords } from "./amounts.ts";
import type { Figure } from "./figure.ts";
import { codeName, separateFigures } from "./figures.ts";
import { blank, blankAll } from "./fold.ts";
import { decrease, directions, functionWords, hanWords, increase, termOf } from "./lexicon.ts";
import { anyOf } from "./units.ts";

/** A content word or a figure. */
export interface Token extends Span {
  /** The form under which it is compared and indexed. */
  term: string;
  /** Counts up at each comma, bracket, "and" or "but". */
  clause: number;
  /** The preposition before it, where that changes the meaning: "to 5%" is not "by 5%". */
  link?: string;
  figure?: Figure;
}

const unspaced = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const piece = new RegExp(
  String.raw`([${unspaced}]+)|${codeName.source}|[a-z]{1,8}n't|(?:(?![${unspaced}])[\p{L}\p{M}]){1,40}|\d+|[,;:()，、—✓✔✅☑✗✘❌☒]`,
  "gu",
);
const knownHan = new RegExp(`(${anyOf(new Set(hanWords))})`);
const segmenter = new Intl.Segmenter("zh", { granularity: "word" });
const clauseBreak = /^(?:[,;:()，、—]|and|but|while|而|但|并)$/;
const inWords = (word: string): string => word.replace(/[✓✔✅☑]/u, "yes").replace(/[✗✘❌☒]/u, "no");

/** An opening that only says where the statement is found, such as "The study found that". */
const work =
  "(?:the|this|our) (?:provided |given )?(?:source|passage|article|document|text|report|paper|study|results|data)s?";
const attribution = new RegExp(
  String.raw`^[\s\0*-]*(?:(?:according to|based on) (?:${work}|[\w-]+\.[a-z]{2,4}),|(?:${work}|we) (?:says|states|notes|reports|shows?|showed|finds|found)(?: that\b|(?= ")))`,
  "g",
);

export function tokenize(text: string): Token[] {
  const { figures, rest } = separateFigures(text);
  const unbounded = figures.reduce((left, figure) => {
    const { start, end } = figure.bound ? boundWords(left, figure) : figure;
    return blank(left, start, end);
  }, rest);
  const pieces = [...figures, ...words(blankAll(unbounded, attribution), text)].sort((a, b) => a.start - b.start);
  const tokens: Token[] = [];
  let clause = 0;
  let link: string | undefined;
  for (const [at, item] of pieces.entries()) {
    const { start, end } = item;
    const previous = tokens.at(-1);
    if (!("word" in item)) {
      // "Rose 5%" is "rose by 5%", and "4% to 7%" is "4-7%".
      if (item.kind === "amount" && previous && directions.has(previous.term)) link ??= "by";
      if (item.range && previous?.figure?.range === item.range) [link, clause] = [undefined, previous.clause];
      if (previous?.start === start) link = previous.link;
      tokens.push({ term: figureTerm(item), clause, link, figure: item, start, end });
      link = undefined;
    } else if (clauseBreak.test(item.word)) {
      [clause, link] = [clause + 1, undefined];
    } else if (/^(?:by|from|to|than|with)$/.test(item.word)) {
      link = item.word;
    } else if (!functionWords.has(item.word) || isAcronym(text, item)) {
      const isChange = !("word" in (pieces[at + 1] ?? item)) && /^(?:up|down)$/.test(item.word);
      const term = isChange ? (item.word === "up" ? increase : decrease) : termOf(inWords(item.word));
      tokens.push({ term, clause, link, start, end });
      link = undefined;
    }
  }
  return tokens;
}

export function figureTerm({ kind, value }: Figure): string {
  return `#${kind === "amount" || kind === "year" ? "" : kind}${value}`;
}

/** "IT", and the "A" of "Plan A", are names. */
function isAcronym(text: string, { start, end }: Span): boolean {
  const written = text.slice(start, end);
  return /^[A-Z]{2,3}$/.test(written) || (/^[A-Z]$/.test(written) && /\w $/.test(text.slice(start - 2, start)));
}

function* words(rest: string, original: string): Generator<Span & { word: string }> {
  for (const match of rest.matchAll(piece)) {
    let start = match.index;
    for (const word of match[1] ? segment(match[0]) : humps(match[0], original.slice(start, start + match[0].length))) {
      yield { word: word.replace("-", ""), start, end: start + word.length };
      start += word.length;
    }
  }
}

function segment(run: string): string[] {
  return run
    .split(knownHan)
    .flatMap((chunk, at) => (at % 2 === 1 ? chunk : Array.from(segmenter.segment(chunk), (found) => found.segment)));
}

/** Field names such as `outdoorSeating` are read as their words. */
function humps(word: string, original: string): string[] {
  if (!/[a-z]{3}[A-Z][a-z]{2}/.test(original) || /[^a-zA-Z]/.test(original)) return [word];
  return original.split(/(?<=[a-z]{3})(?=[A-Z][a-z]{2})/).map((hump) => hump.toLowerCase());
}
