import type { Block, Document, Place, TableBlock, TextBlock } from "./document.ts";
import { itemNumber } from "./layout/words.ts";

/** The document as compact Markdown-like text. It is what a model is shown, and what `swarmboard source` prints. */
export function renderDocument({ blocks, unread }: Document): string {
  const lines: string[] = [];
  /** The scope that is on show, each part with the indent of what it governs. */
  const shown: { text: string; indent: string }[] = [];
  /** The texts just written. One that turns out to govern what follows is not written again. */
  let written: string[] = [];
  let previous: Block | undefined;
  for (const block of blocks) {
    const marker = placeMarker(block.place, previous?.place);
    if (marker) lines.push(marker);
    let depth = 0;
    while (depth < block.scope.length && block.scope[depth] === shown[depth]?.text) depth++;
    if (!marker && depth === block.scope.length && needsGap(block, previous)) lines.push("");
    shown.length = depth;
    for (const text of block.scope.slice(depth)) {
      const indent = shown.at(-1)?.indent ?? "";
      const isWritten = written.some((line) => line === text || (/[:：]$/.test(text) && line.endsWith(text)));
      if (isWritten) written = [];
      else lines.push(`${indent}${text.replace(/[:：]$/, "")}:`);
      shown.push({ text, indent: isWritten ? indent : `${indent}  ` });
    }
    const indent = shown.at(-1)?.indent;
    lines.push(indent ? renderBlock(block).replace(/^/gm, indent) : renderBlock(block));
    if (block.kind !== "field" || previous?.kind !== "field" || block.record !== previous.record) written = [];
    if (block.kind !== "table") written.push(block.text);
    previous = block;
  }
  for (const { reason } of unread) lines.push(`[Not read: ${reason}]`);
  return lines.join("\n");
}

/** One block, without its scope and place. */
export function renderBlock(block: Block): string {
  return block.kind === "table" ? renderTable(block) : renderText(block);
}

function renderText({ kind, text, level = 1, checked }: TextBlock): string {
  const box = checked === undefined ? "" : checked ? "[x] " : "[ ] ";
  if (kind === "heading") return `${"#".repeat(Math.min(level, 6))} ${text}`;
  if (kind === "item")
    return `${"  ".repeat(Math.min(level, 12) - 1)}${itemNumber.test(text) ? "" : "- "}${box}${text}`;
  if (kind === "code") return `\`\`\`\n${text}\n\`\`\``;
  return kind === "note" ? `Note: ${text}` : box + text;
}

function renderTable({ caption, columns, rows, uncertain }: TableBlock): string {
  const line = (cells: string[]): string =>
    `| ${cells.map((text) => text.replaceAll("|", "\\|").replaceAll("\n", "<br>")).join(" | ")} |`;
  const lines = caption ? [caption] : [];
  if (uncertain) lines.push("[It is not sure which cell of this table is under which header]");
  if (columns.some((headers) => headers.length > 0)) {
    lines.push(line(columns.map((headers) => headers.join(" > "))), `${"|-".repeat(columns.length)}|`);
  }
  let group = "";
  for (const { groups, cells } of rows) {
    const path = groups.join(" > ");
    if (path !== group) lines.push(path ? `| **${path}** |` : "|");
    group = path;
    lines.push(line(cells.map(({ text }) => text)));
  }
  return lines.join("\n");
}

/** Two tables, or two records of a list, would run together. */
function needsGap(block: Block, previous: Block | undefined): boolean {
  if (block.kind === "table") return previous?.kind === "table";
  if (block.kind !== "field" || previous === undefined) return false;
  return previous.kind === "field" ? block.record !== previous.record : previous.scope.length > block.scope.length;
}

/** A sheet's name is a heading already. A first page needs no marker. */
function placeMarker(place: Place | undefined, before: Place | undefined): string | undefined {
  if (place?.slide !== undefined && place.slide !== before?.slide) return `[Slide ${place.slide}]`;
  return place?.page !== undefined && place.page !== (before?.page ?? 1) ? `[Page ${place.page}]` : undefined;
}
