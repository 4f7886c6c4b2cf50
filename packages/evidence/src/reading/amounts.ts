import type { Figure } from "./figure.ts";
import { isForeign, type Language } from "./language.ts";
import { numeralPattern, ordinals, readNumeral, scales } from "./numerals.ts";
import { anyOf, isMoney, units } from "./units.ts";

const amount = new RegExp(
  String.raw`(?<prefix>us\$|[$€£¥₹] ?|\b(?:usd|eur|gbp|rmb|cny|jpy|inr) ?|百分之|千分之|第)?(?:(?<=[$€£] ?)(?<bracket>\())?(?<numeral>${numeralPattern})`,
  "g",
);
const scaleWord = new RegExp(
  `[ -]?[多余]?(${anyOf(scales.keys())})(?![a-z]|[米克瓦分])(?:\\.(?= (?:eur|€|usd|dollar)))?`,
  "y",
);
const scaleLetter = /(mm|m|b|t)(?![a-z\d²/])/y;
const unitWord = new RegExp(
  `[ -]?[多余]?(${anyOf(units.keys())})(?![a-z\\d&]|(?<=成)[员本为功立果绩交]|(?<=升)[至到])`,
  "y",
);
const rate =
  /^(?: [a-z]{2,20})?(?: (?:per|an?|each|every) |\/)(second|minute|hour|day|week|month|year)\b(?! (?:ago|earlier|later|before|after))/;
const hanCounter = /^[个名位人家次项件条台辆架座所种份例场届枚篇款只倍]/;

const bounds: [NonNullable<Figure["bound"]>, RegExp, RegExp][] = [
  ["under", /(?:\b(?:no|not) more than|不超过) ?$/, /^(?: or (?:less|fewer|lower)|以下|以内)/],
  ["over", /(?:\b(?:no|not) (?:less|fewer) than|不低于|不少于) ?$/, /^(?:\+|-plus| or (?:more|higher)|以上)/],
  [
    "about",
    /(?:\b(?:about|around|approximately|approx\.?|roughly|nearly|almost|some|circa|close to|estimated|rund|etwa|knapp|ca\.|environ)|[~≈]|大?约[为有达]?|[将接]?近|大概) ?$/,
    /^(?: or so|左右)/,
  ],
  [
    "over",
    /(?:\b(?:over|above|(?:more|greater|higher) than|at least|exceed(?:s|ed|ing)?|upwards of|in excess of)|[>≥]|超过?|逾|至少|高于|突破) ?$/,
    /^[多余]/,
  ],
  [
    "under",
    /(?:\b(?:under|below|(?:less|fewer|lower) than|at most|up to|as (?:much|many) as)|[<≤]|不到|不足|低于|最多) ?$/,
    /^ at most/,
  ],
];

/** Quantities, ordinals and bare years in folded text. */
export function readAmounts(folded: string, original: string, language: Language): Figure[] {
  const figures: Figure[] = [];
  amount.lastIndex = 0;
  for (let match = amount.exec(folded); match; match = amount.exec(folded)) {
    const figure = readAmount(match, folded, original, language);
    if (!figure) continue;
    amount.lastIndex = figure.end;
    const previous = figures.at(-1);
    if (previous) joinRange(previous, figure, folded);
    figures.push(figure);
  }
  for (const match of folded.matchAll(ordinalWord)) {
    const [start, end] = [match.index, match.index + match[0].length];
    if (figures.some((figure) => figure.start < end && start < figure.end)) continue;
    figures.push({ kind: "ordinal", value: ordinals.indexOf(match[0]) + 1, spelled: true, start, end });
  }
  return figures;
}

const ordinalWord = new RegExp(`(?<!per |a |/)\\b(?:${ordinals.join("|")})\\b(?!,)`, "g");

