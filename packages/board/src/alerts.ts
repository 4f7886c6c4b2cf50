// The rules for what is wrong with a swarm. `status`, /health and the console all show what `alertsOf` returns.
import { builtIn, type Charter } from "@swarmboard/core";
import type { QueueState } from "./activity.ts";
import { type DiskUse, diskLevel, fullDiskMessage } from "./disk.ts";
import type { Presence } from "./presence.ts";
import { type QuotaUse, quotaWarning } from "./quota.ts";
import type { Parked } from "./side-state.ts";

export const alertCodes = [
  "disk_full",
  "disk_low",
  "quota",
  "state_blocked",
  "node_down",
  "no_review",
  "no_verifier",
  "verdicts_deferred",
  "consensus_down",
  "crashing",
  "no_replicas",
  "loop_stopped",
  "parked",
  "rechecks_failing",
] as const;

export interface Alert {
  code: (typeof alertCodes)[number];
  message: string;
  /** Text from the failing service or its model, so it is untrusted. */
  lastError?: string | undefined;
}

export interface SwarmState {
  charter: Pick<Charter, "topics" | "consensus">;
  queues: QueueState[];
  quotas: QuotaUse[];
  parked: Parked[];
  /** On a cluster, the nodes that hold the board. Empty on a single server. */
  nodes: { name: string; leader: boolean; current: boolean }[];
  disk: DiskUse | undefined;
  /** Undefined when the review service does not answer. */
  presence: Presence | undefined;
  /** The agents that the swarm starts itself; others may be absent with no alert. The default is all. */
  expected?: readonly string[] | undefined;
}

/** A service that crashes outside a run stops being reported this long after its last crash. */
const recoveredAfterMs = 60_000;

export function alertsOf(state: SwarmState): Alert[] {
  return [...storageAlerts(state), ...serviceAlerts(state), ...parkedAlerts(state.parked)];
}

/** Whether a part of the swarm has stopped working, as opposed to needing attention. */
export function isSerious({ code }: { code: string }): boolean {
  return ["disk_full", "no_verifier", "verdicts_deferred", "consensus_down", "crashing"].includes(code);
}

export function describeAlert({ message, lastError }: Pick<Alert, "message" | "lastError">): string {
  return lastError ? `${message} Last error: ${lastError}` : message;
}

function* storageAlerts({ disk, quotas, nodes }: SwarmState): Generator<Alert> {
  if (disk && diskLevel(disk) === "full") yield { code: "disk_full", message: fullDiskMessage };
  if (disk && diskLevel(disk) === "low") {
    const free = `${(disk.freeBytes / 1024 ** 2).toFixed(1)} MiB`;
    yield { code: "disk_low", message: `The broker's disk has ${free} free. Writes stop when it is full.` };
  }
  for (const use of quotas) {
    if (use.nearlyFull) yield { code: "quota", message: quotaWarning(use) };
    for (const writer of use.blocked ?? []) {
      const problem = `${writer} stored more than its share of the state stream, and can park nothing more.`;
      yield { code: "state_blocked", message: `${problem} Fix or revoke it, then run "swarmboard apply".` };
    }
  }
  for (const { name, current } of nodes) {
    if (!current) yield { code: "node_down", message: `The node ${name} is down or behind.` };
  }
}

function* serviceAlerts({ charter, queues, presence, expected }: SwarmState): Generator<Alert> {
  if (!presence) {
    yield {
      code: "no_review",
      message: "The review service does not answer: nothing is flagged, released or repaired.",
    };
    return;
  }
  const services = new Map(presence.services.map((service) => [service.identity, service]));
  const isDown = (name: string): boolean => presence.isComplete && !services.get(name)?.replicas;
  const lastErrorOf = (...names: string[]): string | undefined =>
    names.flatMap((name) => services.get(name)?.lastCrash ?? []).sort((a, b) => a.agoMs - b.agoMs)[0]?.error;
  const sum = (name: string, count: (queue: QueueState) => number): number =>
    queues.reduce((total, queue) => total + (queue.identity === name ? count(queue) : 0), 0);
  const backlogOf = (name: string): number =>
    sum(name, (queue) => (queue.paused ? 0 : queue.waiting + queue.inProgress));
  const reported = new Set<string>();

  const { verifier } = builtIn;
  if (isDown(verifier) && charter.topics.some(({ claims, held }) => claims.length > 0 || held)) {
    const message = `No verifier is running, so no claim is checked. Its queue holds ${backlogOf(verifier)}.`;
    yield { code: "no_verifier", message, lastError: lastErrorOf(verifier) };
    reported.add(verifier);
  }
  const deferred = presence.verifier?.deferred;
  if (deferred) {
    const causes = {
      budget: "its token budget is spent",
      outage: "its model does not answer",
      misconfigured: "its model refuses its settings",
      search: "the search index, which it needs to find conflicts, does not answer",
    };
    const what = `The verifier has deferred ${counted(deferred.entries, "claim")} since ${deferred.since}`;
    yield { code: "verdicts_deferred", message: `${what}: ${causes[deferred.cause]}.`, lastError: deferred.reason };
  }
  const failing = presence?.verifier?.failingSources;
  if (failing) {
    const message = `${counted(failing, "source")} could not be read at the last recheck, so claims may be out of date unseen.`;
    yield { code: "rechecks_failing", message: `${message} The verifier's log names the entries.` };
  }
  const members = charter.consensus?.members ?? [];
  if (members.length > 0 && members.every(isDown)) {
    const message = `None of the ${members.length} consensus members is running, so no question is decided.`;
    yield { code: "consensus_down", message, lastError: lastErrorOf(...members) };
    for (const member of members) reported.add(member);
  }

  for (const name of new Set([...queues.map(({ identity }) => identity), ...services.keys()])) {
    if (reported.has(name)) continue;
    const { crashes = 0, lost = 0, lastCrash } = services.get(name) ?? {};
    // Replicas also go silent when they are scaled away, so that counts only while a trigger keeps coming back.
    const isMidRun = Math.max(crashes, lost) >= 2 && sum(name, ({ redelivered }) => redelivered) > 0;
    if (isMidRun || (crashes >= 3 && lastCrash && lastCrash.agoMs < recoveredAfterMs)) {
      const times = `${Math.max(crashes, isMidRun ? lost : 0)} times in ten minutes`;
      const message = `${name} keeps crashing${isMidRun ? " in mid-run" : ""}: ${times}.`;
      yield { code: "crashing", message, lastError: lastErrorOf(name) };
    } else if (isDown(name) && backlogOf(name) > 0 && name !== verifier && expected?.includes(name) !== false) {
      const message = `No replica of ${name} is running, and its queue holds ${backlogOf(name)}.`;
      yield { code: "no_replicas", message, lastError: lastErrorOf(name) };
    }
  }
}

function* parkedAlerts(parked: Parked[]): Generator<Alert> {
  const isLoop = ({ code }: Parked): boolean => code === "depth_limit" || code === "task_budget";
  const whose = (items: Parked[]): string => [...new Set(items.map(({ agent }) => agent))].join(", ");
  const [loops, failed] = [parked.filter(isLoop), parked.filter((item) => !isLoop(item))];
  if (loops.length > 0) {
    const stopped = `${counted(loops.length, "trigger")} of ${whose(loops)}`;
    yield { code: "loop_stopped", message: `The depth limit or a task's budget stopped ${stopped}.` };
  }
  if (failed.length > 0) {
    const message = `${whose(failed)} gave up on ${counted(failed.length, "trigger")}.`;
    yield { code: "parked", message, lastError: failed.at(-1)?.message.slice(0, 1000) };
  }
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
