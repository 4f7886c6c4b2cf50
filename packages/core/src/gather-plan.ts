// When an agent that gathers from subtasks may run, and what it is told of each.
import type { Charter } from "./charter.ts";
import { builtIn } from "./names.ts";
import { type Entry, isHidden } from "./standing.ts";
import type { TaskStatus } from "./task.ts";
import { awaitsRelease } from "./view.ts";

/** How one subtask ended. */
export interface Subtask {
  task: string;
  /** What the planner wrote to start it. */
  entry: Entry;
  /** `working` only when the deadline has passed. */
  status: "done" | "failed" | "working";
  /** Why it failed: the code of a parked trigger, `withdrawn` or `cancelled`. */
  error?: { code: string; message: string; agent?: string | undefined };
}

/** Who a gatherer waits for: the verifier, review, and every other agent whose work can lead to the topics. */
export function upstreamOf({ topics, agents }: Charter, gatherer: string, gathered: readonly string[]): Set<string> {
  const upstream = new Set<string>([builtIn.verifier, builtIn.review]);
  const reached = new Set(gathered);
  for (const topic of reached) {
    const writers = topics.find(({ name }) => name === topic)?.writers ?? [];
    for (const { name, reads } of agents) {
      if (name === gatherer || !writers.includes(name)) continue;
      upstream.add(name);
      for (const read of reads) reached.add(read);
    }
  }
  return upstream;
}

/** `entries` are those of the subtask and all under it. Undefined if what started it was retracted or withdrawn. */
export function describeSubtask(status: TaskStatus, entries: readonly Entry[]): Subtask | undefined {
  const { task, state, failures, busy } = status;
  const entry = currentRequest(status.seq, entries);
  if (!entry) return undefined;
  if (state === "failed" || state === "cancelled") {
    const { code, message, agent } = failures[0] ?? { code: "cancelled", message: "It was cancelled." };
    return { task, entry, status: "failed", error: { code, message, agent } };
  }
  return { task, entry, status: busy.length > 0 || entries.some(awaitsRelease) ? "working" : "done" };
}

/** The latest form of a subtask's first entry. It may still be held. */
function currentRequest(first: number, entries: readonly Entry[]): Entry | undefined {
  const forms = new Map<number, Entry>();
  for (const entry of entries)
    if (entry.seq === first || forms.has(entry.supersedes?.seq ?? 0)) forms.set(entry.seq, entry);
  const current = [...forms.values()].findLast(
    (form) => form.supersededBy === undefined && (!isHidden(form.standing) || awaitsRelease(form)),
  );
  return current?.kind === "entry" ? current : undefined;
}
