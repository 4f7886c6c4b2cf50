import type { Span } from "../finding.ts";

const sentenceCharsMax = 700;

const abbreviation =
  /(?:^|[^\p{L}\d°'’&])(?:\p{Lu}|(?:\p{L}\.){1,3}\p{L}|Mrs?|Ms|Dr|Prof|St|Mt|Jr|Sr|Inc|Corp|Co|Ltd|Gen|Gov|Sen|Rep|Lt|Col|Sgt|Capt|Rev|No|Fig|Eq|pp?|Rs|Mio|Mrd|Tsd|Nr|bzw|vs?|al|approx|ca|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)$/u;

/** In "3. März", the full stop makes an ordinal. */
const germanMonth = /^ (?:Januar|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember)\b/;

/** A full stop takes with it the closing marks and citation markers that follow. */
const ending =
  /[.!?]["'”’)\]*_]{0,4}(?: ?(?:\[[^[\]\n]{0,8}\d\](?!\()|【[^】\n]{1,80}】)){0,8}(?=\s|$)|[。！？।]["”」]?(?:\[\d{1,3}\]){0,8}/g;

/** The sentences of a paragraph, trimmed. A longer run than `sentenceCharsMax` is cut at a pause. */
export function* sentences(text: string, isOneSentence = false): Generator<Span> {
  let start = 0;
  for (const match of isOneSentence ? [] : text.matchAll(ending)) {
    if (text[match.index] === "." && !isFullStop(text, match.index, start)) continue;
    const end = match.index + match[0].length;
    yield* bounded(text, start, end);
    start = end;
  }
  yield* bounded(text, start, text.length);
}

function isFullStop(text: string, at: number, start: number): boolean {
  const before = text.slice(Math.max(start, at - 12), at);
  const after = text.slice(at + 1, at + 12);
  if (at - start < 12 && /^[\s#*_>]*\d{1,3}$/.test(before)) return false;
  if (/(?:^|\s)\d\d?$/.test(before) && germanMonth.test(after)) return false;
  if (/\betc$/.test(before) && /^[)\]]?,? [\p{Ll}(]/u.test(after)) return false;
  return /^ (?:The|This|These|It|They|We|He|She|In|However)\b/.test(after) || !abbreviation.test(before);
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

function trim(text: string, span: Span): Span {
  const piece = text.slice(span.start, span.end);
  const start = span.end - piece.trimStart().length;
  return { start, end: start + piece.trim().length };
}
