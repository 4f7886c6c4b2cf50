import type { Source } from "./source.ts";
import type { Sentence } from "./tokens.ts";

/** A sentence of the evidence, and where it is. */
export interface Passage extends Sentence {
  evidenceId: string;
  source: Source;
  at: number;
}

/** A term in more sentences than this only adds to the score of those that rarer terms found. */
const postingScannedMax = 2000;
const rawSearchCharsMax = 200_000;

/** All the evidence of one check, searchable together. */
export class Dossier {
  readonly sources: { id: string; source: Source }[];
  /** False when some evidence was too long to read, so that absence proves nothing. */
  readonly complete: boolean;
  readonly sentenceCount: number;

  constructor(sources: { id: string; source: Source }[], complete: boolean) {
    this.sources = sources;
    this.complete = complete;
    this.sentenceCount = sources.reduce((sum, { source }) => sum + source.spans.length, 0);
  }

  has(term: string): boolean {
    return this.sources.some(({ source }) => source.postings.has(term));
  }

  /** Searches the raw text, but only the start of each source. */
  matches(pattern: RegExp): boolean {
    return this.sources.some(({ source }) => pattern.test(source.text.slice(0, rawSearchCharsMax)));
  }

  /** The passages that share the most, and the rarest, of these terms; the best first. */
  search(terms: string[], limit: number): Passage[] {
    const weights = new Map(terms.map((term) => [term, this.#rarity(term)]));
    const rarestFirst = [...weights].sort((a, b) => b[1] - a[1]);
    const hits = this.sources.flatMap(({ id, source }) => {
      const scores = new Map<number, number>();
      for (const [term, weight] of rarestFirst) {
        const posting = source.postings.get(term) ?? [];
        const isCommon = posting.length > postingScannedMax && scores.size > 0;
        const found = isCommon
          ? [...scores.keys()].filter((at) => includes(posting, at))
          : posting.slice(0, postingScannedMax);
        for (const at of found) scores.set(at, (scores.get(at) ?? 0) + weight);
      }
      // Between equals the shorter sentence wins: it says less besides.
      const length = (at: number): number => (source.spans[at]?.end ?? 0) - (source.spans[at]?.start ?? 0);
      return Array.from(scores, ([at, score]) => ({ id, source, at, score: score - length(at) / 1e5 }));
    });
    return hits
      .sort((a, b) => b.score - a.score)
      .slice(0, limit)
      .map(({ id, source, at }) => ({ ...source.sentence(at), evidenceId: id, source, at }));
  }

  /** The first sentence of each source, which is often its title. */
  openings(): Passage[] {
    return this.sources.map(({ id, source }) => ({ ...source.sentence(0), evidenceId: id, source, at: 0 }));
  }

  #rarity(term: string): number {
    const count = this.sources.reduce((sum, { source }) => sum + (source.postings.get(term)?.length ?? 0), 0);
    return 1 + Math.log((this.sentenceCount + 1) / (count + 1));
  }
}

/** The passage `offset` sentences away. Beyond either end of the source it is empty. */
export function neighbour(passage: Passage, offset: number): Passage {
  return { ...passage, ...passage.source.sentence(passage.at + offset), at: passage.at + offset };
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
