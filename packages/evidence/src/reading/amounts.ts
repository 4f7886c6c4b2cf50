import type { Span } from "../finding.ts";
import type { Figure } from "./figure.ts";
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
const hanCounter = /^[个名位人家次项件条台辆架座所种份例场届枚篇款只倍]/;

const bounds: [NonNullable<Figure["bound"]>, RegExp, RegExp][] = [
  ["under", /(?:\b(?:no|not) more than|不超过) ?$/, /^(?: or (?:less|fewer|lower)|以下|以内)/],
  [
    "over",
    /(?:\b(?:no|not) (?:less|fewer) than|不低于|不少于) ?$/,
    /^(?:\+|-plus| or (?:more|higher|newer|later|above|older)|以上)/,
  ],
  [
    "about",
    /(?:\b(?:about|around|approximately|approx\.?|roughly|nearly|almost|some|circa|close to|estimated|rund|etwa|knapp|ca\.|environ)|[~≈]|大?约[为有达]?|[将接]?近|大概) ?$/,
    /^(?: or so|左右)/,
  ],
  [
    "over",
    /(?:\b(?:over|above|(?:more|greater|higher) than|at least|exceed(?:s|ed|ing)?|upwards of|in excess of)|>=?|≥|超过?|逾|至少|高于|突破) ?$/,
    /^[多余]/,
  ],
  [
    "under",
    /(?:\b(?:under|below|(?:less|fewer|lower) than|at most|up to|as (?:much|many) as)|<=?|≤|不到|不足|低于|最多) ?$/,
    /^ at most/,
  ],
];

/** The words that make a figure a bound or an estimate, to the left and to the right of it. */
export function boundWords(folded: string, { start, end, bound }: Figure): Span {
  const [, leading, trailing] = findBound(folded, start, end) ?? [];
  if (!bound || !leading || !trailing) return { start, end };
  return {
    start: start - (leading.exec(folded.slice(Math.max(0, start - 32), start))?.[0].length ?? 0),
    end: end + (trailing.exec(folded.slice(end, end + 12))?.[0].length ?? 0),
  };
}

export function findBound(folded: string, start: number, end: number): (typeof bounds)[number] | undefined {
  const [before, after] = [folded.slice(Math.max(0, start - 32), start), folded.slice(end, end + 12)];
  return bounds.find(([, leading, trailing]) => leading.test(before) || trailing.test(after));
}

/** Quantities, ordinals and bare years in folded text. */
export function readAmounts(folded: string, original: string): Figure[] {
  const figures: Figure[] = [];
  amount.lastIndex = 0;
  for (let match = amount.exec(folded); match; match = amount.exec(folded)) {
    const figure = readAmount(match, folded, original);
    if (!figure) continue;
    amount.lastIndex = figure.end;
    const previous = figures.at(-1);
    if (previous) joinRange(previous, figure, folded);
    figures.push(Object.assign(figure, { text: original.slice(figure.start, figure.end) }));
  }
  for (const match of folded.matchAll(ordinalWord)) {
    const [start, end] = [match.index, match.index + match[0].length];
    if (figures.some((figure) => figure.start < end && start < figure.end)) continue;
    figures.push({ kind: "ordinal", value: ordinals.indexOf(match[0]) + 1, spelled: true, text: match[0], start, end });
  }
  return figures;
}

const ordinalWord = new RegExp(`(?<!per |a |/)\\b(?:${ordinals.join("|")})\\b(?!,)`, "g");

function readAmount(match: RegExpExecArray, folded: string, original: string): Figure | undefined {
  const { prefix = "", numeral = "", bracket } = match.groups ?? {};
  const figure: Figure = {
    kind: "amount",
    ...readNumeral(numeral),
    text: match[0],
    start: match.index,
    end: match.index + match[0].length,
  };
  if (!Number.isFinite(figure.value)) return undefined;
  if (figure.alternative) figure.ambiguous = true;
  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = figure.end;
    const found = pattern.exec(folded);
    if (found) figure.end = pattern.lastIndex;
    return found?.[1];
  };
  if (prefix === "第" || take(/(st|nd|rd|th)\b/y)) return { ...figure, kind: "ordinal" };

  // Accounts write a loss as $(12.4) million.
  if (bracket && take(/(\))/y)) figure.value *= -1;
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
  // Chinese numerals are also syllables of ordinary words (一些, 十分, 统一).
  const isSyllable = /^[^\da-z]{1,2}$/.test(numeral) && figure.spelled && !figure.unit && !hanCounter.test(after);
  if (isSyllable || (numeral === "一" && !figure.unit)) return undefined;
  const isBare = /^(?:1[5-9]|20)\d\d$/.test(numeral) && !figure.unit && !figure.scaled;

  if (/(?:^|[\s(:=为至到])-$|\b(?:minus|negative) $|负$|零下$/.test(before) && !/[\d%\0] -$/.test(before)) {
    figure.value *= -1;
    if (before.endsWith("-")) figure.start -= 1;
  }
  figure.bound = findBound(folded, figure.start, figure.end)?.[0];
  if (/\d[多余]/.test(folded.slice(figure.start, figure.end))) figure.bound = "over";
  if (!figure.unit && /^ (?:people|[a-z]{3,20}s)\b/.test(folded.slice(figure.end, figure.end + 24)))
    figure.isCount = true;
  if (isBare && figure.value > 0 && (!figure.bound || figure.value % 100 !== 0) && !hanCounter.test(after)) {
    return { ...figure, kind: "year", bound: undefined };
  }
  return figure;
}

export function applyScale(figure: Figure, scale: number): void {
  figure.value = Number((figure.value * scale).toPrecision(15));
  figure.step = (figure.step ?? 1) * scale;
  figure.alternative = undefined;
  figure.ambiguous = undefined;
  figure.scaled = true;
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
  // "From 10 to 15" is a change, with a start and an end.
  if (/(?:from |[从由])$/.test(folded.slice(Math.max(0, low.start - 5), low.start))) return;
  low.range = high.range = [low.value, high.value];
}
