import type { DocumentBuilder } from "../../layout/builder.ts";
import { child, childElements, descendants, type Element, element, type Node, textOf } from "../../layout/markup.ts";
import { writeMarkup } from "../../layout/markup-writer.ts";
import type { Archive } from "../archive.ts";
import { graphicMarkup, isOn, type Link, linked, linksOf, unread } from "./parts.ts";

/** Boxes and ticks in Wingdings. */
const symbols: Record<string, string> = {
  F0FE: "☑",
  F0FD: "☒",
  F078: "☒",
  F0A8: "☐",
  F06F: "☐",
  F0FC: "✓",
  F0FB: "✗",
  F0B1: "±",
  F0B3: "≥",
  F0A3: "≤",
  F02D: "−",
  F06D: "μ",
  F0B0: "°",
};

/** Reads a Word file as it stands with its tracked changes accepted. */
export function readDocx(archive: Archive, part: string, builder: DocumentBuilder): void {
  const word = new WordFile(archive, linksOf(archive, part));
  archive.xml(part, (closed, parent) => {
    if (parent.name === "body") writeMarkup(word.markup(closed), builder);
    return parent.name === "body";
  });
  for (const margin of word.margins()) writeMarkup([margin], builder);
}

class WordFile {
  readonly #archive: Archive;
  readonly #links: Link[];
  readonly #styles: Map<string | undefined, Element>;
  readonly #notes = new Map<string, Element>();
  #hasTitle = false;

  constructor(archive: Archive, links: Link[]) {
    this.#archive = archive;
    this.#links = links;
    this.#styles = new Map(
      childElements(linked(archive, links, "styles"), "style").map((style) => [style.attributes.styleId, style]),
    );
    for (const type of ["footnotes", "endnotes", "comments"]) {
      for (const note of childElements(linked(archive, links, type)))
        this.#notes.set(`${note.name}Reference ${note.attributes.id}`, note);
    }
  }

  /** Headers and footers, each different one once. */
  margins(): Element[] {
    const parts = this.#links
      .filter(({ type }) => type === "header" || type === "footer")
      .map(({ part }) => this.#archive.xml(part));
    const notes = parts.map((part) => element("note", this.#children(part)));
    return [...new Map(notes.map((note) => [textOf(note).trim(), note]))].flatMap(([text, note]) =>
      /^(?:Page )?[\d\s]*(?:of \d+)?$/.test(text) ? [] : [note],
    );
  }

  markup(node: Element): Node[] {
    const { name, attributes } = node;
    if (/^(?:del|moveFrom|instrText|Fallback|rt)$|Pr$/.test(name)) return [];
    switch (name) {
      case "t":
        return [textOf(node)];
      case "p":
        return [this.#paragraph(node)];
      case "r":
        return this.#run(node);
      case "tbl":
        return [this.#table(node)];
      case "tab":
      case "ptab":
        return [" "];
      case "br":
      case "cr":
        return [element("br")];
      case "noBreakHyphen":
        return ["-"];
      case "sym":
        return [symbols[attributes.char?.toUpperCase() ?? ""] ?? " "];
      case "checkBox":
        return [isOn(child(node, "checked") ?? child(node, "default")) ? "☑ " : "☐ "];
      case "oMath":
        return [element("math", node.children)];
      case "sdt":
        return isOn(child(node, "sdtPr", "showingPlcHdr")) ? [] : this.#children(node);
      case "object":
      case "altChunk":
        return [unread("an embedded file")];
      case "drawing":
      case "pict": {
        const boxes = descendants(node, "txbxContent").map((box) => element("aside", this.#children(box)));
        return [...boxes, ...graphicMarkup(node, this.#archive, this.#links, "in the document")];
      }
      default:
        return name.endsWith("Reference") ? this.#note(`${name} ${attributes.id}`) : this.#children(node);
    }
  }

  #children(node: Element): Node[] {
    return childElements(node).flatMap((part) => this.markup(part));
  }

  #note(key: string): Node[] {
    const note = this.#notes.get(key);
    this.#notes.delete(key);
    if (!note) return [];
    const author =
      note.name === "comment" ? [element("p", [`Comment by ${note.attributes.author ?? "a reviewer"}:`])] : [];
    return [element("note", [...author, ...this.#children(note)])];
  }

  #paragraph(node: Element): Element {
    const style = child(node, "pPr", "pStyle")?.attributes.val;
    const property = (...path: string[]): string | undefined =>
      this.#property(node, style, "pPr", ...path)?.attributes.val;
    const name = child(this.#styles.get(style), "name")?.attributes.val ?? style ?? "";
    const hidden = ["strike", "vanish"].some((mark) => isOn(this.#property(undefined, style, "rPr", mark)));
    const children = hidden ? [] : this.#children(node);
    const level = /^title$/i.test(name)
      ? 0
      : Number(/^heading ?(\d)$/i.exec(name)?.[1] ?? Number(property("outlineLvl")) + 1);
    // A title governs the headings under it.
    this.#hasTitle ||= level === 0;
    if (level <= 9) return element(`h${Math.min(level + Number(this.#hasTitle), 6)}`, children);
    if ((property("numPr", "numId") ?? "0") === "0") return element("p", children);
    const depth = Number(property("numPr", "ilvl") ?? Number(/^List \w+ (\d)$/.exec(name)?.[1] ?? 1) - 1);
    return element("li", children, { level: String(depth + 1) });
  }

  #run(node: Element): Node[] {
    const style = child(node, "rPr", "rStyle")?.attributes.val;
    const property = (name: string): Element | undefined => this.#property(node, style, "rPr", name);
    if (["strike", "dstrike", "vanish"].some((name) => isOn(property(name)))) return [];
    const children = this.#children(node);
    if (property("vertAlign")?.attributes.val === "superscript" && child(node, "t")) return [element("sup", children)];
    return isOn(property("b")) ? [element("b", children)] : children;
  }

  #table(table: Element): Element {
    const above: Element[] = [];
    const rows = descendants(table, "tr").flatMap((row) => {
      if (child(row, "trPr", "del")) return [];
      let column = Number(child(row, "trPr", "gridBefore")?.attributes.val ?? 0);
      const cells = column > 0 ? [element("td", [], { colspan: String(column) })] : [];
      for (const source of descendants(row, "tc")) {
        const colspan = child(source, "tcPr", "gridSpan")?.attributes.val ?? "1";
        const merge = child(source, "tcPr", "vMerge");
        const top = merge && merge.attributes.val !== "restart" ? above[column] : undefined;
        if (top) top.attributes.rowspan = String(Number(top.attributes.rowspan ?? 1) + 1);
        else {
          const cell = element(isOn(child(row, "trPr", "tblHeader")) ? "th" : "td", this.#children(source), {
            colspan,
          });
          above[column] = cell;
          cells.push(cell);
        }
        column += Number(colspan);
      }
      return [element("tr", cells)];
    });
    return element("table", rows);
  }

  /** A property that is set on the node, or else by its style or one that the style is based on. */
  #property(node: Element | undefined, styleId: string | undefined, ...path: string[]): Element | undefined {
    let found = child(node, ...path);
    for (let id = styleId, depth = 0; !found && id !== undefined && depth < 10; depth++) {
      const style = this.#styles.get(id);
      found = child(style, ...path);
      id = child(style, "basedOn")?.attributes.val;
    }
    return found;
  }
}
