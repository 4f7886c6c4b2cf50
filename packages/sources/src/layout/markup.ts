/** An element of HTML or XML. Formats with rich text map theirs to HTML's, which `writeMarkup` then reads. */
export interface Element {
  name: string;
  attributes: Record<string, string | undefined>;
  children: Node[];
}

export type Node = Element | string;

export function element(name: string, children: Node[] = [], attributes: Element["attributes"] = {}): Element {
  return { name, attributes, children };
}

export function childElements(parent: Element | undefined, name?: string): Element[] {
  return (parent?.children ?? []).filter(
    (node): node is Element => typeof node !== "string" && (name === undefined || node.name === name),
  );
}

/** The first element down a path of names. */
export function child(parent: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce((at, name) => childElements(at, name)[0], parent);
}

/** The elements of a name at any depth, in order, but not those inside one another. */
export function descendants(parent: Element | undefined, name: string): Element[] {
  return childElements(parent).flatMap((node) => (node.name === name ? [node] : descendants(node, name)));
}

export function textOf(node: Node | undefined): string {
  return typeof node === "string" ? node : (node?.children.map(textOf).join("") ?? "");
}
