import { isDeepStrictEqual } from "node:util";
import type { BoardWriter, Connection, Intent } from "@swarmboard/board";
import { checkBody, dependenciesOf, type Entry, isCurrent, isHidden, keyId } from "@swarmboard/core";
import { type Job, outputsOf, runsOf } from "./job.ts";
import { PermanentFailure } from "./permanent-failure.ts";

/**
 * Each new output supersedes the last run's output in the same place: the same key, or the same turn on
 * a topic. Old outputs left over are withdrawn. One that was updated since is left alone.
 */
export async function asRepair(
  connection: Connection,
  writer: BoardWriter,
  job: Job,
  intents: readonly Intent[],
): Promise<Intent[]> {
  const unmatched: Entry[] = [];
  for (const old of await outputsOf(connection, job.last)) if (await connection.isRepairable(old)) unmatched.push(old);
  const planned: Intent[] = [];
  for (const given of intents) {
    const place = {
      topic: (await writer.destination(given.topic)).name,
      task: given.task ?? null,
      key: given.key ?? null,
    };
    const at = given.supersedes === undefined ? unmatched.findIndex((old) => keyId(old) === keyId(place)) : -1;
    const [old] = at < 0 ? [] : unmatched.splice(at, 1);
    const versions = given.change
      ? (await connection.read({ topics: [place.topic], task: place.task, key: given.key })).entries
      : [];
    const intent = await withoutOwnEffect(job, given, old, versions);
    if (intent) planned.push(old ? { ...intent, supersedes: old, reason: "repair" } : intent);
  }
  const withdrawal = (old: Entry): Intent => ({
    topic: old.topic,
    kind: "tombstone",
    supersedes: old,
    reason: "repair",
    cites: job.inputs,
  });
  return [...planned, ...unmatched.map(withdrawal)];
}

/** What an earlier run added to a key's value must not be added again. Undefined if there is nothing to write. */
async function withoutOwnEffect(
  job: Job,
  intent: Intent,
  old: Entry | undefined,
  versions: readonly Entry[],
): Promise<Intent | undefined> {
  const bySeq = new Map(versions.map((version) => [version.seq, version]));
  const baseOf = (version: Entry): Entry | undefined =>
    bySeq.get(dependenciesOf(version).findLast((seq) => bySeq.has(seq)) ?? 0);
  const replaced = old && !isHidden(old.standing) ? old : undefined;
  let own = replaced ?? versions.findLast(isCurrent);
  while (own && !isOutputOf(job, own.seq)) own = baseOf(own);
  if (!intent.change || !own) return intent;
  const base = baseOf(own);
  const body = await intent.change(base);
  if (replaced)
    return { ...intent, change: undefined, body, cites: [...(intent.cites ?? []), ...(base ? [base] : [])] };
  if (isDeepStrictEqual(checkBody(body), own.body)) return undefined;
  throw new PermanentFailure(
    "built_on",
    `Its update #${own.seq} is wrong now, and later versions rest on it. Retract #${own.seq}, then retry.`,
  );
}

/** A rerun that relied on any of these would have them rerun in turn, without end. */
export async function builtOnEarlierRuns(connection: Connection, job: Job): Promise<Set<number>> {
  const built = new Set<number>();
  const from = runsOf(job.last).at(-1)?.seq;
  for (const entry of from === undefined ? [] : (await connection.read({ task: job.trigger.task, from })).entries) {
    if (isOutputOf(job, entry.seq) || dependenciesOf(entry).some((seq) => built.has(seq))) built.add(entry.seq);
  }
  return built;
}

/** How many runs in a row, just before this one, wrote something that is flagged itself. */
export async function countRetries(connection: Connection, job: Job): Promise<number> {
  let retries = 0;
  for (const run of runsOf(job.last)) {
    if (!(await outputsOf(connection, run)).some(isFoundWrong)) break;
    retries++;
  }
  return retries;
}

/** An output that only went out of date was no mistake. */
function isFoundWrong({ seq, flags, outdated }: Entry): boolean {
  return flags.includes(seq) && !outdated?.includes(seq);
}

function isOutputOf({ last }: Job, seq: number): boolean {
  return runsOf(last).some((run) => seq >= run.seq && seq < run.seq + run.entries);
}
