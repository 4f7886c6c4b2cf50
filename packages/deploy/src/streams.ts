// Creates and changes a swarm's streams. Callers hold `lockChanges`: an update replaces the whole configuration, and
// the broker makes a stream fit a lower `max_bytes` by dropping its oldest messages.
import type { StreamConfig, StreamInfo } from "@nats-io/jetstream";
import { headers } from "@nats-io/transport-node";
import { isOnReserve, quotaOf, type Session, StreamLog, streamMarks } from "@swarmboard/board";
import type { StreamPlan } from "@swarmboard/config";
import { BoardError, builtIn, hasCode } from "@swarmboard/core";

/** Room for what writers may add between reading a stream's size and lowering its quota. */
const marginBytes = 256 * 1024 ** 2;
const reserveStepBytes = 16 * 1024;

export async function ensureStream(admin: Session, plan: StreamPlan): Promise<void> {
  const existing = await ifProvisioned(new StreamLog(admin, plan.name).info());
  if (!existing) return void (await admin.call(`STREAM.CREATE.${plan.name}`, plan));
  const { config } = existing;
  const { [streamMarks.quota]: _, [streamMarks.blocked]: __, ...metadata } = config.metadata ?? {};
  const wanted: StreamConfig = { ...config, ...plan, metadata };
  if (plan.name === admin.subjects.stateStream) {
    wanted.max_bytes = Math.max(wanted.max_bytes, config.max_bytes);
  } else if (plan.discard === "new" && wanted.max_bytes < quotaOf(config)) {
    requireRoom(existing, wanted.max_bytes);
  } else if (isOnReserve(config) && wanted.max_bytes < config.max_bytes) {
    // The quota does not cover what the reserve has taken, so writers stay out.
    wanted.metadata = { ...metadata, [streamMarks.quota]: String(wanted.max_bytes) };
    Object.assign(wanted, { subjects: config.subjects, max_bytes: config.max_bytes });
  }
  await updateStream(admin, wanted).catch((error: unknown) => {
    // Servers that cannot change this limit have no default for it either.
    if (!hasCode(error, "broker_refused") || !error.message.includes("MaxConsumers")) throw error;
    return updateStream(admin, { ...wanted, max_consumers: config.max_consumers });
  });
}

function requireRoom({ config, state }: StreamInfo, quota: number): void {
  const neededBytes = state.bytes + marginBytes;
  if (quota >= neededBytes) return;
  const advice = `Set "broker.quota" to ${neededBytes} or more, or back to ${quotaOf(config)}.`;
  throw new BoardError("bad_config", `${config.name} holds ${state.bytes} bytes and never drops any. ${advice}`);
}

/** How far past its quota the review service may grow a stream. Charters have no such limit. */
export function reserveOf(quota: number): number {
  return Math.max(64 * 1024 ** 2, Math.floor(quota / 4));
}

/**
 * Makes room for `neededBytes` on the board or the verdict stream, if it has none. The broker has one size limit for all
 * writers, so the stream first stops listening on every subject but review's and the charter's, and only then grows.
 * Returns false if review's reserve is used up.
 */
export async function openReserve(
  admin: Session,
  stream: string,
  neededBytes: number,
  purpose: "charter" | "review",
): Promise<boolean> {
  const { subjects } = admin;
  const { config, state } = await new StreamLog(admin, stream).info();
  if (state.bytes + neededBytes <= config.max_bytes) return true;
  const quota = quotaOf(config);
  const max_bytes = config.max_bytes + Math.max(neededBytes, reserveStepBytes);
  if (purpose === "review" && max_bytes > quota + reserveOf(quota)) return false;
  const isBoard = stream === subjects.boardStream;
  const open = isBoard
    ? [`ruling.${subjects.board}.>`, subjects.entry({ writer: builtIn.review })]
    : [subjects.note, subjects.recheck];
  const closed = { ...config, subjects: open, metadata: { ...config.metadata, [streamMarks.quota]: String(quota) } };
  if (!isOnReserve(config)) {
    await updateStream(admin, closed);
    await untilDrained(admin, isBoard ? subjects.charter : subjects.note);
  }
  await updateStream(admin, { ...closed, max_bytes });
  return true;
}

/** Waits for the writes that the stream has queued already, by queuing one behind them whose condition must fail. */
async function untilDrained(admin: Session, subject: string): Promise<void> {
  const impossible = headers();
  impossible.set("Nats-Expected-Last-Sequence", String(Number.MAX_SAFE_INTEGER));
  await admin.persist(async () => (typeof (await admin.ask(subject, "", impossible)) === "string" ? undefined : true));
}

export async function updateStream(admin: Session, config: StreamConfig): Promise<void> {
  await admin.call(`STREAM.UPDATE.${config.name}`, config);
}

export async function ifProvisioned<Value>(answer: Promise<Value>): Promise<Value | undefined> {
  try {
    return await answer;
  } catch (error) {
    if (hasCode(error, "not_provisioned")) return undefined;
    throw error;
  }
}
