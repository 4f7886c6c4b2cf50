// When a task is done, and what its result is.
import type { Link } from "./entry.ts";
import { dependenciesOf, isCorrectionOrRepair } from "./lineage.ts";
import type { TaskChecks, TaskFailure, TaskState, TaskStatus } from "./task.ts";
import { parentTask } from "./task-names.ts";
import type { Verdict } from "./verdict.ts";

export interface TaskFacts extends Pick<TaskStatus, "task" | "result" | "withdrawn" | "busy" | "cases" | "failures"> {
  /** Its request, or that of a task above it, was cancelled. */
  isCancelled: boolean;
  /** Its first entry was retracted or withdrawn, with nothing in its place. */
  isDropped: boolean;
  /** An entry that was corrected or repaired, and that the result still relies on. */
  staleInput?: number | undefined;
}

/** The state, and the failures with the cause first. */
export function decideState(facts: TaskFacts): { state: TaskState; failures: TaskFailure[] } {
  const { task, result, withdrawn, busy, cases } = facts;
  const own = facts.failures.filter((failure) => failure.task === task);
  const failures = [...own, ...facts.failures.filter((failure) => failure.task !== task)];
  if (facts.isCancelled) return { state: "cancelled", failures };
  if (own.length > 0) return { state: "failed", failures };
  // Before `working`, because an agent that waits for the same decision keeps its work queued.
  if (cases.length > 0) return { state: "waiting", failures };
  if (busy.length > 0) return { state: "working", failures };
  const isSubtask = parentTask(task) !== undefined;
  if (isSubtask && facts.isDropped) return { state: "cancelled", failures };
  if (facts.staleInput !== undefined) {
    const message = `Its result relies on #${facts.staleInput}, which has been replaced, and no repair is under way.`;
    return { state: "failed", failures: [...failures, { code: "withdrawn", message, task }] };
  }
  if (result.length > 0) return { state: "done", failures };
  if (failures.length > 0) return { state: "failed", failures };
  if (withdrawn.length > 0 || facts.isDropped) {
    const message = "Its result or its request was retracted or withdrawn, and nothing has replaced it.";
    return { state: "failed", failures: [{ code: "withdrawn", message, task }] };
  }
  if (isSubtask) return { state: "done", failures };
  const message = 'Every agent has finished, and none wrote a result. Check "reads" and "output" in swarm.yaml.';
  return { state: "failed", failures: [{ code: "no_result", message, task }] };
}

/**
 * The entries that are or were a task's result, among those of the task and its subtasks, in board order: its own on
 * output topics, or else its subtasks'. A subtask that has none, or any task of a swarm with no output topic,
 * answers with the entries that nothing was built on.
 */
export function resultCandidates(task: string, links: readonly Link[], outputTopics: ReadonlySet<string>): Link[] {
  const request = new Set([links[0]?.seq]);
  for (const link of links) if (isCorrectionOrRepair(link) && request.has(link.supersedes.seq)) request.add(link.seq);
  const entries = links.filter(({ kind, seq }) => kind === "entry" && !request.has(seq));
  const outputs = entries.filter(({ topic }) => outputTopics.has(topic));
  const own = outputs.filter((link) => link.task === task);
  if (own.length > 0) return own;
  if (outputs.length > 0 || (outputTopics.size > 0 && parentTask(task) === undefined)) return outputs;
  const builtOn = new Set(entries.flatMap(dependenciesOf));
  return entries.filter(({ seq }) => !builtOn.has(seq));
}

/** How one claim was settled. */
export function checkOf(
  verdict: Pick<Verdict, "verdict" | "unchecked"> | undefined,
  isApproved: boolean,
): keyof TaskChecks {
  if (verdict?.verdict === "supported") return "supported";
  if (isApproved) return "approved";
  if (!verdict || verdict.unchecked) return "unchecked";
  return verdict.verdict === "unverifiable" ? "unsettled" : "doubted";
}
