import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { appendFile, mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type Credentials, createSeed, readCredentials, signerOf } from "@swarmboard/board";
import type { SwarmSettings } from "@swarmboard/config";
import { identitiesOf } from "@swarmboard/config";
import { BoardError, builtIn, resourceName } from "@swarmboard/core";

/** Every identity's credentials. Only provisioning holds all of them. */
export interface Keyring {
  boardId: string;
  /** A revoked identity has none. */
  credentials: Map<string, Credentials>;
  /** Keys that a rotation has replaced. They stay on disk until it is complete, so that it can be resumed. */
  retiring: Map<string, Credentials>;
}

export function keyName(identity: string): string {
  // Names that differ only in case must not share a file.
  return /^[a-z0-9_-]{1,64}$/.test(identity) ? identity : resourceName(identity);
}

export function keyPath(stateFolder: string, identity: string): string {
  return join(stateFolder, "keys", `${keyName(identity)}.json`);
}

/** Reads the keys that exist and makes those that do not, unless they were revoked. */
export async function ensureKeyring(swarm: SwarmSettings, pathOf: (identity: string) => string): Promise<Keyring> {
  const credentials = new Map<string, Credentials>();
  const retiring = new Map<string, Credentials>();
  const identities = identitiesOf(swarm).filter((identity) => !isRevoked(pathOf(identity)));
  for (const identity of identities) {
    const path = pathOf(identity);
    if (existsSync(path)) credentials.set(identity, await readCredentials(path));
    if (existsSync(`${path}.old`)) retiring.set(identity, await readCredentials(`${path}.old`));
  }
  const [known] = credentials.values();
  if (known && known.board !== swarm.board) {
    const advice = `A board cannot be renamed: change "board" back, or move .swarmboard aside to start an empty board.`;
    throw new BoardError(
      "bad_config",
      `The keys in ${dirname(pathOf(builtIn.admin))} are for "${known.board}". ${advice}`,
    );
  }
  const boardId = known?.boardId ?? randomBytes(12).toString("hex");
  for (const identity of identities.filter((name) => !credentials.has(name))) {
    const made = { board: swarm.board, boardId, identity, seed: createSeed() };
    await writePrivately(pathOf(identity), credentialsText(made));
    credentials.set(identity, made);
  }
  return { boardId, credentials, retiring };
}

export function credentialsText(credentials: Credentials): string {
  return `${JSON.stringify(credentials, null, 2)}\n`;
}

/** An identity's keys, the newest first. */
export function keysOf(keyring: Keyring, identity: string): Credentials[] {
  return [keyring.credentials.get(identity), keyring.retiring.get(identity)].filter((key) => key !== undefined);
}

export function isRevoked(path: string): boolean {
  return existsSync(`${path}.revoked`);
}

/** The next `ensureKeyring` makes a new key. A rotation that is under way is left to finish. */
export async function retireKey(path: string): Promise<void> {
  if (isRevoked(path)) {
    await rm(path, { force: true });
    await rm(`${path}.revoked`);
  } else if (existsSync(path) && !existsSync(`${path}.old`)) {
    await rename(path, `${path}.old`);
  }
}

export async function revokeKey(path: string): Promise<void> {
  await writePrivately(`${path}.revoked`, "");
  await Promise.all([path, `${path}.old`].map((file) => rm(file, { force: true })));
}

/** For when neither the broker nor the charter knows the retiring keys any more. */
export async function forgetRetired(keyring: Keyring, pathOf: (identity: string) => string): Promise<void> {
  for (const [identity, { seed }] of keyring.retiring) {
    // The admin's first key anchors every audit, so its public half must be known from outside the broker.
    if (identity === builtIn.admin) await appendFile(`${pathOf(identity)}.past`, `${signerOf(seed).publicKey}\n`);
    await rm(`${pathOf(identity)}.old`, { force: true });
  }
  keyring.retiring.clear();
}

/** The public half of every key that the admin has had, from the path of its key file. */
export async function adminPublicKeys(path: string): Promise<string[]> {
  const past = existsSync(`${path}.past`) ? (await readFile(`${path}.past`, "utf8")).match(/\S+/g) : undefined;
  const held = await Promise.all([`${path}.old`, path].filter((file) => existsSync(file)).map(readCredentials));
  return [...(past ?? []), ...held.map(({ seed }) => signerOf(seed).publicKey)];
}

/** Whole or not at all, and by default readable by its owner alone. */
export async function writePrivately(path: string, text: string, mode = 0o600): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFile(`${path}.new`, text, { mode, flush: true });
  await rename(`${path}.new`, path);
}
