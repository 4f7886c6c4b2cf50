import { expect, test } from "vitest";
import { withoutThoughts } from "./answer.ts";

test.each([
  ["<think>hm</think>\nYes", "Yes"],
  ["The user wants 4.\n</think>\n\nFour", "Four"],
  ['I will say "four"</think>Four', "Four"],
  ["</think>Four", "Four"],
  ["[THINK]hm[/THINK]Four", "Four"],
  ["Only thoughts</think>", ""],
  ["<think>Never ends", ""],
])("%j is the answer %j", (reply, answer) => {
  expect(withoutThoughts(reply)).toBe(answer);
});

test.each([
  '{"quote":"a </think> b"}',
  '```json\n{"quote":"a </think> b"}\n```',
  "Thoughts end at `</think>`.",
  "They go between <think> and </think> tags.",
])("%j only speaks of the tag, and is kept whole", (reply) => {
  expect(withoutThoughts(reply)).toBe(reply);
});
