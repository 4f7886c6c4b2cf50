import { z } from "zod";
import { decrypt, encrypt, type KeyName, keyIdOf, keyIdPattern, nonceBytes } from "./encryption.ts";
import {
  describeIssues,
  type Opened,
  type Rejection,
  reject,
  type SigningContext,
  signEncrypted,
  signRecord,
  unpackContent,
} from "./envelope.ts";
import { BoardError, messageOf } from "./errors.ts";
import { type Json, toJson } from "./json.ts";
import { limits } from "./limits.ts";
import { pack } from "./msgpack.ts";
import { nameProblem, requireName } from "./names.ts";
import { jsonSchema, type Provenance, provenanceSchema } from "./provenance.ts";
import type { Address } from "./subjects.ts";

/** A tombstone ends what it supersedes and has no body. A receipt only proves that a run landed. */
export type EntryKind = "entry" | "tombstone" | "receipt";

/** An update says the world changed. A correction says the old entry was wrong. A repair is a rerun's output. */
export type Reason = "update" | "correction" | "repair";

/** The handler run that wrote an entry. */
export interface Run {
  /** The entry that the handler was given. */
  trigger: number;
  /** The first form of the trigger, before corrections; 0 if the agent runs once per task. */
  origin: number;
  /** The entry or ruling whose delivery started the run. If it gathered, the position at which it read its inputs. */
  cause: number;
  /** How many entries the run wrote. They are consecutive on the board. */
  entries: number;
  /** On the run's first entry: held entries that it went without, and whose release has it run again. */
  missed?: number[] | undefined;
  /** On the run's first entry: the topics that it gathered from subtasks. A later entry there has it run again. */
  gathered?: string[] | undefined;
}

/** An entry's place in the lineage: all that the fold needs of it. */
export interface Link {
  /** The entry's name, `#42`: its position in the board's stream. */
  seq: number;
  kind: EntryKind;
  topic: string;
  writer: string;
  /** Null if the entry is board-wide. */
  task: string | null;
  key: string | null;
  reliesOn: readonly number[];
  saw: readonly number[];
  supersedes?: { seq: number; reason: Reason } | undefined;
  run?: Run | undefined;
}

/**
 * Why an entry comes without its content: it was `erased`; its topic is `private` and this identity is no reader; its
 * writer stored no key or content that is valid (`damaged`); or it is still `encrypted`, as in an export without keys.
 */
export type Unreadable = "erased" | "private" | "damaged" | "encrypted";

export interface StoredEntry<Body = Json> extends Link {
  body: Body;
  provenance: Provenance;
  /** By the writer's clock, and signed. */
  time: string;
  /** By the broker's clock. */
  storedAt: string;
  /** How far the board had got when the writer last read a view of it; 0 if it read none. */
  position: number;
  /** How many handler runs led to this entry. */
  depth: number;
  /** On a keyed entry, what was last stored under the key before it; 0 if nothing was. */
  previous?: number | undefined;
  /** If set, the body is null and the provenance is empty. */
  unreadable?: Unreadable;
}

/** An entry before it is sealed. Its body and provenance are not checked yet. */
export interface Draft extends Omit<StoredEntry<unknown>, "seq" | "writer" | "time" | "storedAt" | "provenance"> {
  provenance: Partial<Provenance>;
  once?: string | undefined;
}

export const seqSchema = z.int().positive();
const count = z.int().nonnegative();

const fieldsSchema = z.compile(
  z.object({
    kind: z.enum(["entry", "tombstone", "receipt"]),
    topic: z.string().nullable(),
    task: z.string().nullable(),
    key: z.string().nullable(),
    keyId: z.string().regex(keyIdPattern).optional(),
    once: z.string().optional(),
    previous: count.optional(),
    reliesOn: z.array(seqSchema).max(limits.reliesOnMax),
    // A field of its own, because the first release skips an entry whose `reliesOn` is longer.
    alsoReliesOn: z
      .array(seqSchema)
      .max(limits.runInputsMax - limits.reliesOnMax)
      .optional(),
    saw: z.array(seqSchema).max(limits.sawMax),
    position: count,
    depth: count,
    supersedes: z.object({ seq: seqSchema, reason: z.enum(["update", "correction", "repair"]) }).optional(),
    run: z
      .object({
        trigger: seqSchema,
        origin: count,
        cause: seqSchema,
        entries: seqSchema,
        missed: z.array(seqSchema).max(limits.sawMax).optional(),
        gathered: z.array(z.string()).optional(),
      })
      .optional(),
  }),
);

