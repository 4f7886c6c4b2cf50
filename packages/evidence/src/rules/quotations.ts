import type { Span } from "../finding.ts";
import type { EvidenceIndex } from "../reading/evidence-index.ts";
import { fold } from "../reading/fold.ts";

const quoted = /(?<![\da-z])"([^"\s][^"]{0,600})"|(?<![\da-z])'([^'\s][^']{18,600})'(?![a-z])/g;
/** Quotation marks around fewer words name a thing, or hold it at a distance. */
const isLong = (words: string): boolean => words.split(" ").length >= 4 || /\p{sc=Han}{6}/u.test(words);

/** The quotations of a sentence that are not in the evidence. Square brackets, like an ellipsis, stand for anything. */
export function missingQuotations(sentence: string, index: EvidenceIndex): Span[] {
  return [...fold(sentence).matchAll(quoted)].flatMap(({ 0: found, index: start }) => {
    const words = sentence.slice(start + 1, start + found.length - 1).trim();
    // An answer often repeats the question that it was asked.
    if (words.endsWith("?") && /question\W*$/i.test(sentence.slice(0, start))) return [];
    if (!isLong(words) || index.quotes(words.replace(/\[[^\]]{0,40}\]/g, "…"))) return [];
    return { start, end: start + found.length };
  });
}
