// The ledgers that a connection keeps between calls, for `decide`, the verifier, reports and the console.
import type { Connection } from "@swarmboard/board";
import {
  type ConsensusReport,
  consensusTopics,
  type DecisionReport,
  emptyLedger,
  forgetBlocks,
  isPartial,
  isQuestion,
  type Ledger,
  reportDecision,
  reportLedger,
} from "@swarmboard/consensus";
import { decisionProblem, isPersonsCorrection, type StoredEntry, sealersOf } from "@swarmboard/core";
import { catchUp, findSnapshot, openLedger, recordsOfTask } from "./follower.ts";

interface Ledgers {
  /** From the first entry. It serves version 1, and a chain that has too few snapshots yet. */
  whole: Ledger;
  /** From a recent snapshot. It is replaced and never pruned, since a caller may still wait on one of its tasks. */
  recent?: Ledger;
  /** For the list of the latest decisions. */
  listed?: Ledger;
}

const recentBlocksMax = 50;
const listedBlocks = 200;

/** Whether it poses as a decision that the members did not certify. An entry of any other topic costs nothing. */
export async function isFalseDecision(connection: Connection, entry: StoredEntry): Promise<boolean> {
  const charter = entry.topic === consensusTopics.decisions ? connection.rulings.charterAt(entry.seq) : undefined;
  if (!charter?.consensus || entry.unreadable === "erased") return false;
  const sealers = sealersOf(charter);
  if (sealers.length > 0) {
    return !isPersonsCorrection(entry) && decisionProblem(connection.session.boardId, entry, sealers) !== undefined;
  }
  const { whole } = connection.extension(newLedgers);
  if (whole.position < entry.seq) await catchUp(connection, whole, () => whole.position >= entry.seq);
  return whole.falseDecisions.has(entry.seq);
}

/** A ledger that holds the task if it has a question, and otherwise one that is up to date. */
export async function ledgerFor(connection: Connection, task: string): Promise<Ledger> {
  const recent = await recentLedger(connection);
  if (recent.chain.tasks.has(task) || !isPartial(recent)) return recent;
  const records = await recordsOfTask(connection, task, recent.chain.start?.position ?? 0);
  const question = records.find((record) => isQuestion(recent, record));
  if (!question) return recent;
  const older = emptyLedger(connection.session.boardId, await findSnapshot(connection, { before: question.seq }));
  // Only a sealed decision is final. In version 1 a later copy can still change its standing.
  const isFinal = (): boolean =>
    Boolean(older.chain.tasks.get(task)?.entrySeals && older.announcements.get(task)?.isSettled);
  await catchUp(connection, older, isFinal);
  return older;
}

/** The open questions and at least the latest 200 decisions, with the stakes after each. */
export async function readDecisions(connection: Connection): Promise<ConsensusReport> {
  const ledgers = connection.extension(newLedgers);
  const fresh = await openLedger(connection, listedBlocks);
  const { start } = fresh.chain;
  if (start && start.position > (ledgers.listed?.position ?? 0)) ledgers.listed = fresh;
  const listed = ledgers.listed ?? ledgers.whole;
  await catchUp(connection, listed);
  if (listed === ledgers.listed) forgetBlocks(listed, listedBlocks);
  return reportLedger(listed);
}

/** Undefined if no question was asked in the task. */
export async function readDecision(connection: Connection, task: string): Promise<DecisionReport | undefined> {
  return reportDecision(await ledgerFor(connection, task), task);
}

async function recentLedger(connection: Connection): Promise<Ledger> {
  const ledgers = connection.extension(newLedgers);
  const start = await findSnapshot(connection);
  const { recent } = ledgers;
  const isStale =
    !recent ||
    recent.chain.blocks.length > recentBlocksMax ||
    Math.max(recent.position, recent.chain.start?.position ?? 0) < (start?.position ?? 0);
  if (start && isStale && start.height !== recent?.chain.start?.height)
    ledgers.recent = emptyLedger(connection.session.boardId, start);
  const ledger = ledgers.recent ?? ledgers.whole;
  await catchUp(connection, ledger);
  return ledger;
}

function newLedgers({ session }: Connection): Ledgers {
  return { whole: emptyLedger(session.boardId) };
}
