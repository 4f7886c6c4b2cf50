import { randomUUID } from "node:crypto";
import { headers as createHeaders, type MsgHdrs } from "@nats-io/transport-node";
import { BoardError, hasCode } from "@swarmboard/core";
import { isOverQuota, refusalOf, requestReserve, requirePayloadFits, requireRoom } from "./refusals.ts";
import type { ApiError, Session } from "./session.ts";
import type { StreamLog } from "./stream-log.ts";

export interface Outgoing {
  subject: string;
  data: Uint8Array;
  /**
   * Store it only if `last` is the last message that matches `filter` (0 for none). A cluster compares
   * writes in flight by the filter's text, so all who contend must use the identical filter.
   */
  expect?: { filter: string; last: number } | undefined;
  /** Random. For a minute the broker stores no second message with the same one. */
  id?: string | undefined;
  /** Where to send it, if that is not the subject under which it is stored. */
  route?: string | undefined;
}

/** `seq` is that of the first message; the others follow it without a gap. */
export type Published = { ok: true; seq: number } | { ok: false };

interface Ack {
  seq: number;
  error?: ApiError;
}

const conditionFailed = 10071;
/** A contending write is in flight, a batch was lost or has no slot, or the first copy is not stored yet. */
const tryAgain = new Set([10164, 10176, 10210, 10158, 10008, 10118]);

/**
 * Stores the messages once, all or none, and resolves when they are on disk. `ok: false` means that a
 * condition failed and nothing was stored. Several messages need a condition on the first, since that is
 * what makes repeating a batch safe. After `outcome_unknown` they may yet land.
 */
export async function publish(
  session: Session,
  log: StreamLog,
  messages: readonly Outgoing[],
  wasSentBefore = false,
): Promise<Published> {
  const [first] = messages;
  if (!first || (messages.length > 1 && !first.expect)) throw new Error("a batch needs a guarded first message");
  requirePayloadFits(session, messages);
  const sent = messages.length > 1 ? messages : [withId(first)];
  let mayHaveLanded = wasSentBefore;
  try {
    return await session.persist<Published>(async () => {
      const ack = await send(session, sent);
      mayHaveLanded ||= ack === "silence";
      if (typeof ack === "string") {
        await requireRoom(session, log, first, mayHaveLanded);
        return undefined;
      }
      if (!ack.error) {
        session.noteStored(log.stream, ack.seq, messages.at(-1)?.data);
        return { ok: true, seq: ack.seq - messages.length + 1 };
      }
      if (tryAgain.has(ack.error.err_code) || ack.error.code === 429) return undefined;
      const { expect } = first;
      const successor = mayHaveLanded && expect ? await log.next(expect.filter, expect.last + 1) : undefined;
      if (successor && Buffer.compare(successor.data, first.data) === 0) return { ok: true, seq: successor.seq };
      if (isOverQuota(ack.error) && (await requestReserve(session, log.stream, messages))) return undefined;
      if (ack.error.err_code !== conditionFailed) throw refusalOf(log.stream, ack.error);
      // If the only condition failed, something took the place. A node that shows nothing there is behind, and
      // what it lacks may be this very write.
      const isUnexplained = mayHaveLanded && !successor && messages.slice(1).every((message) => !message.expect);
      return isUnexplained ? undefined : { ok: false };
    });
  } catch (cause) {
    if (!mayHaveLanded || !hasCode(cause, "broker_unreachable")) throw cause;
    const advice = "It is stored whole or not at all: read the board before writing it again.";
    throw new BoardError("outcome_unknown", `The broker went silent after a write was sent. ${advice}`, { cause });
  }
}

export function withId({ subject, data, expect, route, id = randomUUID() }: Outgoing): Outgoing {
  return { subject, data, expect, route, id };
}

/** One attempt; several messages go as an atomic batch. */
export async function send(session: Session, messages: readonly Outgoing[]): Promise<Ack | "silence" | "absent"> {
  const batchId = messages.length > 1 ? randomUUID() : undefined;
  const prepared = messages.map((message, index) => {
    const headers = conditionHeaders(message);
    if (batchId) {
      headers.set("Nats-Batch-Id", batchId);
      headers.set("Nats-Batch-Sequence", String(index + 1));
    }
    if (message.id) headers.set("Nats-Msg-Id", message.id);
    return { subject: message.route ?? message.subject, data: message.data, headers };
  });
  const last = prepared.pop() as Outgoing & { headers: MsgHdrs };
  if (batchId) last.headers.set("Nats-Batch-Commit", "1");
  // Back to back, because the broker keeps few batches open.
  for (const { subject, data, headers } of prepared) session.nc.publish(subject, data, { headers });
  const reply = await session.ask(last.subject, last.data, last.headers);
  return typeof reply === "string" ? reply : reply.json<Ack>();
}

function conditionHeaders({ expect }: Outgoing): MsgHdrs {
  const headers = createHeaders();
  if (expect) {
    headers.set("Nats-Expected-Last-Subject-Sequence", String(expect.last));
    headers.set("Nats-Expected-Last-Subject-Sequence-Subject", expect.filter);
  }
  return headers;
}
