// The request to erase, and its answer.
import { selectorSchema, seqSchema } from "@swarmboard/core";
import { z } from "zod";

export const eraseRequestSchema = z.strictObject({
  /** If it is empty, the entries that hold `text` are erased. */
  selector: selectorSchema.default({}),
  /** Sought in every entry, verdict, kept source and note, whatever its case and spacing. It is stored nowhere. */
  text: z.string().trim().min(1).max(10_000).optional(),
  /** Also erase what relies on the selected entries, what saw them, or the other entries that hold `text`. */
  include: z.array(z.enum(["dependents", "exposed", "matches"])).default([]),
  /** Leave reviewers' corrections of the erased entries readable. */
  keepCorrections: z.boolean().default(false),
  reviewer: z.string().min(1).max(200),
  /** Stays readable to reviewers, so it must not repeat what is erased. */
  reason: z.string().max(10_000).default(""),
  dryRun: z.boolean().default(false),
  /** The `position` of the preview. Erasing needs it, and is refused if it would now take a later entry. */
  seenAt: z.int().nonnegative().optional(),
  /** The `digest` of the preview. With it, erasing is refused if it would take anything else, however old. */
  digest: z.string().optional(),
  /** Kept with the reason, as a ruling's is. */
  requestId: z.string().min(1).max(100).optional(),
});

const seqs = z.array(seqSchema);

/** What an erasure does, or would do. Long lists are cut, and `counts` has their lengths. */
export const erasureSchema = z.object({
  /** Every entry that is erased, `copies` included. */
  targets: seqs,
  /** Added to the selection: the coordinator's copies and their submissions, and reviewers' corrections. */
  copies: seqs,
  /** What relies on the targets, at any depth. It is tainted, and stays readable. */
  affected: seqs,
  /** What only saw them. */
  exposed: seqs,
  /** Entries that are not erased and hold the text: themselves, or in a verdict or kept source. */
  matches: seqs,
  /** Selected or matching entries from before the board was erasable. They stay readable. */
  unerasable: seqs,
  /** Entries whose task or key holds the text. Names cannot be erased. */
  named: seqs,
  /** Selected entries that were erased before. */
  alreadyErased: seqs,
  counts: z.object({
    targets: z.int(),
    copies: z.int(),
    affected: z.int(),
    exposed: z.int(),
    matches: z.int(),
    unerasable: z.int(),
    named: z.int(),
    alreadyErased: z.int(),
  }),
  /** How many reviewers' notes lose their reason: those on the targets, and those that hold the text. */
  notes: z.int(),
  /** What else it costs, in sentences for a person. */
  warning: z.string().optional(),
  /** The handler runs that repair will cost. */
  reruns: z.int(),
  /** The board's position when the search began. Pass a preview's as `seenAt`. */
  position: z.int(),
  /** Stands for all the entries and notes that it takes. Pass a preview's as `digest`. */
  digest: z.string(),
  /** The ruling. Missing after a preview. */
  written: seqSchema.optional(),
});

export type Erasure = z.infer<typeof erasureSchema>;
