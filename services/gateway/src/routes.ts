// A caller's tasks are named `<caller>:<id>`. That is all the state that the gateway has, so a restart loses nothing.
import { randomBytes } from "node:crypto";
import { type Board, connectionOf, searchBoard, searchLimitMax } from "@swarmboard/board";
import type { CallerSettings } from "@swarmboard/config";
import { BoardError, hasCode, rootTask, sha256, type TaskStatus } from "@swarmboard/core";
import { type Client, type Route, route, textRoute } from "@swarmboard/http";
import { renderReport } from "@swarmboard/operator";
import { z } from "zod";
import { statusEvents } from "./events.ts";
import {
  resultShape,
  searchShape,
  stateShape,
  statusShape,
  submittedShape,
  writeShape,
  writtenShape,
} from "./shapes.ts";

const waitMsMax = 300_000;
const mediaTypes = { markdown: "text/markdown", html: "text/html" };

const byTask = z.strictObject({ task: z.string() });
const whole = z.coerce.number().int();

export function routesOf(board: Board, callers: Record<string, CallerSettings>): Route[] {
  const requireTopic = ({ name }: Client, topic: string): void => {
    const writes = callers[name]?.writes ?? [];
    if (writes.includes(topic)) return;
    const allowed = writes.map((item) => JSON.stringify(item)).join(", ");
    throw new BoardError("write_denied", `This caller may write ${allowed}, and not ${JSON.stringify(topic)}.`);
  };

  /** Another caller's task gets the same answer as one that does not exist. */
  const ownStatus = async ({ name }: Client, task: string): Promise<TaskStatus> => {
    try {
      const status = callerOf(task) === name ? await board.status(task) : undefined;
      if (status?.submitter === board.identity) return status;
    } catch (error) {
      if (!hasCode(error, "unknown_task")) throw error;
    }
    throw new BoardError("unknown_task", "This caller has no such task.");
  };

  return [
    route(
      {
        method: "POST",
        path: "/v1/tasks",
        operation: "submitTask",
        summary: "Start a task. The same Idempotency-Key gives the same task again",
        input: writeShape.extend({ "idempotency-key": z.string().min(1).max(256).optional() }),
        headers: ["idempotency-key"],
        output: submittedShape,
      },
      async ({ topic, body, sources, "idempotency-key": key }, client) => {
        requireTopic(client, topic);
        const task = `${client.name}:${sha256(key ?? randomBytes(16)).slice(0, 32)}`;
        return board.submit(topic, body, { task, sources }).catch((error: unknown) => {
          if (!hasCode(error, "conflict")) throw error;
          throw new BoardError("conflict", "This Idempotency-Key was used for another request. Use a new one.");
        });
      },
    ),
    route(
      {
        method: "GET",
        path: "/v1/tasks",
        operation: "listTasks",
        summary: "The caller's tasks, newest first. For the next page, `before` is the `seq` of the last",
        input: z.strictObject({
          state: stateShape.optional(),
          before: whole.positive().optional(),
          limit: whole.min(1).max(500).default(100),
        }),
        output: z.object({ tasks: z.array(statusShape) }),
      },
      async (filter, { name }) => ({
        tasks: await board.tasks({ ...filter, submitter: board.identity, prefix: `${name}:` }),
      }),
    ),
    route(
      {
        method: "GET",
        path: "/v1/tasks/:task",
        operation: "getTask",
        summary: "A task's status",
        input: byTask,
        output: statusShape,
      },
      ({ task }, client) => ownStatus(client, task),
    ),
    route(
      {
        method: "GET",
        path: "/v1/tasks/:task/result",
        operation: "awaitResult",
        summary: "Wait for the checked result. 408 means ask again; 409 that the task failed or was cancelled",
        input: byTask.extend({
          timeoutMs: whole.min(100).max(waitMsMax).default(30_000),
          checked: z.enum(["true", "false"]).default("true"),
        }),
        output: resultShape,
      },
      async ({ task, timeoutMs, checked }, client) => {
        await ownStatus(client, task);
        return board.result(task, { timeoutMs, checked: checked === "true", signal: client.signal });
      },
    ),
    textRoute(
      {
        method: "GET",
        path: "/v1/tasks/:task/events",
        operation: "followTask",
        summary: "Server-sent events: a `status` now and after each change, also once the task is done",
        input: byTask,
        output: ["text/event-stream"],
      },
      async ({ task }, client) => {
        await ownStatus(client, task);
        return { type: "text/event-stream", body: statusEvents(board.follow(task, { signal: client.signal })) };
      },
    ),
    route(
      {
        method: "POST",
        path: "/v1/tasks/:task/cancel",
        operation: "cancelTask",
        summary: "Stop a task. One that is done stays done",
        input: byTask,
        output: statusShape,
      },
      async ({ task }, client) => {
        await ownStatus(client, task);
        return board.cancel(task);
      },
    ),
    route(
      {
        method: "POST",
        path: "/v1/tasks/:task/entries",
        operation: "appendEntry",
        summary: "Add an entry to a task",
        input: writeShape.extend(byTask.shape),
        output: writtenShape,
      },
      async ({ task, topic, body, sources }, client) => {
        requireTopic(client, topic);
        const { state, seq } = await ownStatus(client, task);
        if (state === "cancelled") throw new BoardError("task_cancelled", "The task is cancelled. Submit a new one.");
        // It relies on the request, so that cancelling reaches it too.
        return board.append(topic, body, { task, sources, cites: [seq] });
      },
    ),
    textRoute(
      {
        method: "GET",
        path: "/v1/tasks/:task/report",
        operation: "getReport",
        summary: "The task's outputs as they stand now, with their sources and any doubts",
        input: byTask.extend({ format: z.enum(["markdown", "html"]).default("markdown") }),
        output: Object.values(mediaTypes),
      },
      async ({ task, format }, client) => {
        await ownStatus(client, task);
        const body = await renderReport(connectionOf(board), task, { format, reviewerNotes: false });
        return { type: mediaTypes[format], body };
      },
    ),
    route(
      {
        method: "GET",
        path: "/v1/search",
        operation: "search",
        summary: "The entries of the caller's own tasks that stand and best match a question, best first",
        input: z.strictObject({
          query: z.string().describe("A question, or some words."),
          task: z.string().optional().describe("Only this task, with its subtasks."),
          topic: z.string().optional(),
          writer: z.string().optional(),
          limit: whole.min(1).max(searchLimitMax).default(10),
        }),
        output: searchShape,
      },
      async ({ query, topic, ...scope }, client) => {
        if (scope.task !== undefined) await ownStatus(client, scope.task);
        return searchBoard(connectionOf(board), query, {
          ...scope,
          topics: topic === undefined ? undefined : [topic],
          caller: client.name,
          // As with standing, the index is not trusted with whose an entry is.
          filter: ({ task }) => task !== null && callerOf(rootTask(task)) === client.name,
          signal: client.signal,
        });
      },
    ),
  ];
}

function callerOf(task: string): string | undefined {
  return /^([^:]+):[0-9a-f]{32}$/.exec(task)?.[1];
}
