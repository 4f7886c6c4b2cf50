import { expect, test } from "vitest";
import { readFigures } from "./figures.ts";

const figures = (text) => readFigures(text).map(({ value, unit, kind }) => `${value} ${unit?.dimension ?? kind}`);

test.each([
  [
    ["4.2 percent"],
    [
      "4.2%",
      "4·2%",
      "4.2 percent",
      "4,2 %",
      "百分之4.2",
      "百分之四点二",
      "４．２％",
      "four point two per cent",
      "٤٫٢٪",
    ],
  ],
  [
    ["12500 amount"],
    ["12,500", "12.5k", "1.25万", "12 500", "12'500", "一万二千五百", "1万2500", "twelve thousand five hundred"],
  ],
  [["3400000 dollar"], ["$3.4M", "US$3.4 million", "USD 3,400,000", "3.4 million dollars", "340万美元"]],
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
  [["4 version"], ["v4", "4.0.0", "version 4", "4.x"]],
  [["1260 time"], ["9 pm", "9:00 P.M.", "21:00"]],
  [
    [],
    [
      "COVID-19",
      "GPT-4o",
      "1. Open it [doc3]【4:0†source】 (p. 4)",
      "**2.** Close it ([Report](https://example.org/7)).[^2]",
      "see Table 2 [14]",
      "https://example.org/2021/42",
      "it may rain",
      "一些人十分满意",
    ],
  ],
])("%j is read from %j", (expected, spellings) => {
  for (const spelling of spellings) expect(figures(spelling), spelling).toEqual(expected);
});
