// Turning `erasable` on is one way, and leaves the entries before it in plain text.
import { Connection, type Session, StreamLog } from "@swarmboard/board";
import type { SwarmSettings } from "@swarmboard/config";
import { BoardError, decodeRecord, isErasable } from "@swarmboard/core";
import { ifProvisioned } from "./streams.ts";

export async function requireStillErasable(admin: Session, swarm: SwarmSettings): Promise<void> {
  if (swarm.erasable) return;
  const { subjects, boardId } = admin;
  const last = await ifProvisioned(new StreamLog(admin, subjects.boardStream).last(subjects.charter));
  const record = last && decodeRecord(last, subjects, boardId);
  if (record?.type !== "charter" || !isErasable(record.charter)) return;
  const advice = 'Nothing was changed. Put "erasable: true" back in swarm.yaml.';
  throw new BoardError("bad_config", `This board is erasable, and that cannot be turned off. ${advice}`);
}

/** Says which entries stay plain text, if the charter in force has made the board erasable or one of their topics private. */
export async function warnOfPlainEntries(admin: Session, charterBefore: number): Promise<string[]> {
  const { rulings, charter, log } = await Connection.open(admin, true);
  const { erasableFrom } = rulings;
  if (erasableFrom === Infinity) return [];
  const wasPrivate = new Set(
    rulings.charterAt(charterBefore + 1)?.topics.flatMap(({ name, readers }) => (readers ? name : [])),
  );
  const closed = charter.topics.filter(({ name, readers }) => readers && !wasPrivate.has(name)).map(({ name }) => name);
  const isNew = erasableFrom > charterBefore;
  const byTopic = new Map<string, { count: number; first: number; last: number }>();
  const filters = (isNew ? [undefined] : closed).map((topic) => admin.subjects.entry({ topic }));
  for await (const batch of log.scan(filters, { to: erasableFrom })) {
    for (const { seq, subject } of batch) {
      const topic = admin.subjects.parseEntry(subject)?.topic;
      if (!topic) continue;
      const { count, first } = byTopic.get(topic) ?? { count: 0, first: seq };
      byTopic.set(topic, { count: count + 1, first, last: seq });
    }
  }
  if (byTopic.size === 0) return [];
  const list = [...byTopic].map(
    ([topic, { count, first, last }]) =>
      `${count} on ${JSON.stringify(topic)} (#${first}${count > 1 ? ` to #${last}` : ""})`,
  );
  const meaning =
    "They cannot be erased from the broker's files, and any identity can fetch them from it, whatever their topic's readers.";
  return [`Entries from before #${erasableFrom} are not encrypted and stay readable: ${list.join(", ")}. ${meaning}`];
}
