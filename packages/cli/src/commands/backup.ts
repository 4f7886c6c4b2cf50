import { resolve } from "node:path";
import type { Command } from "commander";
import { many, swarmCommand } from "../options.ts";
import { counted, plain, print } from "../terminal.ts";

interface Options {
  swarm?: string;
  contentKeys?: string;
  erasures?: string[];
  laterErasures?: boolean;
}

export function registerBackup(program: Command): void {
  swarmCommand(program, "backup", "Copy a swarm's data and keys into a folder, whether it is running or stopped")
    .argument("<folder>", "a new or empty folder")
    .option("--content-keys <folder>", "put an erasable board's content keys here, apart from its data")
    .action(async (folder: string, options: Options) => {
      const { loadSwarm } = await import("@swarmboard/config");
      const { backUp, stateFolderOf } = await import("@swarmboard/deploy");
      const swarm = await loadSwarm(options.swarm);
      const place = { stateFolder: stateFolderOf(swarm.folder), url: process.env.SWARMBOARD_URL || undefined };
      const keysFolder = options.contentKeys && resolve(options.contentKeys);
      const { streams, keysThrough } = await backUp(swarm, resolve(folder), place, keysFolder);
      print(plain(`Backed up "${swarm.board}" through #${streams.board.state.last_seq} to ${resolve(folder)}.`));
      print("It holds every private key of the swarm: keep it as you would keep them.");
      if (keysThrough === undefined) return;
      print(plain(`Its content keys are in ${keysFolder ?? resolve(folder, "content-keys")}.`));
      print("They open earlier backups too. Delete the earlier content keys, and what was erased is gone from those.");
    });
  swarmCommand(program, "restore-backup", "Restore a backup into a swarm that has no data yet")
    .argument("<folder>", 'what "swarmboard backup" wrote')
    .option("--content-keys <folder>", "the content keys of this backup or a later one (default: those in it)")
    .option(
      "--erasures <path>",
      "reapply the erasures of this list, later backup or old .swarmboard (repeatable)",
      many((path) => resolve(path)),
    )
    .option("--no-later-erasures", "state that nothing was erased after the backup")
    .action(async (folder: string, options: Options) => {
      const { loadSwarm } = await import("@swarmboard/config");
      const { restoreBackup, stateFolderOf } = await import("@swarmboard/deploy");
      const swarm = await loadSwarm(options.swarm);
      const place = { stateFolder: stateFolderOf(swarm.folder), url: process.env.SWARMBOARD_URL || undefined };
      const { streams, time, erasures } = await restoreBackup(swarm, resolve(folder), place, {
        keysFolder: options.contentKeys && resolve(options.contentKeys),
        erasures: options.erasures,
        noLaterErasures: options.laterErasures === false,
      });
      print(plain(`Restored "${swarm.board}" through #${streams.board.state.last_seq}, as it was at ${time}.`));
      if (erasures) {
        const from = erasures.lists.length > 0 ? `, from ${erasures.lists.join(" and ")}` : "";
        print(plain(`Reapplied ${counted(erasures.reapplied, "later erasure")}${from}.`));
      }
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
