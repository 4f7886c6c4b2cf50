import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { htmlOf } from "./report-html.ts";
import { markdownOf } from "./report-markdown.ts";

const unchanged = ["The total is 5*6*78", "> 5% failed", "- 5 °C", "~~42%~~ 4.2%", "0. none", "می\u200cخواهم"];

test.each([...unchanged.map((text) => [text, text]), ["\u202e24\u202c% \u{e0048}", "\\u202e24\\u202c% \\u{e0048}"]])(
  "both formats show %j as %j",
  (text, shown) => {
    const fields = [{ name: "", sentences: [{ text, passages: [] }] }];
    const report = { title: "", outputs: [{ heading: "", status: "", fields, sources: [] }], sources: [], footer: "" };
    const markdown = new MarkdownIt();
    for (const html of [markdown.render(markdownOf(report)), htmlOf(report)])
      expect(markdown.utils.unescapeAll(html.replaceAll("\\", "\\\\"))).toContain(`>${shown}</p>`);
  },
);
