import { isDeepStrictEqual } from "node:util";
import type { ConsumerInfo } from "@nats-io/jetstream";
import { publish, type Session, StreamLog, signerOf } from "@swarmboard/board";
import type { SwarmSettings } from "@swarmboard/config";
import { type ConsumerPlan, charterOf, consumersOf, type StreamPlan, streamsOf } from "@swarmboard/config";
import {
  BoardError,
  builtIn,
  type Charter,
  decodeRecord,
  hasCode,
  openRecord,
  publicKeysOf,
  sealCharter,
} from "@swarmboard/core";
import { type Keyring, keysOf } from "./keyring.ts";
import { requireVersion } from "./server-version.ts";

/** Makes a broker that has the swarm's accounts match the swarm. Safe to repeat; it deletes nothing. */
export async function provision(admin: Session, swarm: SwarmSettings, keyring: Keyring): Promise<void> {
  await provisionStreams(admin, swarm);
  await admitKeys(admin, keyring);
  // Last, because services take a charter as the sign that the rest is ready.
  await provisionCharter(admin, swarm, keyring);
}

export async function provisionStreams(admin: Session, swarm: SwarmSettings): Promise<void> {
  requireVersion(admin.nc.info?.version ?? "0.0.0", "The broker");
  await Promise.all(streamsOf(swarm).map((plan) => ensureStream(admin, plan)));
  await ensureConsumers(admin, consumersOf(swarm));
}

export function provisionCharter(admin: Session, swarm: SwarmSettings, keyring: Keyring): Promise<void> {
  return amendCharter(admin, keyring, () => charterOf(swarm, (identity) => publicKeyOf(keyring, identity)));
}

/** Lists new keys in the charter in force, beside those that they replace. */
export function admitKeys(admin: Session, keyring: Keyring): Promise<void> {
  return amendCharter(admin, keyring, (charter) => {
    const identities = charter?.identities.map(({ name, publicKeys }) => ({
      name,
      publicKeys: [...new Set([...publicKeys, ...publicKeyOf(keyring, name)])],
    }));
    return charter && identities && { ...charter, identities };
  });
}

function publicKeyOf(keyring: Keyring, identity: string): string[] {
  const seed = keyring.credentials.get(identity)?.seed;
  return seed ? [signerOf(seed).publicKey] : [];
}

/** Appends what `amend` makes of the charter in force, unless that is the same. */
async function amendCharter(
  admin: Session,
  keyring: Keyring,
  amend: (inForce: Charter | undefined) => Charter | undefined,
): Promise<void> {
  const { charter: subject, boardStream } = admin.subjects;
  const log = new StreamLog(admin, boardStream);
  while (true) {
    const last = await log.last(subject);
    const opened = last && openRecord(last.data, undefined);
    if (opened?.ok && opened.header.board !== admin.boardId) {
      const advice = `Restore its keys, or set "boardId" to that id in every key file.`;
      throw new BoardError(
        "bad_credentials",
        `The stored board has id ${opened.header.board}, and these keys another. ${advice}`,
      );
    }
    const record = last && decodeRecord(last, admin.subjects, admin.boardId);
    const inForce = record?.type === "charter" ? record.charter : undefined;
    const charter = amend(inForce);
    if (!charter || (inForce && isSame(charter, inForce))) return;
    // Each charter is signed by a key that the one before lists, so a rotation of the admin's leaves no gap.
    const listed = publicKeysOf(inForce, builtIn.admin);
    const signers = keysOf(keyring, builtIn.admin).map(({ seed }) => signerOf(seed));
    const signer = signers.find(({ publicKey }) => listed.includes(publicKey)) ?? admin.signer;
    const data = sealCharter({ ...admin.seal(), signer }, charter);
    if ((await publish(admin, log, [{ subject, data, expect: { filter: subject, last: last?.seq ?? 0 } }])).ok) return;
  }
}

/** Whatever the order of their fields, and whether one is missing or undefined. */
function isSame(a: Charter, b: Charter): boolean {
  return isDeepStrictEqual(JSON.parse(JSON.stringify(a)), JSON.parse(JSON.stringify(b)));
}

async function ensureStream(admin: Session, plan: StreamPlan): Promise<void> {
  const existing = await ifProvisioned(new StreamLog(admin, plan.name).info());
  if (!existing) return void (await admin.call(`STREAM.CREATE.${plan.name}`, plan));
  // The broker would make a stream fit a smaller quota by dropping its oldest messages.
  if (plan.discard === "new" && plan.max_bytes !== undefined && plan.max_bytes < existing.config.max_bytes) {
    const neededBytes = existing.state.bytes + marginBytes;
    if (plan.max_bytes < neededBytes) {
      const advice = `Set "broker.quota" to ${neededBytes} or more, or back to ${existing.config.max_bytes}.`;
      throw new BoardError(
        "bad_config",
        `${plan.name} holds ${existing.state.bytes} bytes and never drops any. ${advice}`,
      );
    }
  }
  await admin.call(`STREAM.UPDATE.${plan.name}`, { ...existing.config, ...plan });
}

/** Room for what writers may add between reading a stream's size and lowering its quota. */
const marginBytes = 256 * 1024 ** 2;

async function ensureConsumers(admin: Session, plans: readonly ConsumerPlan[]): Promise<void> {
  const pathOf = ({ stream, config }: ConsumerPlan): string => `${stream}.${config.durable_name}`;
  const existing = await Promise.all(
    plans.map((plan) => ifProvisioned(admin.call<ConsumerInfo>(`CONSUMER.INFO.${pathOf(plan)}`))),
  );
  const ensure = (plan: ConsumerPlan, index: number): Promise<unknown> => {
    // Where an agent starts is decided once.
    const { deliver_policy, opt_start_seq } = existing[index]?.config ?? plan.config;
    // A paused agent stays paused, on a topic that is new to it too.
    const paused = existing.find((info, at) => info?.paused && plans[at]?.identity === plan.identity);
    const pause_until = (existing[index] ?? paused)?.config.pause_until;
    return admin.call(`CONSUMER.CREATE.${pathOf(plan)}`, {
      stream_name: plan.stream,
      config: { ...plan.config, deliver_policy, opt_start_seq, pause_until },
    });
  };
  await Promise.all(plans.map(ensure));
}

export async function ifProvisioned<Value>(answer: Promise<Value>): Promise<Value | undefined> {
  try {
    return await answer;
  } catch (error) {
    if (hasCode(error, "not_provisioned")) return undefined;
    throw error;
  }
}
