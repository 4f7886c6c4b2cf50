import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";

const root = fileURLToPath(new URL("..", import.meta.url));
const docs = readdirSync(join(root, "docs"), { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".md"))
  .map((name) => join("docs", name));

const markdown = new MarkdownIt();
const read = (page: string) => readFileSync(resolve(root, page), "utf8");

/** The relative links and images in a page. */
function linksOf(text: string): string[] {
  return markdown
    .parse(text, {})
    .flatMap((token) => token.children ?? [])
    .map((token) => String(token.attrGet("href") ?? token.attrGet("src") ?? ""))
    .filter((link) => link !== "" && !URL.canParse(link))
    .map(decodeURI);
}

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(text: string): string[] {
  return markdown
    .parse(text, {})
    .filter((_, at, tokens) => tokens[at - 1]?.type === "heading_open")
    .map(({ content }) =>
      content
        .toLowerCase()
        .replace(/[^\p{L}\p{N}_ -]/gu, "")
        .replaceAll(" ", "-"),
    );
}

function brokenLinks(page: string, text = read(page)): string[] {
  return linksOf(text).filter((link) => {
    const [path, anchor] = link.split("#");
    const target = path ? resolve(root, dirname(page), path) : resolve(root, page);
    return !existsSync(target) || (anchor !== undefined && !anchorsOf(read(target)).includes(anchor));
  });
}

test("every relative link and anchor in the README and docs resolves", () => {
  expect(["README.md", ...docs].flatMap((page) => brokenLinks(page).map((link) => `${page}: ${link}`))).toEqual([]);
});

test("a missing file, image or heading is reported", () => {
  const text = "[a](#docs) [b](#nowhere) [c](docs/nothing.md) ![d](nothing.png) [e](https://example.com/#x) `[f](g)`";
  expect(brokenLinks("README.md", text)).toEqual(["#nowhere", "docs/nothing.md", "nothing.png"]);
});
