import { parseText } from "@swarmboard/sources";
import type { Evidence } from "../finding.ts";
import { EvidenceIndex } from "../reading/evidence-index.ts";
import type { Figure } from "../reading/figure.ts";
import { readFigures } from "../reading/figures.ts";
import { agreement, areComparable } from "./agreement.ts";

/** The sentence's figures and dates that the evidence has in no form: not rounded, converted or in words. */
export function missingFigures(sentence: string, evidence: (Evidence | string)[]): Figure[] {
  const documents = evidence.map(
    (one): Evidence => (typeof one === "string" ? { id: "text", kind: "source", document: parseText(one) } : one),
  );
  const missing = findMissing(sentence, readFigures(sentence), new EvidenceIndex(documents));
  return missing.filter((figure, at) => figure.start !== missing[at - 1]?.start);
}

export function findMissing(sentence: string, figures: Figure[], index: EvidenceIndex): Figure[] {
  const isStated = (figure: Figure): boolean => index.hasFigure(figure, (other) => agreement(figure, other) !== "none");
  return figures.filter((figure, at) => {
    if (isFigureOfSpeech(sentence, figure) || isStated(figure)) return false;
    // In "165°F (74°C)", the second figure stands or falls with the first.
    return !figures.slice(0, at).some((first) => isConversion(first, figure));
  });
}

/** "Three reasons", "the first", "seven days a week" and "out of 5" are the writer's own way of putting things. */
function isFigureOfSpeech(sentence: string, { kind, spelled, unit, value, start, end }: Figure): boolean {
  if (spelled && (kind !== "amount" || value <= 1 || (!unit && value <= 10))) return true;
  const [before, after] = [sentence.slice(Math.max(0, start - 24), start), sentence.slice(end, end + 16)];
  if (value === 7 && after.startsWith(" a week")) return true;
  const isEndOfScale =
    /(?:\bout of (?:a possible )?|\(of |\d ?\/ ?|\bscale (?:of|from) (?:[01] ?(?:to|-|–) ?)?)$/.test(before) ||
    /^(?: ?(?:to|-|–) ?\d+)?(?:[ -](?:star|point))? scale/.test(after);
  return isEndOfScale && [0, 1, 5, 10, 100].includes(value);
}

function isConversion(first: Figure, second: Figure): boolean {
  if (!first.unit || !second.unit || first.unit.factor === second.unit.factor) return false;
  return agreement({ ...second, bound: "about" }, first) !== "none";
}

/** Whether a figure is the sum, difference, ratio, share or change of two others, or the rest of a percentage. */
export function isDerived(figure: Figure, others: Figure[]): boolean {
  const fits = (value: number): boolean =>
    Math.abs(value - figure.value) <= Math.min((figure.step ?? 1) / 2, figure.value * 0.02);
  const dimension = figure.unit?.dimension;
  const isRestOf = (share: Figure): boolean => share.unit?.dimension === "percent" && fits(100 - share.value);
  if (dimension === "percent" && others.length <= 2 && others.some(isRestOf)) return true;
  return (
    figure.kind === "amount" &&
    others.some((a) =>
      others.some((b) => {
        if (a === b || a.range || b.range || !areComparable(a, b)) return false;
        if (a.kind === "year") return dimension === "duration" && fits(a.value - b.value);
        if (areComparable(a, figure) && (fits(a.value - b.value) || fits(a.value + b.value))) return true;
        const ratio = a.value / b.value;
        if (a.kind !== "amount") return false;
        if (dimension === "multiple") return fits(ratio);
        return dimension === "percent" && (fits(ratio * 100) || fits(Math.abs(ratio - 1) * 100));
      }),
    )
  );
}
