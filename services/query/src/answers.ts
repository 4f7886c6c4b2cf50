import {
  BoardError,
  type QueryAnswers,
  type QueryRequest,
  requireName,
  sha256,
  type TaskStatus,
} from "@swarmboard/core";
import type { TaskRecord } from "@swarmboard/projection";
import type { SlowStatuses } from "./slow-statuses.ts";
import { subtasksOf, type TaskStatuses } from "./task-statuses.ts";

/** For one answer, so that a search of a large board does not hold review up. */
const tasksSearchedMax = 1000;

export function answerStatus(
  statuses: TaskStatuses,
  slow: SlowStatuses,
  { task, ignore }: QueryRequest<"status">,
): QueryAnswers["status"] {
  requireName("task", task);
  const status = slow.get(JSON.stringify([task, ignore]), () => statuses.of(task, ignore));
  if (status) return { status, version: sha256(JSON.stringify(status)).slice(0, 16) };
  throw new BoardError("unknown_task", `The board has no task ${JSON.stringify(task)}. "swarmboard tasks" lists them.`);
}

export function answerTasks(statuses: TaskStatuses, request: QueryRequest<"tasks">): QueryAnswers["tasks"] {
  const { state, submitter, prefix = "", limit, ignore } = request;
  const listed = newestFirst(statuses, request);
  const tasks: TaskStatus[] = [];
  for (const { seq, task, records } of listed) {
    if (!task.startsWith(prefix)) continue;
    if (submitter !== undefined && statuses.state.lineage.get(seq)?.writer !== submitter) continue;
    const status = statuses.of(task, ignore, records);
    if (status && status.state === (state ?? status.state) && tasks.push(status) === limit) return { tasks };
  }
  return { tasks, next: listed.length === tasksSearchedMax ? listed.at(-1)?.seq : undefined };
}

function newestFirst(
  { tasks, state }: TaskStatuses,
  { parent, before = Number.MAX_SAFE_INTEGER }: QueryRequest<"tasks">,
): { seq: number; task: string; records?: TaskRecord[] }[] {
  if (parent === undefined) {
    const requests = tasks.requestsBefore(before, tasksSearchedMax);
    return requests.map((seq) => ({ seq, task: state.lineage.get(seq)?.task as string }));
  }
  requireName("task", parent);
  return [...subtasksOf(parent, tasks.records(parent))]
    .map(([task, records]) => ({ seq: records[0]?.seq ?? 0, task, records }))
    .filter(({ seq }) => seq < before)
    .slice(-tasksSearchedMax)
    .reverse();
}
