import { type Presence, type QueueState, readAlerts, readQueues, type StoredParked } from "@swarmboard/board";
import { servicesOf } from "@swarmboard/config";
import { describeRise, verdictKinds } from "@swarmboard/core";
import type { ConsoleContext } from "../context.ts";
import { Activity, writeColumns } from "../tables/activity.ts";
import type { Alert, Health, Range } from "./shapes.ts";

const hourMs = 3_600_000;
const listedMax = 200;

export async function readHealth({ connection, projection, presence }: ConsoleContext, range: Range): Promise<Health> {
  const [queues, parked] = await Promise.all([readQueues(connection), connection.state.parked()]);
  const activity = projection.module(Activity);
  const nowMs = Date.now();
  const [writes, verdicts] = [activity.writes[range].read(nowMs), activity.verdicts[range].read(nowMs)];
  const { total, byWriter, byTopic, byTemplate } = activity.stats.stats();
  const table = <Name extends string>(names: readonly Name[], series: (name: Name, index: number) => number[]) =>
    Object.fromEntries(names.map((name, index) => [name, series(name, index)])) as Record<Name, number[]>;
  return {
    times: writes.times,
    writes: table(["all", "update", "correction", "repair"], (name) => writes.series("", writeColumns[name])),
    verdicts: verdicts.labels.map((writer) => ({
      writer,
      series: table(verdictKinds, (_, column) => verdicts.series(writer, column)),
    })),
    stats: { total, byWriter, byTopic, byTemplate: byTemplate.slice(0, listedMax) },
    agents: agentsOf(queues, parked, presence()),
    parked: parked.slice(-listedMax).reverse(),
    junk: projection.state.junk.toReversed(),
  };
}

/** The swarm's alerts, and those that only the projection can raise. */
export async function readConsoleAlerts(context: ConsoleContext): Promise<Alert[]> {
  const { connection, state, swarm } = context;
  // An agent that is only an identity runs elsewhere, when its owner likes.
  const expected = servicesOf(swarm).flatMap(({ identity, replicas }) => (replicas > 0 ? [identity] : []));
  await connection.syncCharters();
  const [ofSwarm, progress] = await Promise.all([
    readAlerts(connection, context.presence(), expected),
    connection.state.progress(),
  ]);
  const alerts: Alert[] = [...ofSwarm];
  const raise = (code: Alert["code"], message: string): void => void alerts.push({ code, message });
  for (const message of risingCorrections(context)) raise("corrections_rising", message);
  if (isWithin(progress?.stormAt, hourMs)) {
    const limit = `More than ${swarm.review.flagsPerMinuteMax} flags were due in one minute`;
    raise("flag_storm", `${limit}, so the rest were queued in the inbox, and agents were not warned of them.`);
  }
  const junk = state.junk.at(-1);
  if (junk && isWithin(junk.storedAt, 24 * hourMs)) {
    raise("junk", `Readers skip something that a writer stored. The latest is #${junk.seq}: ${junk.reason}.`);
  }
  return alerts;
}

export function risingCorrections({ projection }: ConsoleContext): string[] {
  const rises = projection.module(Activity).stats.rises();
  return rises.flatMap((rise) => (isWithin(rise.lastAt, 24 * hourMs) ? describeRise(rise) : []));
}

function agentsOf(queues: QueueState[], parked: StoredParked[], { services }: Presence): Health["agents"] {
  return [...new Set(queues.map(({ identity }) => identity))].map((name) => {
    const own = queues.filter(({ identity }) => identity === name);
    return {
      name,
      replicas: services.find(({ identity }) => identity === name)?.replicas ?? 0,
      waiting: own.reduce((sum, queue) => sum + queue.waiting, 0),
      inProgress: own.reduce((sum, queue) => sum + queue.inProgress, 0),
      paused: own.some((queue) => queue.paused),
      parked: parked.filter(({ agent }) => agent === name).length,
    };
  });
}

function isWithin(time: string | undefined, ms: number): boolean {
  return time !== undefined && Date.now() - Date.parse(time) < ms;
}
