// What the console's API takes and answers. The OpenAPI description and the web app's types both come from here.
import { alertCodes } from "@swarmboard/board";
import { conflictKinds, seqSchema, verdictKinds, verdictSchema, verifierStatusSchema } from "@swarmboard/core";
import { caseReasons, conflictStates } from "@swarmboard/projection";
import { z } from "zod";

const count = z.int().nonnegative();
const seqs = z.array(seqSchema);
const name = z.string().min(1).max(1024);
const time = z.iso.datetime();
/** In a path or a query, where every value is text. */
export const seqText = z.coerce.number().int().positive();

const standing = z.enum(["retracted", "tainted", "held", "superseded", "flagged", "live"]);
const verdict = z
  .enum([...verdictKinds, "unchecked", "no_claim"])
  .describe("The latest verdict. `unchecked` if there is none; `no_claim` if the topic declares no claim fields.");
const reason = z.enum(["update", "correction", "repair"]);
const action = z.enum(["flag", "dismiss", "release", "retract", "restore", "undo"]);
const caseReason = z.enum(caseReasons).describe("Why it waits for a person.");

export const cardShape = z.object({
  seq: seqSchema,
  kind: z.enum(["entry", "tombstone"]),
  topic: z.string(),
  writer: z.string(),
  submitter: z.string().optional().describe("On a sequential topic, whose words the coordinator wrote."),
  task: z.string().nullable(),
  key: z.string().nullable(),
  standing,
  verdict,
  risk: z.number().optional().describe("How likely the judge thinks it is to be wrong, from 0 to 1."),
  supersedes: z.object({ seq: seqSchema, reason }).optional(),
  erased: z.literal(true).optional().describe("Its content has been destroyed."),
  disputed: seqs.optional().describe("The entries that conflict with it, until that is settled."),
  outdated: seqs.optional().describe("The entries flagged as out of date that it is or relies on."),
});

export const rowShape = cardShape.extend({ text: z.string().describe("The start of its text."), storedAt: time });

export const inboxQuery = z.strictObject({
  list: z
    .enum(["all", "inbox", "unsettled"])
    .default("all")
    .describe("`unsettled` is the claims that the judge could not settle, by risk and reach. `inbox` is the rest."),
  topic: name.optional(),
  writer: name.optional(),
  verdict: verdict.optional(),
  offset: z.coerce.number().int().nonnegative().default(0),
  limit: z.coerce.number().int().min(1).max(200).default(50),
});

export const inboxShape = z.object({
  position: count,
  total: count.describe("The groups that match."),
  cases: z.array(
    rowShape.extend({
      reason: caseReason,
      reach: count.describe("How many entries rely on it, at any depth."),
      reachIsCut: z.boolean().describe("Counting stopped early, so the reach is at least this."),
      repeats: z.array(cardShape).describe("The first 100 open cases that rely on this one."),
      repeatCount: count,
      conflictsWith: rowShape.optional().describe("For a conflict, the earlier entry. A pair is one case."),
    }),
  ),
});

export const entriesQuery = z.strictObject({
  query: name.optional().describe("Words that must all appear in the body, key, task or a source's address."),
  boardWide: z.stringbool().optional().describe("Only entries that belong to no task."),
  order: z
    .enum(["newest", "best"])
    .optional()
    .describe("With `best`, `query` is a question, and one page of matches is ranked."),
  topic: name.optional(),
  task: name.optional(),
  writer: name.optional(),
  key: name.optional(),
  standing: standing.optional(),
  verdict: verdict.optional(),
  before: seqText.optional(),
  limit: inboxQuery.shape.limit,
});

export const entriesShape = z.object({
  entries: z.array(rowShape).describe("Newest first, or best first."),
  warning: z.string().optional().describe("Set if the search did without all or part of the embedding model."),
  next: seqSchema.nullable().describe("Pass it as `before` to go on, even after a short page. Null at the end."),
});

export const rulingShape = z.object({
  seq: seqSchema,
  storedAt: time,
  action: z.enum([...action.options, "settle", "correct", "erase"]),
  reviewer: z.string().nullable().describe("Null if policy ruled."),
  reason: z.string(),
  requestId: z.string().optional().describe("That of the request that made it, if it had one."),
  targets: seqs.describe("The first 20."),
  targetCount: count,
});

const span = z.object({ start: count, end: count });

const conflictShape = z.object({
  other: seqSchema,
  state: z
    .enum(conflictStates)
    .describe(
      "`open` waits for a person, and `deciding` for the consensus members; a person may settle either. `held` opens on a release. `ended`: one no longer stands.",
    ),
  kind: z.enum(conflictKinds).describe("What the two differ in."),
  span: span.describe("The sentence that clashes, as UTF-16 offsets into `entry.claim`."),
  otherSpan: span.describe("The same in the other entry's claim."),
  judge: z.string(),
  settledBy: seqSchema.optional().describe("The ruling."),
});

const verdictShape = verdictSchema
  .pick({
    verdict: true,
    reason: true,
    basis: true,
    parts: true,
    sources: true,
    judge: true,
    risk: true,
    unchecked: true,
  })
  .extend({ storedAt: time });

