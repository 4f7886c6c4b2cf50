import { createRequire } from "node:module";

interface Libraries {
  "css-select": typeof import("css-select");
  "csv-parse/sync": typeof import("csv-parse/sync");
  "jsonc-parser": typeof import("jsonc-parser");
  "markdown-it": typeof import("markdown-it").default;
  parse5: typeof import("parse5");
  "parse5-htmlparser2-tree-adapter": typeof import("parse5-htmlparser2-tree-adapter");
  postcss: typeof import("postcss").default;
}

/** Loads a parser at its first use. `parseText` is synchronous, and most programs that import it never need these. */
export const library: <Name extends keyof Libraries>(name: Name) => Libraries[Name] = createRequire(import.meta.url);
