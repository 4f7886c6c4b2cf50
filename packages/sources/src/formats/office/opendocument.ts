import type { DocumentBuilder } from "../../layout/builder.ts";
import { type GridCell, type GridRow, requireGridSize, type SpanningCell, spread } from "../../layout/grid.ts";
import { child, childElements, descendants, type Element, element, type Node, textOf } from "../../layout/markup.ts";
import { writeMarkup } from "../../layout/markup-writer.ts";
import { cellText, raisedEnd, raisedStart, resolveRaised } from "../../layout/words.ts";
import { parseXml } from "../xml-tree.ts";
import { pictureAreaMin, unread } from "./parts.ts";
import { writeSheet } from "./sheet.ts";

const htmlNames: Record<string, string> = {
  p: "p",
  list: "ul",
  "list-item": "li",
  "list-header": "li",
  table: "table",
  "table-header-rows": "thead",
  "table-row": "tr",
  "line-break": "br",
  "text-box": "aside",
};
const omitted =
  /^(?:tracked-changes|deletion|note-citation|covered-table-cell|hidden-text|hidden-paragraph|page-number|creator|date|desc|title|ruby-text|binary-data|forms|.*-decls|.*-source)$/;
const inchesPerUnit: Record<string, number> = { in: 1, cm: 1 / 2.54, mm: 1 / 25.4, pt: 1 / 72 };

/** Reads a text, spreadsheet or presentation from its XML parts, styles first. */
export function readOpenDocument(parts: string[], builder: DocumentBuilder): void {
  const file = new OpenDocument(
    builder,
    parts.some((part) => /<(?:\w+:)?spreadsheet[\s>]/.test(part)),
  );
  for (const part of parts) parseXml(part, (closed, parent) => file.take(closed, parent));
}

class OpenDocument {
  readonly #builder: DocumentBuilder;
  readonly #styles = new Map<string | undefined, Element>();
  readonly #isSpreadsheet: boolean;
  #slides = 0;
  /** The sheet being read. */
  #rows: SpanningCell[][] = [];
  #notes: Node[] = [];
  #cells = 0;
  #columns = 0;
  /** Ranges, each up to but not including its end. */
  #hiddenColumns: [start: number, end: number][] = [];

  constructor(builder: DocumentBuilder, isSpreadsheet: boolean) {
    this.#isSpreadsheet = isSpreadsheet;
    this.#builder = builder;
  }

