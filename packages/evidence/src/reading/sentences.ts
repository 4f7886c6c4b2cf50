import type { Span } from "../finding.ts";

export const sentenceCharsMax = 700;

const abbreviation =
  /(?:^|[^\p{L}\d°'’&])(?:\p{Lu}|(?:\p{L}\.){1,3}\p{L}|Mrs?|Ms|Dr|Prof|St|Mt|Jr|Sr|Inc|Corp|Co|Ltd|Gen|Gov|Sen|Rep|Lt|Col|Sgt|Capt|Rev|No|Fig|Eq|Rs|Mio|Mrd|Tsd|Nr|bzw|vs?|al|approx|ca|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)$/u;

/** In "3. März", the full stop makes an ordinal. */
const germanMonth = /^ (?:Januar|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember)\b/;

/** Sentences, lines and JSON fields, trimmed. A longer run than `sentenceCharsMax` is cut at a pause. */
export function* sentences(text: string): Generator<Span> {
  let start = 0;
  for (const match of text.matchAll(/[.!?]["'”’)\]]{0,2}(?=\s|\\n)|[。！？।]["”」]?|\n|\\n|, ?(?="[^"\n]{1,60}":)/g)) {
    if (!endsSentence(text, match.index, start)) continue;
    const end = match.index + match[0].length;
    yield* bounded(text, start, end);
    start = end;
  }
  yield* bounded(text, start, text.length);
}

function endsSentence(text: string, at: number, start: number): boolean {
  const before = text.slice(Math.max(start, at - 12), at);
  if (text[at] === "\n") return !isWrapped(text, at);
  if (text[at] !== ".") return true;
  const isListMarker = at - start < 6 && /^\s*\d{1,2}$/.test(before);
  if (/(?:^|\s)\d\d?$/.test(before) && germanMonth.test(text.slice(at + 1, at + 12))) return false;
  const opensSentence = /^ (?:The|This|These|It|They|We|He|She|In|However)\b/.test(text.slice(at + 1, at + 12));
  return !isListMarker && (opensSentence || !abbreviation.test(before));
}

/** A line break inside a sentence, as in plain text and PDFs: a long line that runs on in lower case or a figure. */
function isWrapped(text: string, at: number): boolean {
  const line = text.slice(Math.max(0, at - 40), at);
  if (line.length < 40 || /[\n|\t]/.test(line)) return false;
  const next = text.slice(at + 1, at + 120);
  if (/^[^\s:]{1,20}:|^[^\n:]{1,40}: [^\n]*; |^\d{1,2}[.)] /.test(next)) return false;
  if (/ (?:the|an?|of|by|to|in|at|on|for|from|and|with|than|not)\r?$/.test(line)) return /^ ?\S/.test(next);
  if (/ [a-z]{2,}\r?$/.test(line) && !line.includes(": ") && /^[$€£]?\d/.test(next)) return true;
  return /[\p{L}\d,%] ?\r?$/u.test(line) && /^ ?\p{Ll}/u.test(next);
}

function* bounded(text: string, from: number, to: number): Generator<Span> {
  for (let start = from; start < to; ) {
    const end = to - start > sentenceCharsMax ? start + pause(text.slice(start, start + sentenceCharsMax)) : to;
    const span = trim(text, { start, end });
    if (span.end > span.start) yield span;
    start = end;
  }
}

function pause(window: string): number {
  for (const mark of ["; ", "；", ", ", "，", " ", ","]) {
    const at = window.lastIndexOf(mark);
    if (at > window.length / 2) return at + mark.length;
  }
  return /[\ud800-\udbff]$/.test(window) ? window.length - 1 : window.length;
}

export function trim(text: string, span: Span): Span {
  const piece = text.slice(span.start, span.end);
  const start = span.end - piece.trimStart().length;
  return { start, end: start + piece.trim().length };
}
