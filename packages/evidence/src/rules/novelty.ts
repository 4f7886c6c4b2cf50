import { type Case, excerpt, type Objection } from "./objection.ts";

const novelWordsMin = 5;
const novelShareMin = 0.55;

/** A part made mostly of words that the evidence never uses is about something the evidence does not cover. */
export function checkNovelty({ part, dossier }: Case): Objection[] {
  const words = part.tokens.filter((token) => !token.figure);
  const novel = words.filter(({ term }) => !dossier.has(term));
  if (novel.length < novelWordsMin || novel.length < words.length * novelShareMin) return [];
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
