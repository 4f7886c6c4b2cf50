import { expect, test } from "vitest";
import { isLongEnough, textMatcher } from "./text-match.ts";

test.each([
  ["Ada Byron", "Ask ADA\r\n  byron today.", true],
  ["Ada Byron", { rows: [{ name: "ada byron" }] }, true],
  ["ada@example.com", { "Ada@Example.com": null }, true],
  ["4111222233334444", { card: 4111222233334444 }, true],
  ["sk-live-42", "ｓｋ-live\u200b-４２", true],
  ["José Núñez", "Jose\u0301 Nu\u0301n\u0303ez", true],
  ["José Núñez", "https://example.com/Jos%C3%A9%20N%C3%BA%C3%B1ez.pdf", true],
  ["ada@example.com", "https://example.com/find?who=ada%40example.com", true],
  ["Ada Byron", "https://example.com/find?who=Ada+Byron", true],
  ["Hauptstraße 5", "HAUPTSTRASSE 5", true],
  ["ΟΔΥΣ", "ΟΔΥΣΣΕΑΣ", true],
  ["山田太郎", "顧客は山田太郎です", true],
  ["a.c (1)", "abc 1", false],
  ["../../x", "x", false],
  ["Ada Byron", ["Ada", "Byron"], false],
  ["null", null, false],
])("%j in %j: %s", (text, value, isFound) => {
  expect(textMatcher(text)(value)).toBe(isFound);
});

test("a text needs three visible characters, or two where that is a whole name", () => {
  const texts = ["Ada", "王伟", "이준", "ab", "王", "a\u200b\u200b", "\u200b\u200b\u200b", "😀😀"];
  expect(texts.filter(isLongEnough)).toEqual(["Ada", "王伟", "이준"]);
});
