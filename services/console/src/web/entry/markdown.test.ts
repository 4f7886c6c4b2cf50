import fc from "fast-check";
import { expect, test } from "vitest";
import { splitText } from "../spans.ts";
import { fieldsOf } from "./body.ts";
import { parseMarkdown, withoutMarkup } from "./markdown.ts";
import { placeSentences } from "./sentences.ts";

const runsOf = (elements) => elements.flatMap(({ runs, children }) => [...runs, ...runsOf(children)]);
const shown = (written) =>
  runsOf(parseMarkdown(written))
    .map(({ text }) => text)
    .join("");

test.each([
  ["**Bold** and `code`.", "Bold and code."],
  ['[a](https://example.com "b")', "a (https://example.com) (b)"],
  ["![a](https://example.com/b.png)", "Image: a (https://example.com/b.png)"],
  ["[a](javascript:b) <i>c</i> &#x41;", "[a](javascript:b) <i>c</i> &#x41;"],
  ["[1]: https://example.com/hidden", "[1]: https://example.com/hidden"],
  ["```sh\nls\n```", "sh\nls\n"],
])("%j is shown as %j", (written, text) => expect(shown(written)).toBe(text));

test("text that rendering would hide is not rendered", () => {
  expect(parseMarkdown("| a |\n| - |\n| b | 42 hidden |")).toBeUndefined();
  expect(parseMarkdown("3. one\n7. two")[0].children.map(({ value }) => value)).toEqual([3, 7]);
});

test.each([
  "The total is 5*6*78",
  "2**3**4",
  "(a+b)*(c+d)*(2)",
  "5 *6* 78",
  "1`000`000",
  "> 5% failed",
  ">= 5 failed",
  "- > $5 each\n- other",
  "- 5 °C",
  "12\n--\n4",
  "0. none",
  "| a |\n| - |\n| b | \u{e0048} |",
])("%j is not rendered, in full or in an excerpt", (written) => {
  expect(parseMarkdown(written)).toBeUndefined();
  expect(withoutMarkup(written)).toBe(written);
});

test.each([
  ["In 2024 **42%** of *all* runs, `5*6`, 5 * 6 > 7", "In 2024 42% of all runs, 5*6, 5 * 6 > 7"],
  ["增长**42**个", "增长42个"],
  ["> half failed", "> half failed"],
  ["~~42%~~ 4.2%", "~~42%~~ 4.2%"],
  ["- 5\n- 600\n- more", "- 5 - 600 more"],
  ["| a | b |\n| - | - |\n| 5 | 600 |", "a | b | 5 | 600 |"],
])("the excerpt of %j is %j", (written, excerpt) => expect(withoutMarkup(written)).toBe(excerpt));

test("every word is placed where it was written", () => {
  const marks = ["\n", "\r\n", "\n\n", " ", "**", "*", "`", "\n- ", "\n> ", "\n## ", "\n1. ", "\\*", ". ", "\n    "];
  const table = "\n\n| w1 | w2 |\n| - | - |\n| w2 | w1 |\n\n";
  const piece = fc.constantFrom(...marks, table, " w1 ", " w2 ", " 語😀 ", "[w1](https://w2.example)");
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      const written = pieces.join("");
      const runs = runsOf(parseMarkdown(written) ?? []).filter(({ isAdded }) => !isAdded);
      const places = (text, start) => Array.from(text.matchAll(/w\d|語/g), ({ index }) => start + index);
      if (runs.length > 0) expect(runs.flatMap(({ text, start }) => places(text, start))).toEqual(places(written, 0));
    }),
    { seed: 19, numRuns: 500 },
  );
});

test("sentences are placed once each, in whatever order the verdict lists them", () => {
  const parts = ["Two.", "One.", "Absent.", "One."].map((text) => ({ text }));
  expect(placeSentences("One. Two. One.", parts)).toEqual([
    { part: 3, start: 0, end: 4 },
    { part: 0, start: 5, end: 9 },
    { part: 1, start: 10, end: 14 },
  ]);
});

test("a long text is split without a gap, and never inside a character", () => {
  const text = `${"😀".repeat(30)}\n\n${"word ".repeat(30)}`;
  const pieces = splitText(text, 25).map(({ start, end }) => text.slice(start, end));
  expect(pieces.join("")).toBe(text);
  expect(pieces.filter((piece) => piece.length > 25 || !piece.isWellFormed())).toEqual([]);
});

test("a body's fields are all listed, apart from its claim", () => {
  expect(fieldsOf({ title: "T", items: [{ note: "N", page: 3 }], tags: [] }, "N")).toEqual([
    { name: "title", text: "T" },
    { name: "items › 1 › page", text: "3" },
    { name: "tags", text: "[]" },
  ]);
});
