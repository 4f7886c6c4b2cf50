import type { Span } from "../finding.ts";
import { magnitudeOf } from "./figure.ts";
import { readSentence, type Sentence } from "./tokens.ts";

const sentencesKeptMax = 256;

/** One text's sentences, indexed by term. Only some stay parsed, so memory follows the size of the index. */
export class Source {
  readonly text: string;
  readonly spans: Span[] = [];
  /** For each term, the sentences that have it, in order. */
  readonly postings = new Map<string, number[]>();
  readonly #parsed = new Map<number, Sentence>();

  constructor(text: string) {
    this.text = text;
  }

  add(span: Span): void {
    const at = this.spans.push(span) - 1;
    const terms = this.sentence(at).tokens.flatMap(({ term, figure }) => [term, magnitudeOf(figure) ?? term]);
    for (const term of terms) {
      const posting = this.postings.get(term);
      if (!posting) this.postings.set(term, [at]);
      else if (posting.at(-1) !== at) posting.push(at);
    }
  }

  sentence(at: number): Sentence {
    let sentence = this.#parsed.get(at);
    if (!sentence) {
      const { start = 0, end = 0 } = this.spans[at] ?? {};
      sentence = readSentence(this.text.slice(start, end));
      if (this.#parsed.size >= sentencesKeptMax) this.#parsed.clear();
      this.#parsed.set(at, sentence);
    }
    return sentence;
  }
}
