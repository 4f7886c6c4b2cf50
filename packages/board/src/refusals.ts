// Why the broker did not store a write, and what the writer can do about it.
import type { StreamInfo } from "@nats-io/jetstream";
import { BoardError, builtIn } from "@swarmboard/core";
import { fullDiskMessage, isDiskFull } from "./disk.ts";
import { blockedWriters, isOnReserve } from "./quota.ts";
import type { ApiError, Session } from "./session.ts";
import type { StreamLog } from "./stream-log.ts";

interface Message {
  subject: string;
  data: Uint8Array;
}

const noSpace = new Set([10002, 10023, 10047]);
/** An upper bound for a message's headers, not counting the subject filter that a condition adds. */
const headerBytesMax = 400;
const raiseQuota = 'Raise "broker.quota" in swarm.yaml and apply it.';

export function isOverQuota({ description }: ApiError): boolean {
  return description.includes("maximum bytes exceeded");
}

/** The maintenance service's answer to a client that does not encrypt. Clients of every release show its description. */
export const plainTextRefusal: ApiError = {
  code: 400,
  err_code: 19001,
  description: "this board is erasable and takes no plain text, so upgrade Swarmboard in this program",
};

export function isPlainTextRefusal(cause: unknown): boolean {
  return (cause as Partial<ApiError> | undefined)?.err_code === plainTextRefusal.err_code;
}

export function refusalOf(stream: string, error: ApiError): BoardError {
  const { err_code: code, description } = error;
  if (isOverQuota(error)) return full(`The stream ${stream} is full (${description}).`, raiseQuota);
  if (/no space left|not enough space|disk quota/i.test(description)) return full(fullDiskMessage);
  if (noSpace.has(code)) {
    return full(`The broker is out of storage (${description}).`, 'Raise its "max_file_store", or free disk space.');
  }
  return new BoardError(
    "broker_refused",
    `The broker refused the write: ${description} (${code}). Nothing was stored.`,
    { cause: error },
  );
}

/** Throws before any part of a batch is sent. */
export function requirePayloadFits({ nc }: Session, messages: readonly Message[]): void {
  const bytesMax = nc.info?.max_payload ?? Number.POSITIVE_INFINITY;
  const large = messages.find(({ subject, data }) => data.length + subject.length + headerBytesMax > bytesMax);
  if (!large) return;
  const problem = `A record of ${large.data.length} bytes does not fit, with its headers, in this broker's max_payload of ${bytesMax}.`;
  throw new BoardError(
    "limit_exceeded",
    `${problem} Nothing was stored. Write less, or set "max_payload: 8MB" on its servers.`,
  );
}

/** For review, whose writes may pass the quota. True if it is worth sending the messages again. */
export async function requestReserve(session: Session, stream: string, messages: readonly Message[]): Promise<boolean> {
  if (session.identity !== builtIn.review) return false;
  const bytes = messages.reduce(
    (total, { subject, data }) => total + data.length + 2 * subject.length + headerBytesMax,
    0,
  );
  const reply = await session.ask(session.subjects.maintenance("reserve"), JSON.stringify({ stream, bytes }));
  return reply === "silence" || (reply !== "absent" && reply.json() === true);
}

/**
 * Throws if a write got no answer for want of room. A stream that is on its reserve does not listen to writers, and a
 * broker whose disk is full says nothing.
 */
export async function requireRoom(
  session: Session,
  log: StreamLog,
  first: Message,
  mayHaveLanded: boolean,
): Promise<void> {
  if (!session.isConnected) return;
  if (await isDiskFull(session)) {
    if (!mayHaveLanded || (await isProvedAbsent(session, log, first))) throw full(fullDiskMessage);
    const advice = "This write is stored whole or not at all: read the board before writing it again.";
    throw new BoardError("outcome_unknown", `${fullDiskMessage} ${advice}`);
  }
  if (mayHaveLanded || session.identity === builtIn.review || session.identity === builtIn.admin) return;
  const reply = await session.ask(`${session.api}.STREAM.INFO.${log.stream}`, "");
  const { config = {} } = typeof reply === "string" ? {} : reply.json<Partial<StreamInfo>>();
  if (isOnReserve(config)) throw full(`The stream ${log.stream} is full.`, raiseQuota);
  if (blockedWriters(config).includes(session.identity)) {
    throw full(`"${session.identity}" has passed its share of ${log.stream}.`, '"swarmboard status" says what to do.');
  }
}

/** On a cluster, other nodes may still store what one could not. */
async function isProvedAbsent(session: Session, log: StreamLog, { subject, data }: Message): Promise<boolean> {
  if (session.nc.info?.cluster) return false;
  for await (const batch of log.scan(subject)) {
    if (batch.some((stored) => Buffer.compare(stored.data, data) === 0)) return false;
  }
  return true;
}

function full(problem: string, advice = ""): BoardError {
  return new BoardError("board_full", `${problem} Nothing was stored. ${advice}`.trimEnd());
}
