// What travels on the verdict stream. None of it is on the board, and no agent can read it.
import { z } from "zod";
import { seqSchema } from "./entry.ts";

export const verdictKinds = ["supported", "contradicted", "unsupported", "unverifiable"] as const;
const kindSchema = z.enum(verdictKinds);
const spanSchema = z.object({ start: z.int(), end: z.int() });

const partSchema = z.object({
  text: z.string(),
  verdict: kindSchema,
  reason: z.string(),
  /** A source's URI, `#12` for an entry, or `tool:NAME`. */
  evidenceId: z.string().optional(),
  passage: z.string().optional(),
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
});

export const verdictSchema = z.object({
  entry: seqSchema,
  topic: z.string(),
  writer: z.string(),
  task: z.string().nullable(),
  verdict: kindSchema,
  reason: z.string(),
  /** What decided it: sources fetched again, tool results (the writer's word), or the entries relied on. */
  basis: z.enum(["sources", "writer's word", "entries", "none"]),
  parts: z.array(partSchema),
  sources: z.array(sourceSchema),
  /** The judge's name and version. */
  judge: z.string(),
  /** The recheck request that it answers, by position in the verdict stream. */
  recheck: seqSchema.optional(),
});

/** Who decided and why. It is stored before the ruling, which carries its hash. */
export const noteSchema = z.object({
  reviewer: z.string(),
  reason: z.string(),
  action: z.enum(["flag", "dismiss", "release", "retract", "restore", "correct"]),
  /** The entry corrected. A correction is an entry, not a ruling, so nothing on the board names this note. */
  corrects: seqSchema.optional(),
});

export const recheckSchema = z.object({ entry: seqSchema });

/** The text of a source as the verifier read it. */
export const evidenceSchema = z.object({
  uri: z.string(),
  hash: z.string(),
  mediaType: z.string(),
  text: z.string(),
  /** The fetched bytes in base64, if they and the text fit in one message. */
  bytes: z.string().optional(),
  truncated: z.boolean(),
});

export type VerdictKind = z.infer<typeof kindSchema>;
export type Verdict = z.infer<typeof verdictSchema>;
export type Note = z.infer<typeof noteSchema>;
export type KeptEvidence = z.infer<typeof evidenceSchema>;

/** A verdict as read back: `seq` is its position in the verdict stream. */
export type StoredVerdict = Verdict & { seq: number; storedAt: string };

export function isSuspect(verdict: VerdictKind): boolean {
  return verdict === "contradicted" || verdict === "unsupported";
}
