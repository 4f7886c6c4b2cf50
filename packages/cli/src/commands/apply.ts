import type { Swarm } from "@swarmboard/config";
import type { Command } from "commander";
import { swarmCommand } from "../options.ts";
import { counted, plain, print } from "../terminal.ts";

interface Options {
  swarm?: string;
  wait?: boolean;
}

const waitMsMax = 120_000;

export function registerApply(program: Command): void {
  swarmCommand(program, "apply", "Make a running swarm match its swarm.yaml, with no broker restart")
    .option("--wait", "wait up to two minutes for the broker to come up")
    .action((options: Options) => change(options, {}));
  swarmCommand(program, "rotate", "Give an identity a new key and shut out its old one; old signatures still verify")
    .argument("<identity>", "an agent, or operator, verifier, review, admin or system")
    .action((rotate: string, options: Options) => change(options, { rotate }));
  swarmCommand(program, "revoke", "Shut an identity out until its key is rotated; what it wrote stays")
    .argument("<identity>", "an agent, or operator, verifier or review")
    .action((revoke: string, options: Options) => change(options, { revoke }));
  swarmCommand(program, "discard", "Remove an agent's parked triggers and prompt templates for good; the board is kept")
    .argument("<agent>", "an agent, which swarm.yaml need no longer name")
    .action(discard);
}

async function discard(agent: string, options: Options): Promise<void> {
  const { swarm, ...place } = await findRunning(options);
  const count = await (await import("@swarmboard/deploy")).discardState(swarm, agent, place);
  print(plain(`Removed ${counted(count, "record")} of "${agent}" from the state stream.`));
}

async function findRunning(options: Options): Promise<{ swarm: Swarm; stateFolder: string; url: string }> {
  const { loadSwarm } = await import("@swarmboard/config");
  const { runningUrl, stateFolderOf } = await import("@swarmboard/deploy");
  const { BoardError } = await import("@swarmboard/core");
  const swarm = await loadSwarm(options.swarm);
  const stateFolder = stateFolderOf(swarm.folder);
  const url = process.env.SWARMBOARD_URL || (await runningUrl(stateFolder));
  if (!url) {
    const advice = 'Start it with "swarmboard up", or name servers of your own in SWARMBOARD_URL.';
    throw new BoardError("broker_unreachable", `The swarm in ${swarm.folder} is not running. ${advice}`);
  }
  return { swarm, stateFolder, url };
}

async function change(options: Options, key: { rotate?: string; revoke?: string }): Promise<void> {
  const { applySwarm } = await import("@swarmboard/deploy");
  const { BoardError, hasCode } = await import("@swarmboard/core");
  const { pause } = await import("@swarmboard/board");
  const { swarm, stateFolder, url } = await findRunning(options);
  // Set by a compose file whose cluster was chosen with --nodes.
  const replicas = process.env.SWARMBOARD_REPLICAS;
  if (replicas === "1" || replicas === "3" || replicas === "5") swarm.broker.replicas = Number(replicas) as 1 | 3 | 5;
  else if (replicas) throw new BoardError("bad_config", "SWARMBOARD_REPLICAS must be 1, 3 or 5.");

  const deadlineMs = Date.now() + waitMsMax;
  for (let attempt = 1; ; attempt++) {
    try {
      const warnings = await applySwarm(swarm, { url, stateFolder, ...key });
      for (const warning of warnings) console.error(plain(`swarmboard: warning: ${warning}`));
      break;
    } catch (error) {
      // A cluster that is still forming refuses streams for want of peers.
      const mayPass = hasCode(error, "broker_unreachable", "broker_refused");
      if (!options.wait || !mayPass || Date.now() > deadlineMs) throw error;
      // Not at once: under compose, the broker starts only after the first attempt has written its accounts.
      if (attempt % 20 === 5) console.error(plain(`swarmboard: waiting: ${error.message}`));
      await pause(500);
    }
  }
  const topics = counted(Object.keys(swarm.topics).length, "topic");
  const agents = counted(Object.keys(swarm.agents).length, "agent");
  print(plain(`Board "${swarm.board}" matches ${swarm.path}: ${topics}, ${agents}.`));
  if (key.rotate !== undefined) print(plain(`"${key.rotate}" has a new key, and no earlier one is accepted.`));
  if (key.revoke !== undefined) print(plain(`"${key.revoke}" is shut out. "swarmboard rotate" gives it a new key.`));
}
