import { type Attributes, type HtmlVisitor, visitHtml } from "./html-tree.ts";
import { field, Lines, oneLine } from "./lines.ts";
import { type Cell, type Table, writeTable } from "./table.ts";

export interface Page {
  text: string;
  title: string;
  hasPasswordField: boolean;
  /** How much of the text is outside every form. */
  charsOutsideForms: number;
}

const words = (list: string): Set<string> => new Set(list.split(" "));
const omittedTags = words(
  "script style noscript template nav svg canvas iframe noembed noframes object audio video select datalist textarea " +
    "del s strike rt rp annotation annotation-xml",
);
const omittedRoles = words("navigation menu menubar search toolbar");
const omittedClasses = words(
  "nav navbar navbox navigation breadcrumb breadcrumbs toc skip-link mw-editsection headerlink",
);
const blockTags = words(
  "address article aside blockquote body button caption center dd details dialog div dl dt fieldset figcaption " +
    "figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary table td th title tr ul br",
);

/** Reads what a visitor would read, a paragraph a line. */
export function readHtml(html: string, charsMax: number): Page {
  const writer = new PageWriter(charsMax);
  visitHtml(html, writer);
  return writer.finish();
}

class PageWriter implements HtmlVisitor {
  readonly #charsMax: number;
  readonly #page = { title: "", hasPasswordField: false, charsOutsideForms: 0 };
  /** Where paragraphs go: the page, or the table cell that is open. */
  #lines: Lines;
  #paragraph: string[] = [];
  #table: Table | undefined;
  readonly #inside = { omitted: false, pre: false, form: false, thead: false, title: false };
  #superscriptStarts = false;
  /** A definition list's term, waiting to share a line with its definition. */
  #term = "";

  constructor(charsMax: number) {
    this.#charsMax = charsMax;
    this.#lines = new Lines(charsMax);
  }

  open(tag: string, attributes: Attributes): (() => void) | undefined {
    if (this.#inside.omitted) return undefined;
    if (isOmitted(tag, attributes)) return this.#enter("omitted");
    if (tag === "input" && attributes.type?.toLowerCase() === "password") this.#page.hasPasswordField = true;
    if (tag === "thead") return this.#enter("thead");
    if (tag === "sup") {
      this.#superscriptStarts = true;
      return () => {
        this.#superscriptStarts = false;
      };
    }
    if (!blockTags.has(tag)) return undefined;
    this.#endParagraph();
    if (tag === "dt" || tag === "table") this.#endTerm();
    const close = this.#openBlock(tag, attributes);
    return () => {
      if (tag === "dt" && !this.#term) this.#term = oneLine(this.#paragraph.splice(0).join(""));
      this.#endParagraph();
      if (tag === "dl" || tag === "td" || tag === "th") this.#endTerm();
      close?.();
    };
  }

  write(text: string): void {
    if (this.#inside.omitted) return;
    if (this.#inside.title) this.#page.title += text;
    if (!this.#inside.form) this.#page.charsOutsideForms += text.trim().length;
    // Without the caret, 10<sup>6</sup> would read as 106, and 4.2 with footnote 1 as 4.21.
    if (this.#superscriptStarts && /^[-−+]?\d/.test(text)) this.#paragraph.push("^");
    this.#superscriptStarts = false;
    if (!this.#inside.pre) {
      this.#paragraph.push(text);
      return;
    }
    text.split("\n").forEach((line, index) => {
      if (index > 0) this.#endParagraph();
      this.#paragraph.push(line);
    });
  }

  finish(): Page {
    this.#endParagraph();
    this.#endTerm();
    return { ...this.#page, title: oneLine(this.#page.title), text: this.#lines.toString() };
  }

  #openBlock(tag: string, attributes: Attributes): (() => void) | undefined {
    if (tag === "pre" || tag === "form" || tag === "title") return this.#enter(tag);
    if (tag === "table") return this.#openTable(attributes);
    if (tag === "tr") this.#table?.rows.push([]);
    if ((tag === "td" || tag === "th") && this.#table) return this.#openCell(this.#table, tag, attributes);
    return undefined;
  }

  #openTable({ role }: Attributes): () => void {
    const outer = this.#table;
    const outerHead = this.#inside.thead;
    if (outer && !outer.rows[0]?.some((cell) => cell.header)) outer.layout = true;
    const table: Table = { rows: [], layout: role === "presentation" || role === "none" };
    this.#table = table;
    this.#inside.thead = false;
    return () => {
      this.#table = outer;
      this.#inside.thead = outerHead;
      writeTable(table, this.#lines);
    };
  }

  #openCell(table: Table, tag: string, attributes: Attributes): () => void {
    const outer = this.#lines;
    this.#lines = new Lines(this.#charsMax);
    const cell: Cell = {
      paragraphs: this.#lines.all,
      header: tag === "th" || this.#inside.thead,
      columns: span(attributes.colspan),
      rows: span(attributes.rowspan),
    };
    if (table.rows.length === 0) table.rows.push([]);
    table.rows.at(-1)?.push(cell);
    return () => {
      this.#lines = outer;
    };
  }

  #enter(state: "omitted" | "pre" | "form" | "thead" | "title"): () => void {
    const before = this.#inside[state];
    this.#inside[state] = true;
    return () => {
      this.#inside[state] = before;
    };
  }

  #endParagraph(): void {
    if (this.#paragraph.length === 0) return;
    const text = oneLine(this.#paragraph.splice(0).join(""));
    if (text === "") return;
    this.#lines.add(field(this.#term, text));
    this.#term = "";
  }

  #endTerm(): void {
    this.#lines.add(this.#term);
    this.#term = "";
  }
}

function isOmitted(tag: string, { role, hidden, style, id, class: classes }: Attributes): boolean {
  // Pages hide their whole body until a script has run, and name it after the parts that it has.
  if (tag === "html" || tag === "body" || tag === "main") return false;
  if (omittedTags.has(tag) || omittedRoles.has(role ?? "")) return true;
  if (hidden !== undefined && hidden !== "until-found") return true;
  if (style && /display\s*:\s*none/i.test(style)) return true;
  // A section takes its id from its heading, so only a plain container's id says what it is.
  if ((tag === "div" || tag === "ul") && ["nav", "navbar", "toc"].includes(id ?? "")) return true;
  const names = classes?.split(/\s+/) ?? [];
  return names.some((name) => omittedClasses.has(name) || (tag === "sup" && /reference|footnote-ref/.test(name)));
}

function span(attribute: string | undefined): number {
  return Math.min(Math.max(Number.parseInt(attribute ?? "", 10) || 1, 1), 1000);
}
