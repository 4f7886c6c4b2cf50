import type { Evidence } from "../finding.ts";
import { DocumentIndex } from "./document-index.ts";
import type { Figure } from "./figure.ts";
import type { Passage } from "./passages.ts";
import { tokenize } from "./tokens.ts";

/** A passage that a search found: a sentence of `document.blocks[block]`, or its table's `row`. */
export interface Hit extends Passage {
  evidence: Evidence;
  score: number;
  index: DocumentIndex;
  /** Its place among the index's passages. */
  at: number;
}

/** A term in more passages than this only adds to the score of those that rarer terms found. */
const postingScannedMax = 2000;

/** Several pieces of evidence, searchable together. */
export class EvidenceIndex {
  private readonly documents: { evidence: Evidence; index: DocumentIndex }[];

  constructor(evidence: Evidence[]) {
    this.documents = evidence.map((one) => ({ evidence: one, index: DocumentIndex.of(one.document) }));
  }

  get size(): number {
    return this.documents.reduce((sum, { index }) => sum + index.passages.length, 0);
  }

  /** Why something that is not found may still be in the evidence. */
  get gap(): string | undefined {
    return this.documents.find(({ index }) => index.gap)?.index.gap;
  }

  /** The number of passages that have a term. */
  count(term: string): number {
    return this.documents.reduce((sum, { index }) => sum + (index.postings.get(term)?.length ?? 0), 0);
  }

  isInAScope(term: string): boolean {
    return this.documents.some(({ index }) => index.scopeTerms.has(term));
  }

  quotes(quotation: string): boolean {
    return this.documents.some(({ index }) => index.quotes(quotation));
  }

  hasFigure(near: Figure, matches: (figure: Figure) => boolean): boolean {
    for (const { index } of this.documents) {
      for (const figure of index.figuresNear(near)) if (matches(figure)) return true;
    }
    return false;
  }

  /** The passages that share the most, and the rarest, of a sentence's terms. The best comes first. */
  search(sentence: string | string[], limit: number): Hit[] {
    const terms = typeof sentence === "string" ? tokenize(sentence).map(({ term }) => term) : sentence;
    const rarestFirst = [...new Set(terms)]
      .map((term) => ({ term, weight: 1 + Math.log((this.size + 1) / (this.count(term) + 1)) }))
      .sort((a, b) => b.weight - a.weight);
    const scored = this.documents.flatMap(({ evidence, index }) => {
      const scores = new Map<number, number>();
      for (const { term, weight } of rarestFirst) {
        const posting = index.postings.get(term) ?? [];
        const isCommon = posting.length > postingScannedMax && scores.size > 0;
        const found = isCommon
          ? [...scores.keys()].filter((at) => includes(posting, at))
          : posting.slice(0, postingScannedMax);
        for (const at of found) scores.set(at, (scores.get(at) ?? 0) + weight);
      }
      // Between equals the shorter passage wins: it says less besides.
      const length = (at: number): number => index.passages[at]?.text.length ?? 0;
      return Array.from(scores, ([at, score]) => ({ evidence, index, at, score: score - length(at) / 1e5 }));
    });
    return scored
      .sort((a, b) => b.score - a.score)
      .slice(0, limit)
      .map((hit) => ({ ...(hit.index.passages[hit.at] as Passage), ...hit }));
  }
}

function includes(sorted: number[], value: number): boolean {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? 0) < value) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === value;
}
