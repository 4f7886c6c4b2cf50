import { expect, test } from "vitest";
import { plain } from "./terminal.ts";

test("overrides and tag characters become visible, in a form that JSON reads back", () => {
  const flag = "🏴\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}";
  const text = `\u202e24\u{e0048}${flag}`;
  expect(plain(text)).toBe(`\\u202e24\\udb40\\udc48${flag}`);
  expect(JSON.parse(`"${plain(text)}"`)).toBe(text);
});
