// Finds quotations in a text. Layout, case, ligatures and punctuation may differ; words and figures may not.
import type { Span } from "./finding.ts";

const ellipsis = /\.\.\.|…/;
/** Scripts in which spaces do not mark where a word ends, so a quotation may start at any letter. */
const unspaced = String.raw`[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Mymr}]`;
/** A word, or a figure with its inner separators. A raised digit is a figure of its own. */
const token = new RegExp(
  String.raw`(?=\p{L})${unspaced}\p{M}*|(?:(?!${unspaced})[\p{L}\p{M}])+|\p{Nd}+(?:[.,]\p{Nd}+)*|\p{N}|[%％]`,
  "gu",
);
/** Bounds the search in a text that repeats one syllable. */
const matchesTriedMax = 1000;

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
      const at = this.indexOfWords(piece, from);
      if (at < 0) return undefined;
      from = at + piece.length;
      spans.push({ start: this.starts[this.tokenAt(at)] ?? 0, end: this.ends[this.tokenAt(from - 1)] ?? 0 });
    }
    return spans;
  }

  /** "safe for children" is no quotation of "unsafe for children". */
  private indexOfWords(piece: string, from: number): number {
    const isBoundary = (offset: number): boolean =>
      offset === this.plain.length || this.offsets[this.tokenAt(offset)] === offset;
    let at = this.plain.indexOf(piece, from);
    for (let tried = 1; at >= 0 && tried <= matchesTriedMax; tried++) {
      if (isBoundary(at) && isBoundary(at + piece.length)) return at;
      at = this.plain.indexOf(piece, at + 1);
    }
    return -1;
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
