import { boardOf } from "@swarmboard/board";
import { type TaskStatus, totalTokens } from "@swarmboard/core";
import { z } from "zod";
import { element, ids, Page } from "./page.ts";
import type { Seat } from "./seat.ts";
import { defineTool, inputs } from "./tool.ts";
import { content, contentOf } from "./writing.ts";

export const submit = defineTool({
  name: "submit",
  description: "Give the swarm a task: write its request to a topic that other agents read. Then call status.",
  writes: true,
  input: z.strictObject({
    topic: z.string(),
    ...content.omit({ cites: true }).shape,
    idempotencyKey: z.string().optional().describe("Submitting again with the same key gives the same task."),
  }),
  async run(seat, { topic, idempotencyKey, ...input }) {
    seat.choose([topic]);
    const { body, sources } = await contentOf(seat, { ...input, cites: [] });
    const { task, seq, created } = await boardOf(seat.reader).submit<unknown>(topic, body, { idempotencyKey, sources });
    return element("submitted", { task, id: ids([seq]), note: created ? undefined : "it was submitted before" });
  },
});

export const status = defineTool({
  name: "status",
  description:
    "Wait for a task, and give its state: working, waiting (for a person), done, failed or cancelled. " +
    "When it is done, its checked result follows. While it is working, call again.",
  input: z.strictObject({
    task: z.string(),
    seconds: z.number().min(0).max(55).default(30).describe("How long to wait while it is working."),
    tokensMax: inputs.tokensMax,
  }),
  async run(seat, { task, seconds, tokensMax }, cancelled) {
    const board = boardOf(seat.reader);
    let last = await board.status(task);
    const signal = AbortSignal.any([cancelled, AbortSignal.timeout(Math.ceil(seconds * 1000))]);
    if (last.state === "working")
      for await (last of board.follow(task, { signal })) if (last.state !== "working") break;
    return show(seat, last, tokensMax);
  },
});

async function show(seat: Seat, status: TaskStatus, tokensMax: number | undefined): Promise<string> {
  const page = new Page(seat, tokensMax);
  const entries = status.state === "done" ? await Promise.all(status.result.map((seq) => seat.reader.get(seq))) : [];
  // The query service gives positions only, and a ruling may have come since.
  const isStale = entries.some((entry) => entry?.standing !== "live");
  for (const entry of isStale ? [] : entries) if (!entry || !(await page.add(entry, "text"))) break;
  const state = isStale ? "working" : status.state;
  const heading = element("task", {
    name: status.task,
    state,
    ...(state === "done" && { result: ids(status.result), ...status.checks }),
    busy: status.busy.map(({ agent }) => agent).join(" "),
    cases: ids(status.cases),
    disputed: ids(status.disputed ?? []),
    replaced: ids(status.replaced),
    withdrawn: ids(status.withdrawn),
    tokens: totalTokens(status.cost),
  });
  const failures = status.failures.map(({ code, agent, message }) => element("failure", { code, agent, message }));
  return page.send([heading, ...failures].join("\n"));
}
