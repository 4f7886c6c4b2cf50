// Markdown as a tree in which every piece of text knows its place in what was written. It holds no HTML and no link.
import MarkdownIt, { type Token } from "markdown-it";

export type Style = "strong" | "em" | "s" | "code" | "small";

export interface Run {
  text: string;
  /** Its offset in what was written. */
  start: number;
  styles: Style[];
  /** It was not written, and stands for markup at `start`: a line break, or the brackets around an address. */
  isAdded?: boolean;
}

export interface Element {
  tag: string;
  /** A numbered item's number. */
  value?: number;
  /** Any other item's mark, as written. */
  bullet?: string;
  children: Element[];
  runs: Run[];
}

// A reference's definition would be hidden, and an entity could spell what the judge never read.
const parser = new MarkdownIt().disable(["reference", "entity", "text_join"]);
parser.normalizeLink = (address) => address;
parser.normalizeLinkText = (address) => address;

const operand = /\p{N}\p{sc=Latin}\p{sc=Greek}/u.source;

/** Signs that the parser may take for markup, where a reader would take them for part of a figure. */
const signsOfFigures = new RegExp(
  [
    // 5*6*78, (a+b)*(c+d)*2 and 5 *6* 78
    String.raw`(?<=[${operand})\]%])[*~\x60]+(?=[${operand}(\p{Sc}])|(?<=\p{N} )\*(?=\p{N})`,
    // > 5% and >= 5
    String.raw`>(?==|[ \t*_]{0,8}[-+−~.\p{Sc}]?\p{N})`,
    // The bar of a fraction.
    String.raw`(?<=\p{N}\r?\n {0,3})[-=]+(?=\r?\n *\p{N})`,
  ].join("|"),
  "gu",
);

/** Undefined if rendering would change a figure or hide text, as it would a table's surplus cells. */
export function parseMarkdown(written: string): Element[] | undefined {
  const root: Element = { tag: "div", children: [], runs: [] };
  const open = [root];
  const cursor = new Cursor(written);
  for (const token of parser.parse(written, {})) {
    const parent = open.at(-1) as Element;
    if (token.map) cursor.enter(token.map);
    if (token.hidden) continue;
    if (token.nesting === -1) open.pop();
    else if (token.type === "inline") parent.children.push({ tag: "span", children: [], runs: runsOf(token, cursor) });
    else {
      const element = blockOf(token, cursor);
      parent.children.push(element);
      if (token.nesting === 1) open.push(element);
    }
  }
  const hidesText = countLetters(shownText(root)) < countLetters(written);
  return hidesText || dropsSign(root, written) || changesListedFigure(root) ? undefined : root.children;
}

/** For an excerpt: the words on one line. Markup stays only where they would read differently without it. */
export function withoutMarkup(written: string): string {
  const words = ({ tag, value, bullet, runs, children }: Element): string => {
    const own = runs.map(({ text, styles }) => (styles.includes("s") ? `~~${text}~~` : text)).join("");
    const inner = children.map(words).join(tag === "tr" ? " | " : " ");
    if (tag === "blockquote") return `> ${inner}`;
    if (tag === "tr") return `${inner} |`;
    if (value !== undefined) return `${value}. ${inner}`;
    return bullet && startsWithFigure(inner) ? `${bullet} ${inner}` : own + inner;
  };
  return parseMarkdown(written)?.map(words).join(" ").replace(/\s+/g, " ").trim() || written;
}

function dropsSign(root: Element, written: string): boolean {
  const isShown = new Uint8Array(written.length);
  const visit = ({ runs, children }: Element): void => {
    for (const { text, start, isAdded } of runs) if (!isAdded) isShown.fill(1, start, start + text.length);
    children.forEach(visit);
  };
  visit(root);
  return Array.from(written.matchAll(signsOfFigures)).some(({ index }) => !isShown[index]);
}

/** A lone `- 5 °C` is more likely a sign than a list, and an item numbered 0 would be drawn as 1. */
function changesListedFigure({ tag, value, children }: Element): boolean {
  const [only, second] = children;
  if (tag === "ul" && only && !second && startsWithFigure(shownText(only))) return true;
  return value === 0 || children.some(changesListedFigure);
}

function startsWithFigure(text: string): boolean {
  return /^[.\p{Sc}]?\p{N}/u.test(text);
}

function blockOf({ type, tag, info, content, markup }: Token, cursor: Cursor): Element {
  if (type === "fence" || type === "code_block") {
    const language = info ? [cursor.run(info, ["small"]), cursor.insert("\n")] : [];
    const lines = content
      .trimEnd()
      .split("\n")
      .flatMap((line) => [cursor.run(line, []), cursor.insert("\n")]);
    return { tag: "pre", children: [], runs: [...language, ...lines] };
  }
  const item = info ? { value: Number(info) } : { bullet: markup };
  return { tag, children: [], runs: [], ...(type === "list_item_open" && item) };
}

/** A link or an image becomes its text, followed by its address. */
function runsOf(inline: Token, cursor: Cursor): Run[] {
  const runs: Run[] = [];
  let styles: Style[] = [];
  const links: Token[] = [];
  const addAddress = (token: Token, name: string): void => {
    const parts = [token.attrGet(name), token.attrGet("title")].filter(Boolean).map(String);
    for (const part of parts)
      runs.push(cursor.insert(" (", ["small"]), cursor.run(part, ["small"]), cursor.insert(")", ["small"]));
  };
  for (const token of inline.children ?? []) {
    const { type, tag, content, nesting } = token;
    if (type === "link_open") links.push(token);
    else if (type === "link_close") {
      const link = links.pop();
      if (link && link.markup !== "autolink") addAddress(link, "href");
    } else if (type === "image") {
      runs.push(cursor.insert("Image: ", ["small"]), cursor.run(content, styles));
      addAddress(token, "src");
    } else if (nesting !== 0) styles = nesting === 1 ? [...styles, tag as Style] : styles.slice(0, -1);
    else if (tag === "br") runs.push(cursor.insert("\n"));
    else if (content) runs.push(cursor.run(content, type === "code_inline" ? [...styles, "code"] : styles));
  }
  return runs;
}

/** The parser gives lines only, so each piece of text is looked for after the one before it, within its block. */
class Cursor {
  private readonly written: string;
  private readonly lineStarts: number[];
  private at = 0;
  private blockEnd = 0;

  constructor(written: string) {
    this.written = written;
    this.lineStarts = [0, ...Array.from(written.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
  }

  enter([firstLine, endLine]: [number, number]): void {
    this.at = Math.max(this.at, this.lineStarts[firstLine] ?? 0);
    this.blockEnd = this.lineStarts[endLine] ?? this.written.length;
  }

  run(text: string, styles: Style[]): Run {
    const rest = this.written.slice(this.at, this.blockEnd);
    const found = rest.indexOf(text);
    // Text that the parser changed, such as a cell's `\|`, is placed by its first character.
    const start = this.at + Math.max(0, found < 0 ? rest.indexOf(text.charAt(0)) : found);
    this.at = found < 0 ? start : start + text.length;
    return { text, start, styles };
  }

  insert(text: string, styles: Style[] = []): Run {
    return { text, start: this.at, styles, isAdded: true };
  }
}

function shownText({ value, runs, children }: Element): string {
  return [value, ...runs.map(({ text, isAdded }) => (isAdded ? "" : text)), ...children.map(shownText)].join("");
}

function countLetters(text: string): number {
  return text.replace(/[^\p{L}\p{N}\p{Default_Ignorable_Code_Point}]/gu, "").length;
}
