// Where a verdict's sentences are in the text that was judged.
import type { Span } from "../spans.ts";

export interface PlacedSentence extends Span {
  /** Its index among the verdict's parts. */
  part: number;
}

/**
 * In the order of the text, and never overlapping. A verdict lists its sentences in that order too, unless it was cut
 * to fit. A part that is not in the text, as a custom judge may give, is left out.
 */
export function placeSentences(text: string, parts: readonly { text: string }[]): PlacedSentence[] {
  const placed: PlacedSentence[] = [];
  const findFree = (wanted: string, from: number): number => {
    for (let at = text.indexOf(wanted, from); at >= 0; ) {
      const taken = placed.find(({ start, end }) => start < at + wanted.length && at < end);
      if (!taken) return at;
      at = text.indexOf(wanted, taken.end);
    }
    return -1;
  };
  for (const [part, { text: wanted }] of parts.entries()) {
    if (wanted === "") continue;
    const ahead = findFree(wanted, placed.at(-1)?.end ?? 0);
    const start = ahead < 0 ? findFree(wanted, 0) : ahead;
    if (start >= 0) placed.push({ part, start, end: start + wanted.length });
  }
  return placed.sort((a, b) => a.start - b.start);
}
