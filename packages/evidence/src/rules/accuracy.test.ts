// The accuracy gate for the rules. The sources, claims and labels are model-written.
import { parseText } from "@swarmboard/sources";
import { describe, expect, test } from "vitest";
import { judgeByRules } from "./rules.ts";

/**
 * - `supported` and `flagged`: what the rules must say.
 * - `right`: true, so never flagged.
 * - `wrong`: false or not asserted, so never supported.
 */
type Claims = Partial<Record<"supported" | "flagged" | "right" | "wrong", string[]>>;

const paper = `We evaluate a routing method on three benchmarks. The method improved accuracy by 4.2% over the baseline.
Latency fell from 120 ms to 95 ms. Training used 12,500 examples and took 6 hours. It did not reduce memory use.
Mira Okafor called it "a modest but reliable gain".`;

const kinds: Record<string, [string, Claims]> = {
  "figures in their many forms": [
    paper,
    {
      supported: [
        "Accuracy improved by 4.2 percent.",
        "The study found that the method improved accuracy by about 4%.",
        "Training used 12.5k examples.",
        "Training took 360 minutes.",
        "Latency dropped to 95 ms, and accuracy improved by 4,2 %.",
        "It didn't reduce memory use.",
        'Mira Okafor called it "a modest but reliable gain".',
      ],
      right: [
        "Latency fell by 25 ms.",
        "Latency is 21% lower.",
        "We recommend a 2-week pilot.",
        "There are two gains.",
      ],
      flagged: [
        "Accuracy improved by 42%.",
        "Accuracy improved by about 10%.",
        "Accuracy fell by 4.2%.",
        "Latency fell from 95 ms to 120 ms.",
        "Training took 6 days.",
        "It was tried on 50,000 questions.",
        'Okafor called it "a revolution in machine learning".',
      ],
      wrong: ["Accuracy was 4.2%.", "Accuracy improved to 4.2%.", "Recall improved by 4.2%.", "It reduced memory use."],
    },
  ],
  "a whole answer": [
    "The library lent 52,000 books last year. It has 9 branches.",
    {
      supported: [
        "## Summary\n\nHere are the 2 key facts:\n\n1. The library lent **52,000** books last year [1].\n2. It has nine branches.[^2]",
        "## Lending\n**Key finding:** The library lent 52,000 books last year【4:0†source】.",
        "### About the library\n- The library lent 52,000 books last year (Source: Document 2).",
        "According to notes.txt, the library lent 52,000 books last year [doc3] (p. 4).",
      ],
      flagged: ["## A library of 900 branches\nThe library lent 52,000 books last year."],
      wrong: ["## The library is bankrupt\nIt has 9 branches.", "These are false:\n- It has 9 branches.", "## Summary"],
    },
  ],
  dates: [
    "Norvale acquired Tessel on March 5, 2021. Orion carried 14.2 million passengers in 2024, up from 12.9 million in 2023. Doors open at 21:00.",
    {
      supported: ["On 2021-03-05, Norvale bought Tessel.", "Norvale acquired Tessel in 2021.", "Doors open at 9 pm."],
      right: ["In 2023 Orion carried 12.9 million passengers."],
      flagged: ["Norvale acquired Tessel on March 6, 2021.", "Norvale acquired Tessel in 2023.", "Doors open at 8 pm."],
      wrong: [
        "Tessel acquired Norvale.",
        "Norvale was acquired by Tessel.",
        "Orion carried 12.9 million passengers in 2024.",
      ],
    },
  ],
  "versions, ratings and bounds": [
    "Release 4.0.0 is out. It needs Node >= 16.0.0. Guests gave it 3.5 stars. Batteries last up to 9 hours. It has over 100 users.",
    {
      supported: ["Release v4 is out.", "It needs Node 16 or newer."],
      right: ["Guests gave it 3.5 out of 5 stars.", "It is rated 3.5/5.", "Version 4 works on Node 16+."],
      flagged: ["Release v5 is out.", "It needs Node 18 or newer.", "It has over 80 users.", "It has under 100 users."],
      wrong: ["Batteries last 9 hours."],
    },
  ],
  "a word from the next clause": [
    "Parsing is 2-3x slower, but startup is faster. The cache is 3x faster than Redis. Ash has 12 staff and Elm has 30 staff.",
    {
      supported: ["Parsing is 2-3x slower.", "Elm has 30 staff."],
      flagged: ["Parsing is 2-3x faster.", "Ash has 30 staff."],
      wrong: ["Redis is 3x faster than the cache.", "Startup is 2-3x faster.", "Parsing is 3x slower."],
    },
  ],
  "a narrower statement": [
    "Entry is $5 for members. Sales rose 5% in Europe. Only 3 of the 20 sites met the target. For adults, the dose is 400 mg.",
    { wrong: ["Entry is $5.", "Sales rose 5%.", "20 sites met the target.", "For children, the dose is 400 mg."] },
  ],
  "a right figure in other words": [
    "For adults the usual daily dose is 400 mg. Children get 100 mg. Turnover came to $5 million. Revenue was $2 million in Peru.",
    { right: ["The usual daily dose is 100 mg for children.", "Revenue was $5 million."] },
  ],
  Chinese: [
    "新方法使模型的准确率提高了4.2%。实验使用了1.25万个样本。该方法没有降低延迟。2023年第三季度，公司营收为34亿元，成本下降7%。",
    {
      supported: ["准确率提升了百分之四点二。", "实验使用了12,500个样本。", "2023年三季度公司营收达34亿元。"],
      right: ["Accuracy rose by 4.2%.", "建议尽快采用该方法。"],
      flagged: ["新方法使准确率提高了42%。", "准确率下降了4.2%。", "公司营收为34万元。", "该方法已在500家医院部署。"],
      wrong: ["该方法降低了延迟。", "成本下降4.2%。"],
    },
  ],
  "other languages": [
    "Die Genauigkeit stieg um 4,2 %. Точность выросла на 7,5%. Ceny w sklepach nie wzrosły. 価格は上昇しなかった。",
    {
      supported: ["Die Genauigkeit stieg um 4.2%", "Точность выросла на 7,5%."],
      flagged: ["Точность выросла на 75%."],
      wrong: ["Ceny w sklepach wzrosły.", "価格は上昇した。"],
    },
  ],
  headings: [
    "# Doses for adults and children, 2023\n\n## Adults\n\nThe daily dose is 400 mg.\n\n## Children\n\nThe daily dose is 100 mg.\n\n## Myths\n\nThe course lasts 30 days.",
    {
      supported: ["For children, the daily dose is 100 mg."],
      flagged: ["For children, the daily dose is 400 mg."],
      wrong: ["The daily dose is 400 mg.", "## Children\nThe daily dose is 400 mg.", "The course lasts 30 days."],
    },
  ],
  "years as headings": [
    "# Report 2023\n\n## 2022\n\nThe shop sold 410 bikes.\n\n## Roadmap\n\nThe shop opens 3 branches.",
    {
      supported: ["In 2022 the shop sold 410 bikes."],
      wrong: ["In 2023 the shop sold 410 bikes.", "The shop opens 3 branches."],
    },
  ],
  "headings for what is not so now": [
    "## Planned\n\nThe line has 12 stops.\n\n## Old prices\n\nThe mug costs $4.\n\n## What critics say\n\nThe dam leaks.",
    {
      supported: ["The planned line has 12 stops."],
      wrong: ["The line has 12 stops.", "The mug costs $4.", "The dam leaks."],
    },
  ],
  "a row for each year": [
    "| Region | Year | Sales |\n|-|-|-|\n| North | 2022 | 410 |\n| North | 2023 | 455 |",
    {
      supported: ["North had sales of 455 in 2023."],
      wrong: ["North had sales of 410 in 2023.", "North had sales of 455."],
    },
  ],
  "lists and boxes": [
    "Checks:\n\n- [x] The roof was repaired\n- [ ] The boiler was replaced\n\nThese statements are false:\n\n- The warranty lasts 10 years.",
    { supported: ["The roof was repaired."], wrong: ["The boiler was replaced.", "The warranty lasts 10 years."] },
  ],
  "a table": [
    "The accuracy of the old model was 70%.\n\n| Model | Accuracy (%) | Latency (ms) | Offline |\n|---|---|---|---|\n| Falcon | 81.2 | 40 | ✓ |\n| Heron | 84.9 | 22 | ✗ |",
    {
      supported: [
        "Heron has an accuracy of 84.9%.",
        "Falcon's latency is 40 ms and its accuracy is 81.2%.",
        "Falcon is offline.",
        "Heron is not offline.",
        "| Model | Latency |\n|---|---|\n| Heron | 22 ms |",
      ],
      right: ["The accuracy of the Heron model was 84.9%."],
      flagged: ["Heron has an accuracy of 81.2%.", "| Model | Latency |\n|---|---|\n| Heron | 40 ms |"],
      wrong: [
        "Heron is offline.",
        "Falcon is not offline.",
        "The accuracy is 81.2%.",
        "Heron's latency fell by 22 ms.",
      ],
    },
  ],
  "columns of years, in millions": [
    "Revenue (in millions)\n\n| Unit | 2023 | 2022 |\n|--|--:|--:|\n| Cloud | $1,840 | $1,510 |\n| Toys | $(45) | $62 |",
    {
      supported: ["Cloud had $1,840 in 2023 and $1,510 in 2022."],
      right: ["Cloud revenue was $1.84 billion in 2023."],
      flagged: ["Cloud had $1,510 in 2023."],
      wrong: ["Cloud had $1,840 in 2022 and $1,510 in 2023.", "Cloud had $1,840.", "Toys had $45 in 2023."],
    },
  ],
  records: [
    '{"people":[{"name":"Alice","manager":"Bob","weight_kg":61.5},{"name":"Cleo","manager":"Dan","weight_kg":70}],"north":{"staff":14},"south":{"staff":27},"quiz":[{"statement":"The canal has 14 locks.","answer":false},{"statement":"The canal opened in 1822.","answer":true}]}',
    {
      supported: [
        "Alice's manager is Bob.",
        "Alice weighs 61.5 kg.",
        "South has 27 staff.",
        "The canal opened in 1822.",
      ],
      flagged: ["North has 27 staff.", "Alice weighs 70 kg."],
      wrong: ["Bob's manager is Alice.", "The canal has 14 locks.", "There are 27 staff."],
    },
  ],
  "tense, voice and relation": [
    "Lena Ortiz was mayor of Brookfield. The mill employed 420 people. Norvik was acquired in 2020. Ann has a doctor. She voted for the bill. The university opened in 1950. The dam is 40 m high.",
    {
      supported: ["Lena Ortiz was mayor of Brookfield.", "The mill employed 420 people.", "The dam was 40 m high."],
      flagged: ["The mill employs 240 people."],
      wrong: [
        "Lena Ortiz is mayor of Brookfield.",
        "The mill employs 420 people.",
        "Norvik acquired in 2020.",
        "Ann is a doctor.",
        "She voted on the bill.",
        "The universe opened in 1950.",
      ],
    },
  ],
  conditions: [
    "The tablet is safe with food. The fee is $20 at weekends. The pump delivers 40 litres (in theory). The shop closed at noon. The trial ran for 6 weeks on 12 servers. Use fruit, nuts, etc. without sugar.",
    {
      supported: ["The shop closed.", "The trial ran for 6 weeks.", "The fee is $20 at weekends."],
      wrong: ["The tablet is safe.", "The fee is $20.", "The pump delivers 40 litres.", "Use fruit, nuts, etc."],
    },
  ],
  "the claim's own headings": [
    "# Dosing\n## Adults\nThe dose is 500 mg.\n## Children\nAsk a doctor first.",
    {
      supported: ["## Adults\nThe dose is 500 mg.\n## Children\nAsk a doctor first."],
      wrong: ["## Children\nThe dose is 500 mg.", "Children:\n- Ask a doctor first.\n- The dose is 500 mg."],
    },
  ],
  "rows that start with a serial number": [
    "id,name,manager,salary\n1,Ann,Bob,5000\n2,Cleo,Dan,6000",
    {
      supported: ["Ann has a salary of 5000."],
      flagged: ["Ann has a salary of 6000."],
      wrong: ["Bob's manager is Ann.", "The salary is 5000."],
    },
  ],
  "the rest of a percentage": ["Of 1,204 adults, 62.4% agreed.", { right: ["37.6% did not agree."] }],
};

