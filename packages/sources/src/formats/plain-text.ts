import { stripVTControlCharacters } from "node:util";
import type { DocumentBuilder } from "../layout/builder.ts";
import { minorHeading } from "../layout/markup-writer.ts";
import { placeCells, type Span } from "../layout/placed-table.ts";
import { writeTable } from "../layout/table.ts";
import { bullet, endsSentence, isAmount, itemNumber, lineJoint, looksLikeTitle, startsAnew } from "../layout/words.ts";

import { library } from "./libraries.ts";

const ruleLine = /^[\s|+]*[-=_─]{3}[-=_─\s|+]*$/;

/** Reads text that has only line breaks, indents and spaces for structure. Wrapped lines are joined. */
export function readPlainText(text: string, builder: DocumentBuilder): void {
  const groups = stripVTControlCharacters(text)
    .split(/\n\s*\n/)
    .map((group) => group.split("\n").filter((line) => line.trim() !== ""));
  groups.forEach((lines, index) => {
    let start = 0;
    for (let at = 0; at < lines.length; at++) {
      const records = recordsAt(lines, at);
      if (records.length > 0) {
        writeLines(lines.slice(start, at), "Table.", builder);
        writeTable(
          records.map((cells) => cells.map((cell) => ({ text: cell.trim() }))),
          builder,
          { expectHeader: true },
        );
        start = at + records.length;
        at = start - 1;
        continue;
      }
      let end = at;
      while (
        end < lines.length &&
        (spansOf(lines[end] ?? "").length > 1 || (end > at && ruleLine.test(lines[end] ?? "")))
      )
        end++;
      const rows = lines.slice(at, end).filter((line) => !ruleLine.test(line));
      const isTabbed = rows.every((row) => /\S\t.*\t/.test(row));
      if (rows.length > 1 && (isTabbed || rows.some((row) => spansOf(row).some((span) => isAmount(span.text))))) {
        writeLines(lines.slice(start, at), "Table.", builder);
        writeAligned(rows, builder);
        start = end;
      }
      at = Math.max(at, end - 1);
    }
    writeLines(lines.slice(start), groups[index + 1]?.slice(0, 8).join(" ") ?? "", builder);
  });
}

/** Whether a line only carries on the sentence above it. */
export function isWrapped(above: string, line: string): boolean {
  if (endsSentence(above) || startsAnew(above, line)) return false;
  if (/^\p{Ll}/u.test(line) && !/^\S+ ?[=:]/.test(line)) return above.length >= 30 || endsSentence(line);
  const dangles = /(?:,|\b(?:the|an?|of|to|by|in|on|at|for|from|with|and|or|is|are|was|were))$/.test(above.slice(-6));
  return (
    dangles || (above.length >= 60 && above.length <= 130 && /^[\p{L}\d\p{Sc}"“(]/u.test(line) && !/\d$/.test(above))
  );
}

/** `following` is the text that comes next, which tells a title from a short remark. */
function writeLines(source: string[], following: string, builder: DocumentBuilder): void {
  const lines: { text: string; indent: number; underline?: string }[] = [];
  source.forEach((raw, index) => {
    const text = raw.trim();
    const last = lines.at(-1);
    const above = source[index - 1]?.trim() ?? "";
    if (ruleLine.test(text)) {
      if (last && lines.length === 1 && last.text.length <= 100) last.underline = text;
    } else if (last && !last.underline && isWrapped(above, text)) last.text += lineJoint(above) + text;
    else lines.push({ text, indent: raw.search(/\S/) });
  });
  const margin = lines[0]?.indent ?? 0;
  let endLabel: (() => void) | undefined;
  lines.forEach(({ text, indent, underline }, index) => {
    const next = lines[index + 1]?.text ?? following;
    const hashes = /^(#{1,6}) /.exec(text)?.[1];
    const introduces =
      /[.!?。](?:\s|$)/.test(next) || bullet.test(next) || (lines.length > 1 && /^[^:]{1,40}: /.test(next));
    if (hashes) builder.heading(text.slice(hashes.length), hashes.length);
    else if (underline) builder.heading(text, underline.startsWith("=") ? 1 : 2);
    else if (bullet.test(text) || itemNumber.test(text)) builder.item(text.replace(bullet, ""), indent + 1);
    else if (indent > margin && lines[0]?.text.endsWith(":")) builder.item(text, indent + 1);
    else if (index === 0 && introduces && !endsSentence(text) && looksLikeTitle(text, 5))
      builder.heading(text, minorHeading);
    else if (/[:：]$/.test(text) && index < lines.length - 2 && looksLikeTitle(text, 4) && !bullet.test(next)) {
      // A label such as "Adults:" governs every line under it.
      endLabel?.();
      endLabel = builder.section(text);
    } else builder.paragraph(text);
  });
  endLabel?.();
}

/** The rows of CSV that start at a line: a header of short names, and rows as wide as it. */
function recordsAt(lines: string[], start: number): string[][] {
  const delimiter = /^[^,;.]{0,40}([,;])(?: ?[^\s,;][^,;]{0,40}\1)* ?[^\s,;][^,;.]{0,40}$/.exec(
    lines[start] ?? "",
  )?.[1];
  const records: string[][] = [];
  for (let at = start; delimiter && at < lines.length; at++) {
    const line = lines[at] ?? "";
    const cells = line.includes('"') ? quotedCells(line, delimiter) : line.split(delimiter);
    if (at === start ? /\d,\d{3}(?!\d)/.test(line) : cells.length !== records[0]?.length) break;
    records.push(cells);
  }
  const [header = [], ...rows] = records;
  // Prose has spaces after its commas too, but no column of figures.
  const hasFigures = header.some((_, column) => rows.every((row) => /^ [-\d.]*\d$/.test(row[column] ?? "")));
  const isSpaced = header.slice(1).some((name) => name.startsWith(" "));
  return rows.length > 0 && (!isSpaced || (rows.length > 1 && hasFigures)) ? records : [];
}

function quotedCells(line: string, delimiter: string): string[] {
  try {
    return library("csv-parse/sync").parse(line, { delimiter, relax_quotes: true })[0] ?? [];
  } catch {
    return [];
  }
}

function writeAligned(rows: string[], builder: DocumentBuilder): void {
  const delimiter = ["\t", "|"].find((mark) => rows.every((row) => row.trim().includes(mark)));
  if (delimiter) {
    writeTable(
      rows.map((row) => row.split(delimiter).map((text) => ({ text: text.trim() }))),
      builder,
    );
    return;
  }
  const { grid, ...options } = placeCells(rows.map((row, y) => ({ spans: spansOf(row), y, bold: false })));
  writeTable(grid, builder, options);
}

/** The parts of a line between tabs, bars or runs of spaces. Two spaces after a sentence or a bullet part nothing. */
function spansOf(line: string): Span[] {
  if (line.length > 1000 || bullet.test(line.trimStart()) || itemNumber.test(line.trimStart())) return [];
  return [...line.matchAll(/[^\s|](?:[^\s|]| (?=[^\s|])|(?<=[.!?]) {2}(?=\p{Lu}))*/gu)].map(({ 0: text, index }) => ({
    text,
    left: index,
    right: index + text.length,
  }));
}
