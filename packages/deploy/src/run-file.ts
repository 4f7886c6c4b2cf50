import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pause } from "@swarmboard/board";
import type { Swarm } from "@swarmboard/config";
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
