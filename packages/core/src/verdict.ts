// What travels on the verdict stream. None of it is on the board, and no agent can read it.
import { z } from "zod";
import { seqSchema } from "./entry.ts";
import type { Envelope } from "./envelope.ts";
import { sha256 } from "./signing.ts";

/** `outdated` is for a claim that passed its check, and fails it now that a source has changed. */
export const verdictKinds = ["supported", "contradicted", "unsupported", "unverifiable", "outdated"] as const;
const kindSchema = z.enum(verdictKinds);
const riskSchema = z.number().min(0).max(1);
const count = z.int().nonnegative();
const spanSchema = z.object({ start: z.int(), end: z.int() });

const partSchema = z.object({
  text: z.string(),
  verdict: kindSchema,
  reason: z.string(),
  risk: riskSchema.optional(),
  /** A source's URI, `#12` for an entry, or `tool:NAME`. */
  evidenceId: z.string().optional(),
  passage: z.string().optional(),
  /** A heading, lead-in, piece of advice or remark about the source, which needs no passage. */
  remark: z.boolean().optional(),
  /** What a model quoted for it, where code found that in the evidence. */
  quotations: z.array(z.object({ evidenceId: z.string(), text: z.string() })).optional(),
  /** The difference, as UTF-16 offsets into `text` and `passage`. */
  claimSpan: spanSchema.optional(),
  passageSpan: spanSchema.optional(),
});

const sourceSchema = z.object({
  uri: z.string(),
  /** The entry that cites it: the one judged, or one that it relies on. */
  citedBy: seqSchema,
  /** Of what the verifier fetched. The copy is kept under this hash. */
  hash: z.string().optional(),
  /** It differs from the hash that the writer recorded. */
  changed: z.boolean().optional(),
  /** Why it could not be read. */
  problem: z.string().optional(),
  /** On a topic that is rechecked: the hash of its text, and what the server gave for a conditional request. */
  textHash: z.string().optional(),
  validators: z
    .object({ url: z.string(), etag: z.string().optional(), lastModified: z.string().optional() })
    .optional(),
});

export const conflictKinds = ["figure", "date", "name", "negation", "other"] as const;

/** Another claim that cannot be true if this one is. It holds no text, so it outlives the erasure of either. */
const conflictSchema = z.object({
  entry: seqSchema,
  entryHash: z.string(),
  /** What they differ in. */
  kind: z.enum(conflictKinds),
  /** The sentences that clash, as UTF-16 offsets into this claim and into the other. */
  span: spanSchema,
  otherSpan: spanSchema,
  judge: z.string(),
});

export const verdictSchema = z.object({
  entry: seqSchema,
  /** See `entryHash`. Verdicts stored by the first release have none. */
  entryHash: z.string().optional(),
  topic: z.string(),
  writer: z.string(),
  task: z.string().nullable(),
  verdict: kindSchema,
  reason: z.string(),
  /** How likely the claim is to be wrong, from 0 to 1. Verdicts stored by the first release have none. */
  risk: riskSchema.optional(),
  /** Set when the entry was not judged: its body lacks its topic's claim fields, or it is past one of the verifier's caps. */
  unchecked: z.enum(["no_claim", "over_cap"]).optional(),
  /** What decided it: sources fetched again, tool results (the writer's word), or the entries relied on. */
  basis: z.enum(["sources", "writer's word", "entries", "none"]),
  parts: z.array(partSchema),
  sources: z.array(sourceSchema),
  /** The judge's name and version. */
  judge: z.string(),
  /** What the judge's model was sent and wrote. Absent if no model was asked, as when an equal check was reused. */
  usage: z.object({ requests: count, inputTokens: count, outputTokens: count }).optional(),
  /** The recheck request that it answers, by position in the verdict stream. */
  recheck: seqSchema.optional(),
  conflicts: z.array(conflictSchema).optional(),
  /** The `sourceId` of each source, by which review schedules its rechecks. */
  watched: z.array(z.string()).optional(),
  /** For `outdated`: the position of the last verdict that it passed, and the board's last ruling when it first failed. */
  expired: z.object({ verdict: seqSchema, ruling: count }).optional(),
});

