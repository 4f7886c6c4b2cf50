import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type Credentials, createSeed, readCredentials } from "@swarmboard/board";
import { BoardError, builtIn, resourceName } from "@swarmboard/core";
import { identitiesOf } from "./charter.ts";
import type { SwarmSettings } from "./schema.ts";

/** Every identity's credentials. Only provisioning holds all of them. */
export interface Keyring {
  boardId: string;
  credentials: Map<string, Credentials>;
}

export function keyPath(stateFolder: string, identity: string): string {
  // Names that differ only in case must not share a file.
  const file = /^[a-z0-9_-]{1,64}$/.test(identity) ? identity : resourceName(identity);
  return join(stateFolder, "keys", `${file}.json`);
}

/** Reads the keys that exist and makes those that do not. */
export async function ensureKeyring(swarm: SwarmSettings, pathOf: (identity: string) => string): Promise<Keyring> {
  const credentials = new Map<string, Credentials>();
  const identities = identitiesOf(swarm);
  for (const identity of identities) {
    if (existsSync(pathOf(identity))) credentials.set(identity, await readCredentials(pathOf(identity)));
  }
  const [known] = credentials.values();
  if (known && known.board !== swarm.board) {
    const advice = `A board cannot be renamed: change "board" back, or start the new one in another folder.`;
    throw new BoardError(
      "bad_config",
      `The keys in ${dirname(pathOf(builtIn.admin))} are for "${known.board}". ${advice}`,
    );
  }
  const boardId = known?.boardId ?? randomBytes(12).toString("hex");
  for (const identity of identities.filter((name) => !credentials.has(name))) {
    const made = { board: swarm.board, boardId, identity, seed: createSeed() };
    await writePrivately(pathOf(identity), `${JSON.stringify(made, null, 2)}\n`);
    credentials.set(identity, made);
  }
  return { boardId, credentials };
}

/** Whole or not at all, and readable by its owner alone. */
export async function writePrivately(path: string, text: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFile(`${path}.new`, text, { mode: 0o600, flush: true });
  await rename(`${path}.new`, path);
}
