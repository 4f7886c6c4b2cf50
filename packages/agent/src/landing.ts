import { BoardWriter, type Connection, type Intent, untilUncontended } from "@swarmboard/board";
import { BoardError, type Draft, keyId, limits, type Run } from "@swarmboard/core";
import { findLastRun, type Job, onceKey } from "./job.ts";
import { asRepair } from "./repair.ts";

/** Stores a run's outputs once, all or none. False if another replica's run on the same trigger landed first. */
export function land(connection: Connection, job: Job, intents: readonly Intent[]): Promise<boolean> {
  const writer = new BoardWriter(connection);
  // A run with nothing to say needs no proof, unless it must never happen again or review may have to repeat it.
  const needsProof = job.last || job.origin === 0 || job.missed?.size || job.gathered;
  if (intents.length === 0 && !needsProof) return Promise.resolve(true);
  return untilUncontended(async () => {
    const planned = job.last ? await asRepair(connection, writer, job, intents) : intents;
    const drafts = await Promise.all(planned.map((intent) => writer.prepare(intent)));
    if ((await writer.send(asRun(job, drafts))).ok) return true;
    return (await isTaken(connection, job)) ? false : undefined;
  });
}

/** Whether a run has landed in this job's place. */
export async function isTaken(connection: Connection, job: Job): Promise<boolean> {
  return (await findLastRun(connection, job.trigger.task, job.origin))?.seq !== job.last?.seq;
}

/** Puts the once key on the first output that can take it, or else on a receipt, and that entry first. */
export function asRun(
  { trigger, inputs, origin, cause, last, missed, gathered }: Job,
  drafts: readonly Draft[],
): Draft[] {
  const keys = drafts.filter(({ key }) => key !== null).map(keyId);
  if (new Set(keys).size < keys.length) {
    throw new BoardError("bad_argument", "A handler wrote one key twice. Combine the two writes.");
  }
  const guard: Draft = drafts.find(({ key, task }) => key === null && task === trigger.task) ?? {
    ...{ kind: "receipt", topic: "", task: trigger.task, key: null, body: null, provenance: {} },
    ...{ reliesOn: inputs.map(({ seq }) => seq), saw: [], position: 0, depth: 0 },
  };
  const all = [
    Object.assign({}, guard, { once: onceKey(origin, last ? last.generation + 1 : 0) }),
    ...drafts.filter((draft) => draft !== guard),
  ];
  if (all.length > limits.outputsMax + 1) {
    throw new BoardError(
      "limit_exceeded",
      `A rerun's outputs and withdrawals are over ${limits.outputsMax}. Split the work.`,
    );
  }
  const run = { trigger: trigger.seq, origin, cause, entries: all.length };
  const depth = inputs.reduce((deepest, input) => Math.max(deepest, input.depth), 0) + 1;
  const first: Run = { ...run };
  if (missed?.size) first.missed = [...missed].slice(-limits.sawMax);
  if (gathered) first.gathered = gathered.topics;
  return all.map((draft, index) => Object.assign({}, draft, { run: index === 0 ? first : run, depth }));
}
