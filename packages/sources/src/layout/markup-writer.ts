import type { DocumentBuilder } from "./builder.ts";
import { type GridCell, type SpanningCell, spread } from "./grid.ts";
import { childElements, descendants, type Element, element, type Node, textOf } from "./markup.ts";
import { mathText } from "./math.ts";
import type { DecimalHint } from "./numbers.ts";
import { writeTable } from "./table.ts";
import { bullet, looksLikeTitle, oneLine, raisedEnd, raisedStart, resolveRaised } from "./words.ts";

const blockTags = new Set(
  (
    "address article aside blockquote body button caption center dd details dialog div dl dt fieldset figcaption " +
    "figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main note ol p pre section summary table td th title tr ul"
  ).split(" "),
);

/** The level of a line that is a heading only by its looks, below every real one. */
export const minorHeading = 7;

/** Writes HTML elements, all of which are visible, as blocks. Beyond HTML there are `<note>`, `<unread reason>`,
 *  `label` on a section and `level` on a list item. */
export function writeMarkup(nodes: Node[], builder: DocumentBuilder, decimal?: DecimalHint): void {
  const writer = new MarkupWriter(builder, decimal);
  writer.write(nodes);
  writer.endLine();
}

type LineHandler = (text: string, bold: boolean) => void;

