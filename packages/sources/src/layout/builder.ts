import type { Block, Document, Place, TableBlock, TextBlock, UnreadPart } from "../document.ts";
import { textTooLarge } from "../too-large.ts";
import { field, oneLine } from "./words.ts";

/** Scopes and headers are repeated for each block or row that they govern. They count as this share of their length. */
const repeatedShare = 1 / 8;
const unreadPartsMax = 1000;
const box = /^(?:([☐□]|\[ \])|[☑☒]\ufe0f?|\[[xX]\])\s*/;

/** Takes a document's parts in reading order, and gives each the scope that governs it. */
export class DocumentBuilder {
  /** Where the parts that follow are. */
  place: Place | undefined;
  readonly #blocks: Block[] = [];
  readonly #unread = new Map<string, UnreadPart>();
  readonly #charsMax: number;
  #chars = 0;
  #records = 0;
  /** Level 0 is a section's label, which no heading inside the section ends. */
  #headings: { text: string; level: number }[] = [];
  /** A sentence that ends in a colon. It governs the list, table or paragraph that comes next. */
  #leadIn: string | undefined;
  #items: { text: string; level: number }[] = [];

  constructor(charsMax: number) {
    this.#charsMax = charsMax;
  }

  get blocks(): readonly Block[] {
    return this.#blocks;
  }

  heading(source: string, level: number): void {
    const text = oneLine(source);
    if (text === "") return;
    const last = this.#blocks.at(-1);
    this.#endList();
    this.#headings = this.#headings.filter((open) => open.level < level);
    // A page's title is often its first heading too.
    if (last?.kind !== "heading" || last.text !== text) this.#add({ kind: "heading", text, level });
    this.#headings.push({ text, level });
  }

  paragraph(source: string): void {
    const text = oneLine(source);
    if (text === "") return;
    if (box.test(text) || /[☐☑☒].*[☐☑☒]|: ?[☐☑☒] ?\S/.test(text)) {
      this.#choices(text);
      return;
    }
    const leads = /[:：]$/.test(text);
    if (this.#items.length > 0 || leads) this.#endList();
    this.#add({ kind: "paragraph", text });
    this.#leadIn = leads ? text.split(/(?<=[.!?。]) (?=\p{Lu})/u).at(-1) : undefined;
  }

  item(source: string, level: number): void {
    const marked = oneLine(source);
    const mark = box.exec(marked);
    const text = marked.slice(mark?.[0].length ?? 0);
    if (text === "") return;
    this.#items = this.#items.filter((open) => open.level < level);
    this.#add({ kind: "item", text, level: this.#items.length + 1, ...(mark && { checked: !mark[1] }) });
    this.#items.push({ text, level });
  }

  field(name: string, value: string, record?: number): void {
    if (value === "") return;
    if (this.#items.length > 0) this.#endList();
    this.#add({ kind: "field", text: oneLine(field(name, value)), ...(record !== undefined && { record }) });
  }

  /** A number for the fields of one record. */
  newRecord(): number {
    return ++this.#records;
  }

  code(text: string): void {
    if (text.trim() !== "") this.#add({ kind: "code", text: text.replace(/^\n+/, "").trimEnd() });
    if (this.#items.length === 0) this.#leadIn = undefined;
  }

  note(source: string): void {
    const text = oneLine(source);
    if (text !== "") this.#add({ kind: "note", text });
  }

  table(table: Omit<TableBlock, "kind" | "scope">): void {
    if (this.#items.length > 0) this.#endList();
    const headerChars = table.columns.flat().join("").length;
    this.#count(headerChars + (table.caption?.length ?? 0));
    for (const { groups, cells } of table.rows) {
      const repeated = groups.reduce((sum, group) => sum + group.length, headerChars);
      this.#count(cells.reduce((sum, { text }) => sum + text.length + 1, repeated * repeatedShare));
    }
    this.#blocks.push({ kind: "table", ...table, ...this.#placed() });
    this.#leadIn = undefined;
  }

  unread(reason: string): void {
    const full = this.#unread.size >= unreadPartsMax;
    const part = full ? { reason: "further parts" } : { reason, ...(this.place && { place: this.place }) };
    this.#unread.set(part.reason, part);
  }

  /** Starts a part whose label and headings govern nothing after it. Returns the function that ends it. */
  section(label = ""): () => void {
    const outer = this.#headings;
    const text = oneLine(label);
    if (text !== "") {
      const governing = [...this.#scope(), text];
      this.#endList();
      this.#headings = governing.map((open) => ({ text: open, level: 0 }));
    }
    return () => {
      if (this.#headings !== outer) this.#endList();
      this.#headings = outer;
    };
  }

  finish(): Document {
    return { blocks: this.#blocks, unread: [...this.#unread.values()] };
  }

  /** Checkboxes on one line, such as "Smoker: ☐ Yes ☒ No". */
  #choices(text: string): void {
    const parts = text.split(/(?=[☐☑☒])/);
    if (!box.test(text) && /[☐☑☒]$/.test(text)) {
      // Each box follows its label.
      for (const [, label, mark] of text.matchAll(/([^☐☑☒]*)([☐☑☒])/g)) this.item(`${mark} ${label}`, 1);
      return;
    }
    if (!box.test(text)) this.paragraph(`${parts.shift()?.replace(/[:：\s]+$/, "")}:`);
    for (const part of parts) this.item(part, 1);
  }

  #endList(): void {
    this.#items = [];
    this.#leadIn = undefined;
  }

  #add(block: Omit<TextBlock, "scope">): void {
    this.#count(block.text.length + 1);
    this.#blocks.push({ ...block, ...this.#placed() });
  }

  #placed(): { scope: string[]; place?: Place } {
    const scope = this.#scope();
    this.#count(scope.reduce((sum, text) => sum + text.length, 0) * repeatedShare);
    return this.place ? { scope, place: this.place } : { scope };
  }

  #scope(): string[] {
    const leadIn = this.#leadIn === undefined ? [] : [this.#leadIn];
    return [...this.#headings.map(({ text }) => text), ...leadIn, ...this.#items.map(({ text }) => text)];
  }

  #count(chars: number): void {
    this.#chars += chars;
    if (this.#chars > this.#charsMax) throw textTooLarge(this.#charsMax);
  }
}
