import type { Command } from "commander";
import { dataCommand, swarmCommand } from "../options.ts";
import { plain, print, printJson } from "../terminal.ts";

interface Options {
  swarm?: string;
  json?: boolean;
}

export function registerStatus(program: Command): void {
  dataCommand(
    program,
    "status",
    "Show each queue and its replicas, what is parked, review's progress and the quota",
  ).action(async (options: Options) => {
    const [{ asOperator }, { printStatus, readStatus }] = await Promise.all([
      import("../access.ts"),
      import("../status.ts"),
    ]);
    const status = await asOperator(options, readStatus);
    if (options.json) printJson(status);
    else printStatus(status);
  });
  swarmCommand(program, "pause", "Stop giving an agent new work until it is resumed; what it has begun it finishes")
    .argument("<agent>", "an agent, or verifier")
    .action((agent: string, options: Options) => change(agent, options, true));
  swarmCommand(program, "resume", "Give a paused agent its work again, with all that came meanwhile")
    .argument("<agent>", "an agent, or verifier")
    .action((agent: string, options: Options) => change(agent, options, false));
}

async function change(agent: string, options: Options, isPaused: boolean): Promise<void> {
  const [{ asOperator }, { setPaused }] = await Promise.all([import("../access.ts"), import("@swarmboard/deploy")]);
  await asOperator(options, (connection) => setPaused(connection, agent, isPaused));
  print(plain(isPaused ? `"${agent}" is paused. Its work waits for "swarmboard resume".` : `"${agent}" is resumed.`));
}
