// Rulings hold ids and enums only, so that no text of the verifier's or a reviewer's reaches an agent.
import { z } from "zod";
import { seqSchema } from "./entry.ts";

const targetSchema = z.object({
  seq: seqSchema,
  /** The `entryHash` of the entry that was ruled on. Missing in the first release's rulings, and in `spread`. */
  entryHash: z.string().optional(),
  /** What relies on it, at any depth. Listed for a flag or a retraction. */
  reach: z.array(seqSchema),
  /** What merely saw it or something in its reach. Listed for a retraction. */
  exposed: z.array(seqSchema),
});

export const standingRulingSchema = z.object({
  /** `dispute` and `settle` name two entries that conflict, and need the feature "conflicts". They change no standing. */
  action: z.enum(["flag", "dismiss", "release", "retract", "restore", "dispute", "settle"]),
  /** `spread` only lengthens the lists of earlier rulings: with late descendants, or with what did not fit. */
  by: z.enum(["policy", "reviewer", "spread", "consensus"]),
  targets: z.array(targetSchema),
  /** With this ruling, the lists of every flag and retraction are complete through this position. 0 says nothing. */
  through: z.int().nonnegative(),
  /** The hash of the note, on the verdict side, that says who decided and why. */
  note: z.string().optional(),
  /** Part of a plain undo of a retraction. A restore that has it dismisses nothing. */
  undo: z.boolean().optional(),
  /** On a retraction: its targets' content is erased too. No later ruling changes their standing. */
  erase: z.boolean().optional(),
  /** On an erasure of a consensus question or message, without which the chain cannot be replayed: a new one starts. */
  restartsChain: z.boolean().optional(),
  /** On a flag by policy: the writers of its targets are to run again. */
  redo: z.boolean().optional(),
  /** On a flag by policy: its targets held when they were written, and their sources have changed since. */
  outdated: z.boolean().optional(),
});

/** A ruling that an agent's queue delivers as a trigger. */
export const workRulingSchema = z.object({
  action: z.enum(["release", "rerun"]),
  trigger: seqSchema,
  /** The change that calls for the run. A run whose cause is at or after it has done the work already. */
  since: seqSchema,
  /** Who must run again. A release is for every subscriber. */
  agent: z.string().optional(),
});

export type StandingRuling = z.infer<typeof standingRulingSchema>;
export type RulingTarget = z.infer<typeof targetSchema>;
/** What can be ruled on one entry. */
export type RulingAction = Exclude<StandingRuling["action"], "dispute" | "settle">;
export type WorkRuling = z.infer<typeof workRulingSchema>;

/** How far the review service has got. It is the latest value of one subject, not part of the board. */
export const progressSchema = z.object({
  /** Every entry through this position is listed in the rulings that reach it. */
  through: z.int().nonnegative(),
  /** The last standing ruling at that moment. `through` holds only while this is still the last. */
  ruling: z.int().nonnegative(),
  /** The position in the verdict stream through which policy has been applied. */
  verdicts: z.int().nonnegative(),
  /** Releases and reruns that are due and not yet issued. */
  pending: z.int().nonnegative(),
  /** The replica of review that rules. Replicas replace this record by compare-and-set, so it is also their lease. */
  leader: z.string().optional(),
  /** When flags were last queued for a person because too many were due at once. */
  stormAt: z.string().optional(),
  /** The position in the verdict stream through which orders to erase have been carried out. */
  erasedThrough: z.int().nonnegative().optional(),
  /** For each topic with `eraseAfter`, the last entry that has expired. */
  expiredThrough: z.array(z.tuple([z.string(), seqSchema])).optional(),
  /** The position in the key stream through which unused keys have been collected. */
  keysThrough: z.int().nonnegative().optional(),
  /** The positions in both streams through which the webhook has been told of new cases. */
  announced: z.object({ board: z.int().nonnegative(), verdicts: z.int().nonnegative() }).optional(),
});

export type Progress = z.infer<typeof progressSchema>;

/** Whether it opens or closes a dispute, rather than ruling on each of its targets. */
export function isOnPair({ action }: StandingRuling): boolean {
  return action === "dispute" || action === "settle";
}
