import type { Connection } from "@swarmboard/board";
import { applyRecord, consensusTopics, emptyLedger, type Ledger } from "@swarmboard/consensus";
import { decodeRecord, type StoredEntry, type StoredMessage } from "@swarmboard/core";

/** A connection folds the chain once, however often it is asked. */
export function ledgerOf(connection: Connection): Ledger {
  return connection.extension(newLedger);
}

function newLedger({ session }: Connection): Ledger {
  return emptyLedger(session.boardId);
}

/** Whether it poses as a decision that the members did not certify. An entry of any other topic costs nothing. */
export async function isFalseDecision(connection: Connection, { seq, topic }: StoredEntry): Promise<boolean> {
  if (topic !== consensusTopics.decisions || !connection.rulings.charterAt(seq)?.consensus) return false;
  const ledger = ledgerOf(connection);
  if (ledger.position < seq) await catchUp(connection, ledger);
  return ledger.falseDecisions.has(seq);
}

/** Applies all that was acknowledged before the call. Callers may overlap, since a record applies only once. */
export async function catchUp(connection: Connection, ledger: Ledger): Promise<void> {
  for await (const batch of connection.log.scan(filtersOf(connection), { from: ledger.position + 1 })) {
    apply(connection, ledger, batch);
  }
}

/** Keeps a ledger up to date through outages. Yields each time it has caught up, and at least once a second. */
export async function* followLedger(connection: Connection, ledger: Ledger, signal: AbortSignal): AsyncGenerator<void> {
  for await (const batch of connection.log.follow(filtersOf(connection), ledger.position + 1, signal)) {
    if (batch.length === 0) yield;
    else apply(connection, ledger, batch);
  }
}

function apply({ session }: Connection, ledger: Ledger, batch: readonly StoredMessage[]): void {
  for (const message of batch) {
    if (message.seq > ledger.position) applyRecord(ledger, decodeRecord(message, session.subjects, session.boardId));
  }
}

function filtersOf({ session: { subjects } }: Connection): string[] {
  return [subjects.charter, ...Object.values(consensusTopics).map((topic) => subjects.entry({ topic }))];
}
