import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Connection, createSeed, openConnection } from "@swarmboard/board";
import { loadSwarm } from "@swarmboard/config";
import { keyPath, type LocalOptions, startLocalSwarm, writePrivately } from "@swarmboard/deploy";
import { onTestFinished } from "vitest";
import { scratchFolder } from "../support/cli.ts";

/** A stored board holds no identity's private key, so its copy gets new ones. */
export async function copyOfStored(stored: string): Promise<string> {
  const folder = await scratchFolder();
  cpSync(stored, folder, { recursive: true });
  const { boardId } = JSON.parse(readFileSync(join(folder, "expected.json"), "utf8"));
  const admin = { board: (await loadSwarm(folder)).board, boardId, identity: "admin", seed: createSeed() };
  await writePrivately(keyPath(folder, "admin"), JSON.stringify(admin));
  return folder;
}

export async function startStored(folder: string, include?: LocalOptions["include"]) {
  const output: string[] = [];
  const onLine = (_: string, line: string): void => void output.push(line);
  const local = await startLocalSwarm(await loadSwarm(folder), { stateFolder: folder, include, onLine });
  onTestFinished(local.stop);
  const open = async (identity: string): Promise<Connection> => {
    const connection = await openConnection(local.access(identity));
    onTestFinished(() => connection.session.nc.close());
    return connection;
  };
  return { local, output, open };
}
