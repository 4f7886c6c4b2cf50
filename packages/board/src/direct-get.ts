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

/** Any replica answers, so the batch may stop short of the stream's end. It never has a gap. */
export function getDirect(
  session: Session,
  stream: string,
  filter: string,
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
    const request = { seq: from, batch, max_bytes: batchBytesMax, ...(filter !== ">" && { next_by_subj: filter }) };
    session.nc.publish(`${session.api}.DIRECT.GET.${stream}`, JSON.stringify(request), { reply });
  });
}

/** A message, or the count still pending at the end of a batch, or undefined for anything else. */
function readReply(msg: Msg, previous: number): StoredMessage | number | undefined {
  try {
    const headers = msg.headers;
    if (!headers) return undefined;
    // The broker appends its headers after the writer's, so the last value is the true one.
    const seq = headers.last("Nats-Sequence");
    if (seq === "" && headers.code === 404) return 0;
    if (Number(headers.last("Nats-Last-Sequence")) !== previous) return undefined;
    if (seq === "") return headers.code === 204 ? Number(headers.last("Nats-Num-Pending")) : undefined;
    const storedAt = toMilliseconds(headers.last("Nats-Time-Stamp"));
    const subject = headers.last("Nats-Subject");
    return isWhole(subject, msg) ? { seq: Number(seq), subject, storedAt, data: msg.data } : undefined;
  } catch {
    return undefined;
  }
}

const subjectField = Buffer.from("\r\nNats-Subject: ");

/**
 * The client trims header values. A subject that ends in a no-break space would then be an entry's to a
 * read, and junk to the verifier. Only the client's raw bytes can tell.
 */
function isWhole(subject: string, msg: Msg): boolean {
  const { _rdata: raw } = msg as Msg & { _rdata: Uint8Array };
  const header = Buffer.from(raw.buffer, raw.byteOffset, raw.length - msg.data.length);
  return header[header.lastIndexOf(subjectField) + subjectField.length + subject.length] === 0x0d;
}

/** The broker's RFC 3339 time in UTC has up to nine decimals, without trailing zeros. */
export function toMilliseconds(time: string): string {
  return `${time.slice(0, 19)}.${time.slice(20, -1).padEnd(3, "0").slice(0, 3)}Z`;
}
