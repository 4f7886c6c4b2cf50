import { expect, test } from "vitest";
import { withHiddenMarked, withoutHidden } from "./hidden-characters.ts";

test.each([
  ["\u202e24\u202c%", "[U+202E]24[U+202C]%"],
  ["Fine.\u{e0048}\u{e0069}", "Fine.[U+E0048][U+E0069]"],
  ["🏴\u{e0068}\u{e0069}\u{e007f}", "🏴[U+E0068][U+E0069][U+E007F]"],
  ["😀\ufe0f\ufe01\u{e0100}", "😀\ufe0f[U+FE01][U+E0100]"],
  ["a\u200bb\u3164\u001b", "a[U+200B]b[U+3164][U+001B]"],
  ["می\u200c\u200d\u200c.", "می\u200c[U+200D][U+200C]."],
  ["from \u200f1 \u200f2 \u2067x\u2069", "from [U+200F]1 [U+200F]2 [U+2067]x[U+2069]"],
  ["שלום 2\u200f4", "שלום 2[U+200F]4"],
])("%j is drawn as %j", (text, drawn) => {
  expect(withHiddenMarked(text)).toBe(drawn);
  expect(withoutHidden(text)).toBe(drawn.replace(/\[U\+\w+\]/g, ""));
});

test.each([
  "بلغت النسبة ٤٢٪\u061c في 12\u200f/3\u200f/2024",
  "\u200fשפת C++\u200e היא",
  "می\u200cخواهم PDF\u200cها",
  "क्\u200dष ශ්\u200dරී അവന്\u200d ภาษา\u200bไทย",
  "👨\u200d👩\u200d👧 👩🏽\u200d💻 ❤\ufe0f\u200d🔥 1\ufe0f\u20e3 🇫🇷",
  "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
  "\ufeff葛\u{e0100} Donau\u00addampfer\r\n\tend",
])("%j is left as it is", (text) => expect(withHiddenMarked(text)).toBe(text));
