// A subtask's name is its parent's, the separator, and a part of its own.
const separator = "/~";

export function subtaskName(parent: string, part: string): string {
  return `${parent}${separator}${part}`;
}

/** Undefined if the name is not a subtask's. */
export function parentTask(task: string): string | undefined {
  const at = task.lastIndexOf(separator);
  return at > 0 ? task.slice(0, at) : undefined;
}

/** The direct subtask of `parent` that `descendant` is, or is under. */
export function directSubtask(parent: string, descendant: string): string {
  const end = descendant.indexOf(separator, parent.length + separator.length);
  return end < 0 ? descendant : descendant.slice(0, end);
}
