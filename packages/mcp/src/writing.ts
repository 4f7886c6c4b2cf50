import { ConflictError, type Intent } from "@swarmboard/board";
import { BoardError, type Entry, findTopic, isHidden, limits } from "@swarmboard/core";
import { z } from "zod";
import { element, ids } from "./page.ts";
import type { Seat } from "./seat.ts";
import { defineTool, findEntry, inputs } from "./tool.ts";

/** Gemini hosts reject `propertyNames`, which says nothing here. */
const anyObject = z.record(z.string(), z.unknown()).meta({ propertyNames: undefined });

export const content = z.strictObject({
  text: z.string().min(1).optional().describe('What to write. It is stored as {"text": ...}.'),
  body: z
    .union([anyObject, z.array(z.unknown()), z.string(), z.number(), z.boolean()])
    .optional()
    .describe("JSON to write, in place of text."),
  cites: z
    .array(inputs.id)
    .max(limits.reliesOnMax)
    .default([])
    .describe("The id of every entry that you relied on. If one is retracted, yours is hidden too."),
  sources: z
    .array(z.strictObject({ uri: z.string().min(1), quote: z.string().optional() }))
    .max(limits.sourcesMax)
    .default([])
    .describe("The pages or files that you read this in, each with the exact words that you relied on."),
});

export const post = defineTool({
  name: "post",
  description: "Add an entry to a topic. Entries are permanent: to change one, use supersede.",
  writes: true,
  input: z.strictObject({
    topic: z.string(),
    ...content.shape,
    task: z.string().optional().describe("The default is the task of the first entry cited, or else a new one."),
  }),
  async run(seat, { topic, task, ...input }) {
    if (findTopic(seat.reader.charter, topic)?.contention === "optimistic") {
      throw new BoardError("bad_argument", `Every entry of ${JSON.stringify(topic)} has a key. Use update.`);
    }
    return write(seat, { topic, task, ...(await contentOf(seat, input)) });
  },
});

export const update = defineTool({
  name: "update",
  description:
    "Write the next version of a key, which relies on the current one. If another writer was first, nothing is " +
    "stored and you are given the current version and value: apply your change to that, and call again.",
  writes: true,
  input: z.strictObject({
    topic: z.string(),
    key: z.string(),
    version: z.int().nonnegative().describe("The version that get gave you, or 0 to create the key."),
    ...content.shape,
    task: inputs.keyTask,
  }),
  async run(seat, { topic, key, version, task = null, ...input }) {
    const { cites, ...rest } = await contentOf(seat, input);
    const head = await seat.reader.head(topic, task, key);
    if (head.version !== version) throw new ConflictError(key, version, head);
    // The coordinator applies submissions in order, and they have versions of their own.
    const expect = findTopic(seat.reader.charter, topic)?.contention === "sequential" ? undefined : version;
    return write(seat, { ...rest, topic, task, key, expect, cites: head.entry ? [...cites, head.entry] : cites });
  },
});

export const supersede = defineTool({
  name: "supersede",
  description:
    "Replace an entry of yours, or the current version of a key. The old entry stays in the board's history.",
  writes: true,
  input: z.strictObject({
    id: inputs.id,
    reason: z
      .enum(["update", "correction"])
      .describe("update: it was right then. correction: it was wrong, so what relied on it is redone."),
    ...content.shape,
  }),
  async run(seat, { id, reason, ...input }) {
    const supersedes = await findEntry(seat, id);
    return write(seat, { topic: supersedes.topic, supersedes, reason, ...(await contentOf(seat, input)) });
  },
});

export async function contentOf(
  seat: Seat,
  { text, body, sources, ...input }: z.output<typeof content>,
): Promise<Pick<Intent, "body" | "sources"> & { cites: Entry[] }> {
  if ((text === undefined) === (body === undefined)) {
    throw new BoardError("bad_argument", 'Give "text" or "body", and not both.');
  }
  const cites: Entry[] = [];
  for (const id of input.cites) {
    const entry = await findEntry(seat, id);
    const fault = isHidden(entry.standing)
      ? `is ${entry.standing}`
      : (await seat.isCorrected(entry)) && `was corrected by #${entry.supersededBy}`;
    if (fault) {
      const advice = "Nothing was stored. Drop what you took from it, call view, and write from what stands.";
      throw new BoardError("bad_argument", `#${entry.seq} ${fault}, so it cannot be relied on. ${advice}`);
    }
    cites.push(entry);
  }
  return { body: body ?? { text }, cites, sources };
}

async function write(seat: Seat, intent: Intent & { topic: string }): Promise<string> {
  seat.choose([intent.topic]);
  const { seq, topic, task, warning } = await seat.writer.write(seat.recorder.stamp(intent));
  const isSubmission = topic !== intent.topic;
  const isHeld = findTopic(seat.reader.charter, intent.topic)?.held;
  return element(isSubmission ? "submitted" : "written", {
    id: ids([seq]),
    topic: intent.topic,
    task: task ?? undefined,
    version: intent.key === undefined || isSubmission ? undefined : seq,
    note: isHeld ? "held: no agent sees it until it is released" : undefined,
    warning,
  });
}
