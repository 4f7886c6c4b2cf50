import type { Span } from "../finding.ts";
import type { Unit } from "./units.ts";

type DateKind = "year" | "decade" | "quarter" | "half" | "month" | "day" | "weekday" | "time";

/** A quantity, a version or a point in time. A date is several figures with one span: its day, month and year. */
export interface Figure extends Span {
  kind: "amount" | "ordinal" | "version" | DateKind;
  /** As written. */
  text: string;
  /** 20 for `20%`, 1e7 for `$10M`. A day is `month * 100 + day`, and a time is minutes after midnight. */
  value: number;
  /** Another value that it may stand for: `01/02/2024`, `7:30`, `5m`, or a figure under "in millions". */
  alternative?: number;
  /** `value` is no likelier than `alternative`, as in `12.500`. */
  ambiguous?: boolean;
  /** The place value of the last digit written. */
  step?: number;
  unit?: Unit;
  bound?: "about" | "over" | "under";
  /** Both ends, on each end of a range. */
  range?: [number, number];
  /** A version's numbers, such as `4.0.1`. Its `value` is that of the first two. */
  version?: string;
  /** It has no unit, and a plural noun follows it. */
  isCount?: boolean;
  /** Written in words. */
  spelled?: boolean;
  /** Written with a word such as "million", which implies rounding. */
  scaled?: boolean;
  /** Digits inside something else, such as the 4 of `GPT-4`. They can match a figure, but support none. */
  incidental?: boolean;
}

export function isDate({ kind }: Figure): boolean {
  return kind !== "amount" && kind !== "ordinal" && kind !== "version";
}
