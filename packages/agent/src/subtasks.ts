// A run lands as one batch, which is too small for a large plan. Subtasks past the first batch land before the run, in
// batches that are each a run of their own on the same trigger, so a retry or a repair replaces them in the usual way.
import { isDeepStrictEqual } from "node:util";
import { BoardWriter, type Connection, type Intent } from "@swarmboard/board";
import { BoardError, subtaskPrefix, subtasksPerBatch } from "@swarmboard/core";
import { findLastRun, type Job, outputsOf } from "./job.ts";
import { isTaken, land } from "./landing.ts";

/** What a handler wrote. */
export interface Outputs {
  intents: Intent[];
  /** The first entries of the subtasks after the first `subtasksPerBatch`. */
  overflow: Intent[];
  subtasks: number;
}

/** The name of a run's nth subtask, from 1. A rerun gives the same names, and so repairs the same subtasks. */
export function subtaskOf(agent: string, { trigger, origin }: Job, number: number): string {
  if (trigger.task === null)
    throw new BoardError("bad_argument", `#${trigger.seq} is board-wide, so it cannot have subtasks.`);
  return `${subtaskPrefix(trigger.task, agent)}${origin}.${number}`;
}

/** False if another replica's run on the same trigger landed first. */
export async function landOutputs(
  connection: Connection,
  job: Job,
  { intents, overflow, subtasks }: Outputs,
): Promise<boolean> {
  // An earlier run, or an attempt that crashed, may have left more batches than this one needs.
  const mayHaveBatches = subtasks > 0 || (job.trigger.task !== null && (job.last?.entries ?? 0) >= subtasksPerBatch);
  for (let start = 0; mayHaveBatches; ) {
    const batch = overflow.slice(start, start + subtasksPerBatch);
    const task = subtaskOf(connection.session.identity, job, subtasksPerBatch + start + 1);
    const last = await findLastRun(connection, task, job.origin);
    if (!last && batch.length === 0) break;
    const part = { ...job, trigger: { ...job.trigger, task }, last, missed: undefined, gathered: undefined };
    if (await isTaken(connection, job)) return false;
    const isStored = last?.cause === job.cause && (await hasLanded(connection, part, batch));
    if (isStored || (await land(connection, part, batch))) start += subtasksPerBatch;
  }
  return land(connection, job, intents);
}

/** Whether an earlier attempt stored this very batch. */
async function hasLanded(connection: Connection, { last }: Job, batch: readonly Intent[]): Promise<boolean> {
  const writer = new BoardWriter(connection);
  const stored = new Map((await outputsOf(connection, last)).map((entry) => [entry.task, entry]));
  for (const { topic, task, body } of batch) {
    const entry = stored.get(task ?? null);
    if (entry?.topic !== (await writer.destination(topic)).name || !isDeepStrictEqual(entry.body, body)) return false;
  }
  return stored.size === batch.length;
}
