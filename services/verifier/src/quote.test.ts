import { parseText } from "@swarmboard/sources";
import { expect, test } from "vitest";
import { holdsQuotes } from "./quote.ts";

const document = parseText(
  "In 2023, 500 users saw a\n“gain” of 4.2% on 12,500 questions in 2024¹. It ended 4-2. 增长了42个点",
);

test.each([
  "4.2% on 12,500",
  'saw a "GAIN" of 4.2 %',
  "500 users … questions in 2024",
  "2023 500 users",
  "It ended 4–2.",
  "42个点",
  "users saw …",
])("the source holds %j", (quote) => expect(holdsQuotes(document, [quote])).toEqual([true]));

test.each(["2% on", "gain of 4", "500 questions", "on 12", "In 2023, 50", "It ended 42", "2个点", "saw a loss"])(
  "the source does not hold %j",
  (quote) => expect(holdsQuotes(document, [quote])).toEqual([false]),
);

test("a quote runs on across a page break, a footnote, a hyphen and a ligature", () => {
  const block = (kind, text, page) => ({ kind, text, scope: [], place: { page } });
  const blocks = [
    block("paragraph", "The ofﬁce conﬁrmed the dif-", 1),
    block("note", "See the annex.", 1),
    block("paragraph", "ference in May.", 2),
  ];
  const quotes = ["office confirmed the difference in May", "office denied the difference"];
  expect(holdsQuotes({ blocks, unread: [] }, quotes)).toEqual([true, false]);
});
