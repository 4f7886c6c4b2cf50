import type { Span } from "../finding.ts";
import type { Unit } from "./units.ts";

/** A quantity or a point in time. A date is several figures: its day, its month and its year. */
export interface Figure extends Span {
  kind: "amount" | "ordinal" | "year" | "decade" | "quarter" | "half" | "month" | "day" | "weekday" | "time";
  /** Never negative. A day is `month * 100 + day`, and a time is minutes after midnight. */
  value: number;
  /** The other reading of an ambiguous form: `12.500`, `01/02/2024`, `7:30`, `5m`. */
  alternative?: number;
  /** The place value of the last digit written. */
  step?: number;
  unit?: Unit;
  /** The period of a rate, in seconds: 60 for "a minute". */
  perSeconds?: number;
  negative?: boolean;
  bound?: "about" | "over" | "under";
  /** In "from 10 by 5 to 15", what each figure is. */
  role?: "from" | "by" | "to";
  /** Both ends, on each end of a range. */
  range?: [number, number];
  /** The top of a rating scale, as in "4.5 out of 5". */
  isScale?: boolean;
  /** Written in words. */
  spelled?: boolean;
  /** Written with a word such as "million", which implies rounding. */
  scaled?: boolean;
}

/** A term that a quantity shares with its conversions and close roundings, so that 1,350 g finds 1.35 kg. */
export function magnitudeOf(figure: Figure | undefined): string | undefined {
  if (figure?.kind !== "amount" && figure?.kind !== "year") return undefined;
  const { dimension = "", factor = 1, offset = 0 } = figure.unit ?? {};
  return `~${dimension}${(figure.value * factor + offset).toPrecision(2)}`;
}
