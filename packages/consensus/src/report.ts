// The read model of the decisions page: plain JSON, with nothing left to compute.
import type { BoardRecord } from "@swarmboard/core";
import { isCertified } from "./chain.ts";
import { answerIn, countOf, proposalsOf } from "./count.ts";
import { applyRecord, emptyLedger, isPartial, type Ledger } from "./ledger.ts";
import type { Card } from "./message.ts";
import { quorumOf, type Rules } from "./rules.ts";
import { stakeMax, stakeStart } from "./stake.ts";
import type { Attempt, Block, Count, Fault, Phase, Ranked, Round, Task } from "./state.ts";
import { compareMerit } from "./tally.ts";

export interface ConsensusReport {
  members: string[];
  /** Questions ever asked. */
  total: number;
  /** In the order asked. A partial ledger has only the latest. */
  decisions: DecisionReport[];
  stakeMax: number;
  /** Height 0 is the start; each later point follows one block. `stakes[i]` belongs to `members[i]`. */
  stakeHistory: { height: number; task: string | null; stakes: number[] }[];
}

export interface DecisionReport {
  task: string;
  /** Position of the question on the board. */
  asked: number;
  askedMs: number;
  question: string;
  choices: string[] | null;
  mode: Rules["mode"];
  quorum: number;
  outcome: "open" | "decided" | "no_decision";
  /** The step that an open task waits in, and for whom. */
  waiting: { phase: Phase; members: string[]; deadlineMs: number } | null;
  winner: Block["winner"];
  /** Position of the decision entry, once a member has written it. */
  entry: number | null;
  /** Every entry that says what was decided, since a member may write it again. */
  copies: number[];
  /** Set if a lot chose the winner: the workers that it chose among, and how many different answers they gave. */
  lot: { workers: string[]; answers: number } | null;
  /** Votes for each final answer, most first. */
  count: Count["answers"];
  attempts: AttemptReport[];
  faults: (Fault | { member: string; code: "equivocation" })[];
  rewards: Block["rewards"];
  block: { height: number; hash: string; sealedBy: string[]; certified: boolean } | null;
}

export interface AttemptReport {
  number: number;
  miners: string[];
  workers: string[];
  end: Attempt["end"];
  proposals: { worker: string; position: number; final: string; text: string }[];
  minerAnswers: { miner: string; position: number; final: string | null }[];
  rounds: {
    number: number;
    leader: string | null;
    winner: string | null;
    end: Round["end"];
    /** The score matrix: a row for each miner, a card for each proposal. */
    scores: { miner: string; cards: Card[] }[];
    /** The aggregate, best first. */
    ranking: Ranked[];
    votes: { miner: string; accept: boolean; reason: string }[];
  }[];
}

/** `records` are the board's, in order. */
export function reportConsensus(boardId: string, records: Iterable<BoardRecord>): ConsensusReport {
  const ledger = emptyLedger(boardId);
  for (const record of records) applyRecord(ledger, record);
  return reportLedger(ledger);
}

/** For a caller that keeps a ledger up to date with `applyRecord`, and so checks each signature only once. */
export function reportLedger(ledger: Ledger): ConsensusReport {
  const { chain } = ledger;
  const members = [...chain.stakes.keys()];
  const history = chain.blocks.map(({ block }) => ({
    height: block.height,
    task: block.task,
    stakes: members.map((name) => block.stakes.find(({ member }) => member === name)?.stake ?? stakeStart),
  }));
  return {
    members,
    total: chain.height + chain.open.size,
    decisions: [...chain.tasks.keys()].flatMap((task) => reportDecision(ledger, task) ?? []),
    stakeMax,
    stakeHistory: isPartial(ledger)
      ? history
      : [{ height: 0, task: null, stakes: members.map(() => stakeStart) }, ...history],
  };
}

export function reportDecision({ chain, announcements }: Ledger, name: string): DecisionReport | undefined {
  const task = chain.tasks.get(name);
  return task && reportTask(task, announcements.get(name)?.genuine ?? []);
}

function reportTask(task: Task, copies: number[]): DecisionReport {
  const { result } = task;
  const equivocators = result?.block.equivocations.map(({ first }) => first.member) ?? [];
  return {
    task: task.name,
    asked: task.asked,
    askedMs: task.askedMs,
    question: task.question,
    choices: task.choices,
    mode: task.rules.mode,
    quorum: quorumOf(task.rules),
    outcome: result ? (result.block.winner ? "decided" : "no_decision") : "open",
    waiting: result ? null : { phase: task.phase, members: [...task.awaited], deadlineMs: task.deadlineMs },
    winner: result?.block.winner ?? null,
    entry: copies.at(-1) ?? null,
    copies: [...copies],
    lot: reportLot(task),
    count: countOf(task)?.answers ?? [],
    attempts: task.attempts.map((attempt) => reportAttempt(task, attempt)),
    faults: [...task.faults, ...equivocators.map((member) => ({ member, code: "equivocation" as const }))],
    rewards: result?.block.rewards ?? [],
    block: result && {
      height: result.block.height,
      hash: result.hash,
      sealedBy: result.seals.map(({ member }) => member),
      certified: isCertified(result),
    },
  };
}

function reportLot(task: Task): DecisionReport["lot"] {
  const attempt = task.attempts.find(({ end }) => end === "passed");
  const ranking = attempt?.rounds.find(({ end }) => end === "passed")?.ranking ?? [];
  const workers = ranking.filter((one) => compareMerit(task, ranking[0] ?? one, one) === 0).map(({ worker }) => worker);
  if (!attempt || workers.length < 2) return null;
  const tied = proposalsOf(task, attempt).filter(({ member }) => workers.includes(member));
  return { workers, answers: new Set(tied.map(({ final }) => answerIn(countOf(task), final))).size };
}

function reportAttempt(task: Task, attempt: Attempt): AttemptReport {
  const { number, miners, workers, end } = attempt;
  return {
    number,
    miners,
    workers,
    end,
    proposals: proposalsOf(task, attempt).map(({ member, position, final, text }) => ({
      worker: member,
      position,
      final,
      text,
    })),
    minerAnswers: attempt.answers
      .filter(({ member }) => miners.includes(member))
      .map(({ member, position, final }) => ({ miner: member, position, final })),
    rounds: attempt.rounds.map((round) => ({
      number: round.number,
      leader: round.leader,
      winner: round.winner,
      end: round.end,
      scores: round.sheets.map(({ miner, cards }) => ({ miner, cards })),
      ranking: round.ranking,
      votes: round.votes.map(({ miner, accept, reason }) => ({ miner, accept, reason })),
    })),
  };
}
