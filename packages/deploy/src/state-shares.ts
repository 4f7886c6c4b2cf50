// Keeps one writer from filling the state stream, which all agents share for parked triggers and prompt templates.
// The broker has no limit per writer, so a writer that passes its share is taken out of the stream's subjects.
import { headers } from "@nats-io/transport-node";
import { blockedWriters, type Session, StreamLog, streamMarks } from "@swarmboard/board";
import { stateBytesMax } from "@swarmboard/config";
import { BoardError, type Charter, decodeName, decodeRecord, openRecord, type StoredMessage } from "@swarmboard/core";
import pMap from "p-map";
import { positionSubject } from "./queues.ts";
import { updateStream } from "./streams.ts";

export const stateShareBytes = stateBytesMax / 4;
/** What the broker stores with each message, beside its subject, headers and data. */
const recordBytes = 30;
/** A longer subject would not fit the broker's protocol line, beside a reply subject. */
const subjectLengthMax = 3900;

/** The writers that hold more than their share, with the bytes of each. */
export async function findHeavyWriters(admin: Session): Promise<Map<string, number>> {
  const log = stateLog(admin);
  const { state } = await log.info();
  let sizes = await sizesByWriter(admin, state.last_seq, async ({ data }) => data.length);
  // A batched read does not give a message's headers, and junk can hide there. Ask for each message if need be.
  if (state.bytes - sum(sizes.values()) > stateShareBytes / 2) {
    sizes = await sizesByWriter(admin, state.last_seq, async ({ seq, data }) => {
      const stored = await admin.call<{ message: { hdrs?: string } }>(`STREAM.MSG.GET.${log.stream}`, { seq });
      return data.length + Buffer.byteLength(stored?.message.hdrs ?? "", "base64");
    });
  }
  return new Map([...sizes].filter(([, bytes]) => bytes > stateShareBytes));
}

/** Refuses these writers until the next `apply`, and gives the others the room back. The caller holds `lockChanges`. */
export async function blockWriters(admin: Session, heavy: ReadonlyMap<string, number>): Promise<void> {
  const { subjects } = admin;
  const { config } = await stateLog(admin).info();
  const blocked = new Set([...blockedWriters(config), ...heavy.keys()]);
  const others = (await readCharter(admin))?.identities.filter(({ name }) => !blocked.has(name)) ?? [];
  const narrowed = {
    ...config,
    subjects: [
      ...[subjects.progress, positionSubject(admin), `clear.${subjects.board}.>`],
      ...others.flatMap(({ name }) => [subjects.parked(name), subjects.template(name)]),
    ],
    metadata: { ...config.metadata, [streamMarks.blocked]: JSON.stringify([...blocked]) },
  };
  await updateStream(admin, narrowed);
  const max_bytes = Math.max(config.max_bytes, stateBytesMax + sum(heavy.values()));
  await updateStream(admin, { ...narrowed, max_bytes });
}

/** Removes what a writer stored that no reader can use, or with "all" its parked triggers and templates too. */
export async function clearState(admin: Session, writer: string, what: "junk" | "all"): Promise<number> {
  const { subjects, boardId } = admin;
  const log = stateLog(admin);
  const isDue = ({ subject, data }: StoredMessage): boolean =>
    subject.length <= subjectLengthMax && (what === "all" || !openRecord(data, boardId).ok);
  // The stream denies deletes, so each message is replaced by an empty one that expires.
  const expiring = headers();
  expiring.set("Nats-TTL", "1");
  const clear = async ({ subject }: StoredMessage): Promise<void> => {
    const reply = await admin.ask(subject.replace(/^state/, "clear"), "", expiring);
    const problem =
      typeof reply === "string" ? "no answer" : reply.json<{ error?: { description: string } }>().error?.description;
    if (problem)
      throw new BoardError("broker_refused", `The broker did not clear the state of "${writer}": ${problem}.`);
  };
  const to = await log.position();
  let count = 0;
  for (const filter of [subjects.template(writer), subjects.parked(writer)]) {
    for await (const batch of log.scan(filter, { to })) {
      count += (await pMap(batch.filter(isDue), clear, { concurrency: 64 })).length;
    }
  }
  return count;
}

async function sizesByWriter(
  admin: Session,
  to: number,
  sizeOf: (message: StoredMessage) => Promise<number>,
): Promise<Map<string, number>> {
  const sizes = new Map<string, number>();
  const add = async (message: StoredMessage): Promise<void> => {
    const [, , kind, token = ""] = message.subject.split(".");
    const writer = kind === "parked" || kind === "template" ? decodeName(token) : undefined;
    if (writer === undefined) return;
    const bytes = recordBytes + message.subject.length + (await sizeOf(message));
    sizes.set(writer, (sizes.get(writer) ?? 0) + bytes);
  };
  for await (const batch of stateLog(admin).scan(">", { to })) await pMap(batch, add, { concurrency: 8 });
  return sizes;
}

function stateLog(admin: Session): StreamLog {
  return new StreamLog(admin, admin.subjects.stateStream);
}

function sum(values: Iterable<number>): number {
  return [...values].reduce((total, value) => total + value, 0);
}

async function readCharter(admin: Session): Promise<Charter | undefined> {
  const last = await new StreamLog(admin, admin.subjects.boardStream).last(admin.subjects.charter);
  const record = last && decodeRecord(last, admin.subjects, admin.boardId);
  return record?.type === "charter" ? record.charter : undefined;
}
