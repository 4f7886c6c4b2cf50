import type { Figure } from "./figure.ts";
import { blank } from "./fold.ts";
import { ordinals, readNumeral } from "./numerals.ts";

type DateValue = Pick<Figure, "kind" | "value" | "alternative" | "spelled">;
/** Gets the match's groups, the whole match first. Returns nothing when the match is no date after all. */
type Reader = (groups: string[], original: string) => DateValue[];

const months = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const weekdays = "mon tue wed thu fri sat sun".split(" ");
const month = String.raw`\b(january|february|march|april|may|june|july|august|september|october|november|december|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b\.?)(?![a-z])`;
/** German, French and Spanish, where they differ from English. They are read only after a day. */
const foreignMonths = `januar|janvier|enero februar|fevrier|febrero marz|mars|marzo avril|abril mai|mayo juni|juin|junio
  juli|juillet|julio aout|agosto septembre|septiembre oktober|octobre|octubre novembre|noviembre
  dezember|decembre|diciembre`.split(/\s+/);
const day = String.raw`(3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?(?![\da-z%]|[.,:]\d{1,3}\b)`;
const year = String.raw`(1[0-9]\d\d|20\d\d|2100)(?!\d)`;
const han = "[\\d一二三四五六七八九十]";
const meridiem = String.raw`([ap])\.?m\b\.?`;

const number = (text: string | undefined): number => readNumeral(text || "0").value;
const monthOf = (name = ""): number => months.indexOf(name.slice(0, 3)) + 1;
const yearOf = (text = ""): DateValue[] =>
  text ? [{ kind: "year", value: number(text) + (text.length === 2 ? 2000 : 0) }] : [];
const nth = (text = ""): number => ordinals.indexOf(text) + 1 || (/final|last/.test(text) ? 4 : number(text[0]));

function date(monthNumber: number, ...days: (string | undefined)[]): DateValue[] {
  if (monthNumber < 1 || monthNumber > 12 || days.some((text) => number(text) > 31)) return [];
  const named = days
    .filter(Boolean)
    .map((text): DateValue => ({ kind: "day", value: monthNumber * 100 + number(text) }));
  return [...named, { kind: "month", value: monthNumber }];
}

function time(hours: number, minutes: number, half: string | undefined): DateValue[] {
  if (hours > 24 || minutes > 59) return [];
  const value = ((half && hours <= 12 ? (hours % 12) + (half === "p" ? 12 : 0) : hours) % 24) * 60 + minutes;
  return [
    !half && hours >= 1 && hours < 12 ? { kind: "time", value, alternative: value + 720 } : { kind: "time", value },
  ];
}

