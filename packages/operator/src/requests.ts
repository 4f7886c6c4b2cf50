// What a person may ask of the review service, by the command line or the console.
import type { Presence } from "@swarmboard/board";
import { selectorSchema, seqSchema } from "@swarmboard/core";
import { z } from "zod";
import { type Erasure, eraseRequestSchema } from "./erasure.ts";

const signed = {
  reviewer: z.string().min(1).max(200),
  /** Kept on the verdict side, where no agent can read it. */
  reason: z.string().max(10_000).default(""),
  dryRun: z.boolean().default(false),
  /** The board position that the reviewer was looking at. A ruling on a target since then is a conflict, and a selector leaves out later entries. */
  seenAt: z.int().nonnegative().optional(),
  /** Kept with the reason, so that whoever loses the answer can tell this ruling from any other. */
  requestId: z.string().min(1).max(100).optional(),
};

export const requestSchemas = {
  decide: z.strictObject({
    action: z.enum(["flag", "dismiss", "release", "retract", "restore", "undo"]),
    selector: selectorSchema,
    includeExposed: z.boolean().default(false),
    /** The verdicts that the reviewer had seen. A doubt raised since then is not cleared. */
    seenVerdictsAt: z.int().nonnegative().optional(),
    ...signed,
  }),
  correct: z.strictObject({
    seq: seqSchema,
    body: z.json(),
    /** The default is the sources of the entry corrected. */
    sources: z.array(z.string()).optional(),
    ...signed,
  }),
  erase: eraseRequestSchema,
  settle: z.strictObject({
    /** The two entries of a conflict. */
    seqs: z.array(seqSchema).length(2),
    /** Those that hold. Any other is retracted. */
    keep: z.array(seqSchema).max(2),
    ...signed,
  }),
  conflicts: z.strictObject({
    topic: z.string().optional(),
    /** Also those that were settled or have ended. */
    all: z.boolean().default(false),
    limit: z.int().min(1).max(10_000).default(100),
  }),
  reverify: z.strictObject({ selector: selectorSchema, dryRun: signed.dryRun }),
  retry: z.strictObject({ agent: z.string().optional(), triggers: z.array(seqSchema).optional() }),
  replicas: z.strictObject({}),
  presence: z.strictObject({}),
  dependents: z.strictObject({ seq: seqSchema, countMax: z.int().positive().max(10_000) }),
  console: z.strictObject({ reviewer: z.string().optional(), replaceToken: z.boolean().optional() }),
};

export type Method = keyof typeof requestSchemas;
export type Request<Name extends Method> = z.output<(typeof requestSchemas)[Name]>;
export type RequestInput<Name extends Method> = z.input<(typeof requestSchemas)[Name]>;

/** What a decision does, or would do. */
export interface Effect {
  /** The entries ruled on. */
  targets: number[];
  /** What relies on them, at any depth. */
  affected: number[];
  /** What only saw them. */
  exposed: number[];
  /** The handler runs that repair will cost, if each writes as many outputs as before. */
  reruns: number;
  /** For `undo`, the targets that are flagged again. */
  flagged?: number[] | undefined;
  /** For `restore`, the targets whose flag or doubtful verdict it also dismisses. */
  cleared?: number[] | undefined;
}

export interface Decision extends Effect {
  /** The lengths of the lists, which are cut at `listedMax`. */
  counts: { targets: number; affected: number; exposed: number };
  /** The position at which it was decided. Pass a dry run's as `seenAt`. */
  position: number;
  /** The ruling, or the correction. Missing after a dry run. */
  written?: number | undefined;
}

export interface Answers {
  decide: Decision;
  correct: Decision;
  /** `targets` are the entries retracted, so none if both are kept. */
  settle: Decision;
  /** Newest first. `verdict` is the position of the one that reported the pair, and `count` ignores the limit. */
  conflicts: { pairs: { seqs: readonly [number, number]; state: string; verdict: number }[]; count: number };
  erase: Erasure;
  reverify: { targets: number[]; count: number };
  retry: { retried: { agent: string; trigger: number }[] };
  /** `[parent, child]` for what relies on the entry, nearest first. */
  dependents: { edges: [number, number][]; isCut: boolean };
  replicas: { identity: string; replicas: number }[];
  presence: Presence;
  /** It holds the reviewer's token. */
  console: { url: string };
}

export const listedMax = 100_000;
