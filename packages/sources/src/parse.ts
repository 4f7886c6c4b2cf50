import type { Document } from "./document.ts";
import { readText } from "./formats/text.ts";
import { DocumentBuilder } from "./layout/builder.ts";
import { defaultLimits, type SourceLimits } from "./limits.ts";
import { renderDocument } from "./render.ts";
import { asSourceError, type Content, type ParseResult, SourceError } from "./source.ts";
import { withinTime } from "./time-limit.ts";

/** Shorter text parses in a moment whatever it holds, and the watchdog would cost more than the parse. */
const unwatchedCharsMax = 10_000;

/** Parses fetched bytes, and never rejects. Content, limits and result are plain data, so it can run in a worker. */
export async function parseContent(
  content: Content,
  limits: SourceLimits = defaultLimits,
  signal: AbortSignal = new AbortController().signal,
): Promise<ParseResult> {
  try {
    const { ContentReader } = await import("./formats/content.ts");
    const builder = new DocumentBuilder(limits.textCharsMax);
    const mediaType = await new ContentReader(builder, limits, signal).read(content);
    const document = builder.finish();
    if (document.blocks.length === 0) throw noText(document, mediaType);
    return { ok: true, mediaType, document, text: renderDocument(document) };
  } catch (thrown) {
    const { code, message: reason, retryable } = asSourceError(thrown);
    return { ok: false, code, reason, retryable };
  }
}

/** Parses evidence that is only a string, such as a tool's result: JSON and HTML where that is plain to see, and
 *  otherwise Markdown or prose. It never throws. Text that passes a limit is named as not read. */
export function parseText(text: string): Document {
  const builder = new DocumentBuilder(defaultLimits.textCharsMax);
  const read = (): void => readText(text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n"), builder);
  try {
    if (text.length <= unwatchedCharsMax) read();
    else withinTime(read, defaultLimits.parseMsMax);
  } catch (error) {
    builder.unread(`the rest of the text. ${asSourceError(error).message}`);
  }
  return builder.finish();
}

function noText({ unread }: Document, mediaType: string): SourceError {
  if (mediaType === "application/pdf")
    return new SourceError("no_text", "The PDF has no text layer. It may be a scan.");
  return new SourceError(
    "no_text",
    unread[0] ? `The source has no text. Not read: ${unread[0].reason}.` : "The source is empty.",
  );
}
