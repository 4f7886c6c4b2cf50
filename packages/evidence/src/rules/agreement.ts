import type { Figure } from "../reading/figure.ts";
import { isMoney } from "../reading/units.ts";

/**
 * - `same`: one figure, however it is written.
 * - `fair`: the claim rounds or bounds the source's figure, and says so.
 * - `loose`: it may be the same figure, but the rules cannot be sure.
 */
export type Agreement = "same" | "fair" | "loose" | "none";

export function agreement(claimed: Figure, stated: Figure): Agreement {
  if (claimed.kind === "amount" && stated.kind === "amount") return amountAgreement(claimed, stated);
  if (claimed.kind === stated.kind) {
    if (claimed.value === stated.value) return "same";
    if (claimed.alternative !== stated.value && claimed.value !== stated.alternative) return "none";
    return "fair";
  }
  if (claimed.kind === "decade" && stated.kind === "year") {
    if (stated.value - (stated.value % 10) === claimed.value) return "fair";
    return stated.value - (stated.value % 100) === claimed.value ? "loose" : "none";
  }
  if (claimed.kind === "amount" && claimed.bound && !claimed.unit && stated.kind === "year") {
    if (valueAgreement(claimed, stated, stated.value, false) === "fair") return "loose";
  }
  if (mayImply(stated, claimed)) return "loose";
  // A count can look like a year, and a rank or a day of the month like a count.
  const plain = ({ kind, value }: Figure): number => (kind === "day" ? value % 100 : value);
  const kinds = [claimed.kind, stated.kind].sort().join();
  if (kinds === "amount,year") return claimed.value === stated.value && !claimed.unit && !stated.unit ? "same" : "none";
  const isConfusable = /^(?:amount,ordinal|amount,day|day,ordinal)$/.test(kinds) && !claimed.unit && !stated.unit;
  return isConfusable && plain(claimed) === plain(stated) ? "loose" : "none";
}

/** The 19th century is the 1800s, "3-6" may be hours of the day, and a quarter is known by its last month. */
function mayImply(stated: Figure, claimed: Figure): boolean {
  switch (`${stated.kind} ${claimed.kind}`) {
    case "ordinal decade":
      return (stated.value - 1) * 100 === claimed.value;
    case "amount time":
      return stated.range !== undefined && !stated.unit && (stated.value % 12) * 60 === claimed.value % 720;
    case "day quarter":
      return stated.value % 100 >= 30 && Math.floor(stated.value / 100) === claimed.value * 3;
    default:
      return false;
  }
}

/** Whether the two could be rival values of one thing. */
export function areComparable(a: Figure, b: Figure): boolean {
  return a.kind === b.kind && family(a) === family(b);
}

function family({ unit }: Figure): string | undefined {
  if (isMoney(unit)) return "money";
  return unit?.dimension === "points" ? "percent" : unit?.dimension;
}

function amountAgreement(claimed: Figure, stated: Figure): Agreement {
  const [a, b] = [claimed.unit, stated.unit];
  if (claimed.alternative === stated.value || claimed.value === stated.alternative) {
    if (!a || !b || a === b) return "loose";
  }
  if (a && b && a.dimension === b.dimension) {
    const converted = (stated.value * b.factor + (b.offset ?? 0) - (a.offset ?? 0)) / a.factor;
    return valueAgreement(claimed, stated, converted, a.factor !== b.factor);
  }
  if (!a && !b) return valueAgreement(claimed, stated, stated.value, false);
  if (a && b) {
    const dimensions = [a.dimension, b.dimension].sort().join();
    const isHomonym = dimensions === "mass,sterling" || dimensions === "yen,yuan";
    return isHomonym && claimed.value === stated.value ? "loose" : "none";
  }
  // One side has no unit: a table's heading may hold it, or a share may be written as a fraction.
  if ((a ?? b)?.dimension === "percent") {
    const share = a ? stated.value * 100 : stated.value / 100;
    const fraction = a ? stated : claimed;
    const isRough = fraction.spelled && fraction.value < 1 && Math.abs(claimed.value - share) < (a ? 3 : 0.03);
    if (isClose(claimed.value, share) || isRough) return "fair";
  }
  if (b?.dimension === "points" && isClose(claimed.value, stated.value * b.factor)) return "loose";
  return isClose(claimed.value, stated.value) ? "loose" : "none";
}

function valueAgreement(claimed: Figure, stated: Figure, value: number, converted: boolean): Agreement {
  const bounds = [claimed.bound, stated.bound].sort().join();
  if (isClose(claimed.value, value)) return bounds === "over,under" ? "none" : "same";
  const gap = Math.abs(claimed.value - value);
  const relativeGap = gap / Math.max(value, Number.MIN_VALUE);
  const rounds = gap <= (claimed.step ?? 1) * 0.500001;
  const roundsToZeros = gap <= roundness(claimed.value) / 2;
  if (claimed.bound === "about")
    return rounds || relativeGap <= 0.03 || (roundsToZeros && relativeGap <= 0.12) ? "fair" : "none";
  if (claimed.bound === "over") {
    if (value < claimed.value || stated.bound === "under") return "none";
    // Dropping the last digits is fair. Any lower bound is true, but one in place of the source's own is a changed figure.
    if (gap < Math.max(roundness(claimed.value), claimed.step ?? 1) && value < claimed.value * 1.5) return "fair";
    return stated.bound === "over" ? "none" : "loose";
  }
  if (claimed.bound === "under") {
    return value < claimed.value && stated.bound !== "over" && value > claimed.value * 0.75 ? "fair" : "none";
  }
  if (converted && (relativeGap <= 0.01 || (rounds && relativeGap <= 0.05))) return "fair";
  if (rounds && relativeGap <= 0.15) return claimed.scaled || (claimed.step ?? 1) < 1 ? "fair" : "loose";
  return roundsToZeros && claimed.value >= 1000 && relativeGap <= 0.05 ? "loose" : "none";
}

/** The place value of the last digit that is not zero: 100 for 12,500. */
function roundness(value: number): number {
  return Number.isInteger(value) ? 10 ** (/0{0,20}$/.exec(String(value))?.[0].length ?? 0) : 0;
}

function isClose(a: number, b: number): boolean {
  return Math.abs(a - b) <= 1e-13 * Math.max(a, b);
}
