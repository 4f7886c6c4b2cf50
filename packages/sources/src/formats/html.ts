import type { ChildNode, Element as PageElement } from "domhandler";
import type { DocumentBuilder } from "../layout/builder.ts";
import { element, type Node, textOf } from "../layout/markup.ts";
import { writeMarkup } from "../layout/markup-writer.ts";
import { decimalMarkOf } from "../layout/numbers.ts";
import { oneLine } from "../layout/words.ts";
import { type Style, Styles } from "./html-styles.ts";
import { parseHtml } from "./html-tree.ts";

/** What tells a login page or an empty application from a source. */
export interface Page {
  title: string;
  hasPasswordField: boolean;
  chars: number;
  /** How much of the text is outside every form. */
  charsOutsideForms: number;
}

const words = (list: string): Set<string> => new Set(list.split(" "));
const omittedTags = words(
  "script style noscript template nav noembed noframes datalist del s strike rt rp note unread",
);
const embeddedTags = words("img svg canvas iframe frame object embed audio video");
const omittedRoles = words("navigation menu menubar search toolbar tablist doc-noteref doc-backlink");
const omittedClasses = words(
  "nav navbar navbox navigation breadcrumb breadcrumbs toc skip-link mw-editsection headerlink",
);
const panelClass = /tab-?(?:pane|panel|content|body)|tabs?__|accordion|collaps|faq|answer|expand|read-?more|carousel/i;
/** On a page with less text than this, a picture or a frame may well be what is cited. */
const shortPageCharsMax = 1500;

/** Reads what a visitor gets, with every tab and accordion opened. `sheets` are style sheets beside the page's own. */
export function readHtml(html: string, builder: DocumentBuilder, sheets: string[] = []): Page {
  const { root, elements } = parseHtml(html);
  const view = new PageView(elements, sheets);
  const nodes = view.visible(root.children, false);
  const language = elements.find(({ name }) => name === "html")?.attribs.lang;
  writeMarkup(nodes, builder, decimalMarkOf(language));
  if (view.page.chars < shortPageCharsMax) for (const reason of view.embedded) builder.unread(reason);
  return view.page;
}

class PageView {
  readonly page: Page = { title: "", hasPasswordField: false, chars: 0, charsOutsideForms: 0 };
  readonly embedded: string[] = [];
  readonly #styles: Styles;
  readonly #byId = new Map<string, PageElement>();
  /** The tab or button that opens each panel, by the panel's id. */
  readonly #openers = new Map<string, PageElement>();

