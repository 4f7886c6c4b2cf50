// Carries out a schedule of faults, on the processes, files and proxies of this run alone.
import { readdir, stat, truncate } from "node:fs/promises";
import { basename, join } from "node:path";
import { boardOf, pause } from "@swarmboard/board";
import { builtIn } from "@swarmboard/core";
import type { Supervised } from "@swarmboard/deploy";
import { leaderOf, until, untilReplicated } from "../support/cluster.ts";
import { type History, trueClaim } from "./history.ts";
import { scenarioSteps } from "./scenarios.ts";
import { brokerFaults, type Fault, pick } from "./schedule.ts";
import { reviewLeader, type Stage, startReplica } from "./stage.ts";

interface Injection {
  target: string;
  heal(): unknown;
}

const operationsBetween = 12;

/**
 * Faults overlap, but a process or node has one at a time, and the brokers have one between them: the next
 * waits until the board has three current replicas and takes writes again. Resolves when all are healed.
 */
export async function inflict(stage: Stage, schedule: Fault[], onFault: (fault: History["faults"][0]) => void) {
  const startedMs = Date.now();
  const healing = new Map<string, Promise<void>>();
  const acknowledged = () => stage.history.operations.filter(({ seq }) => seq).length;
  for (const fault of schedule) {
    const { kind, lastsMs } = fault;
    if (kind in scenarioSteps) {
      await Promise.all(healing.values());
      onFault({ kind, target: "the swarm", atMs: Date.now() - startedMs, lastsMs });
      await scenarioSteps[kind](stage, fault);
      continue;
    }
    const victim = victimOf(stage, fault);
    await Promise.all([pause(fault.afterMs), healing.get(victim)]);
    const { target, heal } = await inject(stage, fault, victim);
    onFault({ kind, target, atMs: Date.now() - startedMs, lastsMs });
    const healed = pause(lastsMs).then(async () => {
      await heal();
      if (victim !== "brokers") return;
      await untilReplicated(stage.admin);
      const wanted = acknowledged() + operationsBetween;
      await until("writes to resume", () => acknowledged() >= wanted);
    });
    // Its failure is thrown where it is awaited.
    healed.catch(() => {});
    healing.set(victim, healed);
  }
  await Promise.all(healing.values());
}

function victimOf({ local, cluster }: Stage, { kind, aim }: Fault): string {
  if ((brokerFaults as readonly string[]).includes(kind)) return "brokers";
  if (kind === "poison_entry") return "poison";
  if (kind.endsWith("worker")) return pick(Object.keys(local.swarm.agents), aim);
  if (kind.endsWith("verifier")) return builtIn.verifier;
  return kind.endsWith("review") ? builtIn.review : pick(cluster.nodes, aim).name;
}

async function inject(stage: Stage, fault: Fault, victim: string): Promise<Injection> {
  if (victim === "brokers") return injectIntoBrokers(stage, fault);
  if (victim === "poison") return postPoison(stage);
  const door = stage.cluster.nodes.find(({ name }) => name === victim)?.door;
  if (door) {
    door.set(fault.kind === "lose_answers" ? "deaf" : "refusing");
    return { target: `the clients of ${victim}`, heal: () => door.set("open") };
  }
  const isReview = victim === builtIn.review;
  const replica = isReview ? await reviewLeader(stage) : stage.local.replicas(victim)[0];
  const { pid } = replica;
  const isKill = fault.kind.startsWith("kill");
  if (isKill) await replica.kill();
  else signal(replica, "SIGSTOP");
  const heal = async () => {
    // So that a frozen leader always thaws as one that has been replaced.
    if (isReview) await until("review's standby to take over", () => stage.leaders.at(-1) !== pid);
    if (isKill) await startReplica(stage, victim);
    else signal(replica, "SIGCONT");
  };
  return { target: isReview ? "review's leader" : victim, heal };
}

async function injectIntoBrokers(stage: Stage, { kind, aim }: Fault): Promise<Injection> {
  const { cluster, admin } = stage;
  const leader = await leaderOf(cluster, admin);
  if (kind === "pause_leader") {
    leader.signal("SIGSTOP");
    return { target: leader.name, heal: () => leader.signal("SIGCONT") };
  }
  if (kind === "isolate_leader") {
    leader.setRoutes("silent");
    return { target: leader.name, heal: () => leader.setRoutes("open") };
  }
  const victims = kind === "kill_cluster" ? cluster.nodes : [kind === "tear_tail" ? pick(cluster.nodes, aim) : leader];
  await Promise.all(victims.map((node) => node.kill()));
  if (kind === "tear_tail") await tearTail(join(stage.local.stateFolder, victims[0].name), 2500);
  return { target: victims.map(({ name }) => name).join(", "), heal: () => victims.map((node) => node.start()) };
}

/** Cuts the last few records off a node's copy of the board, as a disk that lied about a flush would. */
export async function tearTail(dataFolder: string, bytes: number): Promise<void> {
  const path = await lastBlockOf(dataFolder);
  await truncate(path, Math.max(0, (await stat(path)).size - bytes));
}

export async function lastBlockOf(dataFolder: string): Promise<string> {
  const blocks = (await readdir(dataFolder, { recursive: true })).filter((path) =>
    /BOARD_[^/]*\/msgs\/\d+\.blk$/.test(path),
  );
  const [last] = blocks.sort((a, b) => Number.parseInt(basename(b), 10) - Number.parseInt(basename(a), 10));
  return join(dataFolder, last);
}

/** A claim within every limit, whose quotation is very costly to look for in its source. */
async function postPoison({ operator, workload }: Stage): Promise<Injection> {
  const sources = [{ uri: "file:long/survey.txt", quote: "the zebra ... ".repeat(40_000) }];
  const post = async (id: string) =>
    (await boardOf(operator).append("poison", { id, text: trueClaim }, { sources })).seq;
  const posted = workload.record("append", post);
  return { target: builtIn.verifier, heal: () => posted };
}

function signal({ pid }: Supervised, name: NodeJS.Signals): void {
  if (pid) process.kill(pid, name);
}
