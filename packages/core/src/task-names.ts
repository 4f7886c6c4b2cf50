// A subtask's name is its parent's, the separator, and a part of its own.
import type { Link } from "./entry.ts";
import { encodeName } from "./names.ts";

const separator = "/~";

export function subtaskName(parent: string, part: string): string {
  return `${parent}${separator}${part}`;
}

/** Undefined if the name is not a subtask's. */
export function parentTask(task: string): string | undefined {
  const at = task.lastIndexOf(separator);
  return at > 0 ? task.slice(0, at) : undefined;
}

/** The task that `task` is part of, and that is itself part of none. */
export function rootTask(task: string): string {
  const parent = parentTask(task);
  return parent === undefined ? task : rootTask(parent);
}

/** The direct subtask of `parent` that `descendant` is, or is under. */
export function directSubtask(parent: string, descendant: string): string {
  const end = descendant.indexOf(separator, parent.length + separator.length);
  return end < 0 ? descendant : descendant.slice(0, end);
}

/** How the names of the subtasks that an agent starts in a task begin. */
export function subtaskPrefix(parent: string, agent: string): string {
  return subtaskName(parent, `${encodeName(agent)}.`);
}

/** A repair may withdraw each subtask of a batch and start another, and must still fit one batch. */
export const subtasksPerBatch = 499;

/** Whether an entry starts one of the subtasks that land in batches of their own, before their planner's run. */
export function isOverflowSubtask({ task, writer, run }: Pick<Link, "task" | "writer" | "run">): boolean {
  const parent = task === null ? undefined : parentTask(task);
  if (!run || !task || parent === undefined) return false;
  const prefix = `${subtaskPrefix(parent, writer)}${run.origin}.`;
  return task.startsWith(prefix) && Number(task.slice(prefix.length)) > subtasksPerBatch;
}
