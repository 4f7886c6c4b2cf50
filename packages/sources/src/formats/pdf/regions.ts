import { type PlacedTable, placeCells } from "../../layout/placed-table.ts";
import { bullet, endsSentence, isAmount, itemNumber, startsAnew } from "../../layout/words.ts";
import type { Line } from "./pieces.ts";

export type Part = TextPart | { kind: "table"; table: PlacedTable; page: number };

export interface TextPart {
  kind: "text" | "field" | "note";
  lines: string[];
  size: number;
  bold: boolean;
  left: number;
  page: number;
}

/** Gaps are in font sizes. */
const columnGapMin = 0.95;
const rowDropMax = 3.5;

/** Reads a region's lines as tables, form fields and paragraphs. */
export function partsOf(source: Line[], page: number): Part[] {
  const lines = source
    .filter((line) => !/^[-=_*~]{4,}$/.test(textOf(line)))
    .map(joinMarks)
    .map(joinJustified);
  const edge = lines.reduce((most, line) => Math.max(most, rightOf(line)), Number.NEGATIVE_INFINITY);
  const parts: Part[] = [];
  let above: Line | undefined;
  for (let at = 0; at < lines.length; ) {
    const line = lines[at] as Line;
    const end = tableEnd(lines, at);
    const last = parts.at(-1);
    const look = { size: line.size, bold: line.bold, left: leftOf(line), page };
    if (end > at) parts.push({ kind: "table", table: placeCells(lines.slice(at, end)), page });
    else if (hasField(line))
      for (const { text, isField } of line.spans)
        parts.push({ kind: isField ? "field" : "text", lines: [text], ...look });
    else if (above && last?.kind === "text" && continues(above, line, edge)) last.lines.push(textOf(line));
    else parts.push({ kind: "text", lines: [textOf(line)], ...look });
    above = end > at || hasField(line) ? undefined : line;
    at = Math.max(end, at + 1);
  }
  return parts;
}

export function textOf(line: Line): string {
  const apart = isGapped(line);
  return line.spans
    .map(({ text }, index) =>
      index === line.spans.length - 1 ? text : apart && !/[:：]$/.test(text) ? `${text} | ` : `${text} `,
    )
    .join("");
}

/** A bullet, a clause number or a currency sign belongs to the text after it. Dots that lead to a figure are a gap. */
function joinMarks(line: Line): Line {
  const spans: Line["spans"] = [];
  for (const span of line.spans) {
    const last = spans.at(-1);
    const isListMark =
      spans.length === 1 &&
      line.spans.length === 2 &&
      !isAmount(span.text) &&
      last !== undefined &&
      (bullet.test(`${last.text} `) ||
        (line.bold && /^\d{1,2}$/.test(last.text)) ||
        /^(?:\d{1,2}\.(?:\d+\.?)*|\.\d+|\(?\w{1,3}\)|[A-Za-z]\.|[☐☑☒])$/.test(last.text)) &&
      span.left - last.right < (span.text.length > 30 || line.bold ? 10 : 4) * span.size;
    const [, label, figure] = /^(.*?[^ .]) ?(?:\. ?){4,}(\S.*)?$/.exec(span.text.length < 300 ? span.text : "") ?? [];
    if (last && isListMark) Object.assign(last, { text: `${last.text} ${span.text}`, right: span.right });
    else if (last && /^\p{Sc}$/u.test(last.text) && isAmount(span.text))
      spans[spans.length - 1] = { ...span, text: last.text + span.text };
    else if (label) {
      spans.push({ ...span, text: label, right: Math.min(span.left + 0.45 * span.size * label.length, span.right) });
      if (figure) spans.push({ ...span, text: figure, left: span.right - 0.5 * span.size * figure.length });
    } else if (!/^(?:\. ?){4,}$/.test(span.text)) spans.push({ ...span });
  }
  // A bullet may be set larger than its text.
  const size = bullet.test(spans[0]?.text ?? "") ? (line.spans[1]?.size ?? line.size) : line.size;
  return spans.length > 0 ? { ...line, spans, size } : line;
}

/** Justifying a line of prose can stretch its spaces as wide as a table's gaps. It ends where its neighbours do. */
function joinJustified(line: Line, index: number, lines: Line[]): Line {
  const [first] = line.spans;
  if (!first || line.spans.length === 1 || hasField(line) || widestGap(line) > 3 * line.size) return line;
  const text = line.spans.map((span) => span.text).join(" ");
  const words = text.split(" ");
  const isFlush = [lines[index - 1], lines[index + 1]].some(
    (other) => other && Math.abs(rightOf(other) - rightOf(line)) < 1,
  );
  const isProse = words.length > 3 && words.filter((word) => /^\p{Ll}/u.test(word)).length >= words.length / 2;
  if (!isFlush || !isProse || isAmount(line.spans.at(-1)?.text ?? "")) return line;
  return { ...line, spans: [{ ...first, text, right: rightOf(line) }] };
}

