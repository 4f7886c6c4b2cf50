// Redoes the arithmetic by which a model clears a figure that the source does not state.
import jsep from "jsep";
import type { Figure } from "../reading/figure.ts";
import { readFigures } from "../reading/figures.ts";

/** For percentages and changes of unit. */
const constants = [1, 100, 1000, 1024, 1e6, 1e9, 7, 12, 24, 60, 365];
const expressionCharactersMax = 300;
const count = /^1(\+1)*$/;
const factorWords: [RegExp, number][] = [
  [/\b(?:twice|doubled?|half|halved)\b/i, 2],
  [/\b(?:thrice|tripled?|third)\b/i, 3],
  [/\b(?:quadrupled?|quarter(?:ly)?)\b/i, 4],
];
const operators: Record<string, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
};

/** Whether `expression` is plain arithmetic over figures in `quotations`, and comes to `figure`. */
export function derives(expression: string, quotations: string[], figure: Figure): boolean {
  if (expression.length > expressionCharactersMax) return false;
  if (count.test(expression.replace(/\s/g, ""))) {
    return figure.value === expression.split("+").length && figure.value <= new Set(quotations).size;
  }
  const operands: number[] = [];
  const result = evaluate(parse(expression), operands);
  const quoted = quotations.flatMap((text) => readFigures(text));
  // A model may calculate with "$12M" as 12,000,000 or as 12.
  const numbers = [
    ...quoted.map(({ value }) => Math.abs(value)),
    ...quotations.flatMap(writtenNumbers),
    ...factorsIn(quotations),
  ];
  const used = operands.filter((operand) => numbers.includes(operand));
  const others = operands.filter((operand) => !numbers.includes(operand));
  // A mean divides by the number of its figures. With more constants than figures, any result could be built.
  if (others.length > used.length || !others.every((one) => constants.includes(one) || one === used.length))
    return false;
  if (used.length === 1 && (result === used[0] || quoted.some((one) => isShifted(one, figure)))) return false;
  const scale = scaleOf(figure);
  const isInSameScale = quoted.some((one) => scaleOf(one) === scale);
  return roundsTo(result, figure.value) || (isInSameScale && roundsTo(result * scale, figure.value));
}

/** "420%" for "4.2%", or billions for millions, is a mistake and no change of unit. */
function isShifted(quoted: Figure, stated: Figure): boolean {
  const digits = ({ value }: Figure): string | undefined => Math.abs(value).toExponential(9).split("e")[0];
  const unit = (figure: Figure): string => JSON.stringify(figure.unit ?? null);
  return unit(quoted) === unit(stated) && digits(quoted) === digits(stated);
}

/** A million for "$12M". */
function scaleOf({ scaled, text, value }: Figure): number {
  return scaled ? Math.round(Math.abs(value) / (writtenNumbers(text)[0] ?? 1)) : 1;
}

/** "Twice a day" and "half of them" are figures too. */
function factorsIn(quotations: string[]): number[] {
  return factorWords.flatMap(([word, factor]) => (quotations.some((text) => word.test(text)) ? factor : []));
}

function writtenNumbers(text: string): number[] {
  return Array.from(text.matchAll(/\d+(?:,\d{3})*(?:\.\d+)?/g), ([digits]) => Number(digits.replaceAll(",", "")));
}

/**
 * Whether `stated` is `result` rounded to the digits shown, or to a round number within 5%. Signs are ignored,
 * because a sentence gives the direction in words.
 */
function roundsTo(result: number, stated: number): boolean {
  const [exact, shown] = [Math.abs(result), Math.abs(stated)];
  const [mantissa = "", exponent = "0"] = shown.toExponential().split("e");
  const lastDigit = 10 ** (Number(exponent) - (mantissa.split(".")[1]?.length ?? 0));
  const tolerance = lastDigit <= 1 ? lastDigit / 2 : Math.max(0.5, Math.min(lastDigit / 2, shown * 0.05));
  return Math.abs(exact - shown) <= tolerance * (1 + 1e-9);
}

function parse(expression: string): unknown {
  try {
    return jsep(expression);
  } catch {
    return {};
  }
}

/** NaN for anything but numbers, the four operators and brackets. Adds each number to `operands`. */
function evaluate(node: unknown, operands: number[]): number {
  const { type, value, operator, left, right, argument } = node as Record<string, unknown>;
  if (type === "Literal" && typeof value === "number") {
    operands.push(value);
    return value;
  }
  if (type === "UnaryExpression" && operator === "-") return -evaluate(argument, operands);
  const apply = type === "BinaryExpression" ? operators[String(operator)] : undefined;
  return apply ? apply(evaluate(left, operands), evaluate(right, operands)) : Number.NaN;
}
