import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pause } from "@swarmboard/board";
import { BoardError } from "@swarmboard/core";
import lockfile from "proper-lockfile";

export type Unlock = () => Promise<void>;

/** From the state folder. It is a folder of its own so that a container can mount it without the keys. */
export const locksFolder = "locks";

const staleMs = 20_000;

/** Lets one change to keys, accounts or streams run at a time, across processes and containers. */
export function lockChanges(stateFolder: string, signal?: AbortSignal): Promise<Unlock> {
  return acquire(stateFolder, "changes", signal);
}

/**
 * Claims the data folder for one broker, since two would corrupt it. The claim is a process id and not a lock
 * that expires, because a suspended `up` still has its broker.
 */
export async function lockState(stateFolder: string): Promise<Unlock> {
  const path = join(stateFolder, "lock");
  const unlockStart = await acquire(stateFolder, "start");
  try {
    const holder = Number(await readFile(path, "utf8").catch(() => ""));
    if (isAlive(holder)) {
      const advice = `Stop it first. If no such swarm is running, delete ${path}.`;
      throw new BoardError("bad_config", `This swarm is running already, as process ${holder}. ${advice}`);
    }
    await writeFile(path, `${process.pid}\n`);
    return () => rm(path, { force: true });
  } finally {
    await unlockStart();
  }
}

async function acquire(stateFolder: string, name: string, signal?: AbortSignal): Promise<Unlock> {
  await mkdir(join(stateFolder, locksFolder), { recursive: true, mode: 0o700 });
  await writeFile(join(stateFolder, ".gitignore"), "*\n", { flag: "wx" }).catch(() => {});
  // The library's default is to end the process when a lock is lost, as it is after a laptop sleeps.
  const options = { realpath: false, stale: staleMs, update: staleMs / 10, onCompromised() {} };
  while (true) {
    signal?.throwIfAborted();
    try {
      const release = await lockfile.lock(join(stateFolder, locksFolder, name), options);
      return () => release().catch(() => {});
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
    }
    await pause(100, signal);
  }
}

function isAlive(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
