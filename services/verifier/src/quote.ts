import { QuotableText } from "@swarmboard/evidence";
import { type Block, type Document, renderDocument } from "@swarmboard/sources";

/**
 * Whether the document holds each quote. A writer may have copied from the text that `fetchSource` gives, or from
 * the page itself, where a sentence runs on past page breaks, footnotes and tables.
 */
export function holdsQuotes(document: Document, quotes: string[]): boolean[] {
  const { blocks } = document;
  const views = [
    () => blocks.map(ownText).join("\n"),
    () => renderDocument(document),
    () => blocks.flatMap((block) => (block.kind === "paragraph" || block.kind === "item" ? block.text : [])).join("\n"),
  ];
  let missing = quotes;
  for (const view of views) {
    if (missing.length === 0) break;
    const text = new QuotableText(view());
    missing = missing.filter((quote) => !text.find(quote));
  }
  return quotes.map((quote) => !missing.includes(quote));
}

function ownText(block: Block): string {
  if (block.kind !== "table") return block.text;
  const cells = block.rows.flatMap((row) => row.cells.map(({ text }) => text));
  return [block.caption ?? "", ...block.columns.flat(), ...cells].join("\n");
}
