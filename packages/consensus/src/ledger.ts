// From the board's records to the chain.
import {
  type BoardRecord,
  builtIn,
  type Charter,
  decisionKey,
  decisionProblem,
  type EntryRecord,
  isPersonsCorrection,
  publicKeysOf,
  type Sealers,
  sealersOf,
} from "@swarmboard/core";
import { type Announcement, emptyAnnouncement, follows, isByPerson, saysWhatWasDecided } from "./announcement.ts";
import { applyEntry, emptyChain, type Rejection } from "./chain.ts";
import { canonical } from "./digest.ts";
import { askSchema } from "./message.ts";
import { votedSnapshot } from "./snapshot.ts";
import type { Chain, LogEntry, Snapshot } from "./state.ts";
import { consensusTopics } from "./topics.ts";

export interface Ledger {
  chain: Chain;
  announcements: Map<string, Announcement>;
  /** Version 1: entries on the decisions topic that no certified block holds, and that are no person's correction. */
  falseDecisions: Set<number>;
  /** Oldest first. */
  charters: { seq: number; charter: Charter }[];
  /** The last record applied. */
  position: number;
}

/** A block that is never announced is kept for this many more before it is forgotten too. */
const unannouncedBlocksMax = 1000;

export function emptyLedger(boardId: string, start?: Snapshot): Ledger {
  return {
    chain: emptyChain({ board: boardId, operator: builtIn.admin, start }),
    announcements: new Map(),
    falseDecisions: new Set(),
    charters: [],
    position: 0,
  };
}

/**
 * Takes the board's records in order. It needs the charters, the three consensus topics and any ruling that
 * `restartsChain`, and passes over the rest.
 * Standing plays no part: a retraction taints a decision, but it does not rewrite the chain.
 * If `taskToLookUp` names a task, `earlier` must be that task's earlier records on the questions and decisions topics.
 */
export function applyRecord(
  ledger: Ledger,
  record: BoardRecord,
  earlier: readonly BoardRecord[] = [],
): Rejection | "false_decision" | "false_snapshot" | undefined {
  if (record.seq <= ledger.position) return undefined;
  ledger.position = record.seq;
  if (record.type === "charter") ledger.charters.push({ seq: record.seq, charter: record.charter });
  if (restartsChain(record)) restart(ledger);
  if ("address" in record && record.address?.topic === consensusTopics.decisions) return applyDecision(ledger, record);
  const snapshot = votedSnapshot(record);
  if (snapshot && record.type === "entry") return applySnapshotVote(ledger.chain, record.entry.writer, snapshot);
  if (earlier.some((one) => isQuestion(ledger, one))) return "task_exists";
  const entry = logEntryOf(record);
  const lastUnderKey = earlier.findLast(isUnderDecisionKey);
  if (entry && lastUnderKey) announcementOf(ledger, entry.task).version = lastUnderKey.seq;
  return entry && applyEntry(ledger.chain, entry);
}

export function restartsChain(record: BoardRecord): boolean {
  return record.type === "standing" && record.ruling.restartsChain === true;
}

/** Whether it lacks some of the chain's blocks. */
export function isPartial({ chain }: Ledger): boolean {
  return chain.blocks.length < chain.height;
}

/** A partial ledger cannot know by itself whether a question's task has been used before. */
export function taskToLookUp(ledger: Ledger, record: BoardRecord): string | undefined {
  if (!isPartial(ledger) || record.type !== "entry" || record.entry.topic !== consensusTopics.questions)
    return undefined;
  const { task } = record.entry;
  return task === null || ledger.chain.tasks.has(task) ? undefined : task;
}

/** Whether the record opens its task, if no earlier one has. */
export function isQuestion({ charters }: Ledger, record: BoardRecord): boolean {
  if (record.type !== "entry" || record.entry.topic !== consensusTopics.questions) return false;
  const { consensus } = charters.findLast(({ seq, charter }) => seq < record.seq && charter.consensus)?.charter ?? {};
  return (
    consensus?.members.includes(record.entry.writer) === false && askSchema.safeParse(logEntryOf(record)?.body).success
  );
}

/** Drops all but the last `kept` blocks, with their tasks. It does nothing in version 1, where a finished task still matters. */
export function forgetBlocks({ chain, announcements }: Ledger, kept: number): void {
  if (chain.version === 1 || chain.blocks.length <= kept) return;
  chain.blocks = chain.blocks.filter(({ block: { height, task } }) => {
    const age = chain.height - height;
    const isKept = age < kept || (!announcements.get(task)?.isSettled && age < unannouncedBlocksMax);
    if (!isKept) chain.tasks.delete(task);
    return isKept;
  });
  if (chain.blocks.length === chain.height) return;
  for (const task of announcements.keys()) if (!chain.tasks.has(task)) announcements.delete(task);
}

