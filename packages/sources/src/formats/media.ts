import { extname } from "node:path";
import { type Content, SourceError } from "../source.ts";

export type Format = "html" | "pdf" | "markdown" | "json" | "csv" | "xml" | "text";

const typesByExtension = new Map([
  [".html", "text/html"],
  [".htm", "text/html"],
  [".xhtml", "application/xhtml+xml"],
  [".md", "text/markdown"],
  [".markdown", "text/markdown"],
  [".json", "application/json"],
  [".jsonl", "application/x-ndjson"],
  [".ndjson", "application/x-ndjson"],
  [".csv", "text/csv"],
  [".tsv", "text/tab-separated-values"],
  [".xml", "application/xml"],
  [".txt", "text/plain"],
]);

/** Types that servers give when they do not know. The name and the content then decide. */
const vagueTypes = /^$|^text\/plain$|\/(octet-stream|unknown|(x-|force-)?download|vnd\.ms-excel)$/;

export function identify(content: Content): { mediaType: string; format: Format; charset: string | undefined } {
  const header = content.contentType?.toLowerCase() ?? "";
  const declared = /^\s*([\w.+-]{1,60}\/[\w.+-]{1,100})/.exec(header)?.[1] ?? "";
  const charset = /;\s*charset\s*=\s*["']?([\w.:-]{1,40})/.exec(header)?.[1];
  const head = Buffer.from(content.bytes.subarray(0, 1024)).toString("latin1");
  const byName = typesByExtension.get(extname(content.name).toLowerCase());
  const claimsPdf = declared === "application/pdf" || /\.pdf$/i.test(content.name);
  if (/^%PDF-\d/.test(head) || (claimsPdf && head.includes("%PDF-"))) {
    return { mediaType: "application/pdf", format: "pdf", charset };
  }
  const vague = vagueTypes.test(declared) || declared === "application/pdf";
  const mediaType = vague ? (byName ?? sniff(head)) : declared;
  const format = formatOf(mediaType);
  if (format === undefined) {
    throw new SourceError("unsupported_type", `The source is ${mediaType}. ${readableFormats}`);
  }
  return { mediaType, format, charset };
}

export const readableFormats = "Only HTML, PDF, Markdown, JSON, CSV and plain text can be read.";

function sniff(head: string): string {
  const start = head.replaceAll("\0", "").replace(/^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*/, "");
  if (/^</.test(start) && /<(!doctype html|html|head|body|div|p|h1|table)[\s>]/i.test(start)) return "text/html";
  return /^(\[\s*)?\{\s*"/.test(start) ? "application/json" : "text/plain";
}

function formatOf(mediaType: string): Format | undefined {
  if (mediaType === "text/html" || mediaType === "application/xhtml+xml") return "html";
  if (/^text\/(x-)?markdown$/.test(mediaType)) return "markdown";
  if (/[/+-](json|ndjson|jsonl|jsonlines)$/.test(mediaType)) return "json";
  if (/\/(csv|(comma|tab)-separated-values)$/.test(mediaType)) return "csv";
  if (/^(text|application)\/(.+\+)?xml$/.test(mediaType)) return "xml";
  return /^text\/|^application\/(x-)?(yaml|toml|javascript)$/.test(mediaType) ? "text" : undefined;
}