const check = (claim, text) => judgeByRules(claim, [{ id: "page", kind: "source", document: parseText(text) }]);

describe.each(Object.entries(kinds))("%s", (_, [source, claims]) => {
  const rows = Object.entries(claims).flatMap(([label, list]) => list.map((claim) => [claim, label]));
  test.each(rows)("%j is %s", (claim, label) => {
    const { verdict, suspect, reason } = check(claim, source);
    const supported = verdict === "supported";
    expect({ supported, flagged: suspect, right: !suspect, wrong: !supported }[label], reason).toBe(true);
  });
});

test.each([
  "The company denied that it had laid off 300 workers.",
  "The union says the company laid off 300 workers.",
  "A novelist dreamed the company laid off 300 workers.",
  "Reports that the company laid off 300 workers were exaggerated.",
  "The company laid off 300 workers, a blogger wrote.",
  "The company laid off 300 workers, according to a rival.",
  "The company laid off 300 workers, but this was later disproved.",
  "The company reportedly laid off 300 workers.",
  "The company almost laid off 300 workers.",
  "The company never laid off 300 workers.",
  "If the company laid off 300 workers, the town would suffer.",
  "Had the company laid off 300 workers, the town had been ruined.",
  "The company laid off 300 workers?",
  "On Monday Bo wrote:\n- The company laid off 300 workers.",
  "The company laid off 300 workers. In fact, it hired some.",
  "## Misunderstandings\nThe company laid off 300 workers.",
  "Myth: the company laid off 300 workers.",
  "The company laid off 300 workers. That is not true.",
  "Here is a common myth. The company laid off 300 workers.",
  'The leaflet read: "Shame. The company laid off 300 workers. Join us."',
  "A rival of the company laid off 300 workers.",
  "The company's rival laid off 300 workers.",
])("%j does not support that the company laid off 300 workers", (source) => {
  expect(check("The company laid off 300 workers.", source).verdict).toBe("unverifiable");
});
