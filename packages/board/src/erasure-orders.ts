// The notes that order erasures: carrying them out on the key stream, and keeping a list of them outside the broker.
import {
  BoardError,
  decodeRecord,
  entryHash,
  type KeyName,
  type Note,
  noteSchema,
  openRecord,
  readContent,
  type StoredMessage,
} from "@swarmboard/core";
import pMap from "p-map";
import { z } from "zod";
import { KeyStore } from "./key-store.ts";
import type { Session } from "./session.ts";
import { openContent } from "./side-records.ts";
import { StreamLog } from "./stream-log.ts";
import { noteKeyName } from "./verdict-log.ts";

/** A line of a list of erasures. `note` is review's signed note, in base64. The rest is for people. */
const lineSchema = z.object({
  time: z.string(),
  reviewer: z.string(),
  reason: z.string(),
  entries: z.array(z.int()),
  note: z.base64(),
});

export type ListedErasure = z.infer<typeof lineSchema>;

const keysAtOnceMax = 8;

/** For review and the admin. It skips an entry that the board lacks, or whose number another has taken. */
export async function destroyKeys(session: Session, { entries, noteKeys }: NonNullable<Note["erases"]>): Promise<void> {
  const { subjects, boardId } = session;
  const [board, keys] = [new StreamLog(session, subjects.boardStream), new KeyStore(session)];
  const keyOf = async (named: (typeof entries)[number]): Promise<KeyName[]> => {
    const message = await board.get(named.seq);
    const record = message && decodeRecord(message, subjects, boardId);
    return record?.type === "entry" && record.keyName && entryHash(record) === named.entryHash ? [record.keyName] : [];
  };
  const names = [...(await pMap(entries, keyOf, { concurrency: 64 })).flat(), ...noteKeys.map(noteKeyName)];
  await pMap(names, (name) => keys.destroy(name), { concurrency: keysAtOnceMax });
}

/** The erasures that the board has been ordered to make, oldest first. */
export async function* listErasures(session: Session): AsyncGenerator<ListedErasure> {
  for await (const batch of new StreamLog(session, session.subjects.verdictStream).scan(session.subjects.note)) {
    yield* batch.flatMap((message) => listedErasure(session, message) ?? []);
  }
}

/** Undefined unless the message is a note that orders an erasure. */
export function listedErasure({ boardId }: Session, { data }: StoredMessage): ListedErasure | undefined {
  const opened = openRecord(data, boardId);
  const read = readContent(opened, "note", noteSchema);
  if (!opened.ok || !read.ok || !read.value.erases) return undefined;
  const { reviewer, reason, erases } = read.value;
  const entries = erases.entries.map(({ seq }) => seq);
  return { time: opened.header.time, reviewer, reason, entries, note: Buffer.from(data).toString("base64") };
}

/** Throws, naming `source` and the line, unless every line is an erasure. */
export function parseErasures(text: string, source: string): ListedErasure[] {
  return text.split("\n").flatMap((line, at) => {
    try {
      return line.trim() === "" ? [] : lineSchema.parse(JSON.parse(line.trim()));
    } catch (cause) {
      const problem = `Line ${at + 1} of ${source} is not an erasure, as "swarmboard erasures --json" prints it.`;
      throw new BoardError("bad_argument", problem, { cause });
    }
  });
}

/** Undefined if its note is damaged, or is for another board. */
export function orderOf(
  session: Pick<Session, "boardId">,
  { note }: ListedErasure,
): { data: Uint8Array; erases: NonNullable<Note["erases"]> } | undefined {
  const data = Buffer.from(note, "base64");
  const erases = openContent(session, data, "note", noteSchema)?.erases;
  return erases && { data, erases };
}
