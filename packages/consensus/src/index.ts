// Proof-of-Thought as a pure state machine: no I/O, clock or randomness.
//
// Two functions serve readers of a board. Both take its id and its decoded records in order; they need the charters
// and the entries of `consensusTopics`, and pass over anything else.
//   reportConsensus(boardId, records)  the JSON read model of the console's decisions page
//   auditConsensus(boardId, records)   replays the chain and its stakes, and returns findings
// A reader that follows the board keeps an `emptyLedger`, feeds it with `applyRecord`, and calls `reportLedger`.

export { type Announcement, isByPerson, standingOfDecision } from "./announcement.ts";
export { auditConsensus, type ConsensusAudit, type ConsensusFinding } from "./audit.ts";
export { type Certificate, type MemberKeys, verifyCertificate } from "./certificate.ts";
export { applyEntry, emptyChain, isCertified } from "./chain.ts";
export { answerKey, proposalsOf, wordingsOf } from "./count.ts";
export { decisionOf, entrySealsOf } from "./decision.ts";
export { seededIndex, seededOrder } from "./digest.ts";
export { honestConduct } from "./honest.ts";
export {
  applyRecord,
  currentSealers,
  emptyLedger,
  forgetBlocks,
  isPartial,
  isQuestion,
  type Ledger,
  restartsChain,
  taskToLookUp,
} from "./ledger.ts";
export { type Conduct, type Duty, dutyOf, type Member, perform } from "./member.ts";
export {
  type Answer,
  type Ask,
  askSchema,
  type Card,
  type Marks,
  type Message,
  marksSchema,
  type Sign,
  type Verify,
} from "./message.ts";
export { type ConsensusReport, type DecisionReport, reportConsensus, reportDecision, reportLedger } from "./report.ts";
export {
  finalCharsMax,
  membersMax,
  questionCharsMax,
  type Rules,
  readingCounts,
  rulesSchema,
  textCharsMax,
} from "./rules.ts";
export { blocksPerSnapshot, SnapshotVotes } from "./snapshot.ts";
export {
  type Attempt,
  attemptOf,
  type Block,
  type Chain,
  type LogEntry,
  roundOf,
  type SealedBlock,
  type Snapshot,
  type Task,
} from "./state.ts";
export type { Question, Scoring, Thinker } from "./thinker.ts";
export { consensusTopics } from "./topics.ts";
export { checkTexts, memoryBlocks, type TextReport } from "./word-checks/checks.ts";
export { IndexCache } from "./word-checks/proposal-index.ts";
