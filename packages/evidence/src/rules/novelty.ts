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
  const novel = words.filter(({ term, hedge }) => !hedge && !isLight(term) && !dossier.has(term));
  // A figure that is in the evidence shows that the part is on its subject, in other words.
  const anchors = part.tokens.filter(({ figure, term }) => figure && !figure.spelled && dossier.has(term)).length;
  if (novel.length < novelWordsMin + 2 * anchors || novel.length < words.length * novelShareMin) return [];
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
