import { delimiter } from "node:path";
import type { Connection } from "@swarmboard/board";
import type { Command } from "commander";
import { swarmCommand } from "../options.ts";

export function registerServe(program: Command): void {
  swarmCommand(
    program,
    "serve",
    "Run the built-in service that SWARMBOARD_CREDENTIALS belongs to, as up and compose do",
  ).action(async ({ swarm }: { swarm?: string }) => {
    const { runService } = await import("@swarmboard/agent");
    await runService({}, (connection, signal) => serve(connection, swarm, signal));
  });
}

async function serve(connection: Connection, where: string | undefined, signal: AbortSignal): Promise<void> {
  const { BoardError, builtIn } = await import("@swarmboard/core");
  const { gatewayIdentity, hasGateway, loadSwarm } = await import("@swarmboard/config");
  const swarm = await loadSwarm(where);
  const { identity } = connection.session;
  if (identity === builtIn.admin) {
    const { serveMaintenance, stateFolderOf } = await import("@swarmboard/deploy");
    const { session } = connection;
    const dataFolders = process.env.SWARMBOARD_DATA_FOLDERS?.split(delimiter).filter(Boolean) ?? [];
    const report = (message: string): void => session.log.warn(message);
    await serveMaintenance(session, { stateFolder: stateFolderOf(swarm.folder), dataFolders, signal, report });
    return signal.aborted ? undefined : session.requireOpen();
  }
  if (identity === builtIn.review) return (await import("../serve-review.ts")).serveReview(connection, swarm, signal);
  if (identity === builtIn.verifier)
    return (await import("@swarmboard/verifier")).serveVerifier(connection, swarm, signal);
  if (identity === builtIn.coordinator) return (await import("@swarmboard/agent")).serveCoordinator(connection, signal);
  if (identity === gatewayIdentity && hasGateway(swarm))
    return (await import("@swarmboard/gateway")).serveGateway(connection, swarm, signal);
  const { prompt: instructions, writes: [writes] = [], search } = swarm.agents[identity] ?? {};
  if (instructions !== undefined && writes !== undefined) {
    return (await import("@swarmboard/agent")).servePrompt(connection, { instructions, writes, search }, signal);
  }
  if (swarm.consensus?.members.includes(identity)) {
    return (await import("@swarmboard/consensus-node")).serveModelMember(connection, signal);
  }
  throw new BoardError(
    "bad_config",
    `${JSON.stringify(identity)} is no built-in service. Give it a "run" command or a "prompt" in swarm.yaml.`,
  );
}
