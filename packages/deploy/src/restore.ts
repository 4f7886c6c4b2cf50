import { existsSync } from "node:fs";
import { readdir, readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { type ListedErasure, pause, publish, readCredentials, type Session, StreamLog } from "@swarmboard/board";
import type { Swarm } from "@swarmboard/config";
import { BoardError, builtIn, hasCode } from "@swarmboard/core";
import { type BackupPlace, withAdmin } from "./backup.ts";
import { hashFile, type Manifest, readBackup, type StreamRole, snapshotName, streamRoles } from "./backup-folder.ts";
import { accountsFile, writeAccounts } from "./broker-config.ts";
import { type ContentKeys, contentKeysIn, erasuresName, readContentKeys } from "./content-keys.ts";
import { ensureKeyring, type Keyring, keyPath, writePrivately } from "./keyring.ts";
import { type ErasureSources, findErasureLists, readErasureList, reapplyErasures } from "./later-erasures.ts";
import { lockState } from "./locks.ts";
import { dialAs } from "./reload.ts";
import { requireVersion } from "./server-version.ts";
import { loadSnapshot, type Snapshot } from "./snapshot.ts";
import { ifProvisioned } from "./streams.ts";

const brokerWaitMsMax = 15_000;

export interface RestoreOptions extends ErasureSources {
  /** The content keys of this backup or a later one. The default is those in the backup. */
  keysFolder?: string | undefined;
}

export interface Restored extends Manifest {
  /** For an erasable board: the lists that were read, and how many of their erasures the backup lacked. */
  erasures?: { lists: string[]; reapplied: number } | undefined;
}

/** Into a swarm that has no data and no other keys. It overwrites nothing, and a failure leaves no data behind. */
export async function restoreBackup(
  swarm: Swarm,
  folder: string,
  place: BackupPlace,
  options: RestoreOptions = {},
): Promise<Restored> {
  const { stateFolder, url } = place;
  const manifest = await readBackup(folder);
  if (manifest.board !== swarm.board) {
    const boards = `of the board ${JSON.stringify(manifest.board)}, and ${swarm.path} declares ${JSON.stringify(swarm.board)}`;
    throw new BoardError("bad_config", `The backup is ${boards}. The backup has a copy of its swarm.yaml.`);
  }
  const erasable = await readErasableParts(folder, manifest, stateFolder, options);
  const unlock = await lockState(stateFolder);
  const staging = join(stateFolder, "restoring");
  let reapplied = 0;
  const load = async (keyring: Keyring, into: BackupPlace): Promise<void> => {
    reapplied = await withAdmin(swarm, keyring, into, (admin) => loadData(admin, swarm, folder, manifest, erasable));
  };
  try {
    await requireNothingToLose(place, manifest);
    if (url !== undefined) {
      const keyring = await installKeys(swarm, folder, manifest, stateFolder);
      await untilAdmitted(url, stateFolder, keyring);
      await load(keyring, place);
    } else {
      // Aside first, so that a restore cut short is never taken for a board.
      await rm(staging, { recursive: true, force: true });
      await load(await installKeys(swarm, folder, manifest, staging), { stateFolder: staging });
      await installKeys(swarm, folder, manifest, stateFolder);
      await rename(join(staging, "data"), join(stateFolder, "data"));
    }
    return erasable ? { ...manifest, erasures: { lists: erasable.lists, reapplied } } : manifest;
  } finally {
    await rm(staging, { recursive: true, force: true });
    await unlock();
  }
}

interface ErasableParts {
  keys: ContentKeys;
  lists: string[];
  erasures: ListedErasure[];
}

async function readErasableParts(
  folder: string,
  manifest: Manifest,
  stateFolder: string,
  options: RestoreOptions,
): Promise<ErasableParts | undefined> {
  const { keysThrough } = manifest;
  if (keysThrough === undefined) return undefined;
  const { boardId } = await readCredentials(keyPath(folder, builtIn.admin));
  const keysFolder = contentKeysIn(options.keysFolder ?? folder);
  const keys = await readContentKeys(keysFolder, boardId, keysThrough);
  const lists = await findErasureLists(stateFolder, boardId, manifest, options);
  const read = [join(keysFolder, erasuresName), ...lists].map((path) => readErasureList(path, boardId));
  return { keys, lists, erasures: (await Promise.all(read)).flat() };
}

/** Under compose the broker starts only once the accounts file is there, which is a moment ago. */
async function untilAdmitted(url: string, stateFolder: string, keyring: Keyring): Promise<void> {
  for (const deadlineMs = Date.now() + brokerWaitMsMax; ; await pause(250)) {
    try {
      return await (await dialAs(url, keyring, builtIn.admin)).close();
    } catch (cause) {
      if (!hasCode(cause, "broker_unreachable", "bad_credentials")) throw cause;
      if (cause.code === "broker_unreachable" && Date.now() < deadlineMs) continue;
      const advice = `Start the servers with ${join(stateFolder, accountsFile)} included, and run this again.`;
      throw new BoardError(cause.code, `No server at ${url} takes the backup's keys. ${advice}`, { cause });
    }
  }
}

/** The backup's own keys may be there already, from a restore that did not finish. */
async function requireNothingToLose({ stateFolder, url }: BackupPlace, { files }: Manifest): Promise<void> {
  const refuse = (what: string): BoardError =>
    new BoardError(
      "bad_config",
      `${stateFolder} holds ${what}, and a restore overwrites nothing. Move it aside first.`,
    );
  // Other servers are asked for their streams instead.
  if (url === undefined && existsSync(join(stateFolder, "data"))) throw refuse("a board");
  const admin = keyPath(stateFolder, builtIn.admin);
  for (const name of await readdir(join(stateFolder, "keys")).catch(() => [])) {
    const expected = files[`keys/${name}`];
    const isOther = expected ? expected !== (await hashFile(join(stateFolder, "keys", name))) : !existsSync(admin);
    if (isOther) throw refuse("other keys");
  }
}

async function installKeys(swarm: Swarm, folder: string, { files }: Manifest, stateFolder: string): Promise<Keyring> {
  for (const name of Object.keys(files).filter((file) => file.startsWith("keys/")))
    await writePrivately(join(stateFolder, name), await readFile(join(folder, name), "utf8"));
  const keyring = await ensureKeyring(swarm, (identity) => keyPath(stateFolder, identity));
  await writeAccounts(stateFolder, swarm, keyring);
  return keyring;
}

/** Returns how many erasures it reapplied. */
async function loadData(
  admin: Session,
  swarm: Swarm,
  folder: string,
  manifest: Manifest,
  erasable: ErasableParts | undefined,
): Promise<number> {
  requireVersion(admin.nc.info?.version ?? "0.0.0", "The broker");
  const logOf = (role: StreamRole): StreamLog => new StreamLog(admin, admin.subjects[`${role}Stream`]);
  for (const log of streamRoles.map(logOf)) {
    if (await ifProvisioned(log.info())) {
      throw new BoardError("bad_config", `The broker has the stream ${log.stream}, and a restore overwrites nothing.`);
    }
  }
  const made: string[] = [];
  try {
    const load = (name: string, { config, state }: Snapshot, path: string): Promise<void> => {
      const snapshot = { config: { ...config, name, num_replicas: swarm.broker.replicas }, state };
      return loadSnapshot(admin, snapshot, path, () => made.push(name));
    };
    for (const role of streamRoles)
      await load(logOf(role).stream, manifest.streams[role] as unknown as Snapshot, join(folder, snapshotName(role)));
    for (const { role, subject, data } of manifest.late)
      await publish(admin, logOf(role), [{ subject, data: Buffer.from(data, "base64") }]);
    if (erasable) await load(admin.subjects.keyStream, erasable.keys.snapshot, erasable.keys.path);
    const reapplied = erasable ? await reapplyErasures(admin, erasable.erasures) : 0;
    for (const { stream, config } of manifest.consumers)
      await admin.call(`CONSUMER.CREATE.${stream}.${config.durable_name}`, { stream_name: stream, config });
    return reapplied;
  } catch (error) {
    await Promise.allSettled(made.map((name) => admin.call(`STREAM.DELETE.${name}`)));
    throw error;
  }
}
