import { extname } from "node:path";
import { type Content, SourceError } from "../source.ts";
import { looksLikeHtml } from "./text.ts";

export type Format =
  "pdf" | "zip" | "rtf" | "email" | "html" | "markdown" | "json" | "csv" | "xml" | "yaml" | "ini" | "text";

/** Each format's media types, and the type that its extensions stand for. */
const formats: { format: Format; types: RegExp; extensions: Record<string, string> }[] = [
  {
    format: "html",
    types: /^text\/html$|xhtml\+xml$/,
    extensions: { "html htm": "text/html", xhtml: "application/xhtml+xml" },
  },
  { format: "markdown", types: /^text\/(x-)?markdown$/, extensions: { "md markdown": "text/markdown" } },
  {
    format: "json",
    types: /[/+-](json|ndjson|jsonl|jsonlines)$/,
    extensions: { json: "application/json", "jsonl ndjson": "application/x-ndjson" },
  },
  {
    format: "csv",
    types: /\/(csv|(comma|tab)-separated-values)$/,
    extensions: { csv: "text/csv", tsv: "text/tab-separated-values" },
  },
  {
    format: "xml",
    types: /^(text|application)\/(.+\+)?xml$/,
    extensions: {
      "xml nxml fodt fods fodp": "application/xml",
      rss: "application/rss+xml",
      atom: "application/atom+xml",
    },
  },
  { format: "yaml", types: /[/+-]yaml$/, extensions: { "yaml yml": "application/yaml" } },
  {
    format: "ini",
    types: /[/-](toml|ini)$/,
    extensions: { toml: "application/toml", "ini cfg properties": "text/x-ini" },
  },
  {
    format: "email",
    types: /^message\/rfc822$|^multipart\/related$/,
    extensions: { "eml mht mhtml": "message/rfc822" },
  },
  { format: "text", types: /^text\/|^application\/(x-)?javascript$/, extensions: { txt: "text/plain" } },
];

/** Types that servers give when they do not know, or that the first bytes would have confirmed. */
const vagueTypes = /^$|^text\/plain$|\/(octet-stream|unknown|(x-|force-)?download|vnd\.ms-excel|msword|pdf)$/;

const picture = "Cite a copy that has text.";
const recording = "Cite a transcript.";
const packed = "Unpack it, and cite the file inside.";