/** Who decided and why. It is stored before the ruling, which carries its hash. One also marks each new token. */
export const noteSchema = z.object({
  reviewer: z.string(),
  reason: z.string(),
  action: z.enum(["flag", "dismiss", "release", "retract", "restore", "correct", "settle", "erase", "replace_token"]),
  /** The entry corrected. A correction is an entry, not a ruling, so nothing on the board names this note. */
  corrects: seqSchema.optional(),
  /** What the request that made the ruling called itself. */
  requestId: z.string().optional(),
  /** On an erasable board, the key under which the reason is stored. */
  keyId: z.string().optional(),
  /** The order to erase these entries, and to destroy these keys of other notes. */
  erases: z
    .object({ entries: z.array(z.object({ seq: seqSchema, entryHash: z.string() })), noteKeys: z.array(z.string()) })
    .optional(),
  /** No person ordered the erasure. */
  byPolicy: z.boolean().optional(),
});

export const recheckSchema = z.object({ entry: seqSchema });

/** Asks the verifier whether sources have changed, and if so to judge again the entries that rest on them. */
export const refreshSchema = z.object({
  sources: z.array(z.object({ id: z.string(), entries: z.array(seqSchema) })),
});

/** The text of a source as the verifier read it. */
export const evidenceSchema = z.object({
  uri: z.string(),
  hash: z.string(),
  mediaType: z.string(),
  text: z.string(),
  /** The fetched bytes in base64, if they are at most 3 MiB. */
  bytes: z.string().optional(),
  truncated: z.boolean(),
  /** The parsed source, a `Document` of the sources package. Copies kept by the first release have none. */
  document: z.unknown().optional(),
});

/** What each verifier replica says of itself in its presence message. */
export const verifierStatusSchema = z.object({
  /** `rules`, `nli`, `llm` or `module`. `auto` is resolved to one of them. */
  judge: z.string(),
  /** The model's name, or the module's path. */
  model: z.string().optional(),
  /** What this judge cannot do, in sentences for a person. */
  limits: z.string(),
  /** How many sources could not be read at their last scheduled recheck. */
  failingSources: count.optional(),
  /** Set while claims wait for a verdict: the hourly token budget is spent, or the judge's model or the index fails. */
  deferred: z
    .object({
      cause: z.enum(["budget", "outage", "misconfigured", "search"]),
      entries: count,
      reason: z.string(),
      since: z.string(),
    })
    .optional(),
});

export type VerdictKind = z.infer<typeof kindSchema>;
export type Verdict = z.infer<typeof verdictSchema>;
export type VerifierStatus = z.infer<typeof verifierStatusSchema>;
export type Conflict = z.infer<typeof conflictSchema>;
export type Refresh = z.infer<typeof refreshSchema>;
export type Note = z.infer<typeof noteSchema>;
export type KeptEvidence = z.infer<typeof evidenceSchema>;

/** A verdict as read back: `seq` is its position in the verdict stream. */
export type StoredVerdict = Verdict & {
  seq: number;
  storedAt: string;
  /** If its text is encrypted: the entries whose erasure erases it. */
  boundTo?: number[];
};

export function isSuspect(verdict: VerdictKind): boolean {
  return verdict === "contradicted" || verdict === "unsupported";
}

/** Names a source where its address may not be kept. The fragment of a web address is never sent, so it does not count. */
export function sourceId(uri: string): string {
  return sha256(uri.replace(/^(https?:[^#]*)#.*/is, "$1")).slice(0, 16);
}

/**
 * Identifies an entry apart from its number, which a board that lost its tail gives out again.
 * It is the hash of the signed header, which covers the writer, the time and the salted content.
 */
export function entryHash({ envelope }: { envelope: Envelope }): string {
  return sha256(envelope.header);
}

/** False if the verdict was given to another entry with the same number. */
export function isVerdictOn(
  verdict: Pick<Verdict, "entryHash"> & { storedAt?: string },
  record: { envelope: Envelope; storedAt?: string },
): boolean {
  if (verdict.entryHash !== undefined) return verdict.entryHash === entryHash(record);
  // The first release stored no hash, but a verdict cannot be older than its entry.
  return !(verdict.storedAt && record.storedAt && verdict.storedAt < record.storedAt);
}
