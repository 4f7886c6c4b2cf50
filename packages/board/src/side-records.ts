// Signed records of the streams beside the board.
import { openRecord, pack, readContent, signRecord, wellFormed } from "@swarmboard/core";
import type { z } from "zod";
import type { Session } from "./session.ts";

/** The broker's default `max_payload`. Larger messages would hold up the connection, even where they are allowed. */
const messageBytesMax = 1024 * 1024;
/** Room for the signed header and the message's own headers. */
const envelopeBytes = 8 * 1024;

/** The most that a record's content may take as JSON on this broker. */
export function contentBytesMax({ nc }: Session): number {
  return Math.min(nc.info?.max_payload ?? Infinity, messageBytesMax) - envelopeBytes;
}

export function signContent(session: Session, kind: string, content: unknown): Uint8Array {
  // A passage may be cut inside a character, and readers refuse what is not UTF-8.
  const mended = JSON.stringify(content, (_, value) => (typeof value === "string" ? wellFormed(value) : value));
  return signRecord(session.signing(), kind, pack(JSON.parse(mended)));
}

/** Undefined for junk. */
export function openContent<Value>(
  { boardId }: Pick<Session, "boardId">,
  data: Uint8Array,
  kind: string,
  schema: z.ZodType<Value>,
): Value | undefined {
  const read = readContent(openRecord(data, boardId), kind, schema);
  return read.ok ? read.value : undefined;
}