function widestGap({ spans }: Line): number {
  return spans.reduce((widest, span, index) => Math.max(widest, span.left - (spans[index - 1]?.right ?? span.left)), 0);
}

function isGapped(line: Line): boolean {
  return widestGap(line) > columnGapMin * line.size;
}

/** Where the table that starts at this line ends. That is the same line if none starts there. */
function tableEnd(lines: Line[], start: number): number {
  const first = lines[start] as Line;
  const second = lines[start + 1];
  const opens = isGapped(first) || (first.spans.length > 1 && second !== undefined && isGapped(second));
  if (!opens || hasField(first)) return start;
  let [end, gapped, pitch] = [start + 1, 1, 0];
  let row = first;
  for (let at = start + 1; at < lines.length && at <= end + 3; at++) {
    const line = lines[at] as Line;
    const drop = line.y - (lines[at - 1] as Line).y;
    const isSetOff = gapped > 1 && drop > 1.6 * pitch && drop > 2 * line.size;
    const hasAmount = line.spans.some(({ text }) => isAmount(text));
    if (drop > rowDropMax * line.size || hasField(line) || line.size > 1.25 * row.size) break;
    if (line.spans.length > 1) {
      // A row with no figures, after a space or a title, is the header of the next table.
      if (
        gapped > 1 &&
        !hasAmount &&
        (isSetOff ||
          (line.bold && !row.bold) ||
          (line.spans.length > 2 && line.spans.every(({ text }) => /\p{Lu}\p{L}{3}/u.test(text)))) &&
        row.spans.some(({ text }) => isAmount(text))
      )
        break;
      if (
        gapped > 1 &&
        !hasAmount &&
        line.spans[0]?.text === first.spans[0]?.text &&
        isAmount(row.spans.at(-1)?.text ?? "")
      )
        break;
      [end, gapped, row, pitch] = [at + 1, gapped + 1, line, Math.max(pitch, drop)];
    } else {
      const crossed = row.spans.filter(({ left, right }) => left < rightOf(line) && right > leftOf(line)).length;
      const isSentence = /^\p{Lu}.* .* .*[.:]$/u.test(textOf(line)) && leftOf(line) <= leftOf(first) + 1;
      if (isSentence || (crossed > 1 && (textOf(line).length > 40 || endsSentence(textOf(line))))) break;
      const wraps =
        drop < 1.4 * line.size && (leftOf(line) > (row.spans[0]?.right ?? 0) || /^[\p{Ll}(]/u.test(textOf(line)));
      if (at === end && crossed <= 1 && wraps) end = at + 1;
    }
  }
  return gapped > 1 ? end : start;
}

/** Whether a line is the wrapped rest of the one above. `edge` is the region's right edge. */
function continues(above: Line, line: Line, edge: number): boolean {
  const [before, text] = [textOf(above), textOf(line)];
  if (isGapped(above) || isGapped(line) || Math.abs(above.size - line.size) > 0.1 * line.size) return false;
  if (/\d[-–]$/.test(before) && /^\d/.test(text)) return true;
  if (startsAnew(before, text) && !(/^\p{Ll}/u.test(text) && !itemNumber.test(text) && before.length > 45))
    return false;
  const drop = line.y - above.y;
  // Mid-sentence text carries on across double spacing.
  if (!endsSentence(before) && /^\p{Ll}/u.test(text)) return drop < 3 * line.size;
  const isPriced = /^\p{Lu}.*\d[.,]\d\d$/u.test(text);
  if (isPriced || above.bold !== line.bold || drop > 1.7 * line.size) return false;
  const width = rightOf(above) - leftOf(above);
  const firstWord =
    ((rightOf(line) - leftOf(line)) * (/^\p{Lo}/u.test(text) ? 1 : (text.split(" ")[0]?.length ?? 0) + 2)) /
    text.length;
  const isFull = rightOf(above) + firstWord + line.size > edge;
  if (endsSentence(before))
    return isFull && width > 20 * line.size && leftOf(line) <= leftOf(above) + 1 && !before.endsWith(":");
  return (
    (isFull && width > 12 * line.size) || (width > 18 * line.size && rightOf(above) > rightOf(line) - 4 * line.size)
  );
}

function hasField({ spans }: Line): boolean {
  return spans.some(({ isField }) => isField);
}

function leftOf({ spans }: Line): number {
  return spans[0]?.left ?? 0;
}

function rightOf({ spans }: Line): number {
  return spans.at(-1)?.right ?? 0;
}