/** Formats that are not read, by their first bytes as Latin-1. */
const refusedFormats: [start: RegExp, name: string, remedy: string][] = [
  [/^\x89PNG/, "a PNG image", picture],
  [/^\xff\xd8\xff/, "a JPEG image", picture],
  [/^GIF8[79]a/, "a GIF image", picture],
  [/^(II\*\0|MM\0\*)/, "a TIFF image", picture],
  [/^RIFF.{4}WEBP/s, "a WebP image", picture],
  [/^.{4}ftyp(hei|mif|avif)/s, "a HEIC or AVIF image", picture],
  [/^(<\?xml[^>]*>\s*)?(<!--[^>]*>\s*)?(<!DOCTYPE svg|<svg\s)/, "an SVG image", picture],
  [/^\0.{3}ftyp/s, "an MP4 recording", recording],
  [/^RIFF.{4}(WAVE|AVI )/s, "a WAV or AVI recording", recording],
  [/^(ID3.\0|\xff[\xfb\xf3\xf2])/s, "an MP3 recording", recording],
  [/^(OggS\0|fLaC\0)/, "an Ogg or FLAC recording", recording],
  [/^.\x8b.[^a-z]/s, "a gzip archive", packed],
  [/^7z\xbc\xaf/, "a 7-Zip archive", packed],
  [/^Rar!.{2,3}\0/s, "a RAR archive", packed],
  [/^(BZh\d1AY|\xfd7zXZ|\(\xb5\/\xfd)/, "a bzip2, xz or Zstandard archive", packed],
  [/^.{257}ustar/s, "a tar archive", packed],
  [/^SQLite format 3\0/, "an SQLite database", "Export the table as CSV."],
  [/^PAR1\W/, "a Parquet file", "Export it as CSV."],
  [/^%!PS/, "a PostScript file", "Convert it to PDF."],
];

/** Older Office files share one container, and differ in the streams that it names. */
const legacyOffice: [stream: string, name: string, remedy: string][] = [
  ["EncryptedPackage", "an Office file with a password", "Save it without one."],
  ["__substg1.0_", "an Outlook message (MSG)", "Save it as EML."],
  ["WordDocument", "a Word 97-2003 document (DOC)", "Save it as DOCX."],
  ["PowerPoint Document", "a PowerPoint 97-2003 presentation (PPT)", "Save it as PPTX."],
  ["Workbook", "an Excel 97-2003 workbook (XLS)", "Save it as XLSX."],
  ["", "an Office 97-2003 file", "Save it as DOCX, XLSX or PPTX."],
];

/** The first bytes decide for binary formats. For text, the Content-Type does, then the extension, then how it starts. */
export function identify(content: Content): { mediaType: string; format: Format; charset: string | undefined } {
  const header = content.contentType?.toLowerCase() ?? "";
  const declared = /^\s*([\w.+-]{1,60}\/[\w.+-]{1,100})/.exec(header)?.[1] ?? "";
  const charset = /;\s*charset\s*=\s*["']?([\w.:-]{1,40})/.exec(header)?.[1];
  const bytes = Buffer.from(content.bytes.buffer, content.bytes.byteOffset, content.bytes.length);
  const head = bytes.toString("latin1", 0, 1024);
  const claimsPdf = declared === "application/pdf" || /\.pdf$/i.test(content.name);
  if (/^%PDF-\d/.test(head) || (claimsPdf && head.includes("%PDF-")))
    return { mediaType: "application/pdf", format: "pdf", charset };
  if (head.startsWith("PK\x03\x04") || head.startsWith("PK\x05\x06"))
    return { mediaType: "application/zip", format: "zip", charset };
  if (/^(\xef\xbb\xbf)?\s*\{\\rtf/.test(head)) return { mediaType: "application/rtf", format: "rtf", charset };
  const refused = head.startsWith("\xd0\xcf\x11\xe0")
    ? legacyOffice.find(([stream]) => bytes.includes(stream, 0, "utf16le"))
    : refusedFormats.find(([start]) => start.test(head));
  if (refused) throw refusal(refused[1], refused[2]);
  const mediaType = vagueTypes.test(declared) ? (typeByName(content.name) ?? sniff(head)) : declared;
  const format = formats.find(({ types }) => types.test(mediaType))?.format;
  if (format === undefined) throw refusal(mediaType);
  return { mediaType, format, charset };
}

export function refusal(name: string, remedy = "Cite it as HTML, PDF, an Office file or text."): SourceError {
  return new SourceError("unsupported_type", `The source is ${name}, which is not read. ${remedy}`);
}

export function looksBinary(text: string): boolean {
  const sample = text.slice(0, 8192);
  const controls = sample.replace(/[\P{Cc}\s]+/gu, "").length;
  return controls > 2 && controls > sample.length / 50;
}

function typeByName(name: string): string | undefined {
  const extension = extname(name).slice(1).toLowerCase();
  return formats
    .flatMap(({ extensions }) => Object.entries(extensions))
    .find(([names]) => names.split(" ").includes(extension))?.[1];
}

function sniff(head: string): string {
  const start = head.replaceAll("\0", "").replace(/^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*/, "");
  if (/^<(\?xml|rss|feed)\b/.test(start)) return "application/xml";
  if (looksLikeHtml(start)) return "text/html";
  if (/^[\w-]+: /.test(start) && /^(MIME-Version|Received|Message-ID): /im.test(start)) return "message/rfc822";
  return /^(\[\s*)?\{\s*"/.test(start) ? "application/json" : "text/plain";
}
