import type { Span } from "../finding.ts";
import { sentences } from "./sentences.ts";

export interface ClaimSentence extends Span {
  /** Verbatim, with its list mark and citation markers. */
  text: string;
  /** A table's header row is a `heading`. A `lead-in` ends in a colon. */
  kind: "sentence" | "heading" | "lead-in" | "row";
  /** The numbers of the sources that its markers cite: 2 for `[2]`. */
  citations: number[];
  /** For a row, the headers of its table. */
  columns?: string[];
}

const heading = /^\s{0,3}#{1,6}\s|^[\s\d.-]{0,6}(\*\*|__)[^*_]{0,120}[^*_.!?。]\1:?\s*$/;
const tableRule = /^[\s|:-]*$/;
const marker = /[[【](?:\^|(?:doc|source) ?)?(\d{1,3}(?: ?[,;–-] ?\d{1,3}){0,8})[\]】]|\(source:? (\d{1,3})\)/gi;

/** Splits Markdown or plain text. Only white space and lines of punctuation, such as `|---|`, are left out. */
export function splitSentences(claim: string): ClaimSentence[] {
  const found: ClaimSentence[] = [];
  const lines = unwrappedLines(claim);
  let columns: string[] | undefined;
  for (const [at, { start, end }] of lines.entries()) {
    const line = claim.slice(start, end);
    if (!line.includes("|")) columns = undefined;
    if (!/[^\s|:*_=`~#>-]/.test(line)) continue;
    const next = lines[at + 1];
    const below = next ? claim.slice(next.start, next.end) : "";
    const isHeader = line.includes("|") && below.includes("|") && tableRule.test(below);
    if (isHeader) columns = cellsOf(line);
    const kind = isHeader || heading.test(line) ? "heading" : columns ? "row" : "sentence";
    for (const span of sentences(line, kind !== "sentence")) {
      const text = line.slice(span.start, span.end);
      found.push({
        text,
        start: start + span.start,
        end: start + span.end,
        kind: kind === "sentence" && /[:：][*_]{0,2}$/.test(text) ? "lead-in" : kind,
        citations: citationsOf(text),
        ...(kind === "row" && { columns }),
      });
    }
  }
  return found;
}

export function cellsOf(row: string): string[] {
  return row
    .trim()
    .replace(/^\||\|$/g, "")
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim());
}

/** A long line that runs on in lower case was wrapped, and is joined to the next. */
function unwrappedLines(claim: string): Span[] {
  const lines: Span[] = [];
  let isOpen = false;
  for (const { 0: line, index: start } of claim.matchAll(/^.*$/gm)) {
    if (claim[start - 1] === "\r" && claim[start] === "\n") continue;
    const last = lines.at(-1);
    if (last && isOpen && /^\s*\p{Ll}[^:|]*$/u.test(line)) last.end = start + line.length;
    else lines.push({ start, end: start + line.length });
    isOpen = line.length >= 40 && !/^#|\|/.test(line) && /[\p{L}\d,%]$/u.test(line.trimEnd().slice(-2));
  }
  return lines;
}

function citationsOf(text: string): number[] {
  const numbers = [...text.matchAll(marker)].flatMap(([, listed, single]) =>
    (listed ?? single ?? "").split(/[,;]/).flatMap((item) => {
      const [first = 0, last = first] = item.split(/[–-]/).map(Number);
      return Array.from({ length: last - first + 1 }, (_, at) => first + at);
    }),
  );
  return [...new Set(numbers)];
}
