// Feeds a ledger from the board, starting at a certified snapshot where the chain has one.
import { type Connection, pause } from "@swarmboard/board";
import {
  applyRecord,
  blocksPerSnapshot,
  consensusTopics,
  emptyLedger,
  type Ledger,
  restartsChain,
  type Snapshot,
  SnapshotVotes,
  taskToLookUp,
} from "@swarmboard/consensus";
import { type BoardRecord, hasCode, isErasable, type StoredMessage } from "@swarmboard/core";

/** How many positions the search for a snapshot looks back at first. Each further step looks four times as far. */
const firstWindow = 1024;
const retryDelayMs = 1000;

/** An empty ledger that starts at least `blocks` blocks before the latest snapshot, or else at the first entry. */
export async function openLedger(connection: Connection, blocks: number): Promise<Ledger> {
  const start = await findSnapshot(connection, { skip: Math.ceil(blocks / blocksPerSnapshot) });
  return emptyLedger(connection.session.boardId, start);
}

/** The latest snapshot that most of today's members had signed before a position, leaving out the `skip` latest. */
export async function findSnapshot(
  connection: Connection,
  { before, skip = 0 }: { before?: number; skip?: number } = {},
): Promise<Snapshot | undefined> {
  await connection.syncCharters();
  const { consensus } = connection.charter;
  if (consensus?.rules.version !== 2) return undefined;
  const votes = new SnapshotVotes(consensus.members, (seq) => connection.rulings.charterAt(seq));
  const filter = connection.session.subjects.entry({ topic: consensusTopics.protocol, task: null });
  let to = before ?? (await connection.log.position());
  for (let window = firstWindow; to > 0 && votes.certified.length <= skip; to -= window, window *= 4) {
    for await (const batch of connection.log.scan(filter, { from: Math.max(1, to - window + 1), to })) {
      for (const record of await connection.decoder.decode(batch)) votes.take(record);
    }
  }
  return votes.certified[skip];
}

/**
 * Applies all that was acknowledged before the call, or stops early once `isEnough`.
 * Callers may overlap, since a record applies only once.
 */
export async function catchUp(connection: Connection, ledger: Ledger, isEnough = (): boolean => false): Promise<void> {
  await replayOpenTasks(connection, ledger);
  for await (const batch of connection.log.scan(filtersOf(connection), { from: ledger.position + 1 })) {
    if (await apply(connection, ledger, batch, isEnough)) return;
  }
}

/** Keeps a ledger up to date through outages. Yields each time it has caught up, and at least once a second. */
export async function* followLedger(connection: Connection, ledger: Ledger, signal: AbortSignal): AsyncGenerator<void> {
  while (!signal.aborted) {
    try {
      await replayOpenTasks(connection, ledger);
      for await (const batch of connection.log.follow(filtersOf(connection), ledger.position + 1, signal)) {
        if (batch.length === 0) yield;
        else await apply(connection, ledger, batch);
      }
      return;
    } catch (error) {
      if (!hasCode(error, "broker_unreachable") || connection.session.nc.isClosed()) throw error;
      await pause(retryDelayMs, signal);
    }
  }
}

/** A task's records on the questions and decisions topics, up to a position. A restart forgets its questions. */
export async function recordsOfTask(connection: Connection, task: string, to: number): Promise<BoardRecord[]> {
  const { questions, decisions } = consensusTopics;
  const filters = [questions, decisions].map((topic) => connection.session.subjects.entry({ topic, task }));
  const records: BoardRecord[] = [];
  for await (const batch of connection.log.scan(filters, { to })) {
    records.push(...(await connection.decoder.decode(batch)));
  }
  const [first] = records;
  if (!first || !isErasable(connection.charter)) return records;
  let restartedAt = 0;
  for await (const batch of connection.log.scan(connection.session.subjects.standing, { from: first.seq, to })) {
    restartedAt = (await connection.decoder.decode(batch)).findLast(restartsChain)?.seq ?? restartedAt;
  }
  return records.filter(
    (record) => record.seq > restartedAt || ("address" in record && record.address?.topic === decisions),
  );
}

async function replayOpenTasks(connection: Connection, ledger: Ledger): Promise<void> {
  const { start } = ledger.chain;
  if (!start || ledger.position >= start.position) return;
  const { subjects } = connection.session;
  const filters = [subjects.charter, ...start.open.map(({ task }) => subjects.entry({ task }))];
  for await (const batch of connection.log.scan(filters, { from: ledger.position + 1, to: start.position })) {
    await apply(connection, ledger, batch);
  }
  ledger.position = Math.max(ledger.position, start.position);
}

/** True if it stopped because `isEnough`. */
async function apply(
  connection: Connection,
  ledger: Ledger,
  batch: readonly StoredMessage[],
  isEnough?: () => boolean,
): Promise<boolean> {
  for (const record of await connection.decoder.decode(batch.filter(({ seq }) => seq > ledger.position))) {
    if (isEnough?.()) return true;
    if (record.seq <= ledger.position) continue;
    const task = taskToLookUp(ledger, record);
    applyRecord(ledger, record, task === undefined ? [] : await recordsOfTask(connection, task, record.seq - 1));
  }
  return false;
}

function filtersOf({ session: { subjects } }: Connection): string[] {
  return [subjects.standingAndCharter, ...Object.values(consensusTopics).map((topic) => subjects.entry({ topic }))];
}
