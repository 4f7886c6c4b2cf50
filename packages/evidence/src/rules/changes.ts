// Finds the passage from which a claim took its words, but not its figure.
import type { Hit } from "../reading/evidence-index.ts";
import type { Figure } from "../reading/figure.ts";
import type { Token } from "../reading/tokens.ts";
import { agreement, areComparable } from "./agreement.ts";
import type { Restatement } from "./restatement.ts";
import { type Difference, isSame } from "./token-match.ts";

export interface Change extends Difference {
  hit: Hit;
}

/** A figure of the evidence, seen from a figure of the claim. */
interface Candidate extends Change {
  agrees: boolean;
  /** How many tokens in a row, to its left and right, are those beside the claim's figure. */
  fit: number;
  /** The claim's words that are in its passage and scope. For a cell, those in its row and its own header. */
  words: Token[];
  /** Those of them that share a clause with the figure on both sides. */
  closeWords: Token[];
}

/** The fit at which a figure that the evidence does have is taken to stand in another's place. */
const misplacedFitMin = 3;

/** `missing` are the claim's figures that the evidence has nowhere. */
export function findChange(claim: Token[], hits: Hit[], found: Restatement[], missing: Figure[]): Change | undefined {
  if (found.some(({ differences }) => differences.length === 0)) return undefined;
  const changes = found
    .toSorted((a, b) => a.differences.length - b.differences.length)
    .flatMap(({ differences, hit, isPartial }) => differences.map((difference) => ({ ...difference, hit, isPartial })));
  const figures = claim.filter(({ figure }) => figure && (!figure.spelled || missing.includes(figure)));
  for (const claimed of figures) {
    const candidates = hits.flatMap((hit) => candidatesIn(hit, claim, claimed));
    const isMissing = missing.includes(claimed.figure as Figure);
    const isRestated = ({ stated }: Candidate): boolean =>
      changes.some(
        (change) => change.claimed === claimed && change.stated === stated && (isMissing || !change.isPartial),
      );
    const rivals = candidates.filter(({ agrees }) => !agrees).sort((a, b) => b.fit - a.fit);
    const isUnrivalled = (rival: Candidate): boolean =>
      candidates.every((other) => !other.agrees || isOutdone(other, rival));
    const rival =
      rivals.find((one) => isRestated(one) && isUnrivalled(one)) ??
      // What was not read may hold a passage that fits better.
      rivals.find((one) => !one.hit.index.gap && isInItsPlace(one, claim, isMissing) && isUnrivalled(one));
    if (rival) return rival;
  }
  // "Fell 5%" for "rose 5%" changes the figure too.
  return changes.find(
    ({ claimed, hit }) => !claimed.figure && figures.length > 0 && !hasAllElsewhere(claim, hit, hits),
  );
}

function candidatesIn(hit: Hit, claim: Token[], claimed: Token): Candidate[] {
  const { tokens = [], subjects = [], cells } = hit.index.statement(hit.at) ?? {};
  const at = claim.indexOf(claimed);
  return tokens.flatMap((stated, place): Candidate | [] => {
    if (!claimed.figure || !stated.figure) return [];
    const agrees = agreement(claimed.figure, stated.figure) !== "none";
    if (!agrees && (hit.isUnasserted || !areComparable(claimed.figure, stated.figure))) return [];
    const run = (side: number, steps = 1): number => {
      const [ours, theirs] = [claim[at + side * steps], tokens[place + side * steps]];
      return ours && theirs && steps <= 8 && isSame(ours, theirs) ? run(side, steps + 1) : steps - 1;
    };
    const header = cells?.find(({ value }) => value.includes(stated))?.header;
    const among = (some: Token[]): Token[] => {
      const terms = new Set([...subjects, ...(header ?? []), ...some].map(({ term }) => term));
      return claim.filter((ours) => ours !== claimed && terms.has(ours.term));
    };
    const words = among(tokens);
    const close = among(tokens.filter(({ clause }) => cells || clause === stated.clause));
    const closeWords = cells ? words : close.filter(({ clause }) => clause === claimed.clause);
    return { claimed, stated, hit, agrees, words, closeWords, fit: cells ? 0 : run(-1) + run(1) };
  });
}

function isInItsPlace({ claimed, stated, fit, words }: Candidate, claim: Token[], isMissing: boolean): boolean {
  if (!isMissing) return fit >= misplacedFitMin && claimed.link === stated.link;
  if (claim.some((ours) => isSame(ours, stated))) return false;
  return fit >= 2 || (fit === 1 && words.length * 2 >= claim.length - 1);
}

/** The claim's own figure is elsewhere in the evidence, but with fewer of the claim's words and no others. */
function isOutdone(own: Candidate, rival: Candidate): boolean {
  const isBeside = own.hit === rival.hit;
  const [ours, theirs] = isBeside ? [own.closeWords, rival.closeWords] : [own.words, rival.words];
  if (!ours.every((word) => theirs.includes(word))) return false;
  return ours.length < theirs.length || (isBeside && own.fit + 1 < rival.fit);
}

function hasAllElsewhere(claim: Token[], but: Hit, hits: Hit[]): boolean {
  return hits.some((hit) => {
    const { tokens = [], context = [] } = hit.index.statement(hit.at) ?? {};
    return hit !== but && claim.every((ours) => [...tokens, ...context].some((theirs) => isSame(ours, theirs)));
  });
}
