// A backup of a running swarm is consistent because of its order. Queue positions come first, so whatever they
// count as done has its outputs, verdict or parking in the snapshots. The board comes last, so it has every
// entry that a verdict or review's progress names. Work that is delivered again after a restore lands once.
import { existsSync } from "node:fs";
import { copyFile, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { ConsumerInfo } from "@nats-io/jetstream";
import { type Session, StreamLog } from "@swarmboard/board";
import type { Swarm } from "@swarmboard/config";
import { swarmFileName } from "@swarmboard/config";
import { BoardError, builtIn, hasCode } from "@swarmboard/core";
import { hashFile, type Manifest, manifestName, type StreamRole, snapshotName, streamRoles } from "./backup-folder.ts";
import { brokerConfig } from "./broker-config.ts";
import { contentKeyFiles, contentKeysName, saveContentKeys } from "./content-keys.ts";
import { launchEmbeddedBroker } from "./embedded-broker.ts";
import { ensureKeyring, type Keyring, keyPath, writePrivately } from "./keyring.ts";
import { lockChanges, lockState } from "./locks.ts";
import { consumerNames, positionOf } from "./queues.ts";
import { dialAs } from "./reload.ts";
import { readUrl } from "./run-file.ts";
import { type Snapshot, saveSnapshot } from "./snapshot.ts";
import { ifProvisioned } from "./streams.ts";

export interface BackupPlace {
  stateFolder: string;
  /** Servers that Swarmboard does not start. Without it, the swarm's embedded broker. */
  url?: string | undefined;
}

/** Into folders that are new or empty. The swarm may be running or stopped. `keysFolder` takes the content keys. */
export async function backUp(swarm: Swarm, folder: string, place: BackupPlace, keysFolder?: string): Promise<Manifest> {
  const { stateFolder } = place;
  if (!existsSync(join(stateFolder, "keys"))) {
    const why = place.url
      ? `A backup needs the swarm's keys, and ${stateFolder} has none. Under compose, run it in the "provision" service.`
      : `The swarm in ${swarm.folder} has never run, so it has no data to back up.`;
    throw new BoardError("not_provisioned", why);
  }
  if (keysFolder !== undefined && !swarm.erasable)
    throw new BoardError("bad_argument", "Only an erasable board has content keys. Leave out --content-keys.");
  for (const path of keysFolder === undefined ? [folder] : [folder, keysFolder]) {
    await mkdir(path, { recursive: true, mode: 0o700 });
    if ((await readdir(path)).length === 0) continue;
    throw new BoardError("bad_argument", `${path} is not empty, and a backup overwrites nothing. Name a new folder.`);
  }
  const keysIn = keysFolder ?? join(folder, contentKeysName);
  // No key may be rotated between the charter's copy and the keys'.
  const unlock = await lockChanges(stateFolder);
  try {
    const keyring = await ensureKeyring(swarm, (identity) => keyPath(stateFolder, identity));
    const data = await withAdmin(swarm, keyring, place, async (admin) => {
      const saved = await saveData(admin, folder);
      const hasKeys = await ifProvisioned(new StreamLog(admin, admin.subjects.keyStream).info());
      return { ...saved, ...(hasKeys && { keysThrough: await saveContentKeys(admin, keysIn) }) };
    });
    await writeFile(join(folder, ".gitignore"), "*\n");
    const keys = (await readdir(join(stateFolder, "keys"))).map((name) => `keys/${name}`);
    for (const name of keys) await writePrivately(join(folder, name), await readFile(join(stateFolder, name), "utf8"));
    await copyFile(swarm.path, join(folder, swarmFileName));
    const files: Manifest["files"] = {};
    for (const name of [...streamRoles.map(snapshotName), ...keys]) files[name] = await hashFile(join(folder, name));
    const format = data.keysThrough === undefined ? 1 : 2;
    const manifest: Manifest = { format, board: swarm.board, time: new Date().toISOString(), files, ...data };
    await writePrivately(join(folder, manifestName), `${JSON.stringify(manifest, null, 2)}\n`);
    return manifest;
  } catch (error) {
    for (const name of [...streamRoles.map(snapshotName), "keys", contentKeysName, ".gitignore", swarmFileName])
      await rm(join(folder, name), { recursive: true, force: true });
    for (const name of contentKeyFiles) await rm(join(keysIn, name), { force: true });
    throw error;
  } finally {
    await unlock();
  }
}

/** On the running broker; or, if the embedded one is stopped, on one started for the purpose with no services. */
export async function withAdmin<Value>(
  swarm: Swarm,
  keyring: Keyring,
  { stateFolder, url }: BackupPlace,
  work: (admin: Session) => Promise<Value>,
): Promise<Value> {
  const using = (admin: Session): Promise<Value> => work(admin).finally(() => admin.close());
  const address = url ?? (await readUrl(stateFolder));
  try {
    const admin = address === undefined ? undefined : await dialAs(address, keyring, builtIn.admin);
    if (admin) return using(admin);
  } catch (error) {
    const isStopped = hasCode(error, "broker_unreachable", "bad_credentials") && existsSync(join(stateFolder, "data"));
    if (url !== undefined || !isStopped) throw error;
  }
  const unlock = await lockState(stateFolder);
  try {
    const config = brokerConfig.bind(undefined, swarm, keyring);
    const broker = await launchEmbeddedBroker({ config, stateFolder, onLine() {} });
    return await dialAs(broker.url, keyring, builtIn.admin).then(using).finally(broker.stop);
  } finally {
    await unlock();
  }
}

async function saveData(admin: Session, folder: string): Promise<Pick<Manifest, "streams" | "consumers" | "late">> {
  const { subjects } = admin;
  const consumers = [
    ...(await readConsumers(admin, subjects.boardStream)),
    ...(await readConsumers(admin, subjects.verdictStream)),
  ];
  const streams = {} as Manifest["streams"];
  for (const role of streamRoles) {
    const { config, state }: Snapshot = await saveSnapshot(
      admin,
      subjects[`${role}Stream`],
      join(folder, snapshotName(role)),
    );
    streams[role] = { config: { ...config }, state: { ...state } };
  }
  const late: Manifest["late"] = [];
  const named: [StreamRole, string][] = [
    ["verdict", subjects.note],
    ["state", subjects.template()],
  ];
  for (const [role, filter] of named) {
    const log = new StreamLog(admin, subjects[`${role}Stream`]);
    for await (const batch of log.scan(filter, { from: streams[role].state.last_seq + 1 })) {
      late.push(...batch.map(({ subject, data }) => ({ role, subject, data: Buffer.from(data).toString("base64") })));
    }
  }
  return { streams, consumers, late };
}

async function readConsumers(admin: Session, stream: string): Promise<Manifest["consumers"]> {
  const consumers: Manifest["consumers"] = [];
  for (const name of await consumerNames(admin, stream)) {
    const info = await admin.call<ConsumerInfo>(`CONSUMER.INFO.${stream}.${name}`);
    const { durable_name, metadata: _, ...config } = info?.config ?? {};
    if (!info || !durable_name) continue;
    const start = await positionOf(admin, info);
    consumers.push({ stream, config: { ...config, durable_name, ...start } });
  }
  return consumers;
}
