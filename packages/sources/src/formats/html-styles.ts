import type { Element } from "domhandler";
import type { AtRule, Container } from "postcss";
import { library } from "./libraries.ts";

/** The properties that change what a reader gets from an element. */
export type Style = Partial<
  Record<"display" | "visibility" | "text-decoration" | "vertical-align" | "font-weight" | "font-size", string>
>;

interface Rule {
  selector: string;
  /** Specificity, then order. */
  rank: number;
  style: Style;
  matches?: (element: Element) => boolean;
}

const declaration =
  /(?:^|;)\s*(display|visibility|text-decoration|vertical-align|font-weight|font-size)(?:-line)?\s*:\s*([^;!]*)/gi;

/** Classes that mean the same in the common frameworks, whose style sheets are not fetched. */
const utilityClasses: [RegExp, Style][] = [
  [/(?:^|\s)(?:hidden|d-none|is-hidden)(?:\s|$)/, { display: "none" }],
  [/(?:^|\s)(?:(?:sm|md|lg|xl):|d-(?:sm|md|lg|xl)-)(?:block|flex|grid|inline|table)/, { display: "revert" }],
  [
    /(?:^|[\s_-])(?:line-through|strike|strikethrough|struck|(?:old|was)[-_]price|price[-_]+(?:old|was))(?:\s|$)/,
    { "text-decoration": "line-through" },
  ],
  [/(?:^|[\s_-])(?:cents|price[-_]+(?:fraction|decimals?))(?:\s|$)/, { "vertical-align": "super" }],
];

/** A page's own style sheets, as they apply on a wide screen. */
export class Styles {
  /** By the last class, id or tag of their selector. */
  readonly #rules = new Map<string, Rule[]>();
  #count = 0;

  constructor(sheets: string[]) {
    for (const sheet of sheets) {
      try {
        this.#add(library("postcss").parse(sheet, { map: false }));
      } catch {
        // A sheet that cannot be parsed hides nothing.
      }
    }
  }

  of(element: Element): Style {
    const { class: classes = "", style = "", hidden } = element.attribs;
    const result: Style = hidden === undefined || hidden === "until-found" ? {} : { display: "none" };
    if (classes)
      for (const [pattern, implied] of utilityClasses) if (pattern.test(classes)) Object.assign(result, implied);
    const rules = this.#candidates(element).filter((rule) => matches(rule, element));
    for (const rule of rules.sort((a, b) => a.rank - b.rank)) Object.assign(result, rule.style);
    return style ? Object.assign(result, parseStyle(style)) : result;
  }

  /** Whether a rule such as `.panel.open` or `:checked + .panel` shows the element once the reader acts. */
  opens(element: Element): boolean {
    return this.#candidates(element).some(
      ({ selector, style }) =>
        (style.display ?? "none") !== "none" &&
        /[.#][\w-]*(?:active|open|show|expanded|selected|current)|:(?:checked|target)|\[(?:open|aria-)/.test(selector),
    );
  }

  #candidates({ name, attribs }: Element): Rule[] {
    if (this.#count === 0) return [];
    const classes = attribs.class?.split(/\s+/).map((one) => `.${one}`) ?? [];
    return ["", name, `#${attribs.id}`, ...classes].flatMap((key) => this.#rules.get(key) ?? []);
  }

  #add(container: Container): void {
    container.each((node) => {
      if (node.type === "atrule" && appliesOnWideScreen(node)) this.#add(node);
      if (node.type !== "rule") return;
      const style = parseStyle(
        node.nodes.map((part) => (part.type === "decl" ? `${part.prop}:${part.value}` : "")).join(";"),
      );
      if (Object.keys(style).length === 0) return;
      for (const selector of node.selectors) {
        const subject =
          selector
            .replace(/\([^)]*\)|\[[^\]]*\]/g, "")
            .split(/[\s>+~]/)
            .at(-1) ?? "";
        const key = /[.#][\w-]+/.exec(subject)?.[0] ?? /^\w*/.exec(subject)?.[0].toLowerCase() ?? "";
        const count = (pattern: RegExp): number => selector.match(pattern)?.length ?? 0;
        const specificity = 100 * count(/#/g) + 10 * count(/[.[:]/g) + count(/(?:^|[\s>+~])\w/g);
        const rules = this.#rules.get(key) ?? [];
        rules.push({ selector, style, rank: specificity * 1e6 + this.#count++ });
        this.#rules.set(key, rules);
      }
    });
  }
}

function appliesOnWideScreen({ name, params }: AtRule): boolean {
  return name === "layer" || (name === "media" && !/print|max-|prefers|portrait|<|not /.test(params));
}

function matches(rule: Rule, element: Element): boolean {
  try {
    rule.matches ??= library("css-select").compile(rule.selector);
  } catch {
    // Such as ::before, which is not the element.
    rule.matches = () => false;
  }
  return rule.matches(element);
}

function parseStyle(text: string): Style {
  return Object.fromEntries(
    [...text.toLowerCase().matchAll(declaration)].map(([, name, value]) => [name, value?.trim()]),
  );
}