function readAmount(match: RegExpExecArray, folded: string, original: string, language: Language): Figure | undefined {
  const { prefix = "", numeral = "", bracket } = match.groups ?? {};
  const figure: Figure = {
    kind: "amount",
    ...readNumeral(numeral),
    start: match.index,
    end: match.index + match[0].length,
  };
  if (!Number.isFinite(figure.value)) return undefined;
  if (isForeign(language) && /^[1-9]\d{0,2}[.,]\d{3}$/.test(numeral)) {
    const [value, step] = numeral.includes(".") ? [figure.alternative ?? 0, 1] : [figure.value / 1000, 0.001];
    Object.assign(figure, { value, step, alternative: figure.value });
  }
  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = figure.end;
    const found = pattern.exec(folded);
    if (found) figure.end = pattern.lastIndex;
    return found?.[1];
  };
  if (prefix === "第" || take(/(st|nd|rd|th)\b/y)) return { ...figure, kind: "ordinal" };

  // Accounts write a loss as $(12.4) million.
  if (bracket && take(/(\))/y)) figure.negative = true;
  figure.unit = units.get({ 百分之: "%", 千分之: "‰" }[prefix] ?? prefix.trim());
  let scale = scales.get(take(scaleWord) ?? "");
  if (!scale && (isMoney(figure.unit) || /[MB]/.test(original[figure.end] ?? ""))) {
    scale = { m: 1e6, mm: 1e6, b: 1e9, t: 1e12 }[take(scaleLetter) ?? ""];
  }
  if (scale) applyScale(figure, scale);
  if (!figure.unit) {
    const spelling = take(unitWord);
    figure.unit = units.get(spelling ?? "");
    if (figure.unit?.dimension === "duration" && take(/ (and a half)\b/y)) figure.value += 0.5;
    if (spelling === "m") figure.alternative = figure.value * 1e6;
  }

  const before = folded.slice(Math.max(0, figure.start - 32), figure.start);
  const after = folded.slice(figure.end, figure.end + 12);
  applyHeading(figure, before);
  // Chinese numerals are also syllables of ordinary words (一些, 十分, 统一).
  const isSyllable = /^[^\da-z]{1,2}$/.test(numeral) && figure.spelled && !figure.unit && !hanCounter.test(after);
  if (isSyllable || (numeral === "一" && !figure.unit)) return undefined;
  const isBare = /^(?:1[5-9]|20)\d\d$/.test(numeral) && !figure.unit && !figure.scaled;
  if (isBare && !isCount(figure.value, before, folded.slice(figure.end, figure.end + 32)))
    return { ...figure, kind: "year" };

  if (/(?:^|[\s(:=为至到])-$|\b(?:minus|negative) $|负$|零下$/.test(before) && !/[\d%\0] -$/.test(before)) {
    figure.negative = true;
    if (before.endsWith("-")) figure.start -= 1;
  }
  figure.bound = bounds.find(([, leading, trailing]) => leading.test(before) || trailing.test(after))?.[0];
  if (/\d[多余]/.test(folded.slice(figure.start, figure.end))) figure.bound = "over";
  figure.role = roleOf(before);
  if ([5, 10, 100].includes(figure.value) && !figure.unit && /\d(?: stars?)?(?: out of | ?\/ ?)$/.test(before))
    figure.isScale = true;
  const period = rate.exec(folded.slice(figure.end, figure.end + 40))?.[1];
  if (period) figure.perSeconds = units.get(period)?.factor;
  return figure;
}

const countsBefore =
  /\b(?:more than|fewer than|less than|at least|at most|nearly|almost|approximately|roughly|(?:total|population|size) of|n ?=) ?$|(?:[a-z]{3}(?<!year|date|ou|s)s|population|count|total|price|cost|size|score|amount|quantity)"?: ?$/;
