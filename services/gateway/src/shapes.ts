// What callers send and are sent. The OpenAPI description is made from these.
import { type Json, limits, type TaskStatus, taskStates } from "@swarmboard/core";
import { z } from "zod";

const count = z.int().nonnegative();
const seq = z.int().positive();
const seqs = z.array(seq);
const json = z.unknown().describe("Any JSON value.") as z.ZodType<Json>;
const source = z.object({ uri: z.string(), hash: z.string().optional(), quote: z.string().optional() });
const tokens = { calls: count, inputTokens: count, outputTokens: count };

export const stateShape = z.enum(taskStates).describe("`waiting` is for a person.");

export const writeShape = z.strictObject({
  topic: z.string(),
  body: json.nonoptional({ error: "Required: the entry's content, as any JSON value" }),
  sources: z
    .array(z.union([z.string(), source.strict()]))
    .max(limits.sourcesMax)
    .optional()
    .describe("What the verifier checks the body's claims against."),
});

export const submittedShape = z.object({
  task: z.string(),
  seq,
  created: z.boolean().describe("False if this idempotency key had been used for the same request."),
});

export const writtenShape = z.object({ seq });

export const statusShape = z.object({
  task: z.string(),
  state: stateShape,
  seq: seq.describe("The request's entry."),
  submittedAt: z.string(),
  result: seqs.describe("The entries that answer it so far. They are checked only when the state is `done`."),
  replaced: seqs.describe("Earlier results that have a later version."),
  withdrawn: seqs.describe("Earlier results that were withdrawn, with nothing in their place."),
  checks: z
    .object({ supported: count, approved: count, unsettled: count, doubted: count, unchecked: count })
    .describe("The claims among the result and all that it relies on."),
  busy: z.array(z.object({ agent: z.string(), count })),
  cases: seqs.describe("The entries that wait for a person."),
  disputed: seqs.optional().describe("The entries that the result is or relies on, and that are in a conflict."),
  failures: z.array(
    z.object({
      code: z.string(),
      message: z.string(),
      task: z.string(),
      agent: z.string().optional(),
      trigger: seq.optional(),
    }),
  ),
  subtasks: z.object({ working: count, waiting: count, done: count, failed: count, cancelled: count }),
  cost: z.object({ ...tokens, by: z.array(z.object({ agent: z.string(), model: z.string(), ...tokens })) }),
}) satisfies z.ZodType<Omit<TaskStatus, "submitter">>;

export const resultShape = statusShape.extend({
  entries: z.array(
    z.object({
      seq,
      topic: z.string(),
      writer: z.string(),
      standing: z.string().describe("`live`, or with `checked=false` perhaps `flagged`."),
      disputed: seqs.optional().describe("The entries that conflict with this one, until that is settled."),
      outdated: seqs.optional().describe("The entries that it is or relies on, and that are flagged as out of date."),
      body: json,
      unreadable: z
        .string()
        .optional()
        .describe("Why `body` is null: `private` if `gateway` is not among the topic's readers."),
      provenance: z.object({ sources: z.array(source) }),
    }),
  ),
});

export const searchShape = z.object({
  entries: z.array(
    resultShape.shape.entries.element.extend({
      task: z.string().nullable(),
      standing: z.string().describe("`live` or `flagged`. It may not have been checked yet."),
    }),
  ),
  ranking: z.enum(["words", "hybrid"]).describe("`hybrid` is by words and by meaning."),
  warning: z.string().optional().describe("Set if the search did without all or part of the swarm's embedding model."),
});
