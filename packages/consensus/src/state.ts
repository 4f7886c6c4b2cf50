// The state that every node derives from the log. Blocks and all they hold are plain JSON.
import type { Answer, Marks, Scores, Statement, Verify } from "./message.ts";
import type { Rules } from "./rules.ts";

/** One board entry, as far as consensus cares. The broker sets `position` and `timeMs` and vouches for `writer`. */
export interface LogEntry {
  position: number;
  timeMs: number;
  writer: string;
  task: string;
  body: unknown;
}

export interface Stake {
  member: string;
  stake: number;
}

export interface Revealed extends Answer {
  member: string;
  position: number;
  salt: string;
  signature: string;
}

export interface Proposal extends Revealed {
  final: string;
}

export interface Sheet extends Scores {
  miner: string;
  position: number;
}

export interface Vote {
  miner: string;
  position: number;
  accept: boolean;
  reason: string;
  signature: string;
}

export interface Ranked extends Marks {
  worker: string;
  /** Votes for this proposal's final answer. */
  support: number;
  vetoed: boolean;
  /** A quorum of miners found it right, and every proposal with more votes wrong. Only where reading counts. */
  upheld?: boolean;
}

export interface Round {
  number: number;
  leader: string | null;
  sheets: Sheet[];
  /** The count with equivalent answers grouped. Only where reading counts. */
  count?: Count;
  /** Best first. */
  ranking: Ranked[];
  winner: string | null;
  /** Hash of the draft that follows from the scores. The miners vote on it once the leader has proposed it. */
  draft: string | null;
  proposed: boolean;
  votes: Vote[];
  end: "passed" | "too_few_scores" | "no_winner" | "found_wrong" | "no_draft" | "no_quorum" | null;
}

export interface Attempt {
  number: number;
  miners: string[];
  workers: string[];
  /** Workers' proposals and miners' own answers. */
  answers: Revealed[];
  /** Set once the miners' own answers are proposals too, because they found no good one among the workers'. */
  minersPropose?: true;
  rounds: Round[];
  end: "passed" | "too_few_members" | "leading_answer_not_proposed" | "rounds_spent" | null;
}

/** The count of final answers. It is taken once, before anyone has seen another's answer, and restarts keep it. */
export interface Count {
  /** Most votes first. A group of equivalent answers lists its `wordings`. */
  answers: { answer: string; support: number; wordings?: string[] }[];
  /** The support of the best answer then proposed, or of one with an outright majority. Nothing weaker can win. */
  supportMin: number;
  /** The answers then proposed, from which `supportMin` is worked out again after grouping. */
  proposed?: string[];
}

/** Two different messages that one member signed for the same step. */
export interface Equivocation {
  first: SignedStatement;
  second: SignedStatement;
}

export interface SignedStatement extends Statement {
  position: number;
  signature: string;
}

export interface Fault {
  member: string;
  code: "silent" | "false_reveal" | "false_draft" | "refused";
}

export interface Block {
  /** Of the rules. Absent in version 1. */
  version?: 2;
  board: string;
  height: number;
  /** Hash of the block before, or null for the first. */
  previous: string | null;
  task: string;
  /** Position of the question on the board. */
  asked: number;
  question: string;
  choices: string[] | null;
  mode: Rules["mode"];
  members: string[];
  /** Null for "no decision". */
  winner: { worker: string; position: number; final: string; text: string; support: number } | null;
  count: Count | null;
  attempts: Attempt[];
  faults: Fault[];
  equivocations: Equivocation[];
  rewards: { member: string; reward: number; penalty: number }[];
  /** Every stake after this block. */
  stakes: Stake[];
}

export interface BlockSignature {
  member: string;
  signature: string;
}

export interface SealedBlock {
  block: Block;
  hash: string;
  seals: BlockSignature[];
}

/** The chain just after a block, without the blocks. */
export interface Snapshot {
  /** Of the entry that ended the block's task. */
  position: number;
  height: number;
  head: string;
  stakes: Stake[];
  /** The tasks then open, with their members' stakes when they were asked. */
  open: { task: string; asked: number; stakes: number[] }[];
}

export type Phase = "commit" | "reveal" | "draft" | "vote";

export interface Task {
  board: string;
  name: string;
  asked: number;
  askedMs: number;
  question: string;
  choices: string[] | null;
  seed: string;
  /** Rules, members and stakes are fixed when the question lands, so tasks that overlap cannot disturb each other. */
  rules: Rules;
  members: string[];
  stakes: Map<string, number>;
  attempts: Attempt[];
  count: Count | null;
  faults: Fault[];
  /** The open step. It belongs to the last round of the last attempt, or to answering if there is no round yet. */
  phase: Phase;
  deadlineMs: number;
  /** Members from whom the open step still takes a message. */
  awaited: Set<string>;
  /** Members who let a step time out. No step waits for them until they are heard from again. */
  absent: Set<string>;
  /** In the order of the log. */
  commits: Map<string, { digest: string; note: string }>;
  /** The first message of each member for each step, kept as evidence. */
  statements: Map<string, SignedStatement>;
  /** Set when the task ends. It is a full certificate once most members have sealed it. */
  result: SealedBlock | null;
  /** Version 2: evidence for this task's own block. */
  equivocations: Equivocation[];
  /** Version 2, once the task has ended: the members' signatures on its decision entry. */
  entrySeals?: Map<string, Buffer>;
  /** The snapshot that followed this task's block, if one did, and the members who have voted for it. */
  snapshot?: { state: Snapshot; voters: Set<string> };
}

export interface Chain {
  board: string;
  /** The one identity whose charter counts: the one that deals the swarm's keys. */
  operator: string;
  verify: Verify;
  /** 2 from the first charter of that version on, whatever later ones say. */
  version: 1 | 2;
  charter: { rules: Rules; members: string[] } | null;
  /** The keys now in force of everyone who has been a member. */
  keys: Map<string, Uint8Array[]>;
  stakes: Map<string, number>;
  tasks: Map<string, Task>;
  /** Tasks without a block, oldest first. */
  open: Set<Task>;
  /** The latest blocks: those since `start`, less any that were forgotten. */
  blocks: SealedBlock[];
  height: number;
  /** The hash of the last block. */
  head: string | null;
  /** Set if this copy of the chain did not begin at the first entry. */
  start: Snapshot | undefined;
  /** Version 1: evidence that the next block will hold. */
  equivocations: Equivocation[];
  position: number;
  timeMs: number;
}

export function attemptOf(task: Task): Attempt {
  const attempt = task.attempts.at(-1);
  if (!attempt) throw new Error("a task always has an attempt");
  return attempt;
}

export function roundOf(task: Task): Round | undefined {
  return attemptOf(task).rounds.at(-1);
}
