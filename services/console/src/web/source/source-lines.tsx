import type { TableBlock, TextBlock } from "@swarmboard/sources";
import type { ComponentChildren, JSX } from "preact";
import { covers, cutAt, type Span } from "../spans.ts";
import { cellsOf, type Line, type SourceText } from "./lines.ts";

export interface Highlight extends Span {
  /** `words` decided the verdict, a `match` was searched for, and the `current` match is the one in view. */
  kind: "passage" | "words" | "match" | "current";
}

interface LinesProps {
  source: SourceText;
  /** The indexes of the lines to draw. */
  shown: Span;
  highlights: readonly Highlight[];
}

/** Each line's element has its index as `data-line`. */
export function SourceLines({ source: { text, lines }, shown, highlights }: LinesProps): JSX.Element {
  const highlightsOn = ({ start, end }: Span): Highlight[] =>
    highlights.filter((span) => span.start < end && span.end > start);
  const drawRow = (at: number): JSX.Element => {
    const line = lines[at] as Line;
    const own = highlightsOn(line);
    const cells = (line.kind === "group" ? [line] : cellsOf(text, line)).map((cell) => {
      const Cell = line.kind === "row" || cell.start === cell.end ? "td" : "th";
      const colSpan = line.kind === "group" ? (line.block as TableBlock).columns.length : undefined;
      return (
        <Cell key={cell.start} colSpan={colSpan} dir="auto">
          {highlighted(text, cell, own)}
        </Cell>
      );
    });
    return (
      <tr key={at} data-line={at} class={own.some(({ kind }) => kind === "passage") ? "has-passage" : undefined}>
        {cells}
      </tr>
    );
  };
  const drawn: JSX.Element[] = [];
  for (let at = shown.start; at < shown.end; ) {
    const line = lines[at] as Line;
    if (!isInTable(line)) {
      drawn.push(
        <p key={at} data-line={at} class={classOf(line)} dir="auto">
          {line.kind === "text" && !line.isContinued && bulletOf(line.block as TextBlock)}
          {highlighted(text, line, highlightsOn(line))}
        </p>,
      );
      at++;
      continue;
    }
    const isOfTable = (index: number): boolean => lines[index]?.block === line.block && isInTable(lines[index]);
    // The header is drawn however far above the window it is.
    let first = at;
    while (isOfTable(first - 1)) first--;
    const rows: JSX.Element[] = [];
    for (; at < shown.end && isOfTable(at); at++) if (lines[at]?.kind !== "header") rows.push(drawRow(at));
    drawn.push(
      <div key={first}>
        {(line.block as TableBlock).uncertain && (
          <p class="warning">It is not sure which cell is under which header, so this table supports nothing.</p>
        )}
        <table>
          {lines[first]?.kind === "header" && <thead>{drawRow(first)}</thead>}
          <tbody>{rows}</tbody>
        </table>
      </div>,
    );
  }
  return <>{drawn}</>;
}

function isInTable({ kind }: Line): boolean {
  return kind === "header" || kind === "group" || kind === "row";
}

function classOf({ kind, block, isContinued }: Line): string {
  return `is-${kind === "text" ? block.kind : kind}${isContinued ? " continued" : ""}`;
}

function bulletOf({ kind, checked, text, level = 1 }: TextBlock): string {
  if (checked !== undefined) return checked ? "☑ " : "☐ ";
  return kind === "item" ? `${"  ".repeat(Math.min(level, 12) - 1)}${/^\d+[.)] /.test(text) ? "" : "• "}` : "";
}

function highlighted(text: string, whole: Span, highlights: readonly Highlight[]): ComponentChildren {
  if (highlights.length === 0) return text.slice(whole.start, whole.end);
  return cutAt(whole, highlights).map(({ start, end }) => {
    const kinds = highlights.filter((span) => covers(span, start)).map(({ kind }) => kind);
    const Tag = kinds.every((kind) => kind === "passage") ? "span" : "mark";
    return (
      <Tag key={start} class={[...new Set(kinds)].join(" ") || undefined}>
        {text.slice(start, end)}
      </Tag>
    );
  });
}
