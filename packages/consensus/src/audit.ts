import type { BoardRecord } from "@swarmboard/core";
import { isCertified } from "./chain.ts";
import { applyRecord, emptyLedger, type Ledger, restartsChain } from "./ledger.ts";
import type { Stake } from "./state.ts";

/** What an honest member never does. Being late or repeating oneself is not among them. */
const misconduct = {
  malformed: "is not a consensus message or a question that fits the schema",
  not_the_operator: "claims to be a charter",
  asked_by_member: "is a question from a member, who could farm stake that way",
  unknown_task: "belongs to a task with no question",
  not_a_member: "comes from outside the task's members",
  bad_signature: "is not signed by its writer for this board, task, round and kind",
  equivocation: "contradicts what its writer signed for the same step",
  false_reveal: "does not open its writer's commitment",
  void_scores: "does not score each proposal exactly once",
  false_draft: "proposes a draft that does not follow from the scores",
  wrong_draft: "votes on a draft that was not proposed",
  false_seal: "seals a block, and so stakes, that replaying the log does not give",
  false_snapshot: "votes for a snapshot that replaying the log does not give",
  false_decision: "announces a decision that no certified block holds, or that was announced already",
} as const;

export interface ConsensusFinding {
  code: keyof typeof misconduct;
  seq: number;
  writer: string;
  task: string | null;
  message: string;
}

export interface ConsensusAudit {
  blocks: number;
  /** Blocks that most members have sealed. A seal covers the hash of the block before, and every stake. */
  certified: number;
  /** The hash of the last block. */
  head: string | null;
  /** Tasks that have no block yet. */
  open: number;
  stakes: Stake[];
  findings: ConsensusFinding[];
}

/** Replays the chain and its stakes from the board's records, in order, checking every member's signature. */
export function auditConsensus(boardId: string, records: Iterable<BoardRecord>): ConsensusAudit {
  const ledger = emptyLedger(boardId);
  let findings: ConsensusFinding[] = [];
  for (const record of records) {
    // The chain before it was replayed with messages missing, so nobody can be blamed for that part.
    if (restartsChain(record)) findings = [];
    const finding = auditRecord(ledger, record);
    if (finding) findings.push(finding);
  }
  const { blocks, open, stakes } = ledger.chain;
  return {
    blocks: blocks.length,
    certified: blocks.filter(isCertified).length,
    head: blocks.at(-1)?.hash ?? null,
    open: open.size,
    stakes: [...stakes].map(([member, stake]) => ({ member, stake })),
    findings,
  };
}

function auditRecord(ledger: Ledger, record: BoardRecord): ConsensusFinding | undefined {
  const rejection = applyRecord(ledger, record);
  if (!rejection || record.type !== "entry" || !Object.hasOwn(misconduct, rejection)) return undefined;
  const code = rejection as ConsensusFinding["code"];
  const { seq, writer, task } = record.entry;
  return { code, seq, writer, task, message: `#${seq}, by ${JSON.stringify(writer)}, ${misconduct[code]}.` };
}
