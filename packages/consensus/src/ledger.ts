// From the board's records to the chain, and from a block to the entry that announces it.
import { type BoardRecord, builtIn, type EntryRecord, publicKeysOf, type StoredEntry } from "@swarmboard/core";
import { applyEntry, emptyChain, isCertified, type Refusal } from "./chain.ts";
import { canonical } from "./digest.ts";
import type { Certificate, Chain, LogEntry } from "./state.ts";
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
  /** Those that say what the chain says. */
  genuine: number[];
  /** False while the latest version is a member's forgery, which honest members then correct. */
  isSettled: boolean;
}

export interface Ledger {
  chain: Chain;
  announcements: Map<string, Announcement>;
  /** The last record applied. */
  position: number;
}

export function emptyLedger(boardId: string): Ledger {
  return { chain: emptyChain({ board: boardId, operator: builtIn.admin }), announcements: new Map(), position: 0 };
}

/**
 * Takes the board's records in order. It needs the charters and the three consensus topics, and passes over the rest.
 * Standing plays no part: a retraction taints a decision, but it does not rewrite the chain.
 */
export function applyRecord(ledger: Ledger, record: BoardRecord): Refusal | "false_decision" | undefined {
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
  if (known) known.version = record.seq;
  if (!entry) return undefined;
  const isGenuine = saysWhatWasDecided(ledger.chain, entry);
  const isPerson = entry.writer === builtIn.review || entry.writer === builtIn.operator;
  if (counts) {
    known.entries.push(entry.seq);
    if (isGenuine) known.genuine.push(entry.seq);
    known.isSettled = isGenuine || (isPerson && known.genuine.length > 0);
  }
  return isGenuine || (isPerson && entry.supersedes) ? undefined : "false_decision";
}

/** The decision relies on the question and the winning proposal, and saw every other proposal. */
export function decisionOf({ block, hash }: Certificate): { body: DecisionBody; reliesOn: number[]; saw: number[] } {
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
  return !addsEvidence && canonical({ body, reliesOn, saw }) === canonical(decisionOf(certificate));
}

/** The board's own rule for a keyed entry, which readers apply too. */
function follows({ previous, supersedes }: StoredEntry, known: Announcement): boolean {
  return previous === known.version && (supersedes === undefined || known.entries.includes(supersedes.seq));
}

function announcementOf({ announcements }: Ledger, task: string): Announcement {
  const known = announcements.get(task) ?? { version: 0, entries: [], genuine: [], isSettled: false };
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
