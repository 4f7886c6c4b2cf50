import fc from "fast-check";
import { expect, test } from "vitest";
import { splitSentences } from "./claim.ts";

test.each([
  [["Dr. Li of the U.S. Navy paid $4.20.", "It rained."], " "],
  [["它提高了4.2%。", "效果很好！"], ""],
  [["The committee found that the bridge had lost most\r\nof its strength.", "Repairs"], "\r\n"],
  [["1. Sales rose.[1]", "**2. Costs** fell (p. 4).", "- Staff left"], "\n"],
])("%j are sentences", (expected, gap) => {
  expect(splitSentences(expected.join(gap)).map(({ text }) => text)).toEqual(expected);
});

test("each sentence has its kind and the sources that it cites", () => {
  const claim =
    "## Plans\nThey differ:\n\n| Plan | GB |\n|---|---|\n| Team | 500 [doc3] |\n\nOne is free. [1, 2] One is not [4-6].";
  expect(splitSentences(claim).map(({ kind, citations }) => [kind, ...citations])).toEqual([
    ["heading"],
    ["lead-in"],
    ["heading"],
    ["row", 3],
    ["sentence", 1, 2],
    ["sentence", 4, 5, 6],
  ]);
});

test("the sentences cover every letter and digit once, verbatim", () => {
  const pieces = [
    "a",
    "Word",
    "1.",
    ". ",
    "\n",
    "\r\n",
    "\r",
    "|",
    "|---|",
    "## ",
    "**",
    "[2]",
    "。",
    "中",
    ":",
    "x".repeat(400),
  ];
  const claims = fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: "max" }).map((list) => list.join(""));
  const letters = (text) => text.replace(/[^\p{L}\p{N}]/gu, "");
  fc.assert(
    fc.property(claims, (claim) => {
      const sentences = splitSentences(claim);
      for (const { text, start, end } of sentences) expect(claim.slice(start, end)).toBe(text);
      expect(letters(sentences.map(({ text }) => text).join(""))).toBe(letters(claim));
    }),
    { seed: 1, numRuns: 500 },
  );
});
