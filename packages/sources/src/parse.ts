import type { Document } from "./document.ts";
import { extractText } from "./extract.ts";
import { defaultLimits, type SourceLimits } from "./limits.ts";
import { renderDocument } from "./render.ts";
import { asSourceError, type Content, type ParseResult } from "./source.ts";

/** Parses fetched bytes, and never rejects. Content, limits and result are plain data, so it can run in a worker. */
export async function parseContent(
  content: Content,
  limits: SourceLimits = defaultLimits,
  signal: AbortSignal = new AbortController().signal,
): Promise<ParseResult> {
  try {
    const { mediaType, text } = await extractText(content, limits, signal);
    const document = parseText(text);
    return { ok: true, mediaType, document, text: renderDocument(document) };
  } catch (thrown) {
    const { code, message: reason, retryable } = asSourceError(thrown);
    return { ok: false, code, reason, retryable };
  }
}

/** Parses evidence that is only a string, such as a tool's result. */
export function parseText(text: string): Document {
  const lines = text.split("\n").filter((line) => line.trim() !== "");
  return { blocks: lines.map((line) => ({ kind: "paragraph", text: line, scope: [] })), unread: [] };
}
