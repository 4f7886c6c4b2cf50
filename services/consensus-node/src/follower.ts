import type { BoardReader } from "@swarmboard/board";
import { applyRecord, consensusTopics, emptyLedger, type Ledger } from "@swarmboard/consensus";
import { decodeRecord, type StoredEntry, type StoredMessage } from "@swarmboard/core";

const ledgers = new WeakMap<BoardReader, Ledger>();

/** A connection folds the chain once, however often it is asked. */
export function ledgerOf(reader: BoardReader): Ledger {
  const ledger = ledgers.get(reader) ?? emptyLedger(reader.session.boardId);
  ledgers.set(reader, ledger);
  return ledger;
}

/** Whether it poses as a decision that the members did not certify. An entry of any other topic costs nothing. */
export async function isFalseDecision(reader: BoardReader, { seq, topic }: StoredEntry): Promise<boolean> {
  if (topic !== consensusTopics.decisions || !reader.rulings.charterAt(seq)?.consensus) return false;
  const ledger = ledgerOf(reader);
  if (ledger.position < seq) await catchUp(reader, ledger);
  return ledger.falseDecisions.has(seq);
}

/** Applies all that was acknowledged before the call. Callers may overlap, since a record applies only once. */
export async function catchUp(reader: BoardReader, ledger: Ledger): Promise<void> {
  for await (const batch of reader.log.scan(filtersOf(reader), { from: ledger.position + 1 })) {
    apply(reader, ledger, batch);
  }
}

/** Keeps a ledger up to date through outages. Yields each time it has caught up, and at least once a second. */
export async function* followLedger(reader: BoardReader, ledger: Ledger, signal: AbortSignal): AsyncGenerator<void> {
  for await (const batch of reader.log.follow(filtersOf(reader), ledger.position + 1, signal)) {
    if (batch.length === 0) yield;
    else apply(reader, ledger, batch);
  }
}

function apply({ session }: BoardReader, ledger: Ledger, batch: readonly StoredMessage[]): void {
  for (const message of batch) {
    if (message.seq > ledger.position) applyRecord(ledger, decodeRecord(message, session.subjects, session.boardId));
  }
}

function filtersOf({ session: { subjects } }: BoardReader): string[] {
  return [subjects.charter, ...Object.values(consensusTopics).map((topic) => subjects.entry({ topic }))];
}
