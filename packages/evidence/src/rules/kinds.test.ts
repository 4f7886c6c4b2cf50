import { describe, expect, test } from "vitest";
import { createJudge } from "../index.ts";

const judge = await createJudge({ kind: "rules" });

/** A source, then claims by what must come of them. `open` is neither supported nor suspect. */
const kinds: Record<string, [string, { supported?: string[]; suspect?: string[]; open?: string[] }]> = {
  "counts that look like years": [
    "In 2021 the plant cut 1800 jobs. The service handles 2000 requests per second.",
    {
      supported: ["The plant cut about 2000 jobs."],
      open: ["The plant cut more than 1500 jobs in 2021."],
      suspect: ["The service handles 2000 requests per minute.", "In 2020 the plant cut 1800 jobs."],
    },
  ],
  "powers of ten, losses in brackets and shares in words": [
    "Viral load was 3.2 × 10^6 copies. Profit was $(12.4) million. Nausea occurred in 21% of patients.",
    {
      supported: ["Viral load was 3.2 million copies.", "Nausea occurred in about one in five patients."],
      suspect: ["Viral load was 3.2 × 10⁵ copies.", "Profit was $12.4 million."],
    },
  ],
  German: [
    "Der Umsatz stieg um 7,5 Prozent auf 1,25 Mrd. Euro. Das Werk beschäftigt 12.500 Mitarbeiter. " +
      "Am 3. März 2024 wurde das Lager eröffnet. Die Preise wurden nicht erhöht.",
    {
      supported: ["Das Werk beschäftigt rund 12.000 Mitarbeiter.", "Am 03.03.2024 wurde das Lager eröffnet."],
      suspect: ["Der Umsatz stieg auf 1,25 Millionen Euro.", "Der Umsatz sank um 7,5 %.", "Die Preise wurden erhöht."],
      open: ["Revenue rose 7.5% to €1.25 billion.", "The plant employs 12,500 people."],
    },
  ],
  "a negation in a language that the rules do not know": [
    "Ceny w sklepach nie wzrosły.\n価格は上昇しなかった。",
    { open: ["Ceny w sklepach wzrosły.", "価格は上昇した。"] },
  ],
  "Chinese speakers and places": [
    "董事长李明表示，公司不会裁员。新工厂位于成都。",
    { supported: ["李明表示公司不会裁员。"], suspect: ["董事长王强表示，公司不会裁员。", "新工厂位于重庆。"] },
  ],
  "a Markdown table": [
    "| Model | Accuracy |\n|---|---|\n| Falcon | 81.2% |\n| Heron | 84.9% |",
    { supported: ["Heron has an accuracy of 84.9%."], suspect: ["Heron has an accuracy of 81.2%."] },
  ],
  CSV: [
    "city name,population,founded\r\nAlder,152000,1821\r\nCedar,1950,1902\r\n",
    {
      supported: ["Cedar was founded in 1902."],
      suspect: ["Cedar has a population of 1902.", "Alder was founded in 1902."],
    },
  ],
  "JSON records": [
    '[{"name":"Falcon","weight_kg":1.35},{"name":"Heron","weight_kg":2.1}]',
    { supported: ["Falcon weighs 1350 grams."], suspect: ["Falcon weighs 2.1 kg."] },
  ],
  respectively: [
    "Sales in Peru, Chile and Brazil were $40 million, $25 million and $10 million, respectively.",
    { supported: ["Sales in Brazil were $10 million."], suspect: ["Sales in Chile were $40 million."] },
  ],
  "two figures in one sentence": [
    "Inflation slowed to 3.2% in October from 3.7% in September. Nausea occurred in 21% of patients on the drug and 6% on placebo.",
    {
      supported: ["Inflation fell to 3.2% in October."],
      suspect: ["Inflation was 3.7% in October.", "Nausea occurred in 21% of patients on placebo."],
    },
  ],
  "a figure after its bound": [
    "The storm hit the coast, killing at least 41 people and injuring more than 1,600.",
    { suspect: ["41 people were injured."] },
  ],
  "a quarter known by its last day": [
    "Revenue for the quarter ended September 30 was $9 million.",
    { open: ["Q3 revenue was $9 million."], suspect: ["Q1 revenue was $9 million."] },
  ],
  "a clause copied from among others like it": [
    "菜籽粕期货领涨，收于每吨2000元，上涨30元；沥青期货领跌，收于每吨2200元，下跌110元。",
    { supported: ["沥青期货领跌，收于每吨2200元，下跌110元。"] },
  ],
  "a scale given once, above the table": [
    "Revenue (in millions)\n| | 2023 | 2022 |\n|--|--:|--:|\n| Cloud | $1,840 | $1,510 |",
    { open: ["Cloud revenue was $1.84 billion in 2023."], suspect: ["Cloud revenue was $1,510 million in 2023."] },
  ],
  "a level beside its change, and last year's figure": [
    "Accuracy improved by 4.2% on the benchmark, from 71.0% to 75.2%. " +
      "Orion carried 14.2 million passengers in 2024, up from 12.9 million in 2023. Fuel is a third of costs.",
    {
      supported: ["Accuracy reached 75.2%.", "Fuel is about 33% of costs."],
      open: ["In 2023 Orion carried 12.9 million passengers."],
      suspect: ["Orion carried 12.9 million passengers in 2024."],
    },
  ],
  "a Chinese list": [
    "北京和上海的门店分别为40家和25家。公司共有1800名员工。",
    { supported: ["上海的门店为25家。", "公司约有2000名员工。"], suspect: ["上海的门店为40家。"] },
  ],
  "changes, levels and limits": [
    "Accuracy improved by 4.2%. Latency fell from 120 ms to 95 ms. Batteries last up to 9 hours. Costs rose 7%.",
    {
      supported: ["Accuracy: +4.2%"],
      suspect: ["Accuracy was 4.2%.", "Costs rose to 7%."],
      open: ["Latency was 120 ms.", "Batteries last 9 hours.", "Accuracy improved by more than 4.2%."],
    },
  ],
  "words that exclude each other": [
    "The trial enrolled 340 adults. Unemployment was unchanged at 3.9%. The cache is 3x faster than Redis.",
    {
      suspect: ["The trial enrolled 340 children.", "Unemployment rose to 3.9%.", "Redis is 3x faster than the cache."],
    },
  ],
  "what a pronoun stands for": [
    "Norvale makes pumps. The Oslo-based company employs 8,200 people. Its rival is Brightline.",
    { supported: ["Norvale employs 8,200 people."], open: ["Brightline employs 8,200 people."] },
  ],
  "an assistant's own words and conversions": [
    "Chicken is done at 165°F. We waited an hour and a half.",
    {
      supported: ["We waited 90 minutes.", "Chicken is done at 165°F (74°C)."],
      open: [
        "Here is a summary of the article in 85 words:",
        "I hope this helps, and let me know if you have further questions or need additional clarification.",
      ],
    },
  ],
};

describe.each(Object.entries(kinds))("%s", (_, [text, claims]) => {
  const rows = Object.entries(claims).flatMap(([outcome, list]) => list.map((claim) => [claim, outcome]));
  test.each(rows)("%s is %s", async (claim, outcome) => {
    const { verdict, suspect, reason } = await judge.check(claim, [{ id: "page", text }]);
    expect(suspect ? "suspect" : verdict === "supported" ? verdict : "open", reason).toBe(outcome);
  });
});
