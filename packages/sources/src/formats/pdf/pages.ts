import type { DocumentBuilder } from "../../layout/builder.ts";
import { minorHeading } from "../../layout/markup-writer.ts";
import { writeTable } from "../../layout/table.ts";
import { bullet, endsSentence, itemNumber, lineJoint, looksLikeTitle, startsAnew } from "../../layout/words.ts";
import { regionsOf } from "./columns.ts";
import type { Pdf, PdfPage } from "./parser-program.ts";
import { type Line, linesOf, type Piece, piecesOf } from "./pieces.ts";
import { type Part, partsOf, type TextPart, textOf } from "./regions.ts";

const pageNumber = /^[-–\s]*(?:(?:page|p\.|seite) ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|\/|von) ?\d+)?[-–\s]*$/i;
/** First halves that keep their hyphen when a line ends on it. */
const compoundStart =
  /^(?:well|long|short|self|non|half|high|low|full|cross|all|ill|one|two|three|four|five|third|year|so)$/i;

/** Writes the pages in reading order. A paragraph or a table that runs on to the next column or page stays whole. */
export function writePdf({ pages, pageCount, attachments }: Pdf, builder: DocumentBuilder): void {
  const groups = pages.map(piecesOf);
  const bodySize = commonestSize(groups.flat(2));
  const margins = groups.map(([upright = []], index) => marginLines(upright, pages[index] as PdfPage));
  const repeats = new Map<string, number>();
  for (const { line } of margins.flat()) repeats.set(pattern(line), (repeats.get(pattern(line)) ?? 0) + 1);
  const noted = new Set<string>();
  const parts: Part[] = [];
  pages.forEach((page, index) => {
    const number = index + 1;
    const note = (text: string): TextPart => ({
      kind: "note",
      lines: [text],
      size: bodySize,
      bold: false,
      left: 0,
      page: number,
    });
    const running = (margins[index] ?? []).filter(
      ({ line, isOutermost }) =>
        pageNumber.test(textOf(line)) ||
        (line.size <= 1.1 * bodySize &&
          (isOutermost || (repeats.get(pattern(line)) ?? 0) > Math.max(2, pages.length / 2))),
    );
    for (const [turn, pieces] of (groups[index] ?? []).entries()) {
      const body =
        turn > 0
          ? pieces
          : pieces.filter(({ y }) => !running.some(({ line }) => Math.abs(line.y - y) <= 0.5 * line.size));
      for (const region of regionsOf(body)) append(parts, partsOf(linesOf(region), number));
    }
    for (const { line } of running) {
      const text = line.spans
        .map((span) => span.text)
        .filter((part) => !pageNumber.test(part))
        .join(" ");
      if (!noted.has(text)) parts.push(note(text));
      noted.add(text);
    }
    for (const { subtype, text } of page.annotations)
      if (text && /^(?:Text|Highlight)$/.test(subtype)) parts.push(note(`Comment: ${text}`));
    builder.place = { page: number };
    const problem = unreadPart(page);
    if (problem) builder.unread(`page ${number} ${problem}`);
  });
  writeParts(parts, bodySize, builder);
  builder.place = undefined;
  if (pages.length < pageCount) builder.unread(`pages ${pages.length + 1} to ${pageCount}, as time ran out`);
  for (const name of attachments) builder.unread(`the attached file ${name}`);
}

function unreadPart({ damaged, runs, box, pictureArea, shapes }: PdfPage): string | undefined {
  if (damaged) return "is damaged";
  const text = runs.map(([part]) => part).join("");
  const covered = pictureArea / ((box[2] - box[0]) * (box[3] - box[1]));
  if (text.length < 100 && covered > (text ? 0.05 : 0.001)) return "is a scanned image";
  if (text === "") return shapes > 20 ? "is a drawing, or text turned into outlines" : undefined;
  if (text.replace(/[^\p{Co}\p{Cc}\ufffd]/gu, "").length > text.length / 4)
    return "has a font whose characters cannot be told";
  // A picture that fills a page of text is its background, or the scan that the text was recognised from.
  return covered > 0.06 && (covered < 0.9 || text.length < 400) ? "has a picture" : undefined;
}

/** The first and last lines, if they stand apart near the page's edge as running heads and page numbers do. */
function marginLines(pieces: Piece[], { box }: PdfPage): { line: Line; isOutermost: boolean }[] {
  const lines = linesOf(pieces);
  const height = box[3] - box[1];
  return [
    [lines[0], lines[1]],
    [lines.at(-1), lines.at(-2)],
  ].flatMap(([line, inner]) => {
    if (!line || !inner || Math.abs(line.y - inner.y) < 2 * line.size) return [];
    const margin = Math.min(line.y + box[3], -line.y - box[1]) / height;
    return margin >= 0 && margin < 0.18 ? [{ line, isOutermost: margin < 0.065 }] : [];
  });
}

