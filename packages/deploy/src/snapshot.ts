// The broker's own snapshot of one stream, to and from a file. It keeps sequences and timestamps, which
// publishing the messages again would not.
import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import type { StreamInfo } from "@nats-io/jetstream";
import { createInbox } from "@nats-io/transport-node";
import { backoffMs, pause, type Session } from "@swarmboard/board";
import { BoardError, messageOf } from "@swarmboard/core";

export type Snapshot = Pick<StreamInfo, "config" | "state">;

const chunkBytes = 128 * 1024;
const silenceMsMax = 60_000;
/** After the last chunk the broker may still have much to unpack. */
const unpackMsMax = 30 * 60_000;
const attemptsMax = 20;

/** Without consumers: the broker reads their state after it has fixed the last message, which is too late. */
export async function saveSnapshot(admin: Session, stream: string, path: string): Promise<Snapshot> {
  for (let attempt = 1; attempt <= attemptsMax; attempt++) {
    const snapshot = await trySnapshot(admin, stream, path);
    if (snapshot) return snapshot;
    await pause(backoffMs(attempt, 20, 1000));
  }
  throw new BoardError("timeout", `Each snapshot of ${stream} ended inside a batch. Pause the agents and try again.`);
}

async function trySnapshot(admin: Session, stream: string, path: string): Promise<Snapshot | undefined> {
  const file = await open(path, "w", 0o600);
  const chunks = admin.nc.subscribe(createInbox());
  const giveUp = (): void => chunks.unsubscribe();
  const watchdog = setTimeout(giveUp, silenceMsMax);
  // Chunks sent while the connection was down are gone.
  admin.onReconnect.add(giveUp);
  try {
    const request = { deliver_subject: chunks.getSubject(), no_consumers: true, chunk_size: chunkBytes };
    const { config, state } = await askOnce<Snapshot>(
      admin,
      `$JS.API.STREAM.SNAPSHOT.${stream}`,
      JSON.stringify(request),
    );
    if (await isInsideBatch(admin, stream, state.last_seq)) return undefined;
    let index = 0;
    for await (const chunk of chunks) {
      if (chunk.data.length === 0) {
        const { code = 0, description = "" } = chunk.headers ?? {};
        if (code >= 300) throw new BoardError("broker_refused", `The snapshot of ${stream} failed: ${description}.`);
        await file.sync();
        return { config, state };
      }
      // Every chunk but the last is numbered in its reply subject.
      if (chunk.reply && Number(chunk.reply.split(".").at(-1)) !== ++index) break;
      await file.writeFile(chunk.data);
      chunk.respond();
      watchdog.refresh();
    }
    throw new BoardError("broker_unreachable", `The snapshot of ${stream} broke off. Try again.`);
  } finally {
    clearTimeout(watchdog);
    admin.onReconnect.delete(giveUp);
    giveUp();
    await file.close();
  }
}

/** The broker stores a batch one message at a time, and a snapshot does not wait for the last of them. */
async function isInsideBatch(admin: Session, stream: string, seq: number): Promise<boolean> {
  const found =
    seq > 0 ? await admin.call<{ message: { hdrs?: string } }>(`STREAM.MSG.GET.${stream}`, { seq }) : undefined;
  const headers = Buffer.from(found?.message.hdrs ?? "", "base64").toString();
  return /^Nats-Batch-Id: ?\S/m.test(headers) && !/^Nats-Batch-Commit:/m.test(headers);
}

/** The broker refuses if the stream exists. `onAccepted` says that from now on the stream is of this call's making. */
export async function loadSnapshot(
  admin: Session,
  snapshot: Snapshot,
  path: string,
  onAccepted: () => void,
): Promise<void> {
  const subject = `$JS.API.STREAM.RESTORE.${snapshot.config.name}`;
  const { deliver_subject: inlet } = await askOnce<{ deliver_subject: string }>(
    admin,
    subject,
    JSON.stringify(snapshot),
  );
  onAccepted();
  for await (const chunk of createReadStream(path, { highWaterMark: chunkBytes })) await askOnce(admin, inlet, chunk);
  await askOnce(admin, inlet, "", unpackMsMax);
}

/** For requests that must not be repeated. */
async function askOnce<Answer>(
  admin: Session,
  subject: string,
  data: Uint8Array | string,
  timeout = silenceMsMax,
): Promise<Answer> {
  const reply = await admin.nc.request(subject, data, { timeout }).catch((cause: unknown) => {
    throw new BoardError("broker_unreachable", `No answer to ${subject}: ${messageOf(cause)}. Try again.`, { cause });
  });
  const answer = reply.data.length === 0 ? {} : reply.json<{ error?: { description: string } }>();
  if (answer.error)
    throw new BoardError("broker_refused", `The broker refused ${subject}: ${answer.error.description}.`);
  return answer as Answer;
}
