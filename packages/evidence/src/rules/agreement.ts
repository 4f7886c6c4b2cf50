import type { Figure } from "../reading/figure.ts";
import { isMoney } from "../reading/units.ts";

/**
 * - `same`: one figure however it is written, or a rounding or bound that says it is one.
 * - `loose`: it may be the same figure, but the rules cannot be sure.
 */
export type Agreement = "same" | "loose" | "none";

export function agreement(claimed: Figure, stated: Figure): Agreement {
  const found = bestReading(claimed, stated);
  const isUnsure =
    stated.incidental ||
    (stated.ambiguous && !claimed.ambiguous) ||
    Boolean(claimed.range) !== Boolean(stated.range) ||
    // "Up to 9 hours" does not say "9 hours".
    (stated.bound !== undefined && stated.bound !== "about" && stated.bound !== claimed.bound);
  return found === "same" && isUnsure ? "loose" : found;
}

/** Whether the two could be rival values of one thing. */
export function areComparable(a: Figure, b: Figure): boolean {
  return a.kind === b.kind && family(a) === family(b);
}

function family({ unit }: Figure): string | undefined {
  if (isMoney(unit)) return "money";
  return unit?.dimension === "points" ? "percent" : unit?.dimension;
}

function bestReading(claimed: Figure, stated: Figure): Agreement {
  const found = compare(claimed, stated);
  if (found !== "none") return found;
  const readings = (figure: Figure): Figure[] => {
    const { value, alternative = value, unit } = figure;
    // The "m" of "5m" is metres or millions.
    const other = { ...figure, value: alternative, unit: unit?.dimension === "length" ? undefined : unit };
    return [figure, other].map((one) => ({ ...one, value: Math.abs(one.value) }));
  };
  const hasOthers = claimed.alternative || stated.alternative || claimed.value < 0 || stated.value < 0;
  return hasOthers && readings(claimed).some((a) => readings(stated).some((b) => compare(a, b) !== "none"))
    ? "loose"
    : "none";
}

function compare(claimed: Figure, stated: Figure): Agreement {
  if (claimed.version || stated.version) return compareVersions(claimed, stated);
  if (claimed.kind === "amount" && stated.kind === "amount") return compareAmounts(claimed, stated);
  if (claimed.kind === stated.kind) return claimed.value === stated.value ? "same" : "none";
  const loosely = (isSo: boolean): Agreement => (isSo ? "loose" : "none");
  switch (`${claimed.kind} ${stated.kind}`) {
    // A count can look like a year.
    case "amount year":
      return claimed.unit ? "none" : compareValues(claimed, stated, stated.value, false, !claimed.bound);
    case "year amount":
      return claimed.value !== stated.value ? "none" : stated.unit ? "loose" : "same";
    case "decade year":
      return loosely([10, 100].some((span) => stated.value - (stated.value % span) === claimed.value));
    case "decade ordinal":
      return loosely((stated.value - 1) * 100 === claimed.value);
    case "quarter month":
      return loosely(Math.ceil(stated.value / 3) === claimed.value);
    case "time amount":
      return loosely(!stated.unit && !stated.incidental && (stated.value % 12) * 60 === claimed.value % 720);
    case "day amount":
    case "day ordinal":
      return loosely(!stated.unit && !stated.incidental && claimed.value % 100 === stated.value);
    case "amount ordinal":
    case "ordinal amount":
      return loosely(claimed.value === stated.value);
    default:
      return "none";
  }
}

/** "v4" is 4.0.0, and may mean 4.2.1. A plain number may be a version too: "Node 16". */
function compareVersions(claimed: Figure, stated: Figure): Agreement {
  const numbers = ({ version, kind, text, unit }: Figure): string =>
    version ?? (kind === "amount" && !unit ? text : "");
  const [ours, theirs] = [numbers(claimed), numbers(stated)];
  const short = (version: string): string => version.replace(/(?:\.0)+$/, "");
  if (ours === "" || theirs === "") return "none";
  if (short(ours) === short(theirs)) return claimed.bound === stated.bound ? "same" : "loose";
  return theirs.startsWith(`${ours}.`) ? "loose" : "none";
}

function compareAmounts(claimed: Figure, stated: Figure): Agreement {
  const [a, b] = [claimed.unit, stated.unit];
  if (a?.dimension === b?.dimension) {
    const converted = (stated.value * (b?.factor ?? 1) + (b?.offset ?? 0) - (a?.offset ?? 0)) / (a?.factor ?? 1);
    return compareValues(claimed, stated, converted, a?.factor !== b?.factor);
  }
  if (a && b) {
    const isHomonym = /^(?:mass,sterling|yen,yuan)$/.test([a.dimension, b.dimension].sort().join());
    return isHomonym && claimed.value === stated.value ? "loose" : "none";
  }
  // "42 patients" is not "42%" or "$42".
  if ((stated.isCount || stated.incidental) && (a?.dimension === "percent" || isMoney(a))) return "none";
  // One side has no unit: a heading may hold it, or a share may be written as a fraction.
  const fraction = a ? stated : claimed;
  if ((a ?? b)?.dimension === "percent" && fraction.value < 1) {
    const gap = Math.abs(fraction.value * 100 - (a ? claimed : stated).value);
    if (gap < (fraction.spelled ? 3 : 0.5)) return "loose";
  }
  if (isClose(claimed.value, stated.value)) return "loose";
  return (claimed.scaled || stated.scaled) && compareValues(claimed, stated, stated.value, false) !== "none"
    ? "loose"
    : "none";
}

/** `value` is the stated figure in the claim's unit. */
function compareValues(claimed: Figure, stated: Figure, value: number, converted: boolean, exact = false): Agreement {
  if (isClose(claimed.value, value)) {
    if ([claimed.bound, stated.bound].sort().join() === "over,under") return "none";
    return claimed.bound && claimed.bound !== "about" && claimed.bound !== stated.bound ? "loose" : "same";
  }
  if (exact) return "none";
  const gap = Math.abs(claimed.value - value);
  const relativeGap = gap / Math.abs(value);
  const rounds = gap <= (claimed.step ?? 1) * 0.500001;
  const roundsToZeros = gap <= roundness(claimed.value) / 2;
  switch (claimed.bound) {
    case "about":
      if (rounds || (roundsToZeros && relativeGap <= 0.12)) return "same";
      return relativeGap <= 0.05 ? "loose" : "none";
    case "over":
      if (value < claimed.value || value >= claimed.value * 1.5 || stated.bound === "under") return "none";
      if (gap < Math.max(roundness(claimed.value), claimed.step ?? 1)) return "same";
      // Any lower bound is true, but one in place of the source's own is a changed figure.
      return stated.bound === "over" ? "none" : "loose";
    case "under":
      return value < claimed.value && value > claimed.value * 0.75 && stated.bound !== "over" ? "loose" : "none";
    default:
      if (converted && relativeGap <= 0.05) return rounds ? "same" : "loose";
      if (rounds && relativeGap <= 0.15) return claimed.scaled || (claimed.step ?? 1) < 1 ? "same" : "loose";
      return roundsToZeros && claimed.value >= 1000 && relativeGap <= 0.05 ? "loose" : "none";
  }
}

/** The place value of the last digit that is not zero: 100 for 12,500. */
function roundness(value: number): number {
  return Number.isInteger(value) ? 10 ** (/0{0,20}$/.exec(String(value))?.[0].length ?? 0) : 0;
}

function isClose(a: number, b: number): boolean {
  return Math.abs(a - b) <= 1e-13 * Math.max(Math.abs(a), Math.abs(b));
}
