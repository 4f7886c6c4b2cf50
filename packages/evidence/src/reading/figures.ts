import { findBound, readAmounts } from "./amounts.ts";
import { readDates } from "./dates.ts";
import type { Figure } from "./figure.ts";
import { blank, blankAll, fold } from "./fold.ts";

const division = String.raw`(?:passages?|documents?|doc|sources?|ref\.?|entry|entries|findings?|steps?|tables?|figures?|fig\.|sections?|parts?|chapters?|pages?|slides?|pp?\.)`;
const numbered = String.raw`${division} ?#?\d{1,3}(?:\.\d{1,2}(?!\d)){0,3}(?:(?:, |,? and | & |-)\d{1,2}(?=[,.;:)\]]| and| &)){0,6}(?![\d%]|[.,]\d| ?percent)`;

/** List marks, citation markers, links and pointers into a document: they locate something, and measure nothing. */
const pointer = new RegExp(
  [
    String.raw`^[\s*_#>•+-]{0,8}\(?\d{1,3}[.)、](?!\d|x\b)`,
    String.raw`(?<=[:;,.] |and )(?:\(\d\d?\)|\d\))`,
    String.raw`\[(?:\^|#|[a-z]{3,8}[ _:]{0,2})?\d{1,3}(?:[,;-] ?\d{1,3}){0,8}\]|【[^】]{1,80}】`,
    String.raw`\(\[[^\]]{1,200}\]\([^\s)]{1,500}\)\)|\]\([^\s)]{1,500}\)|https?://[^\s)]+`,
    String.raw`[([](?:(?:sources?|see|from):? )?${numbered}[)\]]|\(sources?: [^()]{1,80}\)`,
    String.raw`^#{1,6} \d\d?(?:\.\d\d?){1,3} |\([^()]{1,40} et al\.?,? \d{4}\)|#\d+\b`,
  ].join("|"),
  "g",
);
const reference = new RegExp(`(?<![a-z])${numbered}`, "g");
const version =
  /(?<![a-z\d.])(?:(?:v|(?<=version:? ))\d{1,4}(?:\.\d{1,4}){0,3}|(?!\d{1,3}(?:\.\d{3})+(?!\d))\d{1,3}(?:\.\d{1,3}){2,3}|\d{1,3}(?:\.\d{1,3})?(?=\.x\b))(?!\.?\d)(?:\.x\b)?/g;

/** A name with digits in it, such as COVID-19, GPT-4o or 24/7. */
export const codeName =
  /(?<![a-z\d])(?!(?:mid|top|pre|post|under|over|sub|early|late|to|and|by|of|in|a|for|than|per|usd|eur|gbp|rmb|cny)-\d|(?:usd|eur|gbp|rmb|cny|x)\d|km2\b)[a-z]{1,20}-?\d[a-z\d]{0,20}(?:\.\d{1,4}){0,3}|\b24[/x]7\b/g;

/** The figures and dates of a text, in order. */
export function readFigures(text: string): Figure[] {
  return separateFigures(text).figures;
}

/** The figures, and the folded text with them and all pointers blanked out. */
export function separateFigures(text: string): { figures: Figure[]; rest: string } {
  const folded = blankAll(fold(text), pointer);
  const dates = readDates(blankAll(folded, reference), text);
  const figures = dates.figures;
  const unversioned = dates.rest.replace(version, (found, start: number) => {
    const end = start + found.length;
    const numbers = found.replace(/^v|\.x$/g, "");
    const bound = findBound(folded, start, end)?.[0];
    const value = Number.parseFloat(numbers);
    figures.push({ kind: "version", text: text.slice(start, end), value, version: numbers, bound, start, end });
    return "\0".repeat(found.length);
  });
  figures.push(...readAmounts(blankAll(unversioned, codeName), text));
  const rest = figures.reduce((left, { start, end }) => blank(left, start, end), folded);
  return { figures: figures.sort((a, b) => a.start - b.start), rest };
}
