import { askQuery } from "@swarmboard/board";
import { parentTask, seqSchema, type TaskStatus, taskStates } from "@swarmboard/core";
import { type Route, route } from "@swarmboard/http";
import { Tasks } from "@swarmboard/projection";
import { z } from "zod";
import type { ConsoleContext } from "../context.ts";
import { cardOf } from "./cards.ts";
import type { Excerpts } from "./excerpts.ts";
import { taskLineageOf, withText } from "./graph.ts";
import { lineageShape, type Row, rowShape, seqText } from "./shapes.ts";

const count = z.int().nonnegative();
const seqs = z.array(seqSchema);
const name = z.string().min(1);
const state = z.enum(taskStates);
const tokens = z.object({ calls: count, inputTokens: count, outputTokens: count });

const taskShape = z.object({
  task: z.string(),
  parent: z.string().optional(),
  state: state.describe("`waiting` is for a person."),
  request: rowShape.describe("Its first entry."),
  result: seqs.describe("The entries that answer it so far. They are checked only when the state is `done`."),
  replaced: seqs,
  withdrawn: seqs,
  checks: z
    .object({ supported: count, approved: count, unsettled: count, doubted: count, unchecked: count })
    .describe("The claims among the result and all that it relies on."),
  busy: z.array(z.object({ agent: z.string(), count })),
  cases: seqs.describe("The first 100 entries that wait for a person."),
  disputed: seqs
    .optional()
    .describe("The first 100 entries that the result is or relies on, and that are in a conflict."),
  failures: z.array(
    z.object({
      code: z.string(),
      message: z.string(),
      task: z.string(),
      agent: z.string().optional(),
      trigger: seqSchema.optional(),
    }),
  ),
  subtasks: z.record(state, count),
  cost: tokens.extend({ by: z.array(tokens.extend({ agent: z.string(), model: z.string() })) }),
});

const listQuery = z.strictObject({
  state: state.optional(),
  prefix: name.optional(),
  parent: name.optional().describe("Lists this task's direct subtasks, in place of the submitted tasks."),
  before: seqText.optional(),
  limit: z.coerce.number().int().min(1).max(200).default(50),
});

const listShape = z.object({
  tasks: z.array(taskShape).describe("Newest first."),
  next: seqSchema.nullable().describe("Pass it as `before` to go on, even after a short page. Null at the end."),
});

export type Task = z.infer<typeof taskShape>;
export type TaskList = z.infer<typeof listShape>;

export function taskRoutes({ connection: { session }, projection }: ConsoleContext, excerpts: Excerpts): Route[] {
  const describe = async (statuses: TaskStatus[]): Promise<Task[]> => {
    const { state } = projection;
    const standings = state.standings();
    const cards = statuses
      .flatMap(({ seq }) => state.lineage.get(seq) ?? [])
      .map((link) => cardOf(state, standings, link));
    const requests = new Map<number, Row>((await excerpts.rows(cards)).map((row) => [row.seq, row]));
    return statuses.map((status) => ({
      ...status,
      parent: parentTask(status.task),
      request: requests.get(status.seq) as Row,
    }));
  };
  /** Another replica may have answered, and be ahead of this one. */
  const catchUp = (): Promise<unknown> => projection.exclusively(() => projection.catchUp());
  const input = z.strictObject({ task: name });
  const list = { path: "/api/tasks", operation: "listTasks", summary: "Submitted tasks, with their state and cost" };
  const one = {
    path: "/api/task",
    operation: "getTask",
    summary: "A task's state, result and cost, subtasks included",
  };
  const lineage = { path: "/api/task/lineage", operation: "getTaskLineage", summary: "How a task's entries are built" };
  return [
    route({ method: "GET", ...list, input: listQuery, output: listShape }, async (query) => {
      const { tasks, next } = await askQuery(session, "tasks", { ...query, limit: query.limit + 1 });
      const page = tasks.slice(0, query.limit);
      await catchUp();
      return { tasks: await describe(page), next: (page.length < tasks.length ? page.at(-1)?.seq : next) ?? null };
    }),
    route({ method: "GET", ...one, input, output: taskShape }, async ({ task }) => {
      const { status } = await askQuery(session, "status", { task });
      await catchUp();
      return (await describe([status]))[0] as Task;
    }),
    route({ method: "GET", ...lineage, input, output: lineageShape }, ({ task }) => {
      const seqs = projection
        .module(Tasks)
        .records(task)
        .map(({ seq }) => seq);
      return withText(taskLineageOf(projection.state, seqs), excerpts);
    }),
  ];
}