class MarkupWriter {
  readonly #builder: DocumentBuilder;
  readonly #decimal: DecimalHint | undefined;
  #parts: string[] = [];
  #allBold = true;
  #bold = 0;
  #listDepth = 0;
  /** Inside a cell or a heading, everything is just lines of text. */
  #collecting = false;
  #onLine: LineHandler = (text, bold) => {
    if (bold && looksLikeTitle(text, 10)) this.#builder.heading(text, minorHeading);
    else if (bullet.test(text)) this.#builder.item(text.replace(bullet, ""), 1);
    else this.#builder.paragraph(text);
  };
  /** Footnotes wait for the end of the paragraph or table that they interrupt. */
  #notes: string[] = [];

  constructor(builder: DocumentBuilder, decimal: DecimalHint | undefined) {
    this.#builder = builder;
    this.#decimal = decimal;
  }

  write(nodes: Node[]): void {
    for (const node of nodes) {
      if (typeof node === "string") this.#text(node);
      else if (node.name === "note") this.#notes.push(this.#collect(node).lines.join(" "));
      else if (blockTags.has(node.name)) {
        this.endLine();
        if (this.#collecting) this.write(node.name === "tr" ? [rowAsLine(node)] : node.children);
        else this.#block(node);
        this.endLine();
      } else this.#inline(node);
    }
  }

  endLine(): void {
    if (this.#parts.length > 0) {
      const text = oneLine(resolveRaised(this.#parts.splice(0).join("")));
      if (text !== "") this.#onLine(text, this.#allBold);
      this.#allBold = true;
    }
    if (!this.#collecting) for (const note of this.#notes.splice(0)) this.#builder.note(note);
  }

  #text(text: string): void {
    if (this.#bold === 0 && /[^\s:]/.test(text)) this.#allBold = false;
    this.#parts.push(text);
  }

  #inline(node: Element): void {
    const { name, children, attributes } = node;
    if (name === "br") this.endLine();
    else if (name === "unread") this.#builder.unread(attributes.reason ?? "");
    else if (name === "math") this.#text(` ${mathText(node)} `);
    else if (name === "sup") this.#parts.push(raisedStart, textOf(node), raisedEnd);
    else {
      const bold = name === "b" || name === "strong" ? 1 : 0;
      this.#bold += bold;
      this.write(children);
      this.#bold -= bold;
    }
  }

  #block(node: Element): void {
    const { name, children, attributes } = node;
    const level = name === "title" ? 1 : Number(/^h(\d)$/.exec(name)?.[1]);
    if (level) this.#builder.heading(this.#line(node), level);
    else if (name === "pre") this.#builder.code(preformatted(node));
    else if (name === "table") this.#table(node);
    else if (name === "li") this.#item(node);
    else if (name === "dl") this.#definitions(node);
    else if (name === "ul" || name === "ol") {
      this.#listDepth++;
      this.write(children);
      this.endLine();
      this.#listDepth--;
    } else if (["section", "article", "aside", "details", "fieldset"].includes(name)) {
      const title = childElements(node).find((part) => part.name === "summary" || part.name === "legend");
      const label = title ? this.#line(title) : attributes.label;
      // A banner that holds the page's main heading does not end it.
      const end =
        name !== "aside" && !label && descendants(node, "h1").length > 0 ? undefined : this.#builder.section(label);
      const before = this.#builder.blocks.length;
      this.write(children.filter((part) => part !== title));
      this.endLine();
      const isEmpty = this.#builder.blocks.length === before;
      end?.();
      if (isEmpty) this.#builder.paragraph(label ?? "");
    } else this.write(children);
  }

  #item({ children, attributes }: Element): void {
    const outer = this.#onLine;
    const level = 2 * (Number(attributes.level) || this.#listDepth || 1);
    let lines = 0;
    // An item's later paragraphs are governed by its first.
    this.#onLine = (text) => this.#builder.item(text, lines++ === 0 ? level : level + 1);
    this.write(children);
    this.endLine();
    this.#onLine = outer;
  }

  #definitions(list: Element): void {
    const record = this.#builder.newRecord();
    let term = "";
    let defined = true;
    for (const part of childElements(list).flatMap((node) => (node.name === "div" ? childElements(node) : [node]))) {
      if (part.name === "dt") {
        if (!defined) this.#builder.paragraph(term);
        [term, defined] = [this.#line(part), false];
        continue;
      }
      const blocks = childElements(part).filter(({ name }) => blockTags.has(name));
      if (blocks.length > 1 || blocks.some(({ name }) => name !== "p"))
        this.write([element("section", part.children, { label: term })]);
      else this.#builder.field(term, this.#collect(part).lines.join("; "), record);
      defined = true;
    }
    if (!defined) this.#builder.paragraph(term);
  }

  #table(table: Element): void {
    const rows = childElements(table).flatMap((part) =>
      (part.name === "tr" ? [part] : childElements(part, "tr")).map((row) => ({
        cells: childElements(row),
        inHead: part.name === "thead",
      })),
    );
    if (
      isLayout(
        table,
        rows.map(({ cells }) => cells),
      )
    ) {
      this.write(table.children);
      return;
    }
    const span = (value: string | undefined): number =>
      Math.min(Math.max(Number.parseInt(value ?? "", 10) || 1, 1), 1000);
    const spanning = rows.map(({ cells, inHead }) =>
      cells.map((node): SpanningCell => {
        const { lines, bold } = this.#collect(node);
        const cell: GridCell = { text: lines.join("\n"), header: inHead || node.name === "th", bold };
        return { cell, columns: span(node.attributes.colspan), rows: span(node.attributes.rowspan) };
      }),
    );
    const caption = childElements(table, "caption").map((node) => this.#line(node))[0];
    writeTable(spread(spanning), this.#builder, { caption, decimal: this.#decimal });
  }

  #line(node: Element): string {
    return this.#collect(node).lines.join(" ");
  }

  #collect({ children }: Element): { lines: string[]; bold: boolean } {
    const outer = [this.#onLine, this.#collecting, this.#parts, this.#allBold] as const;
    const result = { lines: [] as string[], bold: true };
    [this.#collecting, this.#parts, this.#allBold] = [true, [], true];
    this.#onLine = (text, bold) => {
      result.lines.push(text);
      result.bold &&= bold;
    };
    this.write(children);
    this.endLine();
    [this.#onLine, this.#collecting, this.#parts, this.#allBold] = outer;
    return result;
  }
}

/** Whether a table arranges a page instead of holding data. */
function isLayout(table: Element, rows: Element[][]): boolean {
  if (["presentation", "none"].includes(table.attributes.role ?? "") || rows.every((row) => row.length < 2))
    return true;
  const cells = rows.flat();
  if (cells.some(({ name }) => name === "th")) return false;
  const holds = (cell: Element, name: string): number => descendants(cell, name).length;
  const isProse = (cell: Element): boolean => holds(cell, "p") + holds(cell, "br") > 3 && textOf(cell).length > 500;
  return cells.some((cell) => holds(cell, "table") > 0 || isProse(cell) || (rows.length === 1 && holds(cell, "p") > 1));
}

/** A row of a table inside a cell. */
function rowAsLine(row: Element): Element {
  return element(
    "span",
    childElements(row).flatMap((cell) => [...cell.children, " "]),
  );
}

function preformatted(node: Node): string {
  if (typeof node === "string") return node;
  return node.name === "br" ? "\n" : node.children.map(preformatted).join("") + (node.name === "div" ? "\n" : "");
}
