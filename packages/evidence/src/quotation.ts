// Finds quotations in a text. Layout, case, ligatures and punctuation may differ; words and figures may not.
import type { Span } from "./finding.ts";

const ellipsis = /\.\.\.|…/;
/** A word, or a figure with its inner separators. A raised digit is a figure of its own. */
const token = /[\p{L}\p{M}]+|\p{Nd}+(?:[.,]\p{Nd}+)*|\p{N}|[%％]/gu;

export class QuotableText {
  private readonly plain: string;
  /** For each token, where it starts in `plain`, and its place in the text. */
  private readonly offsets: number[] = [];
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];

  constructor(text: string) {
    const pieces: string[] = [];
    let length = 0;
    for (const match of text.matchAll(token)) {
      const piece = plainToken(match[0]);
      this.offsets.push(length);
      this.starts.push(match.index);
      this.ends.push(match.index + match[0].length);
      pieces.push(piece);
      length += piece.length;
    }
    this.plain = pieces.join("");
  }

  /** Where each piece of the quotation is, in order: an ellipsis skips. Undefined if any piece is not there. */
  find(quotation: string): Span[] | undefined {
    const spans: Span[] = [];
    let from = 0;
    for (const piece of quotation.split(ellipsis).map(plainText)) {
      if (piece === "") continue;
      const at = this.plain.indexOf(piece, from);
      if (at < 0) return undefined;
      from = at + piece.length;
      spans.push({ start: this.starts[this.tokenAt(at)] ?? 0, end: this.ends[this.tokenAt(from - 1)] ?? 0 });
    }
    return spans;
  }

  private tokenAt(offset: number): number {
    let [low, high] = [0, this.offsets.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.offsets[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

function plainText(text: string): string {
  return Array.from(text.matchAll(token), ([found]) => plainToken(found)).join("");
}

/** Words run together, so that a break within one does not matter. Brackets keep "2%" from matching in "4.2%". */
function plainToken(found: string): string {
  const plain = found.normalize("NFKC").toLowerCase();
  return /^\p{N}/u.test(found) ? `<${plain}>` : plain;
}