function pattern(line: Line): string {
  return textOf(line).replace(/\d+/g, "#");
}

/** Adds a region's parts, joining the first to what the last region left unfinished. Footnotes may lie between. */
function append(parts: Part[], added: Part[]): void {
  const [first] = added;
  const isAside = (part: Part): boolean =>
    part.kind === "note" || (part.kind === "text" && first?.kind === "text" && part.size < 0.92 * first.size);
  const open = parts.slice(-12).findLast((part) => !isAside(part));
  if (
    first?.kind === "text" &&
    open?.kind === "text" &&
    Math.abs(open.size - first.size) <= 0.1 * first.size &&
    open.bold === first.bold
  ) {
    const [above = "", text = ""] = [open.lines.at(-1), first.lines[0]];
    const isSentence =
      /^\p{Ll}/u.test(text) ||
      (above.length > 40 && /[\p{Ll}\p{Lo},]$/u.test(above) && /[.。]/.test(first.lines.join("")));
    if (!endsSentence(above) && !startsAnew(above, text) && isSentence)
      open.lines.push(...(added.shift() as TextPart).lines);
  } else if (
    first?.kind === "table" &&
    open?.kind === "table" &&
    open.page < first.page &&
    first.table.headerRows === undefined
  ) {
    const { grid, headerRows, uncertain } = open.table;
    if (headerRows && grid[0]?.length === first.table.grid[0]?.length) {
      first.table = {
        grid: [...grid.slice(0, headerRows), ...first.table.grid],
        headerRows,
        uncertain: uncertain || first.table.uncertain,
      };
    }
  }
  for (const part of added) parts.push(part);
}

function writeParts(parts: Part[], bodySize: number, builder: DocumentBuilder): void {
  const texts = parts.filter((part) => part.kind !== "table");
  const words = new Set(
    texts.flatMap(
      ({ lines }) =>
        lines
          .join(" ")
          .toLowerCase()
          .match(/\p{L}+(?:-\p{L}+)?/gu) ?? [],
    ),
  );
  const sizes = [...new Set(texts.map(({ size }) => Math.round(size)))].sort((a, b) => b - a);
  parts.forEach((part, index) => {
    builder.place = { page: part.page };
    if (part.kind === "table") {
      const { grid, ...options } = part.table;
      writeTable(grid, builder, options);
      return;
    }
    const text = joinLines(part.lines, words);
    const next = parts[index + 1];
    const introduces =
      next?.kind === "table" ||
      (next?.kind === "text" && next.size <= part.size && /[.。]$/.test(next.lines.at(-1) ?? ""));
    if (part.kind === "note") builder.note(text);
    else if (part.kind === "field" && !/^[☐☑]/.test(text)) builder.field("", text);
    else if (part.size > 1.12 * bodySize && !bullet.test(text) && text.length <= 150 && !/[.。]$/.test(text)) {
      builder.heading(text, Math.min(sizes.indexOf(Math.round(part.size)) + 1, 6));
    } else if (part.bold && looksLikeTitle(text, 10)) builder.heading(text, minorHeading);
    else if (bullet.test(text) || itemNumber.test(text))
      builder.item(text.replace(bullet, ""), Math.round(part.left / 8) + 1000);
    else if (introduces && !endsSentence(text) && looksLikeTitle(text, 4)) builder.heading(text, minorHeading + 1);
    else builder.paragraph(text);
  });
}

/** A hyphen at a line's end goes, unless the rest of the document or the first half shows that it is the word's own. */
function joinLines(lines: string[], words: Set<string>): string {
  const joined = lines.map((line, index) => {
    const next = lines[index + 1];
    if (next === undefined) return line;
    const start = /[\p{L}-]*\p{Ll}(?=[-\u2010]$)/u.exec(line.slice(-40))?.[0].toLowerCase();
    const end = /^\p{Ll}+/u.exec(next)?.[0];
    if (!start || !end) return line + lineJoint(line);
    const isCompound =
      words.has(`${start}-${end}`) || (!words.has(start + end) && (compoundStart.test(start) || start.includes("-")));
    return isCompound ? line : line.slice(0, -1);
  });
  return joined.join("");
}

function commonestSize(pieces: Piece[]): number {
  const chars = new Map<number, number>();
  for (const { size, text } of pieces) chars.set(size, (chars.get(size) ?? 0) + text.length);
  return [...chars].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 10;
}
