import { expect, test } from "vitest";
import { sentences } from "./sentences.ts";
import { readSentence } from "./tokens.ts";

const figures = (text) =>
  readSentence(text).tokens.flatMap(({ figure }) =>
    figure ? `${figure.negative ? "-" : ""}${figure.value} ${figure.unit?.dimension ?? figure.kind}` : [],
  );

test.each([
  [
    ["4.2 percent"],
    ["4.2%", "4.2 percent", "4,2 %", "百分之4.2", "百分之四点二", "４．２％", "four point two per cent", "٤٫٢٪"],
  ],
  [
    ["12500 amount"],
    ["12,500", "12.5k", "1.25万", "12 500", "12'500", "一万二千五百", "1万2500", "twelve thousand five hundred"],
  ],
  [
    ["3400000 dollar"],
    ["$3.4M", "US$3.4 million", "USD 3,400,000", "3.4 million dollars", "340万美元", "Sales ($ million): 3.4"],
  ],
  [["1234567.5 amount"], ["1.234.567,5", "12,34,567.5"]],
  [["6.5 duration"], ["6 1/2 months", "6½ months", "six and a half months"]],
  [
    ["4 percent", "7 percent"],
    ["4-7%", "4% to 7%", "between 4 and 7 percent"],
  ],
  [["1000000 dollar", "2000000 dollar"], ["$1-2 million"]],
  [["-3 percent"], ["was −3%", "(-3%)", "minus 3%"]],
  [["3 quarter"], ["Q3", "3Q", "the third quarter", "第三季度"]],
  [
    ["305 day", "3 month", "2021 year"],
    ["March 5, 2021", "5th of March 2021", "2021-03-05", "Mar. 5 2021"],
  ],
  [
    ["2021 year", "305 day", "3 month"],
    ["2021年3月5日", "二〇二一年三月五日"],
  ],
  [["1260 time"], ["9 pm", "9:00 P.M.", "21:00"]],
  [
    [],
    [
      "COVID-19",
      "GPT-4o",
      "v1.2.3",
      "see Table 2 [14]",
      "https://example.org/2021/42",
      "it may rain",
      "一些人十分满意",
    ],
  ],
])("%j is read from %j", (expected, spellings) => {
  for (const spelling of spellings) expect(figures(spelling), spelling).toEqual(expected);
});

test.each([
  [["Dr. Li of the U.S. Navy paid $4.20.", "It rained."], " "],
  [["它提高了4.2%。", "效果很好！"], ""],
  [["The committee found that the bridge had lost about\n4% of its strength.", "Repairs"], "\r\n"],
])("%j are sentences", (expected, gap) => {
  const text = expected.join(gap);
  expect([...sentences(text)].map(({ start, end }) => text.slice(start, end))).toEqual(expected);
});
