// Changes a running swarm. Every step can be repeated, so `apply` also finishes a change that was cut short.
import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Session } from "@swarmboard/board";
import type { Swarm } from "@swarmboard/config";
import { identitiesOf } from "@swarmboard/config";
import { BoardError, builtIn, hasCode, limits } from "@swarmboard/core";
import { accountsFile, brokerAccounts, writeAccounts } from "./broker-config.ts";
import {
  credentialsText,
  ensureKeyring,
  forgetRetired,
  type Keyring,
  keyName,
  keyPath,
  retireKey,
  revokeKey,
  writePrivately,
} from "./keyring.ts";
import { lockChanges } from "./locks.ts";
import { admitKeys, provisionCharter, provisionStreams } from "./provision.ts";
import { dialAs, reloadBroker } from "./reload.ts";
import { writeApplied } from "./run-file.ts";
import { clearState } from "./state-shares.ts";

export interface ApplyOptions {
  url: string;
  stateFolder: string;
  /** Gives this identity a new key, even if its last one was revoked. */
  rotate?: string | undefined;
  revoke?: string | undefined;
}

/**
 * Makes the broker match the swarm without restarting it. Resolves once every identity's access is proved, with
 * warnings for the operator.
 */
export async function applySwarm(swarm: Swarm, options: ApplyOptions): Promise<string[]> {
  const { url, stateFolder, rotate, revoke } = options;
  requireChangeable(swarm, options);
  const pathOf = (identity: string): string => keyPath(stateFolder, identity);
  const unlock = await lockChanges(stateFolder);
  try {
    let payloadMax: number = limits.messageBytesMax;
    let keyring = await ensureKeyring(swarm, pathOf);
    if (!existsSync(join(stateFolder, accountsFile))) await prepareFirstStart(stateFolder, swarm, keyring);
    await asAdmin(options, keyring, async (admin) => {
      await provisionStreams(admin, swarm, keyring);
      payloadMax = admin.nc.info?.max_payload ?? payloadMax;
      if (rotate !== undefined) await retireKey(pathOf(rotate));
      if (revoke !== undefined) await revokeKey(pathOf(revoke));
      keyring = await ensureKeyring(swarm, pathOf);
      // An entry is judged by the charter in force when it landed, so the charter must list each key for
      // as long as the broker accepts it: from before the reload, until after it.
      await admitKeys(admin, keyring);
    });
    await writeAccounts(stateFolder, swarm, keyring);
    await handOutKeys(stateFolder, swarm, keyring);
    const problem = await reloadBroker(url, keyring, brokerAccounts(swarm, keyring).probe);
    if (problem)
      throw new BoardError("broker_refused", `The change is not in force: ${problem}. ${ownAdvice(options)}`);
    const warnings = await asAdmin(options, keyring, (admin) => provisionCharter(admin, swarm, keyring));
    await forgetRetired(keyring, pathOf);
    await writeApplied(stateFolder, swarm);
    const small = `The broker's max_payload is ${payloadMax} bytes, so a larger entry or ruling is refused.`;
    if (payloadMax < limits.messageBytesMax) warnings.push(`${small} Set "max_payload: 8MB" on its servers.`);
    return warnings;
  } finally {
    await unlock();
  }
}

/** Removes an agent's parked triggers and prompt templates. Returns how many messages that was. */
export async function discardState(swarm: Swarm, agent: string, options: ApplyOptions): Promise<number> {
  const unlock = await lockChanges(options.stateFolder);
  try {
    const keyring = await ensureKeyring(swarm, (identity) => keyPath(options.stateFolder, identity));
    return await asAdmin(options, keyring, (admin) => clearState(admin, agent, "all"));
  } finally {
    await unlock();
  }
}

/** From the state folder. Compose mounts a volume here, and in that identity's containers alone. */
export function keyMountOf(identity: string): string {
  return `mounts/${keyName(identity)}`;
}

export const mountedKeyName = "key.json";

/** From the state folder: the password by which the servers of a compose cluster know each other. */
export const routeSecretFile = "broker/route-secret";

/** The accounts come last, because a broker's container starts its server when it sees them. */
async function prepareFirstStart(stateFolder: string, swarm: Swarm, keyring: Keyring): Promise<void> {
  const isCompose = existsSync(join(stateFolder, keyMountOf(builtIn.operator)));
  if (isCompose) await writePrivately(join(stateFolder, routeSecretFile), randomBytes(24).toString("hex"));
  await writeAccounts(stateFolder, swarm, keyring);
}

async function handOutKeys(stateFolder: string, swarm: Swarm, keyring: Keyring): Promise<void> {
  for (const identity of identitiesOf(swarm)) {
    const folder = join(stateFolder, keyMountOf(identity));
    if (!existsSync(folder)) continue;
    const credentials = keyring.credentials.get(identity);
    // The volume is what keeps others out, and an agent's own image may run as any user.
    if (credentials) await writePrivately(join(folder, mountedKeyName), credentialsText(credentials), 0o644);
    else await rm(join(folder, mountedKeyName), { force: true });
  }
}

async function asAdmin<Value>(
  options: ApplyOptions,
  keyring: Keyring,
  work: (admin: Session) => Promise<Value>,
): Promise<Value> {
  const admin = await dialAs(options.url, keyring, builtIn.admin).catch((cause: unknown) => {
    if (hasCode(cause, "broker_unreachable")) {
      throw new BoardError(cause.code, `${cause.message} ${ownAdvice(options)}`, { cause });
    }
    if (!hasCode(cause, "bad_credentials")) throw cause;
    const message = `The broker at ${options.url} does not know this swarm's keys. ${ownAdvice(options)}`;
    throw new BoardError("bad_credentials", message, { cause });
  });
  try {
    return await work(admin);
  } finally {
    await admin.close();
  }
}

function ownAdvice({ stateFolder }: ApplyOptions): string {
  const path = join(stateFolder, accountsFile);
  return `On servers of your own, include the current ${path}, reload them twice, and run "swarmboard apply".`;
}

function requireChangeable(swarm: Swarm, { rotate, revoke }: ApplyOptions): void {
  const known = identitiesOf(swarm);
  const unknown = [rotate, revoke].find((identity) => identity !== undefined && !known.includes(identity));
  if (unknown !== undefined) {
    const names = known.map((name) => JSON.stringify(name)).join(", ");
    throw new BoardError("bad_argument", `The swarm has no identity ${JSON.stringify(unknown)}. It has ${names}.`);
  }
  if (revoke === builtIn.admin || revoke === builtIn.system) {
    throw new BoardError("bad_argument", `Without a key for "${revoke}" the swarm could not be changed. Rotate it.`);
  }
}