const compiledProvenance = z.compile(provenanceSchema);
const contentSchema = z.compile(z.object({ body: jsonSchema, provenance: provenanceSchema }));

export function addressOf(draft: Draft, writer: string): Address {
  const { task, key, once } = draft;
  return { topic: draft.kind === "receipt" ? null : draft.topic, writer, task, key, once };
}

/**
 * Throws a `BoardError` that names the limit or field at fault. With `contentKey`, which must be new and random, the
 * content is encrypted.
 */
export function encodeEntry(draft: Draft, signing: SigningContext, contentKey?: Uint8Array): Uint8Array {
  if (draft.task !== null) requireName("task", draft.task);
  if (draft.key !== null) requireName("key", draft.key);
  const citesMax = draft.run ? limits.runInputsMax : limits.reliesOnMax;
  requireAtMost(draft.reliesOn.length, citesMax, "entries cited", "Cite fewer, or summarize in steps.");
  requireAtMost(draft.saw.length, limits.sawMax, "entries seen", "Read smaller views.");
  const fields = fieldsSchema.safeParse(headerOf(draft));
  if (!fields.success) throw new BoardError("bad_argument", `The entry is not valid: ${describeIssues(fields.error)}.`);
  const { kind, ...rest } = fields.data;
  const content = { body: checkBody(draft.body), provenance: checkProvenance(draft.provenance) };
  const packed = pack(content);
  if (packed.length > limits.provenanceBytesMax) {
    const nextStep = "Store the large part elsewhere and cite it as a source.";
    requireAtMost(pack(content.body).length, limits.bodyBytesMax, "bytes of body", nextStep);
    requireAtMost(pack(content.provenance).length, limits.provenanceBytesMax, "bytes of provenance", nextStep);
  }
  if (!contentKey) return signRecord(signing, kind, packed, rest);
  rest.keyId = keyIdOf(contentKey);
  return signEncrypted(signing, kind, encrypt(contentKey, signing.salt.subarray(0, nonceBytes), packed), rest);
}

function headerOf(draft: Draft): object {
  const { kind, reliesOn } = draft;
  const header = kind === "receipt" ? { ...draft, topic: null } : draft;
  const { reliesOnMax } = limits;
  if (reliesOn.length <= reliesOnMax) return header;
  return { ...header, reliesOn: reliesOn.slice(0, reliesOnMax), alsoReliesOn: reliesOn.slice(reliesOnMax) };
}

/**
 * The checks that need nothing but the stored message. `admission.ts` has those that need other entries. An encrypted
 * entry comes with the name of its key, and without its content.
 */
