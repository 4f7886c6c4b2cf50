import type { Document, Element } from "domhandler";
import { SourceError } from "../source.ts";
import { library } from "./libraries.ts";

const depthMax = 1000;
const elementsMax = 500_000;

/** Parses as a browser does, missing end tags included. `elements` lists them all, in order. */
export function parseHtml(html: string): { root: Document; elements: Element[] } {
  const { adapter } = library("parse5-htmlparser2-tree-adapter");
  const elements: Element[] = [];
  let depth = 0;
  const treeAdapter: typeof adapter = {
    ...adapter,
    createElement(...parts) {
      const created = adapter.createElement(...parts);
      if (elements.push(created) > elementsMax) {
        throw new SourceError("too_large", `The page has over ${elementsMax} elements.`);
      }
      return created;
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
  const source = isXml ? html.replace(/<(script|style|title|textarea|iframe|a|span)\b[^<>]*\/>/g, "") : html;
  return { root: library("parse5").parse(source, { treeAdapter }), elements };
}
