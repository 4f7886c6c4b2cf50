import MarkdownIt from "markdown-it";
import { readHtml } from "./html.ts";

const markdown = new MarkdownIt({ html: true });

/** Goes by way of HTML, so that tables and embedded markup read as they do on a page. */
export function markdownText(source: string, charsMax: number): string {
  // Front matter would otherwise run together as one heading.
  const fenced = source.replace(/^---\n([\w-]+:.*?)\n---(?=\n|$)/s, "```\n$1\n```");
  return readHtml(markdown.render(fenced), charsMax).text;
}
