import { expect, test } from "vitest";
import { missingClaim } from "./claims.ts";

const warning = (body, claims = ["text"]) => missingClaim(body, { name: "findings", claims });

test.each([
  ["Sales rose.", "bare string"],
  ['{"text":"Sales rose."}', "JSON sent as a string"],
  [{ Text: "Sales rose." }, 'It has "Text"'],
  [{ text: null }, 'no "text"'],
  [["Sales rose."], 'no "text"'],
  [7, 'no "text"'],
])("%j lacks its claim field", (body, words) => expect(warning(body)).toContain(words));

test.each([
  [{ text: "Sales rose." }, ["text"]],
  [{ text: "" }, ["text"]],
  [{ items: [] }, ["items.text"]],
  [{ items: [{ note: 1 }, { text: 0 }] }, ["items.text"]],
  [{ title: "Sales" }, ["text", "title"]],
  ["Sales rose.", ["."]],
  ["Sales rose.", []],
])("%j has what %j asks for", (body, claims) => expect(warning(body, claims)).toBeUndefined());
