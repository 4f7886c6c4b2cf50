import type { ConsumerInfo } from "@nats-io/jetstream";
import { publish, type Session, StreamLog, signerOf } from "@swarmboard/board";
import { BoardError, type Charter, hasCode, openRecord, pack, sealRecord } from "@swarmboard/core";
import { charterOf } from "./charter.ts";
import type { Keyring } from "./keyring.ts";
import type { SwarmSettings } from "./schema.ts";
import { requireVersion } from "./server-version.ts";
import { type ConsumerPlan, consumersOf, type StreamPlan, streamsOf } from "./streams.ts";

/** Makes the broker match the swarm, with the admin's session. Safe to repeat; it deletes nothing. */
export async function provision(admin: Session, swarm: SwarmSettings, keyring: Keyring): Promise<void> {
  requireVersion(admin.nc.info?.version ?? "0.0.0", "The broker");
  await Promise.all(streamsOf(swarm).map((plan) => ensureStream(admin, plan)));
  await Promise.all(consumersOf(swarm).map((plan) => ensureConsumer(admin, plan)));
  const publicKeys = (identity: string): string[] => {
    const seed = keyring.credentials.get(identity)?.seed;
    return seed ? [signerOf(seed).publicKey] : [];
  };
  // Last, because services take a charter as the sign that the rest is ready.
  await ensureCharter(admin, charterOf(swarm, publicKeys));
}

/** Appends the charter unless it is the one in force. */
export async function ensureCharter(admin: Session, charter: Charter): Promise<void> {
  const { charter: subject, boardStream } = admin.subjects;
  const log = new StreamLog(admin, boardStream);
  const content = pack(charter);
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
    if (opened?.ok && Buffer.compare(opened.envelope.content, content) === 0) return;
    const data = sealRecord(admin.seal(), "charter", content);
    if ((await publish(admin, log, [{ subject, data, expect: { filter: subject, last: last?.seq ?? 0 } }])).ok) return;
  }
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

async function ensureConsumer(admin: Session, { stream, config }: ConsumerPlan): Promise<void> {
  const path = `${stream}.${config.durable_name}`;
  const existing = await ifProvisioned(admin.call<ConsumerInfo>(`CONSUMER.INFO.${path}`));
  // Where an agent starts is decided once.
  const { deliver_policy, opt_start_seq } = existing?.config ?? config;
  await admin.call(`CONSUMER.CREATE.${path}`, {
    stream_name: stream,
    config: { ...config, deliver_policy, opt_start_seq },
  });
}

async function ifProvisioned<Value>(answer: Promise<Value>): Promise<Value | undefined> {
  try {
    return await answer;
  } catch (error) {
    if (hasCode(error, "not_provisioned")) return undefined;
    throw error;
  }
}
