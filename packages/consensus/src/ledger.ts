// From the board's records to the chain, and from a block to the entry that announces it.
import {
  type BoardRecord,
  builtIn,
  type Entry,
  type EntryRecord,
  isHidden,
  publicKeysOf,
  type Standing,
  type StoredEntry,
} from "@swarmboard/core";
import { applyEntry, emptyChain, isCertified, type Rejection } from "./chain.ts";
import { canonical } from "./digest.ts";
import type { Chain, LogEntry, SealedBlock } from "./state.ts";
import { proposalsOf } from "./tally.ts";
import { consensusTopics, decisionKey } from "./topics.ts";

/** The body of a decision entry. It holds no losing proposal, so planted text cannot reach a reader through it. */
export interface DecisionBody {
  question: string;
  decided: boolean;
  final: string | null;
  text: string | null;
  /** The hash of the block. */
  block: string;
}

/** What has been stored under one task's decision key. */
export interface Announcement {
  /** The last position, junk included. */
  version: number;
  /** Every version that counts as an entry, in order. */
  entries: number[];
  /** How many versions each identity has stored. */
  writes: Map<string, number>;
  /** The entries that say what the chain says. */
  genuine: number[];
  /** False while the latest version is a member's forgery, which honest members then correct. */
  isSettled: boolean;
}

export interface Ledger {
  chain: Chain;
  announcements: Map<string, Announcement>;
  /** Entries on the decisions topic that no certified block holds, and that are no person's correction. */
  falseDecisions: Set<number>;
  /** The last record applied. */
  position: number;
}

export function emptyLedger(boardId: string): Ledger {
  return {
    chain: emptyChain({ board: boardId, operator: builtIn.admin }),
    announcements: new Map(),
    falseDecisions: new Set(),
    position: 0,
  };
}

/**
 * Takes the board's records in order. It needs the charters and the three consensus topics, and passes over the rest.
 * Standing plays no part: a retraction taints a decision, but it does not rewrite the chain.
 */
export function applyRecord(ledger: Ledger, record: BoardRecord): Rejection | "false_decision" | undefined {
  if (record.seq <= ledger.position) return undefined;
  ledger.position = record.seq;
  const address = "address" in record ? record.address : undefined;
  if (address?.topic !== consensusTopics.decisions) {
    const entry = logEntryOf(record);
    return entry && applyEntry(ledger.chain, entry);
  }
  const known = address.task !== null && address.key === decisionKey ? announcementOf(ledger, address.task) : undefined;
  const entry = record.type === "entry" ? record.entry : undefined;
  const counts = known && entry && follows(entry, known);
  if (known) {
    known.version = record.seq;
    known.writes.set(address.writer, (known.writes.get(address.writer) ?? 0) + 1);
  }
  if (!entry) return undefined;
  const isGenuine = saysWhatWasDecided(ledger.chain, entry);
  if (counts) {
    known.entries.push(entry.seq);
    if (isGenuine) known.genuine.push(entry.seq);
    known.isSettled = isGenuine || (isByPerson(entry) && known.genuine.length > 0);
  }
  if (isGenuine || (isByPerson(entry) && entry.supersedes)) return undefined;
  ledger.falseDecisions.add(entry.seq);
  return "false_decision";
}

/**
 * The entry that announces a decision, and the decision's standing, from its task's entries on the decisions topic.
 * Any member can write the key again, and that must neither undo a ruling nor pass for a person's correction.
 */
export function standingOfDecision(
  { genuine }: Announcement,
  entries: readonly Entry[],
): { seq: number; standing: Standing } | undefined {
  const copies = entries.filter(({ seq }) => genuine.includes(seq));
  const shown = copies.find(({ standing }) => standing === "retracted") ?? copies.at(-1);
  if (!shown || isHidden(shown.standing)) return shown && { seq: shown.seq, standing: shown.standing };
  const isOverruled = entries.some(
    (entry) =>
      isByPerson(entry) &&
      entry.key === decisionKey &&
      entry.seq > (genuine[0] ?? 0) &&
      !copies.includes(entry) &&
      !isHidden(entry.standing),
  );
  const isFlagged = copies.some(({ flags }) => flags.length > 0);
  return { seq: shown.seq, standing: isOverruled ? "superseded" : isFlagged ? "flagged" : "live" };
}

function isByPerson({ writer }: StoredEntry): boolean {
  return writer === builtIn.review || writer === builtIn.operator;
}

/** The decision relies on the question and the winning proposal, and saw every other proposal. */
export function decisionOf({ block, hash }: SealedBlock): { body: DecisionBody; reliesOn: number[]; saw: number[] } {
  const { question, winner } = block;
  const proposals = block.attempts.flatMap((attempt) => proposalsOf(block, attempt).map(({ position }) => position));
  return {
    body: { question, decided: winner !== null, final: winner?.final ?? null, text: winner?.text ?? null, block: hash },
    reliesOn: winner ? [block.asked, winner.position] : [block.asked],
    saw: proposals.filter((position) => position !== winner?.position),
  };
}

function saysWhatWasDecided(chain: Chain, entry: StoredEntry): boolean {
  const certificate = chain.tasks.get(entry.task ?? "")?.result;
  if (!certificate || !isCertified(certificate) || entry.kind !== "entry" || entry.key !== decisionKey) return false;
  const { body, reliesOn, saw, provenance } = entry;
  // Sources of its writer's choosing would let that one member have the decision flagged, or passed.
  const addsEvidence = provenance.sources.length > 0 || provenance.toolCalls.length > 0;
  // And a depth would have the agents that it triggers stopped as a loop.
  return (
    !addsEvidence && entry.depth === 0 && canonical({ body, reliesOn, saw }) === canonical(decisionOf(certificate))
  );
}

/** The board's own rule for a keyed entry, which readers apply too. */
function follows({ previous, supersedes }: StoredEntry, known: Announcement): boolean {
  return previous === known.version && (supersedes === undefined || known.entries.includes(supersedes.seq));
}

function announcementOf({ announcements }: Ledger, task: string): Announcement {
  const known = announcements.get(task) ?? {
    version: 0,
    entries: [],
    writes: new Map(),
    genuine: [],
    isSettled: false,
  };
  announcements.set(task, known);
  return known;
}

function logEntryOf(record: BoardRecord): LogEntry | undefined {
  const stored = { position: record.seq, timeMs: Date.parse(record.storedAt) };
  if (record.type === "charter" && record.charter.consensus) {
    const { rules, members } = record.charter.consensus;
    const seats = members.map((name) => ({ name, keys: publicKeysOf(record.charter, name) }));
    return { ...stored, writer: builtIn.admin, task: "", body: { kind: "charter", rules, members: seats } };
  }
  if (record.type !== "entry" || !isPlain(record)) return undefined;
  const { topic, writer, task, body } = record.entry;
  if (task === null) return undefined;
  if (topic === consensusTopics.protocol) return { ...stored, writer, task, body };
  if (topic !== consensusTopics.questions) return undefined;
  const { text, choices } = (typeof body === "string" ? { text: body } : (body ?? {})) as Record<string, unknown>;
  return { ...stored, writer, task, body: { kind: "ask", question: text, choices: choices ?? undefined } };
}

/** Readers may skip an entry that has a key or supersedes another, and a decision must not rely on one that they skip. */
function isPlain({ entry }: EntryRecord): boolean {
  return entry.kind === "entry" && entry.key === null && entry.supersedes === undefined;
}
