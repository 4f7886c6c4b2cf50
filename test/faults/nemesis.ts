// Carries out a schedule of faults, on the processes and proxies of this run alone.
import { pause, type Session } from "@swarmboard/board";
import { builtIn } from "@swarmboard/core";
import type { LocalSwarm, Supervised } from "@swarmboard/deploy";
import { type Cluster, leaderOf, until, untilReplicated } from "../support/cluster.ts";
import type { History } from "./history.ts";
import { brokerFaults, type Fault, pick } from "./schedule.ts";

export interface Stage {
  local: LocalSwarm;
  cluster: Cluster;
  /** Connected past the proxies. */
  admin: Session;
  /** How many of the clients' operations have been acknowledged. */
  acknowledged(): number;
  /** How often a service of this name has logged that it is ready. */
  readied(identity: string): number;
}

interface Strike {
  target: string;
  heal(): unknown;
}

const operationsBetween = 12;
const logged = { SWARMBOARD_LOG_LEVEL: "info" };

/**
 * Faults overlap, but a process or node has one at a time, and the brokers have one between them: the next
 * waits until the board has three current replicas and takes writes again. Resolves when all are healed.
 */
export async function inflict(stage: Stage, schedule: Fault[], onFault: (fault: History["faults"][0]) => void) {
  const startedMs = Date.now();
  const healing = new Map<string, Promise<void>>();
  for (const fault of schedule) {
    await pause(fault.afterMs);
    const lane = laneOf(stage, fault);
    await healing.get(lane);
    const { target, heal } = await strike(stage, fault, lane);
    onFault({ kind: fault.kind, target, atMs: Date.now() - startedMs, lastsMs: fault.lastsMs });
    const healed = pause(fault.lastsMs).then(async () => {
      await heal();
      if (lane !== "brokers") return;
      await untilReplicated(stage.admin);
      const wanted = stage.acknowledged() + operationsBetween;
      await until("writes to resume", () => stage.acknowledged() >= wanted);
    });
    // Its failure is thrown where it is awaited.
    healed.catch(() => {});
    healing.set(lane, healed);
  }
  await Promise.all(healing.values());
}

function laneOf({ local, cluster }: Stage, { kind, aim }: Fault): string {
  if ((brokerFaults as readonly string[]).includes(kind)) return "brokers";
  if (kind.endsWith("worker")) return pick(Object.keys(local.swarm.agents), aim);
  if (kind.endsWith("verifier")) return builtIn.verifier;
  return kind.endsWith("review") ? builtIn.review : pick(cluster.nodes, aim).name;
}

async function strike(stage: Stage, fault: Fault, lane: string): Promise<Strike> {
  if (lane === "brokers") return strikeBrokers(stage, fault);
  const { local, cluster } = stage;
  const door = cluster.nodes.find(({ name }) => name === lane)?.door;
  if (door) {
    door.set(fault.kind === "lose_answers" ? "deaf" : "refusing");
    return { target: `the clients of ${lane}`, heal: () => door.set("open") };
  }
  const [victim] = local.replicas(lane);
  if (fault.kind.startsWith("kill")) {
    await victim.kill();
    const heal = () => {
      const before = stage.readied(lane);
      local.start(lane, undefined, logged);
      return until(`${lane} to be ready`, () => stage.readied(lane) > before);
    };
    return { target: lane, heal };
  }
  signal(victim, "SIGSTOP");
  return { target: lane, heal: () => signal(victim, "SIGCONT") };
}

async function strikeBrokers({ cluster, admin }: Stage, { kind }: Fault): Promise<Strike> {
  const leader = await leaderOf(cluster, admin);
  if (kind === "pause_leader") {
    leader.signal("SIGSTOP");
    return { target: leader.name, heal: () => leader.signal("SIGCONT") };
  }
  if (kind === "isolate_leader") {
    leader.setRoutes("silent");
    return { target: leader.name, heal: () => leader.setRoutes("open") };
  }
  const victims = kind === "kill_cluster" ? cluster.nodes : [leader];
  await Promise.all(victims.map((node) => node.kill()));
  return { target: victims.map(({ name }) => name).join(", "), heal: () => victims.map((node) => node.start()) };
}

function signal({ pid }: Supervised, name: NodeJS.Signals): void {
  if (pid) process.kill(pid, name);
}
