import { isAscii, isUtf8 } from "node:buffer";
import { SourceError } from "../source.ts";
import { readableFormats } from "./media.ts";

const confidenceMin = 50;

/** Decodes by the BOM, else the header's charset, else the markup's own, else UTF-8 if it is valid, else a guess.
 *  Line ends become "\n". */
export async function decodeText(
  bytes: Uint8Array,
  headerCharset: string | undefined,
  markup: boolean,
): Promise<string> {
  const encoding = bomEncoding(bytes) ?? declaredEncoding(bytes, headerCharset, markup) ?? (await guessEncoding(bytes));
  const text = decode(bytes, encoding);
  if (looksBinary(text)) throw new SourceError("unsupported_type", `The source is binary data. ${readableFormats}`);
  return text.replace(/\r\n?/g, "\n");
}

function decode(bytes: Uint8Array, encoding: string): string {
  // GB18030 contains GBK, and pages labelled with the one use characters of the other.
  const decoder = new TextDecoder(encoding === "gbk" ? "gb18030" : encoding);
  // Some Node versions read windows-1252 as Latin-1, losing "€" and curly quotes, unless it is streamed.
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

function bomEncoding([first, second, third]: Uint8Array): string | undefined {
  if (first === 0xef && second === 0xbb && third === 0xbf) return "utf-8";
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : undefined;
}

function declaredEncoding(bytes: Uint8Array, headerCharset: string | undefined, markup: boolean): string | undefined {
  for (const label of [headerCharset, markup ? markupCharset(bytes) : undefined]) {
    const encoding = knownEncoding(label);
    // Many servers stamp Latin-1 or UTF-8 on everything. Neither is believed against the evidence of the bytes.
    if (encoding === "windows-1252" && !isAscii(bytes) && isUtf8(bytes)) return "utf-8";
    if (encoding === "utf-8" && !mostlyUtf8(bytes)) continue;
    if (encoding !== undefined) return encoding;
  }
  return undefined;
}

function markupCharset(bytes: Uint8Array): string | undefined {
  const head = Buffer.from(bytes.subarray(0, 8192))
    .toString("latin1")
    .replace(/<!--.*?-->/gs, "");
  const label = /<(?:meta\s[^>]{0,200}?charset|\?xml\s[^>]{0,200}?encoding)\s*=\s*["']?\s*([\w.:-]+)/i.exec(head)?.[1];
  // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
  return label && /^utf-?16/i.test(label) ? "utf-8" : label;
}

function knownEncoding(label: string | undefined): string | undefined {
  try {
    return label === undefined ? undefined : new TextDecoder(label).encoding;
  } catch {
    return undefined;
  }
}

/** True also for UTF-8 with a stray byte or a last character cut in half. */
function mostlyUtf8(bytes: Uint8Array): boolean {
  if (isUtf8(bytes)) return true;
  const text = new TextDecoder().decode(bytes.subarray(0, 1024 * 1024));
  const broken = text.split("\ufffd").length - 1;
  return text.replace(/[\p{ASCII}\ufffd]+/gu, "").length >= 4 * broken;
}

async function guessEncoding(bytes: Uint8Array): Promise<string> {
  if (mostlyUtf8(bytes)) return "utf-8";
  const { analyse } = await import("chardet");
  const start = Math.max(bytes.findIndex((byte) => byte > 0x7f) - 1024, 0);
  const sample = bytes.subarray(start, start + 16 * 1024);
  const guesses = analyse(sample);
  if ((guesses[0]?.confidence ?? 0) < confidenceMin && looksLikeGb2312(sample)) return "gbk";
  for (const { name } of guesses) {
    const encoding = knownEncoding(name);
    if (encoding !== undefined && !encoding.startsWith("utf")) return encoding;
  }
  return "windows-1252";
}

/** Statistics need more than a line of text. Short Chinese still shows in its bytes: all pairs, from the common rows. */
function looksLikeGb2312(sample: Uint8Array): boolean {
  const latin1 = Buffer.from(sample).toString("latin1");
  return (
    /[\xb0-\xd7][\xa1-\xfe]{3}/.test(latin1) &&
    !/[\x80-\xff]/.test(latin1.replace(/[\xa1-\xa3\xb0-\xd7][\xa1-\xfe]/g, ""))
  );
}

function looksBinary(text: string): boolean {
  const sample = text.slice(0, 8192);
  const controls = sample.replace(/[\P{Cc}\s]+/gu, "").length;
  return controls > 2 && controls > sample.length / 50;
}