export const caseShape = z.object({
  position: count.describe("Pass it as `seenAt` when you rule."),
  verdictPosition: count.describe("Pass it as `seenVerdictsAt`."),
  entry: rowShape.extend({
    body: z.unknown(),
    unreadable: z.enum(["erased", "private", "damaged", "encrypted"]).optional().describe("Why it has no body."),
    claim: z.string(),
    reliesOn: seqs,
    saw: seqs,
    retractions: seqs,
    flags: seqs,
    exposedTo: seqs,
    supersededBy: seqSchema.optional(),
    provenance: z.object({
      agentVersion: z.string().optional(),
      submitter: z.string().optional(),
      sources: z.array(z.object({ uri: z.string(), hash: z.string().optional(), quote: z.string().optional() })),
      modelCalls: z.array(
        z.object({
          model: z.string(),
          templateHash: z.string().optional(),
          promptHash: z.string().optional(),
          inputTokens: count.optional(),
          outputTokens: count.optional(),
        }),
      ),
      toolCalls: z.array(z.object({ name: z.string(), arguments: z.unknown(), result: z.unknown() })),
    }),
  }),
  verdict: verdictShape.nullable(),
  earlierVerdict: verdictShape.optional().describe("If it is out of date, the last verdict before its source changed."),
  conflicts: z.array(conflictShape).describe("Every conflict reported on it, whatever its state."),
  reason: caseReason.nullable(),
  replacedCorrection: seqSchema.optional().describe("For a repair, the person's correction that it took the place of."),
  actions: z.array(z.enum([...action.options, "correct", "reverify", "erase"])).describe("What applies to it now."),
  rulings: z.array(rulingShape).describe("The latest 50, newest first. Releases by policy are left out."),
  versions: z.array(rowShape).describe("Up to 25 before it and 25 after it, oldest first."),
});

export const lineageShape = z.object({
  nodes: z.array(
    cardShape.extend({
      reliesOn: seqs.describe("Among these nodes."),
      saw: seqs.describe("For a node that is here only because it saw another: that one."),
      text: z.string().optional().describe("In a small graph only."),
    }),
  ),
  isCut: z.boolean().describe("There is more than the 2,000 nearest descendants or the 40 nearest ancestors."),
});

export const rulingResultShape = z.object({
  targets: seqs,
  affected: seqs,
  exposed: seqs,
  reruns: count.describe("The handler runs that repair will cost."),
  flagged: seqs.optional().describe("For `undo`, the targets that are flagged again."),
  cleared: seqs.optional().describe("For `restore`, the targets whose flag or doubtful verdict it also dismisses."),
  counts: z.object({ targets: count, affected: count, exposed: count }),
  position: count,
  written: seqSchema.optional().describe("The ruling or correction. Missing after a dry run."),
});

export const alertShape = z.object({
  code: z.enum([...alertCodes, "corrections_rising", "flag_storm", "junk", "webhook"]),
  message: z.string(),
  lastError: z.string().optional(),
});

export const statusShape = z.object({
  board: z.string(),
  reviewer: z.string(),
  canRule: z.boolean().describe("False for one of `review.viewers`, who may only read."),
  revision: z.string().describe("Changes when the board or the verdicts do."),
  position: count,
  brokerIsUp: z.boolean(),
  openCases: count,
  lists: z.object({ inbox: count, unsettled: count }).describe("The open cases in each list."),
  judge: verifierStatusSchema
    .pick({ judge: true, model: true, limits: true })
    .nullable()
    .describe("The judge that the verifier runs, and what it cannot do. Null if no verifier has said."),
  alerts: z.array(alertShape),
  topics: z.array(z.string()),
  writers: z.array(z.string()),
});

export const healthQuery = z.strictObject({ range: z.enum(["hour", "day", "month"]).default("hour") });

const tally = z.object({ writes: count, update: count, correction: count, repair: count, corrected: count });
const tallies = z.array(tally.extend({ name: z.string() }));
const series = z.array(count);

export const healthShape = z.object({
  times: z.array(time).describe("The start of each step of the series."),
  writes: z.object({ all: series, update: series, correction: series, repair: series }),
  verdicts: z.array(z.object({ writer: z.string(), series: z.record(z.enum(verdictKinds), series) })),
  stats: z.object({ total: tally, byWriter: tallies, byTopic: tallies, byTemplate: tallies }),
  agents: z.array(
    z.object({
      name: z.string(),
      replicas: count,
      waiting: count,
      inProgress: count,
      paused: z.boolean(),
      parked: count,
    }),
  ),
  parked: z
    .array(
      z.object({
        agent: z.string(),
        trigger: seqSchema,
        attempts: z.int(),
        code: z.string(),
        message: z.string(),
        storedAt: time,
      }),
    )
    .describe("The latest 200."),
  junk: z.array(z.object({ seq: seqSchema, subject: z.string(), code: z.string(), reason: z.string() })),
});

export type Card = z.infer<typeof cardShape>;
export type Row = z.infer<typeof rowShape>;
export type InboxQuery = z.infer<typeof inboxQuery>;
export type InboxPage = z.infer<typeof inboxShape>;
export type EntriesQuery = z.infer<typeof entriesQuery>;
export type EntriesPage = z.infer<typeof entriesShape>;
export type RulingRecord = z.infer<typeof rulingShape>;
export type CaseFile = z.infer<typeof caseShape>;
export type LineageGraph = z.infer<typeof lineageShape>;
export type RulingResult = z.infer<typeof rulingResultShape>;
export type Alert = z.infer<typeof alertShape>;
export type Status = z.infer<typeof statusShape>;
export type Range = z.infer<typeof healthQuery>["range"];
export type Health = z.infer<typeof healthShape>;
