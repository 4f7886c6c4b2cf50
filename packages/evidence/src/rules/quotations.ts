import { neighbour } from "../reading/dossier.ts";
import { readSentence } from "../reading/tokens.ts";
import { type Case, excerpt, type Objection } from "./objection.ts";

const quotation = /(?<![\da-z])"([^"\s][^"]{7,600})"|(?<![\da-z])'([^']{20,600})'(?![a-z])/g;

/** Quoted words must be in the evidence as quoted, apart from case, punctuation and ellipses. */
export function checkQuotations({ part, dossier }: Case): Objection[] {
  return [...part.folded.matchAll(quotation)].flatMap((match): Objection | [] => {
    const quoted = match[1] ?? match[2] ?? "";
    if (quoted.trim().split(" ").length < 3 && !/\p{sc=Han}/u.test(quoted)) return [];
    const isFound = quoted.split(/\.\.\.|…|\[[^\]]{0,40}\]/).every((fragment) => {
      const terms = readSentence(fragment).tokens.map(({ term }) => term);
      if (terms.length === 0) return true;
      return dossier
        .search(terms, 4)
        .some((passage) =>
          letters([-1, 0, 1].map((offset) => neighbour(passage, offset).folded).join("")).includes(letters(fragment)),
        );
    });
    if (isFound) return [];
    const claimSpan = { start: match.index, end: match.index + match[0].length };
    return {
      verdict: "unsupported",
      reason: `the source does not have the quotation ${excerpt(part, claimSpan)}`,
      claimSpan,
    };
  });
}

function letters(text: string): string {
  return text.replace(/[^\p{L}\p{N}]/gu, "");
}
