import type { DocumentBuilder } from "../layout/builder.ts";
import { readHtml } from "./html.ts";
import { library } from "./libraries.ts";
import { isWrapped, readPlainText } from "./plain-text.ts";

/** The parser holds a token for everything in the document. Past this size it is read as plain text. */
const markdownCharsMax = 1024 * 1024;

let parser: ReturnType<typeof createParser> | undefined;

/** Goes by way of HTML, so that tables and embedded markup read as they do on a page. */
export function readMarkdown(source: string, builder: DocumentBuilder): void {
  if (source.length > markdownCharsMax) {
    readPlainText(source, builder);
    return;
  }
  const [frontMatter = "", fields = ""] = /^---\n([\w-]+:.*?)\n---(?=\n|$)/s.exec(source) ?? [];
  readPlainText(fields.replace(/^\s*#.*/gm, ""), builder);
  const body = source.slice(frontMatter.length).replace(/^\[\^[\w-]+\]:|(?<=\S)\[\^[\w-]+\]/gm, "");
  parser ??= createParser();
  readHtml(parser.render(body), builder);
}

export function looksLikeMarkdown(text: string): boolean {
  return /^#{1,6} \S|^```|^ *\|? *:?-+:? *\|[ :|-]*$|\*\*\S[^*\n]{0,200}\*\*|~~\S[^~\n]{0,200}~~|\]\(https?:/m.test(
    text,
  );
}

function createParser(): { render(source: string): string } {
  const markdown = new (library("markdown-it"))({ html: true });
  // People and tools write a record a line, and expect the lines to stay apart.
  markdown.core.ruler.push("lines", ({ tokens }) => {
    for (const { children, content } of tokens) {
      const breaks = children?.filter(({ type }) => type === "softbreak" || type === "hardbreak") ?? [];
      const lines = content
        .replace(/[*_`]|\[(?=[^\]\n]{0,200}\]\()|\]\([^)\n]{0,500}\)/g, "")
        .split("\n")
        .map((line) => line.trim());
      breaks.forEach((token, index) => {
        if (!isWrapped(lines[index] ?? "", lines[index + 1] ?? "")) token.type = "hardbreak";
      });
    }
  });
  return markdown;
}
