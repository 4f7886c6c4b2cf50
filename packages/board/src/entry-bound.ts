// Text that is stored beside the board and may quote entries: a verdict, a parked error, a prompt template.
// It is encrypted under a key derived from the keys of all those entries. So erasing any one of them erases it too,
// even if it is stored after the erasure, and only an identity that may read them all can read it.
import { hkdfSync, randomBytes } from "node:crypto";
import {
  ascending,
  type Charter,
  decrypt,
  encrypt,
  isErasable,
  keyBytes,
  nonceBytes,
  type Rulings,
  seqSchema,
} from "@swarmboard/core";
import pMap from "p-map";
import { z } from "zod";

/** What it needs of a board's reader. */
export interface EntryKeys {
  readonly charter: Charter;
  readonly rulings: Rulings;
  keyOf(seq: number): Promise<Uint8Array | string | undefined>;
  sync(): Promise<void>;
  syncCharters(): Promise<void>;
}

export const entryBoundSchema = z.object({
  /** In the order of their keys. */
  entries: z.array(seqSchema).min(1),
  /** In base64. Empty if one of the entries could no longer be read when it was stored. */
  data: z.string(),
});

export type EntryBound = z.infer<typeof entryBoundSchema>;

const keysAtOnceMax = 64;

/** Undefined if none of the entries is encrypted, so that the value is stored as it is. */
export async function encryptFor(
  reader: EntryKeys,
  seqs: Iterable<number>,
  value: unknown,
): Promise<EntryBound | undefined> {
  if (!isErasable(reader.charter)) return undefined;
  const entries = [...new Set(seqs)].filter((seq) => seq > reader.rulings.erasableFrom).sort(ascending);
  if (entries.length === 0) return undefined;
  const key = await deriveKey(reader, entries);
  return { entries, data: key ? encryptJson(key, value) : "" };
}

/** Undefined if one of its entries is erased, or is closed to this reader. */
export async function decryptFor<Value>(
  reader: EntryKeys | undefined,
  { entries, data }: EntryBound,
  schema: z.ZodType<Value>,
): Promise<Value | undefined> {
  const key = reader && data !== "" && (await deriveKey(reader, entries));
  return key ? decryptJson(key, data, schema) : undefined;
}

export function encryptJson(key: Uint8Array, value: unknown): string {
  return Buffer.from(encrypt(key, randomBytes(nonceBytes), Buffer.from(JSON.stringify(value)))).toString("base64");
}

export function decryptJson<Value>(key: Uint8Array, data: string, schema: z.ZodType<Value>): Value | undefined {
  const plain = decrypt(key, Buffer.from(data, "base64"));
  try {
    return plain && schema.parse(JSON.parse(Buffer.from(plain).toString()));
  } catch {
    // Its writer chose the bytes.
    return undefined;
  }
}

async function deriveKey(reader: EntryKeys, entries: readonly number[]): Promise<Uint8Array | undefined> {
  if (entries.some((seq) => reader.rulings.isErased(seq))) return undefined;
  const keys = await pMap(entries, (seq) => reader.keyOf(seq), { concurrency: keysAtOnceMax });
  if (!keys.every((key) => typeof key === "object")) return undefined;
  return new Uint8Array(hkdfSync("sha256", Buffer.concat(keys), "", "swarmboard entry-bound", keyBytes));
}