export function decodeEntry(
  opened: Opened & { ok: true },
  stored: { seq: number; storedAt: string; address: Address },
): { ok: true; entry: StoredEntry; keyName?: KeyName } | Rejection {
  const fields = fieldsSchema.safeParse(opened.header);
  if (!fields.success) return reject("bad_header", describeIssues(fields.error));
  const { kind, topic, task, key, once, previous, alsoReliesOn, saw, position, depth, supersedes, run } = fields.data;
  const reliesOn = alsoReliesOn ? fields.data.reliesOn.concat(alsoReliesOn) : fields.data.reliesOn;
  const { keyId } = fields.data;
  const { seq, storedAt, address } = stored;
  const { writer, time } = opened.header;
  const isAddressed = topic === address.topic && task === address.task && key === address.key && once === address.once;
  if (!isAddressed || writer !== address.writer) return reject("bad_header", "its header and its subject disagree");
  if ((kind === "receipt") !== (topic === null)) return reject("bad_header", "only a receipt has no topic");
  if (kind === "receipt" && keyId !== undefined) return reject("bad_header", "a receipt is never encrypted");
  if ((key === null) !== (previous === undefined)) return reject("bad_header", "`previous` goes with a key");
  if (kind === "tombstone" && !supersedes) return reject("bad_header", "a tombstone must supersede an entry");
  const longName = (task !== null && nameProblem("task", task)) || (key !== null && nameProblem("key", key));
  if (longName) return reject("bad_header", longName);
  const isLater = (parent: number): boolean => parent >= seq;
  if (reliesOn.some(isLater) || saw.some(isLater) || isLater(Math.max(supersedes?.seq ?? 0, run?.trigger ?? 0))) {
    return reject("false_parent", "it names a parent that was not on the board before it");
  }
  const content = keyId === undefined ? readEntryContent(kind, opened.content, opened.envelope.content) : noContent();
  if ("ok" in content) return content;
  const { body, provenance } = content;
  // One literal: spreading into it costs more than all the decoding.
  const entry: StoredEntry = {
    seq,
    kind,
    topic: topic ?? "",
    writer,
    task,
    key,
    reliesOn,
    saw,
    supersedes,
    run,
    body,
    provenance,
    time,
    storedAt,
    position,
    depth,
    previous,
  };
  if (keyId === undefined) return { ok: true, entry };
  entry.unreadable = "encrypted";
  return { ok: true, entry, keyName: { topic: entry.topic, writer, id: keyId } };
}

/** An encrypted entry with its content, or marked as damaged if the key or the content is not valid. */
export function decryptEntry(entry: StoredEntry, ciphertext: Uint8Array, key: Uint8Array): StoredEntry {
  const plain = decrypt(key, ciphertext);
  const read = plain && unpackEntryContent(entry.kind, plain);
  if (!read || "ok" in read) return withoutContent(entry, "damaged");
  const { unreadable: _, ...readable } = entry;
  readable.body = read.body;
  readable.provenance = read.provenance;
  return readable;
}

export function withoutContent<Given extends StoredEntry<unknown>>(entry: Given, unreadable: Unreadable): Given {
  return Object.assign({}, entry, noContent(), { unreadable });
}

type Content = Pick<StoredEntry, "body" | "provenance">;

function noContent(): Content {
  return { body: null, provenance: { sources: [], modelCalls: [], toolCalls: [] } };
}

function unpackEntryContent(kind: EntryKind, packed: Uint8Array): Content | Rejection {
  try {
    return readEntryContent(kind, unpackContent(packed), packed);
  } catch (error) {
    return reject("bad_content", messageOf(error));
  }
}

function readEntryContent(kind: EntryKind, value: unknown, packed: Uint8Array): Content | Rejection {
  const content = contentSchema.safeParse(value);
  if (!content.success) return reject("bad_content", describeIssues(content.error));
  const { body } = content.data;
  if (kind !== "entry" && body !== null) return reject("bad_content", `a ${kind} has no body`);
  if (packed.length > limits.provenanceBytesMax) {
    const { provenance } = value as { provenance: unknown };
    if (pack(body).length > limits.bodyBytesMax || pack(provenance).length > limits.provenanceBytesMax) {
      return reject("bad_content", "its body or provenance is over the limit");
    }
  }
  return content.data;
}

export function checkBody(body: unknown): Json {
  return requireJson(body, "body");
}

function checkProvenance(given: Partial<Provenance>): Json {
  requireAtMost(given.sources?.length ?? 0, limits.sourcesMax, "sources", "Split the entry.");
  const parsed = compiledProvenance.safeParse(given);
  if (!parsed.success) {
    throw new BoardError("bad_argument", `The provenance is not valid: ${describeIssues(parsed.error)}.`);
  }
  return requireJson(parsed.data, "provenance");
}

function requireJson(value: unknown, name: string): Json {
  const checked = toJson(value, name);
  if (checked.ok) return checked.value;
  throw new BoardError(checked.tooDeep ? "limit_exceeded" : "bad_body", checked.problem);
}

function requireAtMost(found: number, max: number, what: string, nextStep: string): void {
  if (found > max) throw new BoardError("limit_exceeded", `${found} ${what}; the limit is ${max}. ${nextStep}`);
}
