import { type DefaultTreeAdapterTypes, defaultTreeAdapter, parse } from "parse5";
import { SourceError } from "../source.ts";

export type Attributes = Record<string, string | undefined>;

export interface HtmlVisitor {
  /** Returns what to do when the element closes. */
  open(tag: string, attributes: Attributes): (() => void) | undefined;
  write(text: string): void;
}

const depthMax = 5000;
const elementsMax = 500_000;

/** Parses as a browser does, missing end tags included, and visits the result in order without recursion. */
export function visitHtml(html: string, visitor: HtmlVisitor): void {
  const pending: (DefaultTreeAdapterTypes.ChildNode | (() => void))[] = parseBounded(html).childNodes.toReversed();
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (typeof next === "function") next();
    else if ("value" in next) visitor.write(next.value);
    else if ("tagName" in next) {
      const close = visitor.open(next.tagName, Object.fromEntries(next.attrs.map(({ name, value }) => [name, value])));
      if (close) pending.push(close);
      for (const child of next.childNodes.toReversed()) pending.push(child);
    }
  }
}

function parseBounded(html: string): DefaultTreeAdapterTypes.Document {
  let depth = 0;
  let elements = 0;
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    createElement(...parts) {
      if (++elements > elementsMax) throw new SourceError("too_large", `The page has over ${elementsMax} elements.`);
      return defaultTreeAdapter.createElement(...parts);
    },
    onItemPush() {
      if (++depth > depthMax) throw new SourceError("unreadable", `The page is nested more than ${depthMax} deep.`);
    },
    onItemPop() {
      depth--;
    },
  };
  // In XHTML <script/> is complete, while in HTML it would swallow the rest of the page.
  const isXml = /^\s*<\?xml/.test(html);
  return parse(isXml ? html.replace(/<(script|style|title|textarea|iframe)\b[^<>]*\/>/g, "") : html, { treeAdapter });
}
