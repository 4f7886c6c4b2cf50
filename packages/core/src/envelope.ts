// The signed container of everything stored. `docs/reference/wire-format.md` is its specification, and the
// golden vectors freeze it.
import { z } from "zod";
import { messageOf } from "./errors.ts";
import { limits } from "./limits.ts";
import { pack, unpack } from "./msgpack.ts";
import { isSignedBy, type Signer, sha256 } from "./signing.ts";

export const formatVersion = 1;
export const saltBytes = 16;

// The same key answers the broker's login challenge; the prefix keeps the two uses apart.
const signaturePrefix = Buffer.from("swarmboard record\n");

/** What one writer needs to sign one record. The caller supplies the clock and the randomness. */
export interface SigningContext {
  boardId: string;
  writer: string;
  signer: Signer;
  time: string;
  salt: Uint8Array;
}

export interface Envelope {
  header: Uint8Array;
  signature: Uint8Array;
  salt: Uint8Array;
  content: Uint8Array;
  /** Only on an encrypted entry, whose `content` is a placeholder. */
  ciphertext?: Uint8Array;
}

const bytes = z.instanceof(Uint8Array);
const envelopeSchema = z.compile(z.object({ header: bytes, signature: bytes, salt: bytes, content: bytes }));

const headerSchema = z.compile(
  z.object({
    version: z.number(),
    board: z.string(),
    kind: z.string(),
    writer: z.string(),
    time: z.string().max(40),
    contentHash: z.string(),
  }),
);

export type Header = z.infer<typeof headerSchema>;

export type JunkCode =
  | "bad_envelope"
  | "unknown_version"
  | "wrong_board"
  | "bad_header"
  | "bad_content"
  | "bad_schema"
  | "false_parent"
  | "stale_version"
  | "false_decision"
  | "not_encrypted"
  | "unauthorised_supersession";

/** Why a stored record is junk. */
export interface Rejection {
  ok: false;
  code: JunkCode;
  reason: string;
}

export type Opened = { ok: true; envelope: Envelope; header: Header; content: unknown } | Rejection;

/** `fields` join the signed header. `content` is packed already, and only its salted hash is signed. */
export function signRecord(
  signing: SigningContext,
  kind: string,
  content: Uint8Array,
  fields: object = {},
): Uint8Array {
  return pack(signEnvelope(signing, kind, content, fields));
}

/**
 * Given content that it cannot decode, the first release would skip a trigger for good. Given this, it goes on to read
 * the charter, stops there with a clear error, and leaves the trigger in its queue.
 */
const placeholder = pack({ body: null, provenance: {} });

/** `fields` must have the `keyId` of the key that made the ciphertext. */
export function signEncrypted(
  signing: SigningContext,
  kind: string,
  ciphertext: Uint8Array,
  fields: object,
): Uint8Array {
  const envelope = signEnvelope(
    signing,
    kind,
    placeholder,
    Object.assign({}, fields, { ciphertextHash: sha256(ciphertext) }),
  );
  envelope.ciphertext = ciphertext;
  return pack(envelope);
}

function signEnvelope(signing: SigningContext, kind: string, content: Uint8Array, fields: object): Envelope {
  const { boardId: board, writer, time, salt } = signing;
  const contentHash = hashContent(salt, content);
  const header = pack({ version: formatVersion, board, kind, writer, time, contentHash, ...fields });
  return { header, signature: signing.signer.sign(signedBytes(header)), salt, content };
}

/**
 * Checks everything but the signature. The header keeps the fields that it has beyond the common ones.
 * With no `boardId`, any board's record opens. If the header has a `keyId`, the content is encrypted and left undefined.
 */
export function openRecord(data: Uint8Array, boardId: string | undefined): Opened {
  let code: JunkCode = "bad_envelope";
  try {
    const parts = unpack(data, { nestingMax: 1, binary: true });
    const envelope: Envelope = envelopeSchema.parse(parts);
    code = "bad_header";
    const fields = unpack(envelope.header, { nestingMax: 4, binary: false });
    const version = (fields as { version?: unknown } | null)?.version;
    if (typeof version === "number" && version !== formatVersion) {
      return reject("unknown_version", `it has format version ${version}; this release reads ${formatVersion}`);
    }
    const header = headerSchema.parse(fields);
    if (boardId !== undefined && header.board !== boardId)
      return reject("wrong_board", "it was signed for another board");
    code = "bad_content";
    if (envelope.salt.length !== saltBytes || hashContent(envelope.salt, envelope.content) !== header.contentHash) {
      return reject(code, "its content is not what its header's hash covers");
    }
    if (!("keyId" in (fields as Header)))
      return { ok: true, envelope, header: fields as Header, content: unpackContent(envelope.content) };
    const { ciphertext } = parts as { ciphertext?: unknown };
    if (
      !(ciphertext instanceof Uint8Array) ||
      sha256(ciphertext) !== (fields as { ciphertextHash?: unknown }).ciphertextHash
    )
      return reject(code, "its ciphertext is not what its header's hash covers");
    envelope.ciphertext = ciphertext;
    return { ok: true, envelope, header: fields as Header, content: undefined };
  } catch (error) {
    return reject(code, error instanceof z.ZodError ? describeIssues(error) : messageOf(error));
  }
}

/** Throws, naming the cause, unless the bytes are JSON data within the format's limits. */
export function unpackContent(content: Uint8Array): unknown {
  return unpack(content, { nestingMax: limits.nestingMax + 1, binary: false });
}

/** The board that an opened record was signed for. */
export function boardIdOf({ header }: Envelope): string {
  return (unpack(header, { nestingMax: 4, binary: false }) as Header).board;
}

export function hasValidSignature(envelope: Envelope, publicKeys: readonly string[], check = isSignedBy): boolean {
  const signed = signedBytes(envelope.header);
  return publicKeys.some((key) => check(key, signed, envelope.signature));
}

export function reject(code: JunkCode, reason: string): Rejection {
  return { ok: false, code, reason };
}

/** One line for a failed zod check, from any copy of zod. */
export function describeIssues(error: {
  issues: readonly { path: readonly PropertyKey[]; message: string }[];
}): string {
  const describe = ({ path, message }: (typeof error.issues)[number]): string =>
    path.length > 0 ? `${path.map(String).join(".")}: ${message}` : message;
  return error.issues.slice(0, 5).map(describe).join("; ");
}

function hashContent(salt: Uint8Array, content: Uint8Array): string {
  return sha256(Buffer.concat([salt, content]));
}

function signedBytes(header: Uint8Array): Uint8Array {
  return Buffer.concat([signaturePrefix, header]);
}
