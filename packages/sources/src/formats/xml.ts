import type { DocumentBuilder } from "../layout/builder.ts";
import { childElements, type Element, element, type Node, textOf } from "../layout/markup.ts";
import { writeMarkup } from "../layout/markup-writer.ts";
import { type Fields, type Value, writeValue } from "../layout/values.ts";
import { readHtml } from "./html.ts";
import { readPlainText } from "./plain-text.ts";
import { parseXml } from "./xml-tree.ts";

/** HTML's names for the elements of JATS, DocBook, TEI and DITA. */
const htmlNames = new Map(
  Object.entries({
    p: "p para simpara",
    section: "sec section sect1 sect2 sect3 chapter abstract table-wrap fig boxed-text div div1 div2 topic",
    ul: "ul ol list itemizedlist orderedlist",
    li: "li list-item listitem item",
    table: "table tgroup",
    thead: "thead",
    tbody: "tbody tfoot",
    tr: "tr row",
    td: "td entry cell",
    th: "th",
    sup: "sup superscript",
    br: "br break",
    pre: "pre preformat programlisting",
    note: "fn footnote",
  }).flatMap(([html, names]) => names.split(" ").map((name) => [name, html] as const)),
);
const struck = new Set(["del", "s", "strike", "script", "style", "tex-math"]);
const escapedHtml = /<\/[a-z][a-z\d]*>|<(?:br|p|img)\b[^<>]*>|&(?:#x?[\da-f]+|[a-z]+);/i;

/** Reads articles as prose and everything else, feeds included, as named values. */
export function readXml(source: string, builder: DocumentBuilder): void {
  const root = parseXml(source);
  if (root.name === "html") readHtml(source, builder);
  else writeValue(toValue(root, builder), builder);
}

function toValue(node: Element, builder: DocumentBuilder): Value {
  const parts = childElements(node).filter(({ name }) => !struck.has(name));
  const isProse =
    parts.some(({ name }) => /^(?:p|para|sec|tgroup|thead|tbody)$/.test(name)) || (parts.length > 0 && hasText(node));
  if (isProse) return () => writeMarkup([toHtml(node, false)], builder);
  const attributes = Object.entries(node.attributes).filter(
    ([name]) => !/^(?::id|lang|space|version|isPermaLink)$/.test(name),
  );
  const fields: Fields = new Map(attributes.map(([name, value]) => [name, value ?? ""]));
  if (childElements(node).length === 0) {
    const text = textOf(node).trim();
    if (escapedHtml.test(text) && (text.includes("<") || !/&\w+=/.test(text)))
      return () => void readHtml(text, builder);
    if (/\n\s*\n/.test(text)) return () => readPlainText(text, builder);
    // An attribute, such as a unit or a year, qualifies the text.
    const qualifiers = attributes.filter(([name]) => name !== "type" || !/html|text/.test(node.attributes.type ?? ""));
    if (text === "") return fields;
    return qualifiers.length === 0 ? text : `${text} (${qualifiers.map((pair) => pair.join(": ")).join(", ")})`;
  }
  const byName = new Map<string, Value[]>();
  for (const part of parts) {
    const values = byName.get(part.name) ?? [];
    byName.set(part.name, values);
    values.push(toValue(part, builder));
  }
  for (const [name, values] of byName) fields.set(name, values.length === 1 ? (values[0] ?? "") : values);
  return fields;
}

function toHtml(node: Element, inText: boolean): Node {
  const { name, attributes } = node;
  if (struck.has(name) || /strike/.test(attributes.rend ?? attributes.role ?? "")) return "";
  if (name === "math") return node;
  if (name === "xref" && /fn|bibr/.test(attributes["ref-type"] ?? "") && /^[\d\W]*$|^[a-z]$/.test(textOf(node)))
    return " ";
  const isText = inText || hasText(node);
  const html = /^sup/.test(attributes.rend ?? "") ? "sup" : (htmlNames.get(name) ?? (inText ? "span" : "div"));
  const title =
    html === "section" ? childElements(node).find((part) => part.name === "title" || part.name === "head") : undefined;
  const holdsText = html === "p" || html === "td" || html === "th" || (isText && html !== "section");
  const children = node.children.flatMap((part) =>
    part === title ? [] : [typeof part === "string" ? part : toHtml(part, holdsText)],
  );
  return element(html, children, {
    colspan: attributes.colspan ?? attributes.cols,
    rowspan: attributes.rowspan ?? attributes.rows,
    label: textOf(title),
  });
}

function hasText({ children }: Element): boolean {
  return children.some((node) => typeof node === "string" && node.trim() !== "");
}