  take(closed: Element, parent: Element): boolean {
    const { name, attributes } = closed;
    if (name === "style") this.#styles.set(attributes.name, closed);
    else if (parent.name === "text") writeMarkup(this.#markup(closed), this.#builder);
    else if (name === "page") this.#slide(closed);
    else if (name === "table-column" && this.#isSpreadsheet) this.#column(closed);
    else if (name === "table-row" && this.#isSpreadsheet) this.#row(closed);
    else if (name === "table" && parent.name === "spreadsheet") this.#sheet(closed);
    else return false;
    return true;
  }

  #slide(page: Element): void {
    const slide = ++this.#slides;
    this.#builder.place = { slide };
    const isTitle = (frame: Element): boolean => frame.attributes.class === "title";
    const frames = childElements(page).toSorted((a, b) => Number(isTitle(b)) - Number(isTitle(a)));
    const nodes = frames.map((frame) => element(isTitle(frame) ? "h1" : "div", this.#markup(frame)));
    const isHidden = this.#property(page, "drawing-page-properties", "visibility") === "hidden";
    const end = this.#builder.section();
    writeMarkup(isHidden ? [unread(`slide ${slide} is hidden`)] : nodes, this.#builder);
    end();
  }

  #column({ attributes }: Element): void {
    const start = this.#columns;
    this.#columns += count(attributes["number-columns-repeated"]);
    if ((attributes.visibility ?? "visible") !== "visible") this.#hiddenColumns.push([start, this.#columns]);
  }

  /** Empties the hidden columns of the sheet just read, and says whether they held anything. */
  #hideColumns(grid: GridRow[]): boolean {
    const hidden = this.#hiddenColumns.splice(0);
    this.#columns = 0;
    let hadText = false;
    for (const row of grid) {
      for (const [start, end] of hidden) {
        hadText ||= row.slice(start, end).some((cell) => cell?.text);
        row.fill(undefined, start, end);
      }
    }
    return hadText;
  }

  #row(row: Element): void {
    const cells: SpanningCell[] = [];
    let blanks = 0;
    for (const source of childElements(row, "table-cell")) {
      const { attributes } = source;
      const cell = this.#cell(source);
      const repeats = count(attributes["number-columns-repeated"]);
      const [columns, rows] = [count(attributes["number-columns-spanned"]), count(attributes["number-rows-spanned"])];
      // A row is padded with thousands of blank cells, which count only if something follows them.
      if (cell.text === "" && rows === 1) {
        blanks += repeats * columns;
        continue;
      }
      this.#hold(blanks + repeats);
      if (blanks > 0) cells.push({ cell: { text: "" }, columns: blanks, rows: 1 });
      blanks = 0;
      for (let copy = 0; copy < repeats; copy++) cells.push({ cell: { ...cell }, columns, rows });
    }
    const repeats = count(row.attributes["number-rows-repeated"]);
    if (row.attributes.visibility && row.attributes.visibility !== "visible") {
      if (cells.length > 0) this.#notes.push(unread("hidden rows of a sheet"));
      for (const hidden of cells) hidden.cell.text = "";
    }
    this.#hold(cells.length * (repeats - 1));
    for (let copy = 0; copy < (cells.length > 0 ? repeats : Math.min(repeats, 50)); copy++) this.#rows.push(cells);
  }

  #hold(cells: number): void {
    this.#cells += cells;
    requireGridSize(this.#cells);
  }

  #cell(source: Element): GridCell {
    const { "value-type": type, value: stored, "date-value": date } = source.attributes;
    const flat = (node: Node): string => {
      if (typeof node === "string") return node;
      if (node.name === "note" || node.name === "unread") this.#notes.push(node);
      const text = node.name === "note" ? "" : node.children.map(flat).join("");
      return node.name === "sup"
        ? raisedStart + text + raisedEnd
        : node.name === "p" || node.name === "br"
          ? `${text}\n`
          : text;
    };
    const shown = cellText(resolveRaised(this.#markup(source).map(flat).join("")));
    const text = shown && date ? date.replace("T00:00:00", "") : shown;
    const bold = this.#property(source, "text-properties", "font-weight") === "bold";
    if (stored === undefined || !/^\P{L}*$/u.test(text)) return { text, bold };
    // The text is in the author's locale. The stored number tells where its decimal mark is.
    const exact = Number(stored) * (type === "percentage" ? 100 : 1);
    const digits = Number(text.replace(/\D/g, ""));
    const decimals = digits && exact ? Math.round(Math.log10(digits / Math.abs(exact))) : 0;
    return decimals >= 0 && /\d/.test(text)
      ? { text, bold, value: Math.sign(exact) * Number(`${digits}e-${decimals}`) || 0 }
      : { text, bold };
  }

  #sheet(table: Element): void {
    const { name = "" } = table.attributes;
    const [rows, notes] = [
      this.#rows.splice(0),
      [...this.#notes.splice(0), ...this.#markup(child(table, "shapes") ?? element(""))],
    ];
    const grid = spread(rows);
    if (this.#hideColumns(grid)) notes.push(unread("hidden columns of a sheet"));
    this.#builder.place = { sheet: name };
    if (this.#property(table, "table-properties", "display") === "false")
      this.#builder.unread(`the sheet ${name} is hidden`);
    else writeSheet(name, grid, this.#builder, () => writeMarkup(notes, this.#builder));
  }

  #markup(node: Element): Node[] {
    const { name, attributes } = node;
    const property = (key: string): string => this.#property(node, "text-properties", key) ?? "";
    if ((omitted.test(name) && !(name === "date" && attributes["date-value"])) || attributes.display === "none")
      return [];
    if (name === "s" || name === "tab") return [" "];
    if (name === "math") return [node];
    const isStruck = property("display") === "none" || !["", "none"].includes(property("text-line-through-style"));
    let children = isStruck
      ? []
      : node.children.flatMap((part) => (typeof part === "string" ? [part] : this.#markup(part)));
    if (property("font-weight") === "bold") children = [element("b", children)];
    if (/^(?:super|[1-9])/.test(property("text-position"))) return [element("sup", children)];
    if (name === "h") return [element(`h${Math.min(count(attributes["outline-level"]), 6)}`, children)];
    if (name === "note" || name === "notes") return [element("note", children)];
    if (name === "annotation") return [element("note", ["Comment: ", ...children])];
    if (name === "table-cell")
      return [
        element("td", children, {
          colspan: attributes["number-columns-spanned"],
          rowspan: attributes["number-rows-spanned"],
        }),
      ];
    if (name === "frame" && textOf(element("", children)).trim() === "") {
      if (descendants(node, "object").length + descendants(node, "object-ole").length > 0)
        return [unread("an embedded chart, formula or file")];
      return child(node, "image") && inches(attributes.width) * inches(attributes.height) >= pictureAreaMin
        ? [unread("a picture")]
        : [];
    }
    return Object.hasOwn(htmlNames, name) ? [element(htmlNames[name] ?? "", children)] : children;
  }

  #property(node: Element, group: string, key: string): string | undefined {
    let name = node.attributes["style-name"];
    for (let depth = 0; name !== undefined && depth < 10; depth++) {
      const style = this.#styles.get(name);
      const value = child(style, group)?.attributes[key];
      if (value !== undefined) return value;
      name = style?.attributes["parent-style-name"];
    }
    return undefined;
  }
}

function count(attribute: string | undefined): number {
  return Math.max(Number.parseInt(attribute ?? "", 10) || 1, 1);
}

function inches(length = ""): number {
  return Number.parseFloat(length) * (inchesPerUnit[length.slice(-2)] ?? 0);
}
