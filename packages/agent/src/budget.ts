import type { Connection } from "@swarmboard/board";
import type { StoredEntry, Subjects } from "@swarmboard/core";
import { type Job, runsOf } from "./job.ts";
import { PermanentFailure } from "./permanent-failure.ts";

const repairWindowMs = 3_600_000;
const repairsMin = 8;

/**
 * Stops loops, through however many agents they pass. Runs that are under way when a budget is reached
 * still land, so a task can overshoot by their outputs.
 */
export async function requireBudget(connection: Connection, { trigger: { depth, task }, last }: Job): Promise<void> {
  const { depthMax, taskEntriesMax, taskTokensMax } = connection.charter.limits;
  if (depth >= depthMax) {
    throw new PermanentFailure(
      "depth_limit",
      `It is ${depth} handler runs deep. Look for a loop, or raise "limits.depthMax".`,
    );
  }
  // Repairs can call for one another without growing any deeper.
  const lately = runsOf(last).filter(({ storedAt }) => Date.now() - Date.parse(storedAt) < repairWindowMs).length;
  if (lately >= Math.max(depthMax, repairsMin)) {
    throw new PermanentFailure(
      "depth_limit",
      `It has run ${lately} times in an hour. Look for outputs that rely on one another.`,
    );
  }
  if (task === null) return;
  // What came from outside the swarm is no loop, however large its task.
  let total = depth > 0 ? await countStored(connection, { task }) : 0;
  // Nor are the receipts that only report model calls.
  if (total >= taskEntriesMax) total -= await countStored(connection, { task, topic: null, key: null });
  if (total >= taskEntriesMax) {
    throw new PermanentFailure(
      "task_budget",
      `Its task has ${total} entries. Look for a loop, or raise "limits.taskEntriesMax".`,
    );
  }
  const tokens = taskTokensMax === undefined ? 0 : tokensUsed((await connection.read({ task })).entries);
  if (taskTokensMax !== undefined && tokens >= taskTokensMax) {
    throw new PermanentFailure(
      "task_budget",
      `Its task has used ${tokens} tokens. Look for a loop, or raise "limits.taskTokensMax".`,
    );
  }
}

async function countStored({ log, session }: Connection, filter: Parameters<Subjects["entry"]>[0]): Promise<number> {
  return (await log.peek(session.subjects.entry(filter), 1, 1)).total;
}

/** Each output of a run lists the model calls before it, so a run counts once, by its fullest list. */
export function tokensUsed(entries: readonly StoredEntry<unknown>[]): number {
  const byRun = new Map<string, number>();
  for (const { seq, writer, run, provenance } of entries) {
    const id = run ? `${run.cause} ${writer}` : `${seq}`;
    const used = provenance.modelCalls.reduce(
      (sum, call) => sum + (call.inputTokens ?? 0) + (call.outputTokens ?? 0),
      0,
    );
    byRun.set(id, Math.max(byRun.get(id) ?? 0, used));
  }
  return [...byRun.values()].reduce((sum, used) => sum + used, 0);
}
