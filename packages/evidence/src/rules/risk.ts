// Risk ranks claims for a reviewer. It is not a measured probability, and a doubt alone never reaches a flag.
import type { PartFinding } from "../finding.ts";
import type { EvidenceIndex } from "../reading/evidence-index.ts";
import { framingWords } from "../reading/lexicon.ts";
import type { Token } from "../reading/tokens.ts";

export const risks = { supported: 0.05, unsettledMin: 0.31, unsettledMax: 0.69, unsupported: 0.85, contradicted: 0.95 };

/** Doubt is counted in words that the evidence never uses. These weigh as several. */
export const doubts = { name: 3, figure: 4, reversal: 10 };
/** The doubt at which risk is halfway between its bounds. */
const halfwayDoubt = 15;

export function riskOf(doubt: number): number {
  const { unsettledMin, unsettledMax } = risks;
  return Number((unsettledMin + ((unsettledMax - unsettledMin) * doubt) / (doubt + halfwayDoubt)).toFixed(4));
}

/** An entry is as risky as its flagged part, or else as all of its doubts together. */
export function overallRisk(parts: (PartFinding & { doubt: number })[]): number {
  const highest = Math.max(0, ...parts.map(({ risk }) => risk));
  if (highest < risks.unsettledMin) return highest;
  return Math.max(highest, riskOf(parts.reduce((sum, { doubt }) => sum + doubt, 0)));
}

/** The doubt that comes of words, names and figures that the evidence never uses. */
export function novelty(text: string, tokens: Token[], index: EvidenceIndex): number {
  let doubt = 0;
  for (const [at, { term, figure, start }] of tokens.entries()) {
    if (figure || framingWords.has(term) || index.count(term) > 0) continue;
    const isName = at > 0 && /^\p{Ll},? \p{Lu}/u.test(text.slice(start - 2, start + 1));
    doubt += isName ? doubts.name : 1;
  }
  return doubt;
}