/** Tried in order; what one reads is hidden from the later ones. */
const forms: [string, Reader][] = [
  [
    String.raw`(?<![\d.])${year}[-/.](\d\d?)[-/.](\d\d?)(?!\d)t?`,
    ([, y, m, d]) => [...date(number(m), d), ...yearOf(y)],
  ],
  [
    String.raw`(?<![\d./])(\d\d?)[-/.](\d\d?)[-/.]${year}`,
    ([, a, b, y]) => {
      const [first, ...rest] = number(a) > 12 ? date(number(b), a) : date(number(a), b);
      const either = number(a) <= 12 && number(b) <= 12;
      const readings = first ? [first, ...rest] : [];
      const swapped = date(number(b), a);
      return [...readings.map((r, at) => (either ? { ...r, alternative: swapped[at]?.value } : r)), ...yearOf(y)];
    },
  ],
  [
    String.raw`(?<![\d.,])(\d\d?)(?:\.|er| de)? (${foreignMonths.join("|")})(?: de)? ${year}`,
    ([, d, m = "", y]) => [
      ...date(foreignMonths.findIndex((names) => names.split("|").includes(m)) + 1, d),
      ...yearOf(y),
    ],
  ],
  [
    String.raw`(?<![\d.:,$-])(?:${day} ?(?:-|to|and) ?)?${day}(?: of|\.)? ${month}(?! \d\d?\b)(?:,? ${year})?`,
    ([, d1, d2, m, y], original) => (/ may/.test(original) ? [] : [...date(monthOf(m), d1, d2), ...yearOf(y)]),
  ],
  [
    `${month} (?:the )?${day}(?: ?(?:-|to|and|through) ?${day}(?! ?[ap]\\.?m))?(?:,? ${year})?`,
    ([, m, d1, d2, y], original) => (/^may/.test(original) ? [] : [...date(monthOf(m), d1, d2), ...yearOf(y)]),
  ],
  [`${month},? (?:of )?${year}`, ([, m, y]) => [...date(monthOf(m)), ...yearOf(y)]],
  [
    `(?<=\\b(?:in|of|since|until|by|from|to|last|next|this|early|late|mid|and|through|during)[ -])${month}`,
    ([, m], original) => (/^[A-Z]/.test(original) ? date(monthOf(m)) : []),
  ],
  [String.raw`(?<![\d.])(\d{4}|[一二][〇零一二三四五六七八九]{3})年(?!代)`, ([, y]) => yearOf(y)],
  [`(?<!\\d)(${han}{1,2})月份?(?:(${han}{1,3})[日号])?`, ([, m, d]) => date(number(m), d)],
  [
    String.raw`(?<![a-z\d])(?:q([1-4])|([1-4])q)(?:[ '-]?(?:fy)?${year}|(?:'|fy)?(\d\d))?(?![a-z\d])`,
    ([, a, b, y, short]) => [{ kind: "quarter", value: number(a || b) }, ...yearOf(y || short)],
  ],
  [
    String.raw`\b(first|second|third|fourth|final|1st|2nd|3rd|4th)[ -](?:fiscal )?quarter\b`,
    ([, n]) => [{ kind: "quarter", value: nth(n) }],
  ],
  ["第?([一二三四1-4])季度", ([, n]) => [{ kind: "quarter", value: number(n) }]],
  [
    String.raw`\bh([12])\b|\b(first|second)[ -]half\b|([上下])半年`,
    ([, n, word, hanHalf]) => [{ kind: "half", value: hanHalf ? "上下".indexOf(hanHalf) + 1 : nth(n || word) }],
  ],
  [String.raw`\bfy ?'?(\d{4}|\d\d)\b`, ([, y]) => yearOf(y)],
  [String.raw`(?<!\d)(1\d\d0|20\d0)(?:'?s\b|年代)`, ([, y]) => [{ kind: "decade", value: number(y) }]],
  [
    String.raw`(?<![\d.])(19|20)(\d\d)[-/](\d\d)(?![\d%-])`,
    ([, century, a, b]) => (number(b) > number(a) ? [...yearOf(`${century}${a}`), ...yearOf(`${century}${b}`)] : []),
  ],
  [
    String.raw`(?<![\d.:])(\d\d?)(?= ?(?:-|to) ?\d\d?(?::\d\d)? ?${meridiem})`,
    ([, h]) => time(number(h), 0, undefined),
  ],
  [
    String.raw`(?<![\d.])(\d\d?)(?:[:.](\d\d)(?::\d\d)?)? ?${meridiem}`,
    ([, h, m, half]) => time(number(h), number(m), half),
  ],
  [String.raw`(?<![\d.:])(\d\d?):(\d\d|0)(?::\d\d)?(?!\d)`, ([, h, m]) => time(number(h), number(m), undefined)],
  [
    String.raw`\b(noon|midday|midnight)\b`,
    ([, word]) => [{ kind: "time", value: word === "midnight" ? 0 : 720, spelled: true }],
  ],
  [
    String.raw`\b(mon|tues|wednes|thurs|fri|satur|sun)days?\b|(?:星期|周)([一二三四五六日])`,
    ([, name, n]) => [
      {
        kind: "weekday",
        value: name ? weekdays.indexOf(name.slice(0, 3)) : "一二三四五六日".indexOf(n ?? ""),
        spelled: true,
      },
    ],
  ],
];

const compiled = forms.map(([pattern, read]) => ({ pattern: new RegExp(pattern, "g"), read }));
const mayHoldDate = new RegExp(`[\\d年月季周期]|day|quarter|half|noon|midnight|${month}`);

/** Dates, periods and times of day, and the folded text with those blanked out. */
export function readDates(folded: string, original: string): { figures: Figure[]; rest: string } {
  const figures: Figure[] = [];
  let rest = folded;
  if (!mayHoldDate.test(folded)) return { figures, rest };
  for (const { pattern, read } of compiled) {
    pattern.lastIndex = 0;
    for (let match = pattern.exec(rest); match; match = pattern.exec(rest)) {
      const [start, end] = [match.index, pattern.lastIndex];
      const readings = read([...match], original.slice(start, end));
      if (readings.length > 0) rest = blank(rest, start, end);
      figures.push(...readings.map((reading) => ({ ...reading, text: original.slice(start, end), start, end })));
    }
  }
  return { figures, rest };
}