  constructor(elements: PageElement[], sheets: string[]) {
    const own = elements.filter(
      ({ name, attribs, parent }) =>
        name === "style" && attribs.media !== "print" && (parent as PageElement | null)?.name !== "noscript",
    );
    this.#styles = new Styles([...sheets, ...own.map(rawText)]);
    for (const node of elements) {
      const {
        id,
        href,
        role,
        "aria-controls": controls,
        "data-target": target,
        "data-bs-target": bsTarget,
      } = node.attribs;
      if (id) this.#byId.set(id, node);
      const isToggle = role === "tab" || "data-toggle" in node.attribs || "data-bs-toggle" in node.attribs;
      const opened = controls ?? (target ?? bsTarget ?? (isToggle ? href : undefined))?.replace(/^#/, "");
      if (opened) this.#openers.set(opened, node);
    }
  }

  visible(nodes: ChildNode[], inForm: boolean): Node[] {
    const result: Node[] = [];
    for (const node of nodes) {
      const shown = node.type === "text" ? node.data : "attribs" in node ? this.#element(node, inForm) : undefined;
      if (shown === undefined) continue;
      result.push(shown);
      const chars = typeof shown === "string" ? shown.trim().length : 0;
      this.page.chars += chars;
      if (!inForm) this.page.charsOutsideForms += chars;
    }
    return result;
  }

  #element(node: PageElement, inForm: boolean): Node | undefined {
    const { name, attribs } = node;
    const style = this.#styles.of(node);
    // Pages hide their whole body until a script has run, and name it after the parts that it has.
    const isRoot = name === "html" || name === "body" || name === "main" || name === "head" || name === "title";
    if (!isRoot && (isOmitted(node, style) || (isHidden(node, style) && !this.#canOpen(node)))) return undefined;
    if (name === "title") this.page.title ||= oneLine(rawText(node));
    if (name === "input" || name === "select") return this.#control(node);
    if (embeddedTags.has(name)) return this.#embed(node);
    let children = this.visible(node.children, inForm || name === "form");
    if (children.length === 0 && (name === "i" || name === "span") && isInCell(node)) return iconText(node);
    if (/flex|grid/.test(style.display ?? "")) children = children.flatMap((part) => [part, " "]);
    if (/^(?:bold|[6-9]00)/.test(style["font-weight"] ?? "") && !/^t(?:able|head|body|r)$/.test(name))
      children = [element("b", children)];
    const label = this.#panelLabel(node);
    if (label !== undefined) return element("section", children, { label });
    if (attribs.role === "heading") return element(`h${Math.min(Number(attribs["aria-level"]) || 2, 6)}`, children);
    if (attribs.role === "checkbox") children.unshift(attribs["aria-checked"] === "true" ? "☑ " : "☐ ");
    if (/^(?:span|a|small|font|label)$/.test(name)) {
      const isMark = /^#./.test(attribs.href ?? "") && /^\[?\d{1,3}\]?$/.test(children.map(textOf).join(""));
      if (isMark && !/\s$/.test(node.prev?.type === "text" ? node.prev.data : "")) return element("sup", ["*"]);
      if (style["vertical-align"] === "super") return element("sup", children);
      if (style.display === "block") return element("div", children);
      if (/sr-only|visually-?hidden|offscreen/.test(attribs.class ?? "")) children = [" ", ...children, " "];
    }
    return element(name, children, { colspan: attribs.colspan, rowspan: attribs.rowspan, role: attribs.role });
  }

  #canOpen(node: PageElement): boolean {
    const { id = "", role, class: classes = "" } = node.attribs;
    // React streams the late parts of a page in hidden elements, and a script moves them into place.
    if (role === "tabpanel" || /^S:[\da-f]+$/.test(id) || this.#openers.has(id) || panelClass.test(classes))
      return true;
    const before = previousElement(node)?.attribs ?? {};
    return (
      "aria-expanded" in before ||
      (node.name === "div" && /accordion|collapsible/.test(before.class ?? "")) ||
      this.#styles.opens(node)
    );
  }

  #panelLabel({ name, attribs }: PageElement): string | undefined {
    if (name !== "div" && name !== "section") return undefined;
    const opener = this.#openers.get(attribs.id ?? "");
    if (!opener && attribs.role !== "tabpanel") return undefined;
    const source = this.#byId.get(attribs["aria-labelledby"] ?? "") ?? opener;
    return oneLine(source ? rawText(source) : (attribs["aria-label"] ?? "")).slice(0, 200);
  }

  #control(node: PageElement): string {
    const { type = "text", value = "", checked } = node.attribs;
    if (node.name === "select") {
      const chosen = node.children.find((option) => "attribs" in option && "selected" in option.attribs);
      return chosen ? ` ${rawText(chosen)} ` : "";
    }
    if (/^password$/i.test(type)) this.page.hasPasswordField = true;
    // Menus and accordions are often opened by a checkbox that is not drawn as one.
    if (node.attribs.role === "button" || /toggle|menu|accordion|tab/i.test(`${node.attribs.class} ${node.attribs.id}`))
      return "";
    if (/^(?:checkbox|radio)$/i.test(type)) return checked === undefined ? " ☐ " : " ☑ ";
    return /^(?:text|number|date|email|tel)$/i.test(type) ? ` ${value} ` : "";
  }

  #embed(node: PageElement): string {
    if (isInCell(node) && (node.name === "img" || node.name === "svg")) return iconText(node);
    const { alt, title, src = "", width, class: classes } = node.attribs;
    const isDecoration =
      node.name === "svg" ||
      alt === "" ||
      Number(width) < 200 ||
      /logo|icon|avatar|badge/i.test(`${alt} ${src.slice(0, 300)} ${classes}`);
    const name = oneLine(alt ?? title ?? "").slice(0, 80);
    if (!isDecoration)
      this.embedded.push(`${node.name === "img" ? "a picture" : `an embedded <${node.name}>`}${name && ` (${name})`}`);
    return "";
  }
}

function isOmitted({ name, attribs }: PageElement, style: Style): boolean {
  if (omittedTags.has(name) || omittedRoles.has(attribs.role ?? "") || attribs["epub:type"] === "noteref") return true;
  if (style["text-decoration"]?.includes("line-through")) return true;
  // A section takes its id from its heading, so only a plain container's id says what it is.
  if ((name === "div" || name === "ul") && ["nav", "navbar", "toc"].includes(attribs.id ?? "")) return true;
  const classes = attribs.class?.split(/\s+/) ?? [];
  return classes.some((one) => omittedClasses.has(one) || (name === "sup" && /reference|footnote/.test(one)));
}

function isHidden({ children }: PageElement, { display, visibility, "font-size": size = "" }: Style): boolean {
  // Layouts also set a size of 0 around elements that set their own.
  if (/^0[a-z%]*$/.test(size) && !children.some((child) => "attribs" in child)) return true;
  return display === "none" || visibility === "hidden" || visibility === "collapse";
}

/** Tables often say yes and no with a picture. */
function iconText(node: PageElement): string {
  const { alt, title, "aria-label": label, class: classes = "" } = node.attribs;
  const text = alt ?? label ?? title ?? (node.name === "svg" ? oneLine(rawText(node)) : "");
  if (text) return text.length <= 30 ? ` ${text} ` : "";
  return /\b(?:check|tick)(?:mark)?\b/.test(classes) ? "✓" : /\b(?:times|xmark|cross)\b/.test(classes) ? "✗" : "";
}

/** Whether the element is all that its cell holds. */
function isInCell(node: PageElement): boolean {
  const parent = node.parent as PageElement | null;
  if (!parent || parent.children.some((other) => other !== node && (other.type !== "text" || other.data.trim())))
    return false;
  return parent.name === "td" || parent.name === "th" || isInCell(parent);
}

function previousElement(node: ChildNode): PageElement | undefined {
  let before = node.prev;
  while (before && !("attribs" in before)) before = before.prev;
  return before ?? undefined;
}

function rawText(node: ChildNode): string {
  return node.type === "text" ? node.data : "children" in node ? node.children.map(rawText).join("") : "";
}