const datesBefore =
  /(?:\b(?:in|since|until|till|during|before|after|by|early|late|mid|year|fiscal|the|an?|its|their|his|her|our|im|seit|en)|'s)[ -]$/;
const plural = /^ (?:(?:new|more|other|additional) )?(?:people|men|women|children|staff|[a-z]{2,20}(?<![sui'])s)\b/;
/** Words that follow a year, though they look like something counted. */
const dated =
  /^ (?:was|has|does|its|his|as|sales|results|earnings|revenues|profits|levels|figures|prices|rates|numbers|estimates|elections|games|olympics|awards|finals|playoffs|championships|series|attacks|protests|shows|says|marks|remains|includes|focuses)\b/;

/** Whether a bare number from 1500 to 2099 counts something, as in "cut 1800 jobs", and is no year. */
function isCount(value: number, before: string, after: string): boolean {
  if (hanCounter.test(after) || countsBefore.test(before)) return true;
  if (datesBefore.test(before) || !plural.test(after) || dated.test(after)) return false;
  // A recent year often stands before a noun, so there it takes a word such as "about" to make a count.
  const isRecent = value > 1950 && value < 2036 && value !== 2000;
  return !isRecent || /\b(?:about|around|over|some|has|had|have) $/.test(before);
}

/** A table's row reads "Revenue ($ million): 42", with the unit in the heading. */
function applyHeading(figure: Figure, before: string): void {
  const heading = /(?:\(([^()]{1,24})\)|[ _](%|pct|percent|ms|usd|eur|kg|km)|_([a-z][a-z2]{1,11}))"?: ?-?$/.exec(
    before,
  );
  for (const word of (
    heading?.[1] ??
    heading?.[2] ??
    heading?.[3]?.replace(/^(?:min|day|month|year)$/, "") ??
    ""
  ).split(/[ ,]+|(?<=[$€£万亿])(?![万亿])/)) {
    const scale = scales.get(word.replace(/s$/, "")) ?? (isMoney(figure.unit) && word === "m" ? 1e6 : undefined);
    if (scale && !figure.scaled) applyScale(figure, scale);
    else figure.unit ??= units.get(word);
  }
}

function applyScale(figure: Figure, scale: number): void {
  figure.value = Number((figure.value * scale).toPrecision(15));
  figure.step = (figure.step ?? 1) * scale;
  figure.alternative = undefined;
  figure.scaled = true;
}

function roleOf(before: string): Figure["role"] {
  if (
    /\b(?:rose|fell|grew|(?:in|de)creased|dropped|declined|climbed|jumped|shrank|expanded|improved)(?: about| nearly)? $/.test(
      before,
    )
  )
    return "by";
  if (/(?:^|[ (])\+$/.test(before)) return "by";
  const word = /(?:\b(from|by|to)(?: about| around| nearly| roughly)? |([从由了至到]))$/.exec(before);
  if (!word || /(?:up|close|compared|equal|according|due) to $|[达不]到$/.test(before)) return undefined;
  if (word[1] === "from" || word[1] === "by" || word[1] === "to") return word[1];
  return word[2] === "了" ? "by" : /[从由]/.test(word[0]) ? "from" : "to";
}

/** In "4 to 7%" and "$1-2 million", the ends share what only one of them says. */
function joinRange(low: Figure, high: Figure, folded: string): void {
  if (low.kind !== "amount" || high.kind !== "amount") return;
  const gap = folded.slice(low.end, high.start);
  const isBetween = gap === " and " && /between $/.test(folded.slice(Math.max(0, low.start - 8), low.start));
  if (!isBetween && !/^ ?(?:-|~|—|-?to-?|or|至|到) ?$/.test(gap)) return;
  if (low.unit && high.unit && low.unit.dimension !== high.unit.dimension) return;
  if (high.scaled && !low.scaled) {
    const scale = 1000 ** Math.floor(Math.log10(high.value) / 3);
    const written = scales.get(/[万亿]+/.exec(folded.slice(high.start, high.end))?.[0] ?? "") ?? scale;
    if (low.value < 1000 && low.value * written <= high.value * 10) applyScale(low, written);
  }
  low.unit ??= high.unit;
  high.unit ??= low.unit;
  if (low.role === "from") return;
  low.range = high.range = [low.value, high.value];
  low.role = high.role = undefined;
}
