import { existsSync } from "node:fs";
import { readdir, readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { pause, publish, type Session, StreamLog } from "@swarmboard/board";
import type { Swarm } from "@swarmboard/config";
import { BoardError, builtIn, hasCode } from "@swarmboard/core";
import { type BackupPlace, withAdmin } from "./backup.ts";
import { hashFile, type Manifest, readBackup, type StreamRole, snapshotName, streamRoles } from "./backup-folder.ts";
import { accountsFile, writeAccounts } from "./broker-config.ts";
import { ensureKeyring, type Keyring, keyPath, writePrivately } from "./keyring.ts";
import { lockState } from "./locks.ts";
import { dialAs } from "./reload.ts";
import { requireVersion } from "./server-version.ts";
import { loadSnapshot, type Snapshot } from "./snapshot.ts";
import { ifProvisioned } from "./streams.ts";

const brokerWaitMsMax = 15_000;

/** Into a swarm that has no data and no other keys. It overwrites nothing, and a failure leaves no data behind. */
export async function restoreBackup(swarm: Swarm, folder: string, place: BackupPlace): Promise<Manifest> {
  const { stateFolder, url } = place;
  const manifest = await readBackup(folder);
  if (manifest.board !== swarm.board) {
    const boards = `of the board ${JSON.stringify(manifest.board)}, and ${swarm.path} declares ${JSON.stringify(swarm.board)}`;
    throw new BoardError("bad_config", `The backup is ${boards}. The backup has a copy of its swarm.yaml.`);
  }
  const unlock = await lockState(stateFolder);
  const staging = join(stateFolder, "restoring");
  const load = (keyring: Keyring, into: BackupPlace): Promise<void> =>
    withAdmin(swarm, keyring, into, (admin) => loadData(admin, swarm, folder, manifest));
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
    return manifest;
  } finally {
    await rm(staging, { recursive: true, force: true });
    await unlock();
  }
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

async function loadData(admin: Session, swarm: Swarm, folder: string, manifest: Manifest): Promise<void> {
  requireVersion(admin.nc.info?.version ?? "0.0.0", "The broker");
  const logOf = (role: StreamRole): StreamLog => new StreamLog(admin, admin.subjects[`${role}Stream`]);
  for (const log of streamRoles.map(logOf)) {
    if (await ifProvisioned(log.info())) {
      throw new BoardError("bad_config", `The broker has the stream ${log.stream}, and a restore overwrites nothing.`);
    }
  }
  const made: string[] = [];
  try {
    for (const role of streamRoles) {
      const { config, state } = manifest.streams[role] as unknown as Snapshot;
      const name = logOf(role).stream;
      const snapshot = { config: { ...config, name, num_replicas: swarm.broker.replicas }, state };
      await loadSnapshot(admin, snapshot, join(folder, snapshotName(role)), () => made.push(name));
    }
    for (const { role, subject, data } of manifest.late)
      await publish(admin, logOf(role), [{ subject, data: Buffer.from(data, "base64") }]);
    for (const { stream, config } of manifest.consumers)
      await admin.call(`CONSUMER.CREATE.${stream}.${config.durable_name}`, { stream_name: stream, config });
  } catch (error) {
    await Promise.allSettled(made.map((name) => admin.call(`STREAM.DELETE.${name}`)));
    throw error;
  }
}
