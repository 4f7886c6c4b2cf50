import type { z } from "zod";
import { type Charter, charterKinds, charterSchema, missingFeatures } from "./charter.ts";
import { type KeyName, keyIdOf } from "./encryption.ts";
import { decodeEntry, decryptEntry, type StoredEntry, withoutContent } from "./entry.ts";
import {
  describeIssues,
  type Envelope,
  type JunkCode,
  type Opened,
  openRecord,
  type Rejection,
  reject,
} from "./envelope.ts";
import { type StandingRuling, standingRulingSchema, type WorkRuling, workRulingSchema } from "./ruling.ts";
import type { Address, Subjects } from "./subjects.ts";

/** A message as the broker stored it. Only `data` is the writer's to choose freely. */
export interface StoredMessage {
  seq: number;
  subject: string;
  /** ISO 8601, to the millisecond. */
  storedAt: string;
  data: Uint8Array;
}

/** Something stored that readers skip. */
export interface Junk {
  seq: number;
  subject: string;
  code: JunkCode;
  reason: string;
}

export type BoardRecord = { seq: number; storedAt: string } & (
  | {
      type: "entry";
      subject: string;
      entry: StoredEntry;
      envelope: Envelope;
      address: Address;
      /** Set if its content is stored encrypted. */
      keyName?: KeyName | undefined;
    }
  | { type: "standing"; ruling: StandingRuling; envelope: Envelope }
  | { type: "work"; ruling: WorkRuling; envelope: Envelope }
  | { type: "charter"; charter: Charter; envelope: Envelope }
  | { type: "junk"; junk: Junk; address: Address | undefined }
);

export type EntryRecord = Extract<BoardRecord, { type: "entry" }>;

/**
 * Never throws: whatever a writer stored is a record or junk. Signatures are not checked here, and nothing is
 * decrypted. Given `Rulings.erasableFrom`, it also rejects plain entries after that position, and encrypted ones before.
 */
export function decodeRecord(
  message: StoredMessage,
  subjects: Subjects,
  boardId: string | undefined,
  erasableFrom?: number,
): BoardRecord {
  const { seq, storedAt, subject } = message;
  const opened = openRecord(message.data, boardId);
  if (subject.startsWith("entry.")) {
    const address = subjects.parseEntry(subject);
    if (!address) return junkRecord(message, reject("bad_header", "its subject is not one of this format"));
    if (!opened.ok) return junkRecord(message, opened, address);
    const decoded = decodeEntry(opened, { seq, storedAt, address });
    if (!decoded.ok) return junkRecord(message, decoded, address);
    const { entry, keyName } = decoded;
    const problem = erasableFrom !== undefined && encryptionProblem(entry, keyName, erasableFrom);
    if (problem) return junkRecord(message, problem, address);
    return { type: "entry", seq, storedAt, subject, entry, envelope: opened.envelope, address, keyName };
  }
  if (!opened.ok) return junkRecord(message, opened);
  const common = { seq, storedAt, envelope: opened.envelope };
  if (subject === subjects.charter) {
    const read = readCharter(opened);
    return read.ok ? { type: "charter", ...common, charter: read.value } : junkRecord(message, read);
  }
  if (subject === subjects.standing) {
    const read = readContent(opened, "standing", standingRulingSchema);
    return read.ok ? { type: "standing", ...common, ruling: read.value } : junkRecord(message, read);
  }
  const read = readContent(opened, "work", workRulingSchema);
  return read.ok ? { type: "work", ...common, ruling: read.value } : junkRecord(message, read);
}

/** An encrypted entry's record with its content, given what is stored under its key's name. */
export function decryptRecord(record: EntryRecord, key: Uint8Array | undefined): EntryRecord {
  const { entry, keyName } = record;
  const { ciphertext } = record.envelope;
  const fits = ciphertext && key && keyIdOf(key) === keyName?.id;
  return { ...record, entry: fits ? decryptEntry(entry, ciphertext, key) : withoutContent(entry, "damaged") };
}

export function encryptionProblem(
  entry: StoredEntry,
  keyName: KeyName | undefined,
  erasableFrom: number,
): Rejection | undefined {
  if (entry.seq < erasableFrom)
    return keyName && reject("bad_header", "it is encrypted, and the board was not erasable");
  if (keyName || (entry.kind === "receipt" && holdsOnlyUsage(entry.provenance))) return undefined;
  return reject("not_encrypted", "it is plain text on an erasable board");
}

/** A receipt is never encrypted, so it may say which models ran and for how many tokens, and nothing more. */
function holdsOnlyUsage({ modelCalls, ...rest }: StoredEntry["provenance"]): boolean {
  return (
    modelCalls.every(({ promptHash, templateHash }) => !promptHash && !templateHash) &&
    Object.values(rest).every((value) => value === undefined || (Array.isArray(value) && value.length === 0))
  );
}

export function junkRecord(
  message: Omit<StoredMessage, "data">,
  { code, reason }: Rejection,
  address?: Address,
): BoardRecord {
  const { seq, storedAt, subject } = message;
  return { type: "junk", seq, storedAt, junk: { seq, subject, code, reason }, address };
}

/** Features are checked first, because one may bring values that the schema of this release does not allow. */
function readCharter(opened: Opened & { ok: true }): { ok: true; value: Charter } | Rejection {
  const missing = missingFeatures(opened.content).map((name) => JSON.stringify(name));
  if (missing.length > 0)
    return reject("unknown_version", `it requires ${missing.join(", ")}, which this release lacks`);
  const kind = opened.header.kind === charterKinds.requiring ? charterKinds.requiring : charterKinds.plain;
  return readContent(opened, kind, charterSchema);
}

/** The content of a record that is not an entry. */
export function readContent<Value>(
  opened: Opened,
  kind: string,
  schema: z.ZodType<Value>,
): { ok: true; value: Value } | Rejection {
  if (!opened.ok) return opened;
  if (opened.header.kind !== kind) return reject("bad_header", `its subject takes records of kind "${kind}"`);
  const parsed = schema.safeParse(opened.content);
  return parsed.success ? { ok: true, value: parsed.data } : reject("bad_content", describeIssues(parsed.error));
}
