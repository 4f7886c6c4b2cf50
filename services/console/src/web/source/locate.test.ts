import { parseText, renderDocument } from "@swarmboard/sources";
import { expect, test } from "vitest";
import { linesOf, windowAround } from "./lines.ts";
import { findAll, locatePassage } from "./locate.ts";

const document = parseText(`# Wards

Staff rose from 12 to 12.5 in 2012. 病床は40床です。看護師は12人です。

- [x] Oak opened
- Elm closed

| Ward | 17 | Beds |
| - | - | - |
| Oak | a\\|b | 170 |
| Oak | a\\|b | 17 |
`);
const source = linesOf(document);
/** The passage's lines, with the passage in brackets and its words in braces. */
function locate(marked: string, within = source) {
  const span = marked.includes("{") ? { start: marked.indexOf("{"), end: marked.indexOf("}") - 1 } : undefined;
  const { passage, words = { start: 0, end: 0 } } =
    locatePassage(within, { text: marked.replace(/[{}]/g, ""), span }) ?? {};
  const slice = within.text.slice.bind(within.text);
  if (!passage || !span) return passage && slice(passage.start, passage.end);
  return `${slice(passage.start, words.start)}{${slice(words.start, words.end)}}${slice(words.end, passage.end)}`;
}

test.each([
  ["Staff rose from 12 to 12.5 in 20{12}.", "Staff rose from 12 to 12.5 in 20{12}."],
  ["看護師は{12}人です。", "看護師は{12}人です。"],
  ["- [x] Oak opened\n- Elm {closed}", "Oak opened\nElm {closed}"],
  ["Ward: Oak; 17: a|b; Beds: {17}", "Oak\ta|b\t{17}"],
  ["Ward: Oak; Beds: 170", "Oak\ta|b\t170"],
  ["| Oak | a\\|b | {17} |", "Oak\ta|b\t{17}"],
  ["Ward: Oak; Beds: 1", undefined],
  ["It says nothing of this.", undefined],
])("%j is found as %j", (passage, found) => expect(locate(passage)).toBe(found));

test("every line that a model is shown is found", () => {
  const lines = renderDocument(document)
    .split("\n")
    .filter((line) => /\w/.test(line));
  expect(lines.filter((line) => locate(line) === undefined)).toEqual([]);
});

test("a record of fields is found", () => {
  const record = linesOf(parseText('{"depot": {"name": "North", "crates": 40}}'));
  expect(locate("name: North; crates: {40}", record)).toBe("name: North\ncrates: {40}");
  expect(findAll(record.text, "depot")).toHaveLength(1);
});

test("find takes any text literally, and reaches across the lines of one long paragraph", () => {
  const long = linesOf({ blocks: [{ kind: "paragraph", scope: [], text: "Café (a+b) ".repeat(200_000) }] });
  expect(findAll(long.text.slice(0, 11_000), "(A+B)  cafe\u0301")).toHaveLength(999);
  expect(findAll(long.text, " ")).toEqual([]);
  const { start, end } = windowAround(long.lines, 500);
  expect([start < 500, end > 500, end - start < 300]).toEqual([true, true, true]);
});
