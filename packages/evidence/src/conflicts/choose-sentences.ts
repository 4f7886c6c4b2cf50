import { type ClaimSentence, splitSentences } from "../reading/claim.ts";
import { tokenize } from "../reading/tokens.ts";

/** How much of the new claim, and of each other one, a model is shown. */
const charsMax = { claim: 12_000, other: 4000 };
const charsReadMax = 200_000;

/** The sentences to show of the claim and then of each other. A long one is cut to those most like the other side. */
export function chooseSentences(claim: string, others: string[]): ClaimSentence[][] {
  return [
    closest(claim, others.join("\n"), charsMax.claim),
    ...others.map((other) => closest(other, claim, charsMax.other)),
  ];
}

function closest(text: string, otherSide: string, room: number): ClaimSentence[] {
  const sentences = splitSentences(text.slice(0, charsReadMax));
  if (text.length <= room) return sentences;
  const terms = new Set(tokenize(otherSide.slice(0, charsReadMax)).map(({ term }) => term));
  const likeness = (sentence: ClaimSentence, at: number): number => {
    // The opening and the headings say what the rest is about.
    if (at === 0 || sentence.kind === "heading") return 1;
    const tokens = tokenize(sentence.text);
    return tokens.filter(({ term }) => terms.has(term)).length / (tokens.length + 2);
  };
  let left = room;
  return sentences
    .map((sentence, at) => ({ sentence, likeness: likeness(sentence, at) }))
    .sort((a, b) => b.likeness - a.likeness)
    .flatMap(({ sentence }) => {
      left -= sentence.text.length;
      return left >= 0 ? sentence : [];
    })
    .sort((a, b) => a.start - b.start);
}
