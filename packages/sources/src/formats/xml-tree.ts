import { Parser } from "htmlparser2";
import { type Element, element } from "../layout/markup.ts";
import { SourceError } from "../source.ts";

const depthMax = 200;
const elementsMax = 2_000_000;

/** Parses XML, with names stripped of their prefixes. A prefixed `id` is also kept as `:id`, since Office files have both.
 *  `take` is shown each element as it closes. If it returns true the element is dropped, so a long file is never held whole. */
export function parseXml(xml: string, take?: (closed: Element, parent: Element) => boolean): Element {
  const root = element("");
  const open = [root];
  let held = 0;
  const heldBefore: number[] = [];
  const local = (name: string): string => name.slice(name.indexOf(":") + 1);
  const parser = new Parser(
    {
      onopentag(name, source) {
        if (open.length > depthMax)
          throw new SourceError("unreadable", `The XML is nested more than ${depthMax} deep.`);
        heldBefore.push(held);
        if (++held > elementsMax) throw new SourceError("too_large", `The XML has over ${elementsMax} elements.`);
        const opened = element(local(name));
        for (const key in source) {
          if (key.endsWith(":id")) opened.attributes[":id"] = source[key];
          if (!key.startsWith("xmlns") && !key.startsWith("xsi:")) opened.attributes[local(key)] ??= source[key];
        }
        open.push(opened);
      },
      ontext(text) {
        const children = open.at(-1)?.children ?? [];
        if (typeof children.at(-1) === "string") children[children.length - 1] += text;
        else children.push(text);
      },
      onclosetag() {
        const [closed, parent, before] = [open.pop(), open.at(-1), heldBefore.pop()];
        if (!closed || !parent) return;
        if (take?.(closed, parent)) held = before ?? 0;
        else parent.children.push(closed);
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return root.children.find((node) => typeof node !== "string") ?? root;
}
