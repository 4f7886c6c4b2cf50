import type { StoredParked } from "@swarmboard/board";
import { type QueueState, quotaWarning, readQueues, readQuotas } from "@swarmboard/board";
import { describeRise, verdictKinds } from "@swarmboard/core";
import { servicesOf } from "@swarmboard/deploy";
import type { Desk } from "../desk.ts";
import { type Register, writeColumns } from "./register.ts";
import type { Alert, Health, Range } from "./shapes.ts";

const hourMs = 3_600_000;
const listedMax = 200;
/** A replica speaks every two seconds, and a review service that has just started has heard nobody. */
const startGraceSeconds = 6;

export async function readHealth(desk: Desk, register: Register, range: Range): Promise<Health> {
  const { reader, docket } = desk.clerk;
  const [queues, parked, present] = await Promise.all([readQueues(reader), reader.state.parked(), desk.replicas()]);
  const nowMs = Date.now();
  const [writes, verdicts] = [register.writes, register.verdicts].map((all) => all.get(range)?.read(nowMs));
  if (!writes || !verdicts) throw new Error("the register has a timeline for every range");
  const { total, byWriter, byTopic, byTemplate } = register.stats.stats();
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
    agents: agentsOf(queues, parked, present),
    parked: parked.slice(-listedMax).reverse(),
    junk: docket.junk.slice(-20).reverse(),
  };
}

export async function readAlerts(desk: Desk, register: Register): Promise<Alert[]> {
  const { reader, docket, swarm, lastStormAt } = desk.clerk;
  const [queues, parked, present, quotas] = await Promise.all([
    readQueues(reader),
    reader.state.parked(),
    desk.replicas(),
    readQuotas(reader.session),
  ]);
  const alerts: Alert[] = [];
  const raise = (code: Alert["code"], message: string): void => void alerts.push({ code, message });
  for (const use of quotas) if (use.nearlyFull) raise("quota", quotaWarning(use));
  for (const message of risingCorrections(register)) raise("corrections_rising", message);
  if (isWithin(lastStormAt, hourMs)) {
    const limit = `More than ${swarm.review.flagsPerMinuteMax} flags were due in one minute`;
    raise("flag_storm", `${limit}, so the rest were queued in the inbox, and agents were not warned of them.`);
  }
  const loops = parked.filter(({ code }) => code === "depth_limit" || code === "task_budget");
  const whose = (items: StoredParked[]): string => [...new Set(items.map(({ agent }) => agent))].join(", ");
  if (loops.length > 0) {
    raise(
      "loop_stopped",
      `The depth limit or a task's budget stopped ${counted(loops.length, "trigger")} of ${whose(loops)}.`,
    );
  }
  const failed = parked.filter(({ code }) => code !== "depth_limit" && code !== "task_budget");
  if (failed.length > 0) raise("parked", `${whose(failed)} gave up on ${counted(failed.length, "trigger")}.`);
  const services = servicesOf(swarm);
  for (const { name, replicas, waiting, paused } of agentsOf(queues, parked, present)) {
    // An agent that is only an identity runs elsewhere, when its owner likes.
    const isOurs = services.some((service) => service.identity === name && service.replicas > 0);
    if (isOurs && replicas === 0 && waiting > 0 && !paused && process.uptime() > startGraceSeconds) {
      raise("no_replicas", `No replica of ${name} is running, and its queue holds ${waiting}.`);
    }
  }
  const junk = docket.junk.at(-1);
  if (junk && isWithin(register.lastJunkAt, 24 * hourMs)) {
    raise("junk", `Readers skip something that a writer stored. The latest is #${junk.seq}: ${junk.reason}.`);
  }
  return alerts;
}

export function risingCorrections({ stats }: Register): string[] {
  return stats.rises().flatMap((rise) => (isWithin(rise.lastAt, 24 * hourMs) ? describeRise(rise) : []));
}

function agentsOf(
  queues: QueueState[],
  parked: StoredParked[],
  present: { identity: string; replicas: number }[],
): Health["agents"] {
  return [...new Set(queues.map(({ identity }) => identity))].map((name) => {
    const own = queues.filter(({ identity }) => identity === name);
    return {
      name,
      replicas: present.find(({ identity }) => identity === name)?.replicas ?? 0,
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

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
