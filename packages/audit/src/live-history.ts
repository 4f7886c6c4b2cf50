import { type Connection, type Item, StreamLog } from "@swarmboard/board";
import { withPlainSubject } from "./checkpoint.ts";
import type { History } from "./export-format.ts";

/** The board as it is now, with its checkpoints. Needs an identity that can read the verdict stream. */
export async function readHistory({ session, log }: Connection): Promise<History> {
  const verdicts = new StreamLog(session, session.subjects.verdictStream);
  // In this order, so that no checkpoint covers more than is read.
  const lastVerdict = await verdicts.position();
  const position = await log.position();
  async function* items(): AsyncGenerator<Item> {
    for await (const batch of verdicts.scan(session.subjects.checkpoint, { to: lastVerdict })) {
      for (const { data } of batch) yield { checkpoint: data };
    }
    for await (const batch of log.scan(">", { to: position })) {
      for (const message of batch) yield { message: withPlainSubject(message) };
    }
  }
  return { heading: { board: session.board, boardId: session.boardId, position }, items: items() };
}
