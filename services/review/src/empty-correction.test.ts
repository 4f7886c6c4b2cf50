import { expect, test } from "vitest";
import { isEmptyCorrection } from "./empty-correction.ts";

const old = { title: "Trial", text: "It rose.", items: [{ note: "It rose." }] };

test.each([
  [null, [], true],
  [" \r\n\t\u3000\u200b\ufeff", [], true],
  [{ a: [{}, null, ""] }, [], true],
  [{ ...old, text: "" }, [], true],
  [{ ...old, text: null }, ["text"], true],
  [{ ...old, items: [{ note: " ", page: 3 }] }, ["items.note"], true],
  [{ ...old, title: "" }, ["title", "text"], false],
  [{ ...old, text: "" }, ["title"], false],
  [{ text: "It fell." }, ["items.note"], false],
  [0, [], false],
  [{ done: false }, [], false],
  ["降", ["."], false],
])("%j with claims in %j is empty: %s", (body, claims, expected) => {
  expect(isEmptyCorrection(body, old, { claims })).toBe(expected);
});

test("a field that was empty may stay so", () => {
  expect(isEmptyCorrection({ text: "", count: 4 }, { text: "", count: 3 }, undefined)).toBe(false);
});
