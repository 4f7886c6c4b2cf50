import { arrivals, type Head, readView, searchBoard, searchLimitMax } from "@swarmboard/board";
import { BoardError, buildView, declaredFilter, isCurrent } from "@swarmboard/core";
import { z } from "zod";
import { element, Page } from "./page.ts";
import type { Seat } from "./seat.ts";
import { defineTool, findEntry, inputs } from "./tool.ts";

/** Hosts commonly give up on a tool call after a minute. */
const waitMsMax = 55_000;

export const topics = defineTool({
  name: "topics",
  description:
    "Your identity, and the board's topics: which you read, which you may write, and which body fields are claims " +
    "that get checked against their sources.",
  input: z.strictObject({}),
  async run(seat) {
    const { charter } = seat.reader;
    const identity = seat.agent.name;
    const reads = seat.choose(undefined);
    const lines = seat.topics.map(({ name, writers, submissions, claims, contention, held }) => {
      const submitters = charter.topics.find((inbox) => inbox.name === submissions)?.writers ?? [];
      const write = [...writers, ...submitters].includes(identity);
      return element("topic", { name, read: reads.includes(name), write, claims: claims.join(" "), contention, held });
    });
    return [element("board", { name: charter.name, you: identity }), ...lines].join("\n");
  },
});

export const view = defineTool({
  name: "view",
  description:
    "Read the entries that stand on your topics, oldest first. When the budget is short the newest are kept. " +
    "`held` counts those left out until they have been checked. Call it before you write.",
  input: z.strictObject({ topics: inputs.topics, task: inputs.task, tokensMax: inputs.tokensMax }),
  async run(seat, { task, tokensMax, ...input }) {
    const topics = seat.choose(input.topics);
    const { text, entries, held, position } = await readView(seat.reader, seat.agent.name, { topics, task, tokensMax });
    seat.viewed(
      entries.map(({ seq }) => seq),
      position,
    );
    seat.advance(topics, task, position);
    return [element("view", { entries: entries.length, held: held || undefined, position }), text].join("\n").trimEnd();
  },
});

export const search = defineTool({
  name: "search",
  description: "Find what the swarm knows: the entries that stand and best match a question or some words, best first.",
  input: z.strictObject({
    query: z.string().regex(/\S/, "expected at least one word").describe("A question, or some words."),
    topics: z.array(z.string()).optional().describe("The default is all topics."),
    task: inputs.task,
    writer: z.string().optional(),
    limit: z.int().min(1).max(searchLimitMax).optional().describe("How many entries. The default is 10."),
    tokensMax: inputs.tokensMax,
  }),
  async run(seat, { query, task, writer, limit, tokensMax = seat.agent.view.tokensMax, ...input }, signal) {
    const topics = seat.choose(input.topics?.length ? input.topics : seat.topics);
    const { entries, position, warning } = await searchBoard(seat.reader, query, {
      topics,
      task,
      writer,
      limit,
      signal,
    });
    const found = buildView(entries, position, { reduce: "latest", tokensMax, isRanked: true });
    seat.recorder.see(found.entries, position);
    return [element("search", { matches: entries.length, warning }), found.text].join("\n").trimEnd();
  },
});

export const get = defineTool({
  name: "get",
  description:
    "Read one entry with its task and sources: by id, or by topic and key. For a key it also gives the version " +
    "that update needs.",
  input: z.strictObject({
    id: inputs.id.optional(),
    topic: z.string().optional(),
    key: z.string().optional(),
    task: inputs.keyTask,
    tokensMax: inputs.tokensMax,
  }),
  async run(seat, { id, topic, key, task = null, tokensMax }) {
    if (id === undefined && topic !== undefined && key !== undefined) {
      seat.choose([topic]);
      return showHead(seat, await seat.reader.head(topic, task, key), tokensMax);
    }
    if (id === undefined || key !== undefined) throw new BoardError("bad_argument", 'Give "id", or "topic" and "key".');
    const page = new Page(seat, tokensMax);
    await page.add(await findEntry(seat, id), "provenance");
    return page.send();
  },
});

export const trace = defineTool({
  name: "trace",
  description:
    "Show where an entry came from: what it relies on at every depth, nearest first, and the sources of each.",
  input: z.strictObject({ id: inputs.id, tokensMax: inputs.tokensMax }),
  async run(seat, { id, tokensMax }) {
    const page = new Page(seat, tokensMax);
    const reached = new Set([(await findEntry(seat, id)).seq]);
    for (const seq of reached) {
      const entry = await seat.reader.get(seq);
      if (!entry) continue;
      if (!(await page.add(entry, "provenance"))) return page.send(element("trace", { cutAt: `#${seq}` }));
      for (const parent of entry.reliesOn) reached.add(parent);
    }
    return page.send();
  },
});

export const wait = defineTool({
  name: "wait",
  description:
    "Wait for other writers' new entries, and return as soon as there are some, oldest first. It goes on from your " +
    "last view or wait of the same topics and task, so calling it again misses nothing.",
  input: z.strictObject({
    topics: inputs.topics,
    task: inputs.task,
    after: z.int().nonnegative().optional().describe("Go on from this position instead."),
    timeoutMs: z.int().min(100).max(waitMsMax).default(30_000),
    tokensMax: inputs.tokensMax,
  }),
  async run(seat, { task, after, timeoutMs, tokensMax, ...input }, cancelled) {
    const { reader, agent } = seat;
    // It would become the cursor, and every later wait would hear nothing.
    const end = after ? await reader.log.position() : 0;
    if (after && after > end) {
      throw new BoardError("bad_argument", `"after" is ${after}, and the board ends at ${end}. Leave it out.`);
    }
    const scope = { topics: seat.choose(input.topics), task };
    const filters = [...(await reader.filters(scope)), reader.session.subjects.release()];
    const isInView = declaredFilter(agent.view);
    const page = new Page(seat, tokensMax);
    const expiry = new AbortController();
    const timer = setTimeout(() => expiry.abort(), timeoutMs);
    let position = after ?? seat.cursor(scope.topics, task);
    try {
      const signal = AbortSignal.any([cancelled, expiry.signal]);
      following: for await (const batch of reader.log.follow(filters, position + 1, signal)) {
        for (const message of batch) {
          if (signal.aborted) break following;
          const [arrived] = await arrivals(reader, [message], scope, false);
          // Read again, because it may have been superseded since it arrived.
          const entry = arrived && arrived.writer !== agent.name ? await reader.get(arrived.seq) : undefined;
          if (entry && isCurrent(entry) && isInView(entry) && !(await page.add(entry, "text"))) break following;
          position = message.seq;
        }
        if (!page.isEmpty) break;
      }
    } finally {
      clearTimeout(timer);
    }
    // The answer to a cancelled call is thrown away, so its entries must come again.
    cancelled.throwIfAborted();
    seat.advance(scope.topics, task, position);
    return page.send(element("wait", { position, result: page.isEmpty ? "nothing new yet" : undefined }));
  },
});

export async function showHead(seat: Seat, { version, entry }: Head, tokensMax?: number): Promise<string> {
  const page = new Page(seat, tokensMax);
  if (entry) await page.add(entry, "provenance");
  return page.send(element("head", { version, value: entry ? undefined : "none" }));
}
