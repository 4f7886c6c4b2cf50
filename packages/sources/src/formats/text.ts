import type { DocumentBuilder } from "../layout/builder.ts";
import { readHtml } from "./html.ts";
import { readJson } from "./json.ts";
import { looksLikeMarkdown, readMarkdown } from "./markdown.ts";
import { readPlainText } from "./plain-text.ts";

/** Reads text of no stated format: JSON and HTML where that is plain to see, and otherwise Markdown or prose. */
export function readText(text: string, builder: DocumentBuilder): void {
  const start = text.slice(0, 1024).trimStart();
  if (/^(?:\[\s*)*(?:\{\s*)?"/.test(start) && /^[[{]/.test(start) && readJson(text, builder, readText)) return;
  if (looksLikeHtml(start)) readHtml(text, builder);
  else if (looksLikeMarkdown(text)) readMarkdown(text, builder);
  else readPlainText(text, builder);
}

export function looksLikeHtml(start: string): boolean {
  return start.startsWith("<") && /<(?:!doctype html|html|head|body|div|p|h[1-6]|table|ul|ol)[\s>]/i.test(start);
}
