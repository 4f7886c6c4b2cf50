import { type Connection, nameOf, type Outcome } from "@swarmboard/board";
import { type Entry, isCurrent, isHidden } from "@swarmboard/core";
import { type Agent, topicsOf } from "./definition.ts";
import { findLastRun, type Job, type LastRun, outputsOf } from "./job.ts";
import type { Call } from "./triage.ts";

/**
 * Decides whether a delivery calls for a run, for an agent that runs once per task.
 *
 * Replicas need not agree on anything but the board: the entry that makes the condition true fires,
 * and the task's first entry keeps the deadline by coming again until the run has landed.
 */
export async function triageJoin(
  connection: Connection,
  agent: Agent,
  ownEntries: boolean,
  call: Call,
): Promise<Job | Outcome> {
  const { delivery, entry, ruling } = call;
  const last = await findLastRun(connection, entry.task, 0);
  if (last && !(await needsRepair(connection, last, call))) return "done";
  const topics = topicsOf(agent);
  const { entries } = await connection.read<unknown>({ topics, task: entry.task });
  if (!ruling && connection.rulings.landedHeld(entry)) return "done";
  const visible = entries.filter(
    ({ standing, writer }) => !isHidden(standing) && (ownEntries || writer !== connection.session.identity),
  );
  const holds = (inputs: Entry<unknown>[]): boolean =>
    inputs.length > 0 &&
    (typeof agent.when === "function"
      ? agent.when(inputs)
      : topics.every((topic) => inputs.some((input) => input.topic === nameOf(topic))));
  const now = inputsAt(visible, Infinity);
  const then = inputsAt(visible, entry.seq);
  // After a ruling, the order in which entries landed no longer says which one completes the task.
  const hasLostInput = entries.some(({ retractions }) => retractions.length > 0);
  const isOutOfOrder =
    ruling !== undefined || last !== undefined || hasLostInput || !visible.some(({ seq }) => seq === entry.seq);
  const completes = isOutOfOrder ? holds(now) : holds(then) && !holds(inputsAt(visible, entry.seq - 1));
  const job = (inputs: Entry<unknown>[]): Job => {
    const trigger = inputs.at(-1) as Entry<unknown>;
    return {
      trigger,
      inputs,
      timedOut: !completes,
      origin: 0,
      cause: Math.max(delivery.message.seq, trigger.seq),
      last,
    };
  };
  if (completes) return job(holds(now) ? now : then);

  const [first] = visible;
  if (agent.deadlineMs === undefined || !first || now.length === 0) {
    // The condition held once and holds no longer. What is tainted is hidden already, and can be restored.
    const trigger = visible.at(-1);
    const stands = ruling !== undefined && (await outputsOf(connection, last)).some(isCurrent);
    return trigger && stands ? { ...job([trigger]), withdraws: true } : "done";
  }
  if (!isOutOfOrder && first.seq !== entry.seq) return "done";
  const waitedMs = Date.now() - Math.min(Date.parse(first.storedAt), Date.parse(entry.storedAt));
  if (waitedMs >= agent.deadlineMs) return job(now);
  return { againInMs: Math.min(agent.deadlineMs - waitedMs, Math.max(200, Math.min(waitedMs, 30_000))) };
}

/** The entries that stood at a position. */
function inputsAt(entries: readonly Entry<unknown>[], position: number): Entry<unknown>[] {
  return entries.filter(
    ({ kind, seq, supersededBy }) =>
      kind === "entry" && seq <= position && (supersededBy === undefined || supersededBy > position),
  );
}

async function needsRepair(connection: Connection, last: LastRun, { entry, ruling }: Call): Promise<boolean> {
  if (ruling?.action === "rerun" && (await connection.origin(entry)) <= last.trigger) return last.cause < ruling.since;
  if (entry.seq <= last.trigger) return false;
  // A later input changes nothing, unless it can take the place of one that was retracted or corrected.
  const outputs = await outputsOf(connection, last);
  return (outputs.length > 0 || last.generation > 0) && outputs.every(({ standing }) => standing === "tainted");
}
