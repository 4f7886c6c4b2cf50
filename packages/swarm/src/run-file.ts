import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { BoardError } from "@swarmboard/core";
import { writePrivately } from "./keyring.ts";

/** Keys, the broker's data and the address of the running swarm live here, beside swarm.yaml. */
export function stateFolderOf(swarmFolder: string): string {
  return join(swarmFolder, ".swarmboard");
}

/** Where the swarm's broker last listened. */
export async function readUrl(stateFolder: string): Promise<string | undefined> {
  return (await readFile(join(stateFolder, "url"), "utf8").catch(() => undefined))?.trim();
}

export function writeUrl(stateFolder: string, url: string): Promise<void> {
  return writePrivately(join(stateFolder, "url"), `${url}\n`);
}

/** Two brokers on one data folder would corrupt it. Returns the way to unlock. */
export async function lockState(stateFolder: string): Promise<() => Promise<void>> {
  const path = join(stateFolder, "lock");
  const unlock = (): Promise<void> => rm(path, { force: true });
  await mkdir(stateFolder, { recursive: true, mode: 0o700 });
  await writeFile(join(stateFolder, ".gitignore"), "*\n");
  for (let attempt = 0; ; attempt++) {
    try {
      await writeFile(path, `${process.pid}\n`, { flag: "wx" });
      return unlock;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
    const holder = Number(await readFile(path, "utf8").catch(() => ""));
    if (attempt > 0 || isAlive(holder)) {
      const advice = `Stop it first. If no such swarm is running, delete ${path}.`;
      throw new BoardError("bad_config", `This swarm is running already, as process ${holder}. ${advice}`);
    }
    await unlock();
  }
}

function isAlive(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
