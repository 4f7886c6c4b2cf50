// Batched direct gets on a subscription of our own: the client's `getBatch` hangs for good on one
// stored message with a malformed header, which any writer can store and nobody can delete.
import { createInbox, type Msg } from "@nats-io/transport-node";
import type { StoredMessage } from "@swarmboard/core";
import { attemptMsMax, type Session } from "./session.ts";

export interface DirectBatch {
  messages: StoredMessage[];
  /** How many more match. Undefined if the batch broke off, so that only the leader can say what is next. */
  pending: number | undefined;
}

const batchBytesMax = 8 * 1024 * 1024;

/**
 * Any replica answers, so the batch may stop short of the stream's end. It never has a gap. Given a list of filters,
 * it reads only the last message of each subject that they match.
 */
export function getDirect(
  session: Session,
  stream: string,
  filter: string | readonly string[],
  from: number,
  batch: number,
): Promise<DirectBatch> {
  const messages: StoredMessage[] = [];
  if (!session.isConnected) return Promise.resolve({ messages, pending: undefined });
  return new Promise((resolve) => {
    const finish = (pending?: number): void => {
      clearTimeout(timer);
      subscription.unsubscribe();
      resolve({ messages, pending });
    };
    const timer = setTimeout(finish, attemptMsMax);
    const reply = createInbox();
    const subscription = session.nc.subscribe(reply, {
      callback: (error, msg) => {
        const read = error ? undefined : readReply(msg, messages.at(-1)?.seq ?? 0);
        if (typeof read !== "object") return finish(read);
        messages.push(read);
        timer.refresh();
      },
    });
    const matching = typeof filter === "string" ? filter !== ">" && { next_by_subj: filter } : { multi_last: filter };
    const request = { seq: from, batch, max_bytes: batchBytesMax, ...matching };
    session.nc.publish(`${session.api}.DIRECT.GET.${stream}`, JSON.stringify(request), { reply });
  });
}

/**
 * A message, or the count still pending at the end of a batch, or undefined for anything else. It reads the
 * client's raw bytes: the client's own parser takes a sixth of a long read's time, and trims values, so that a
 * subject ending in a no-break space would be an entry's to a read and junk to the verifier.
 */
function readReply(msg: Msg, previous: number): StoredMessage | number | undefined {
  const { _rdata: raw, data } = msg as Msg & { _rdata: Uint8Array | undefined };
  if (!raw) return undefined;
  const header = Buffer.from(raw.buffer, raw.byteOffset, raw.length - data.length).toString("latin1");
  const seq = lastValue(header, "\r\nNats-Sequence: ");
  if (seq === undefined && header.startsWith("NATS/1.0 404")) return 0;
  if (Number(lastValue(header, "\r\nNats-Last-Sequence: ") ?? 0) !== previous) return undefined;
  if (seq === undefined) {
    return header.startsWith("NATS/1.0 204") ? Number(lastValue(header, "\r\nNats-Num-Pending: ") ?? 0) : undefined;
  }
  const time = lastValue(header, "\r\nNats-Time-Stamp: ");
  const subject = lastValue(header, "\r\nNats-Subject: ");
  // The leader decodes any other subject, so that every reader gets the same text for bytes that are not UTF-8.
  if (time === undefined || subject === undefined || !printableAscii.test(subject)) return undefined;
  return { seq: Number(seq), subject, storedAt: toMilliseconds(time), data };
}

const printableAscii = /^[!-~]+$/;

/** The broker appends its headers after the writer's, so the last value is the true one. */
function lastValue(header: string, field: string): string | undefined {
  const at = header.lastIndexOf(field);
  return at < 0 ? undefined : header.slice(at + field.length, header.indexOf("\r\n", at + field.length));
}

/** The broker's RFC 3339 time in UTC has up to nine decimals, without trailing zeros. */
export function toMilliseconds(time: string): string {
  return `${time.slice(0, 19)}.${time.slice(20, -1).padEnd(3, "0").slice(0, 3)}Z`;
}
