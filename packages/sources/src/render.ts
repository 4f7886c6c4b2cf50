import type { Block, Document, Place, TableBlock, TextBlock } from "./document.ts";

/** The document as compact Markdown-like text. It is what a model is shown, and what `swarmboard source` prints. */
export function renderDocument({ blocks, unread }: Document): string {
  const lines: string[] = [];
  /** The scope that the lines so far have shown, and how much of it headings and list items showed. */
  let shown: string[] = [];
  let unindented = 0;
  let previous: Block | undefined;
  for (const block of blocks) {
    const marker = placeMarker(block.place, previous?.place);
    if (marker) lines.push(marker);
    else if (previous?.kind === "table" && block.kind === "table") lines.push("");
    let depth = 0;
    while (depth < block.scope.length && block.scope[depth] === shown[depth]) depth++;
    unindented = Math.min(unindented, depth);
    if (startsNextRecord(block, previous) && depth === block.scope.length) lines.push("");
    for (; depth < block.scope.length; depth++) {
      lines.push(`${"  ".repeat(depth - unindented)}${block.scope[depth]?.replace(/[:：]$/, "")}:`);
    }
    const indent = "  ".repeat(depth - unindented);
    lines.push(indent ? renderBlock(block).replace(/^/gm, indent) : renderBlock(block));
    shown = block.kind === "table" || block.kind === "field" ? block.scope : [...block.scope, block.text];
    if (shown !== block.scope && indent === "") unindented = shown.length;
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
  if (kind === "item") return `${"  ".repeat(Math.min(level, 12) - 1)}- ${box}${text}`;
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

function startsNextRecord(block: Block, previous: Block | undefined): boolean {
  if (block.kind !== "field" || previous?.kind !== "field") return false;
  return block.record !== previous.record && block.scope.length === previous.scope.length;
}

/** A sheet's name is a heading already. A first page needs no marker. */
function placeMarker(place: Place | undefined, before: Place | undefined): string | undefined {
  if (place?.slide !== undefined && place.slide !== before?.slide) return `[Slide ${place.slide}]`;
  return place?.page !== undefined && place.page !== (before?.page ?? 1) ? `[Page ${place.page}]` : undefined;
}
