// A run's first entry takes a once key that the broker lets only one write have. The first run on a
// trigger takes `<origin>` and its nth repair `<origin>-<n>`, so runs form a chain with no forks.
import type { Connection } from "@swarmboard/board";
import { decodeRecord, type Entry, limits, type Run, type Subtask } from "@swarmboard/core";
import pMap from "p-map";

/** One run of a handler that is due. */
export interface Job {
  trigger: Entry<unknown>;
  /** Nothing is left to run on: call no handler, and withdraw the last run's outputs. */
  withdraws?: boolean;
  inputs: Entry<unknown>[];
  timedOut: boolean;
  origin: number;
  cause: number;
  /** The run that this one replaces. */
  last: LastRun | undefined;
  /** Held entries that the run goes without. Kept only for an agent with `rerunOnRelease`. */
  missed?: Set<number> | undefined;
  gathered?: Gathered | undefined;
  /** The entries whose content the handler has asked for and been given. */
  seen?: Set<number> | undefined;
}

/** What an agent with `gather` found in its task's subtasks. */
export interface Gathered {
  topics: string[];
  /** The entries that stand on those topics. */
  inputs: Entry<unknown>[];
  subtasks: Subtask[];
  /** Every entry of the subtasks, whatever its topic and standing. */
  entries: Entry[];
}

export interface LastRun extends Run {
  /** Its first entry. */
  seq: number;
  generation: number;
  storedAt: string;
  /** The run that it replaced. */
  before: LastRun | undefined;
}

/** The last run and all that it replaced. */
export function runsOf(last: LastRun | undefined): LastRun[] {
  const runs: LastRun[] = [];
  for (let run = last; run; run = run.before) runs.push(run);
  return runs;
}

export function noteSeen(job: Job, entries: readonly Entry<unknown>[]): void {
  job.seen ??= new Set();
  for (const { seq, unreadable } of entries) if (!unreadable) job.seen.add(seq);
}

/** The entries that an error or a prompt of the run may quote. */
export function entriesRead({ trigger, inputs, gathered, seen = new Set() }: Job): number[] {
  const given = [trigger, ...inputs, ...(gathered?.inputs ?? [])];
  return [...given.filter(({ unreadable }) => !unreadable).map(({ seq }) => seq), ...seen];
}

export function onceKey(origin: number, generation: number): string {
  return generation === 0 ? `${origin}` : `${origin}-${generation}`;
}

/** This agent's latest run on a trigger, as the leader has it. */
export async function findLastRun(
  connection: Connection,
  task: string | null,
  origin: number,
): Promise<LastRun | undefined> {
  const { subjects, identity: writer, boardId } = connection.session;
  let last: LastRun | undefined;
  for (let generation = 0; ; generation++) {
    const message = await connection.log.last(subjects.entry({ writer, task, once: onceKey(origin, generation) }));
    if (!message) return last;
    const record = decodeRecord(message, subjects, boardId);
    const run = record.type === "entry" ? record.entry.run : undefined;
    // Junk under the key still uses it up.
    last = {
      trigger: origin,
      origin,
      cause: 0,
      ...run,
      // The count is its writer's word, and no run is longer than one batch.
      entries: Math.min(run?.entries ?? 0, limits.outputsMax + 1),
      seq: message.seq,
      generation,
      storedAt: message.storedAt,
      before: last,
    };
  }
}

/** The run's outputs, with their standing now. */
export async function outputsOf(connection: Connection, run: LastRun | undefined): Promise<Entry[]> {
  const seqs = run ? Array.from({ length: run.entries }, (_, at) => run.seq + at) : [];
  const entries = await pMap(seqs, (seq) => connection.get(seq), { concurrency: 32 });
  return entries.filter(
    (entry): entry is Entry => entry?.kind === "entry" && entry.writer === connection.session.identity,
  );
}
