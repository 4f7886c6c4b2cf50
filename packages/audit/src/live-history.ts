import { type Connection, StreamLog } from "@swarmboard/board";
import { decodeRecord, type EntryRecord, isErasable, type StoredMessage } from "@swarmboard/core";
import { withPlainSubject } from "./checkpoint.ts";
import type { History, HistoryItem } from "./export-format.ts";

/** The board as it is now, with its checkpoints. Needs an identity that can read the verdict stream. */
export async function readHistory(connection: Connection, { withKeys = true } = {}): Promise<History> {
  const { session, log } = connection;
  const verdicts = new StreamLog(session, session.subjects.verdictStream);
  // In this order, so that no checkpoint covers more than is read.
  const lastVerdict = await verdicts.position();
  const position = await log.position();
  async function* items(): AsyncGenerator<HistoryItem> {
    for await (const batch of verdicts.scan(session.subjects.checkpoint, { to: lastVerdict })) {
      for (const { data } of batch) yield { checkpoint: data };
    }
    for await (const batch of log.scan(">", { to: position })) {
      const keys = withKeys && isErasable(connection.charter) ? await readKeys(connection, batch) : undefined;
      for (const message of batch) yield { message: withPlainSubject(message), key: keys?.get(message.seq) };
    }
  }
  return { heading: { board: session.board, boardId: session.boardId, position }, items: items() };
}

/** By position. An erased entry has one too until its erasure has finished. */
async function readKeys(
  { session, keys, decoder, rulings }: Connection,
  messages: readonly StoredMessage[],
): Promise<Map<number, HistoryItem["key"]>> {
  const records = messages
    .map((message) => decodeRecord(message, session.subjects, session.boardId, rulings.erasableFrom))
    .filter((record): record is EntryRecord => record.type === "entry" && record.keyName !== undefined);
  const answers = await keys.fetch(records.flatMap(({ keyName }) => keyName ?? []));
  const found = new Map<number, HistoryItem["key"]>();
  for (const [at, record] of records.entries()) {
    const answer = answers[at];
    const [key] = typeof answer === "object" ? [answer] : await decoder.keysOf([record]);
    if (key !== "erased") found.set(record.seq, typeof key === "object" ? key : "missing");
  }
  return found;
}
