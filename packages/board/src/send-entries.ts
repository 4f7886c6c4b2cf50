import { addressOf, type Draft, encodeEntry, hasCode, isErasable } from "@swarmboard/core";
import type { Connection } from "./connection.ts";
import { newKey } from "./key-store.ts";
import { type Outgoing, type Published, publish } from "./publish.ts";
import { isPlainTextRefusal } from "./refusals.ts";

/**
 * Stores entries, all or none: encrypted on an erasable board, and after their keys. `ok: false` means that a key had
 * moved, the once key was taken, or `condition`, which is for an entry that has neither, failed.
 */
export function sendEntries(
  connection: Connection,
  drafts: readonly Draft[],
  condition?: Outgoing["expect"],
): Promise<Published> {
  if (isErasable(connection.charter)) return sendEncrypted(connection, drafts, condition);
  const messages = drafts.map((draft) => messageOf(connection, draft, undefined, condition));
  return store(connection, drafts, messages, condition).catch(async (error: unknown) => {
    if (!hasCode(error, "broker_refused") || !isPlainTextRefusal(error.cause)) throw error;
    // The board is being made erasable. The broker's routes change a moment before the charter does.
    await connection.session.persist(async () => {
      await connection.syncCharters();
      return isErasable(connection.charter) || undefined;
    });
    return sendEncrypted(connection, drafts, condition);
  });
}

async function sendEncrypted(
  connection: Connection,
  drafts: readonly Draft[],
  condition: Outgoing["expect"],
): Promise<Published> {
  const keys = drafts.map(({ kind }) => (kind === "receipt" ? undefined : newKey()));
  const messages = drafts.map((draft, at) => messageOf(connection, draft, keys[at], condition));
  for (const message of messages) message.route = connection.session.subjects.encrypted(message.subject);
  await Promise.all(drafts.map(({ topic }, at) => keys[at] && connection.keys.put(topic, keys[at]))).catch(
    asNothingStored,
  );
  return store(connection, drafts, messages, condition);
}

function messageOf(
  { session }: Connection,
  draft: Draft,
  contentKey: Uint8Array | undefined,
  condition: Outgoing["expect"],
): Outgoing {
  const { subjects, identity: writer } = session;
  const { topic, task, key, once, previous = 0 } = draft;
  let expect = condition;
  // Replicas may put a run's guard on different topics, and any writer may write a key.
  if (once !== undefined) expect = { filter: subjects.entry({ writer, task, once }), last: 0 };
  else if (key !== null) expect = { filter: subjects.entry({ topic, task, key }), last: previous };
  return {
    subject: subjects.entry(addressOf(draft, writer)),
    data: encodeEntry(draft, session.signing(), contentKey),
    expect,
  };
}

function store(
  { session, log, batcher }: Connection,
  drafts: readonly Draft[],
  messages: readonly Outgoing[],
  condition: Outgoing["expect"],
): Promise<Published> {
  // A write to a key often loses a race, which would fail every write in its batch.
  const mayLoseRace = condition !== undefined || drafts.some(({ key }) => key !== null);
  return mayLoseRace ? publish(session, log, messages) : batcher.add(messages);
}

/** A key may have been stored, but its entry was never sent, so the caller can safely write it again. */
function asNothingStored(error: unknown): never {
  throw hasCode(error, "outcome_unknown") && error.cause ? error.cause : error;
}
