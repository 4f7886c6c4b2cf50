import { existsSync } from "node:fs";
import { mkdir, readFile, rm, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pause } from "@swarmboard/board";
import type { Swarm } from "@swarmboard/config";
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

/** The same, but only while `up` holds the lock: afterwards the port may be another swarm's. */
export async function runningUrl(stateFolder: string): Promise<string | undefined> {
  return existsSync(join(stateFolder, "lock")) ? readUrl(stateFolder) : undefined;
}

export function writeUrl(stateFolder: string, url: string): Promise<void> {
  return writePrivately(join(stateFolder, "url"), `${url}\n`);
}

/** Two brokers on one data folder would corrupt it. Returns the way to unlock. */
export async function lockState(stateFolder: string): Promise<() => Promise<void>> {
  const path = join(stateFolder, "lock");
  const unlock = (): Promise<void> => rm(path, { force: true });
  await makeStateFolder(stateFolder);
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

const lockStaleMs = 20_000;

/** One change at a time. A holder shows that it lives by touching the lock, since containers share no process ids. */
export async function lockChanges(stateFolder: string, signal?: AbortSignal): Promise<() => Promise<void>> {
  const path = join(stateFolder, "changing");
  await makeStateFolder(stateFolder);
  while (true) {
    try {
      await writeFile(path, "", { flag: "wx" });
      break;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
    const touchedMs = (await stat(path).catch(() => undefined))?.mtimeMs ?? Date.now();
    if (Math.abs(Date.now() - touchedMs) > lockStaleMs) await rm(path, { force: true });
    else await pause(100, signal);
    signal?.throwIfAborted();
  }
  const touch = setInterval(() => utimes(path, new Date(), new Date()).catch(() => {}), lockStaleMs / 10).unref();
  return () => {
    clearInterval(touch);
    return rm(path, { force: true });
  };
}

/** How `apply` tells a running `up` what is now in force. The text differs each time, because keys may have. */
export function writeApplied(stateFolder: string, swarm: Swarm): Promise<void> {
  return writePrivately(join(stateFolder, "applied.json"), JSON.stringify({ time: new Date(), swarm }));
}

/** Calls `onApplied` for each later `writeApplied`, one call at a time, until the signal aborts. */
export async function followApplied(
  stateFolder: string,
  signal: AbortSignal,
  onApplied: (swarm: Swarm) => Promise<void>,
): Promise<void> {
  const read = (): Promise<string> => readFile(join(stateFolder, "applied.json"), "utf8").catch(() => "");
  for (let seen = await read(); !signal.aborted; await pause(250, signal)) {
    const text = await read();
    if (text !== "" && text !== seen) await onApplied((JSON.parse(text) as { swarm: Swarm }).swarm);
    seen = text;
  }
}

async function makeStateFolder(stateFolder: string): Promise<void> {
  await mkdir(stateFolder, { recursive: true, mode: 0o700 });
  await writeFile(join(stateFolder, ".gitignore"), "*\n");
}

function isAlive(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
