import { expect, test } from "vitest";
import { holdsQuote } from "./quote.ts";

const text = "In 2023, 500 users saw a\n“gain” of 4.2% on 12,500 questions in 2024¹. It ended 4-2. 增长了42个点";

test.each([
  "4.2% on 12,500",
  'saw a "GAIN" of 4.2 %',
  "500 users … questions in 2024",
  "2023 500 users",
  "It ended 4–2.",
  "42个点",
  "users saw …",
])("the source holds %j", (quote) => expect(holdsQuote(text, quote)).toBe(true));

test.each(["2% on", "gain of 4", "500 questions", "on 12", "In 2023, 50", "It ended 42", "2个点", "saw a loss"])(
  "the source does not hold %j",
  (quote) => expect(holdsQuote(text, quote)).toBe(false),
);