/** Whose signatures a decision entry needs now. Empty in version 1. */
export function currentSealers({ charters }: Ledger): Sealers {
  return sealersOf(charters.at(-1)?.charter);
}

/** Nothing before the ruling matters to what follows, so members agree whether or not they read what it erased. */
function restart(ledger: Ledger): void {
  const { board, operator, verify } = ledger.chain;
  ledger.chain = emptyChain({ board, operator, verify });
  for (const { seq, charter } of ledger.charters) {
    const entry = charterEntryOf(charter, { position: seq, timeMs: 0 });
    if (entry) applyEntry(ledger.chain, entry);
  }
}

function applyDecision(
  ledger: Ledger,
  record: Extract<BoardRecord, { address: unknown }>,
): "false_decision" | undefined {
  const { task = null, writer = "" } = record.address ?? {};
  const known = task !== null && isUnderDecisionKey(record) ? announcementOf(ledger, task) : undefined;
  const entry = record.type === "entry" ? record.entry : undefined;
  const counts = known && entry && follows(entry, known);
  if (known) {
    known.version = record.seq;
    known.writes.set(writer, (known.writes.get(writer) ?? 0) + 1);
  }
  if (!entry) return undefined;
  const sealers = currentSealers(ledger);
  const isSealed = sealers.length > 0;
  // An erased decision must not be announced again.
  const isErased = entry.unreadable === "erased";
  const isGenuine = isSealed
    ? !known?.genuine.length && (isErased || !decisionProblem(ledger.chain.board, entry, sealers))
    : isErased || saysWhatWasDecided(ledger.chain, entry);
  if (counts) {
    known.entries.push(entry.seq);
    if (isGenuine) known.genuine.push(entry.seq);
    // Readers skip a forgery that lacks seals, so there is nothing to correct.
    known.isSettled = isGenuine || ((isSealed || isByPerson(entry)) && known.genuine.length > 0);
  }
  if (isGenuine || isPersonsCorrection(entry)) return undefined;
  if (!isSealed) ledger.falseDecisions.add(entry.seq);
  return "false_decision";
}

function applySnapshotVote(chain: Chain, member: string, voted: Snapshot): "false_snapshot" | undefined {
  const block = chain.blocks.findLast(({ block: { height } }) => height === voted.height)?.block;
  const snapshot = block && chain.tasks.get(block.task)?.snapshot;
  if (!snapshot || canonical(snapshot.state) !== canonical(voted)) return "false_snapshot";
  snapshot.voters.add(member);
  return undefined;
}

function isUnderDecisionKey(record: BoardRecord): boolean {
  return (
    "address" in record && record.address?.topic === consensusTopics.decisions && record.address.key === decisionKey
  );
}

function announcementOf({ announcements }: Ledger, task: string): Announcement {
  const known = announcements.get(task) ?? emptyAnnouncement();
  announcements.set(task, known);
  return known;
}

function logEntryOf(record: BoardRecord): LogEntry | undefined {
  const stored = { position: record.seq, timeMs: Date.parse(record.storedAt) };
  if (record.type === "charter") return charterEntryOf(record.charter, stored);
  if (record.type !== "entry" || !isPlain(record)) return undefined;
  const { topic, writer, task, body } = record.entry;
  if (task === null) return undefined;
  if (topic === consensusTopics.protocol) return { ...stored, writer, task, body };
  if (topic !== consensusTopics.questions) return undefined;
  const { text, choices } = (typeof body === "string" ? { text: body } : (body ?? {})) as Record<string, unknown>;
  return { ...stored, writer, task, body: { kind: "ask", question: text, choices: choices ?? undefined } };
}

function charterEntryOf(charter: Charter, stored: Pick<LogEntry, "position" | "timeMs">): LogEntry | undefined {
  if (!charter.consensus) return undefined;
  const { rules, members } = charter.consensus;
  const seats = members.map((name) => ({ name, keys: publicKeysOf(charter, name) }));
  return { ...stored, writer: builtIn.admin, task: "", body: { kind: "charter", rules, members: seats } };
}

/** Readers may skip an entry that has a key or supersedes another, and a decision must not rely on one that they skip. */
function isPlain({ entry }: EntryRecord): boolean {
  return entry.kind === "entry" && entry.key === null && entry.supersedes === undefined;
}
