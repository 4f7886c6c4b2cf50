import { isLight } from "../reading/lexicon.ts";
import type { Part } from "../reading/parts.ts";
import { type Case, excerpt, type Objection } from "./objection.ts";

/** Praise, blame and calls to act are in the writer's own words, and state no specifics. */
const evaluative =
  /\b(?:exciting|promising|impressive|interesting|elegant|disappointing|encouraging|worthwhile|deserves?|(?:is|are) (?:needed|warranted)|(?:good|bad|great) (?:idea|choice|fit))\b|^(?:adopt|prioriti[sz]e|investigate|proceed|please)\b|令人|有前景|很棒/;
const novelWordsMin = 5;
const novelShareMin = 0.55;

/** A part made mostly of words that the evidence never uses is about something the evidence does not cover. */
export function checkNovelty({ part, dossier }: Case): Objection[] {
  if (isEvaluative(part)) return [];
  const words = part.tokens.filter((token) => !token.figure);
  const unknown = words.filter(({ term, hedge }) => !hedge && !isLight(term) && !dossier.has(term));
  // A figure that is in the evidence shows that the part is on its subject, in other words.
  const anchors = part.tokens.filter(({ figure, term }) => figure && !figure.spelled && dossier.has(term)).length;
  const needed = Math.max(novelWordsMin + 2 * anchors, words.length * novelShareMin);
  if (unknown.length < needed) return [];
  // The source may have a compound in two pieces, as "take-out" or the field `TakeOut`.
  const novel = unknown.filter(({ start, end }) => {
    const word = part.folded.slice(start, end);
    return !/^[a-z]{6,20}$/.test(word) || !dossier.matches(new RegExp([...word].join("[-_]?"), "i"));
  });
  if (novel.length < needed) return [];
  const examples = novel.slice(0, 5).map((token) => `"${excerpt(part, token)}"`);
  return [
    {
      verdict: "unsupported",
      reason: `the source says nothing of ${examples.join(", ")}`,
      claimSpan: novel[0],
      soft: true,
    },
  ];
}

export function isEvaluative(part: Part): boolean {
  return evaluative.test(part.folded);
}
