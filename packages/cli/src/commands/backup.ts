import { resolve } from "node:path";
import type { Command } from "commander";
import { swarmCommand } from "../options.ts";
import { plain, print } from "../terminal.ts";

interface Options {
  swarm?: string;
}

export function registerBackup(program: Command): void {
  swarmCommand(program, "backup", "Copy a swarm's data and keys into a folder, whether it is running or stopped")
    .argument("<folder>", "a new or empty folder")
    .action(async (folder: string, options: Options) => {
      const { loadSwarm } = await import("@swarmboard/config");
      const { backUp, stateFolderOf } = await import("@swarmboard/deploy");
      const swarm = await loadSwarm(options.swarm);
      const place = { stateFolder: stateFolderOf(swarm.folder), url: process.env.SWARMBOARD_URL || undefined };
      const { streams } = await backUp(swarm, resolve(folder), place);
      print(plain(`Backed up "${swarm.board}" through #${streams.board.state.last_seq} to ${resolve(folder)}.`));
      print("It holds every private key of the swarm: keep it as you would keep them.");
    });
  swarmCommand(program, "restore-backup", "Restore a backup into a swarm that has no data yet")
    .argument("<folder>", 'what "swarmboard backup" wrote')
    .action(async (folder: string, options: Options) => {
      const { loadSwarm } = await import("@swarmboard/config");
      const { restoreBackup, stateFolderOf } = await import("@swarmboard/deploy");
      const swarm = await loadSwarm(options.swarm);
      const place = { stateFolder: stateFolderOf(swarm.folder), url: process.env.SWARMBOARD_URL || undefined };
      const { streams, time } = await restoreBackup(swarm, resolve(folder), place);
      print(plain(`Restored "${swarm.board}" through #${streams.board.state.last_seq}, as it was at ${time}.`));
      print(place.url ? 'Run "swarmboard apply", then start the services.' : 'Start it with "swarmboard up".');
    });
  swarmCommand(program, "recover", "Go on with a board whose disk lost its last records").action(
    async (options: Options) => {
      const { loadSwarm } = await import("@swarmboard/config");
      const { recoverBoard, stateFolderOf } = await import("@swarmboard/deploy");
      const swarm = await loadSwarm(options.swarm);
      const place = { stateFolder: stateFolderOf(swarm.folder), url: process.env.SWARMBOARD_URL || undefined };
      const loss = await recoverBoard(swarm, place);
      if (!loss) return print("The board has lost no records, so nothing was changed.");
      print(`Records lost: ${loss.count}. Their numbers will not be used again.`);
      print("Start the swarm. Then post again, and rule again on, whatever was done just before the loss.");
    },
  );
}
