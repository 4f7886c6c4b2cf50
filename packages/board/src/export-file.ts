// The lines of an export. It is a stored format, which `docs/reference/audit-format.md` specifies.
import { BoardError, type StoredMessage } from "@swarmboard/core";
import { z } from "zod";

const format = "swarmboard-export";
const version = 1;

export interface Heading {
  board: string;
  boardId: string;
  /** The board's last position when it was read. */
  position: number;
}

/**
 * What follows the heading, whether it comes from a file or from the broker. The trailer is the exporter's signed last
 * line, which the file's format and the audit's messages call its `seal`.
 */
export type Item = { checkpoint: Uint8Array } | { message: StoredMessage } | { trailer: Uint8Array };

const headingSchema = z.strictObject({
  format: z.literal(format),
  version: z.literal(version),
  board: z.string().refine((name) => !/\p{Surrogate}/u.test(name)),
  boardId: z.string(),
  position: z.int().nonnegative(),
});

// Node's decoder skips what is not base64, so that many texts would give the same bytes.
const bytes = z
  .string()
  .refine((text) => base64(Buffer.from(text, "base64")) === text)
  .transform((text) => Buffer.from(text, "base64"));

// Strict, so that a file that passes holds nothing that the audit did not look at.
const itemSchema = z.union([
  z
    .strictObject({ seq: z.int().positive(), storedAt: z.string().length(24), subject: z.string(), data: bytes })
    .transform((message) => ({ message })),
  z.strictObject({ checkpoint: bytes }),
  z.strictObject({ seal: bytes }).transform(({ seal }) => ({ trailer: seal })),
]);

export function formatHeading(heading: Heading): string {
  return JSON.stringify({ format, version, ...heading });
}

export function formatItem(item: Item): string {
  if ("checkpoint" in item) return JSON.stringify({ checkpoint: base64(item.checkpoint) });
  if ("trailer" in item) return JSON.stringify({ seal: base64(item.trailer) });
  const { seq, storedAt, subject, data } = item.message;
  return JSON.stringify({ seq, storedAt, subject, data: base64(data) });
}

/** Throws unless the line starts an export that this release can read. */
export function parseHeading(line: string): Heading {
  const json = parseJson(line) as { format?: unknown; version?: unknown } | null | undefined;
  const { data } = headingSchema.safeParse(json);
  if (data) return { board: data.board, boardId: data.boardId, position: data.position };
  if (json?.format === format && typeof json.version === "number" && json.version !== version) {
    const message = `This export has format version ${json.version}; this release reads ${version}. Upgrade Swarmboard.`;
    throw new BoardError("bad_argument", message);
  }
  throw new BoardError("bad_argument", 'The first line does not start an export. Make one with "swarmboard export".');
}

/** Undefined if the line is none of the format's. */
export function parseItem(line: string): Item | undefined {
  return itemSchema.safeParse(parseJson(line)).data;
}

function parseJson(line: string): unknown {
  try {
    return JSON.parse(line.trim());
  } catch {
    return undefined;
  }
}

function base64(data: Uint8Array): string {
  return Buffer.from(data.buffer, data.byteOffset, data.byteLength).toString("base64");
}
