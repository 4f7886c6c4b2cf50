// The steps of one task: answer (commit, reveal), then rounds of score (commit, reveal), draft and vote.
import { chooseLeader, chooseMiners } from "./committee.ts";
import { countAnswers, isLeadProposed, isWellFormed, proposalsOf, wordingsOf } from "./count.ts";
import { commitmentOf, committedScores, type Message, type Scores } from "./message.ts";
import { quorumOf, readingCounts, roundsMax, turnoutOf } from "./rules.ts";
import { attemptOf, type Fault, type Phase, type Round, roundOf, type Task } from "./state.ts";
import { draftHash, isBestRejected, rank } from "./tally.ts";

export type StepRejection = "not_awaited" | "false_reveal" | "void_scores" | "false_draft" | "wrong_draft";
type StepMessage = Exclude<Message, { kind: "seal" | "tick" }>;

export function startAttempt(task: Task, nowMs: number): void {
  const miners = chooseMiners(task);
  const workers = task.members.filter((member) => !miners.includes(member));
  task.attempts.push({ number: task.attempts.length + 1, miners, workers, answers: [], rounds: [], end: null });
  // When too few took part, wait for everyone again. Otherwise one outage would use up every attempt at once.
  const tooFew = task.members.length - task.absent.size < turnoutOf(task.members.length);
  if (tooFew || (task.attempts.length > 2 && task.attempts.at(-2)?.end === "too_few_members")) task.absent.clear();
  open(task, "commit", task.members, nowMs);
}

export function hasEnded(task: Task): boolean {
  return attemptOf(task).end !== null;
}

/** The kind of message that the open step takes. */
export function kindDue(task: Task): StepMessage["kind"] {
  if (task.phase !== "reveal") return task.phase;
  return roundOf(task) ? "scores" : "answer";
}

/** Takes a member's one message for the open step. A false one uses up the member's turn. */
export function admit(task: Task, member: string, position: number, message: StepMessage): StepRejection | undefined {
  const attempt = attemptOf(task);
  const round = roundOf(task);
  const due = message.attempt === attempt.number && message.round === (round?.number ?? 0);
  if (!due || message.kind !== kindDue(task) || !task.awaited.delete(member)) return "not_awaited";
  const opens = (salt: string, value: unknown): boolean =>
    task.commits.get(member)?.digest ===
    commitmentOf({ board: task.board, task: task.name, member }, message.attempt, message.round, salt, value);

  if (message.kind === "commit") {
    task.commits.set(member, { digest: message.digest, note: message.note });
  } else if (message.kind === "answer") {
    const { final, text, salt, signature } = message;
    if (!opens(salt, { final, text })) return blame(task, member, "false_reveal");
    attempt.answers.push({ member, position, final, text, salt, signature });
  } else if (message.kind === "scores") {
    if (!opens(message.salt, committedScores(message))) return blame(task, member, "false_reveal");
    if (!isComplete(task, message)) {
      blame(task, member, "false_reveal");
      return "void_scores";
    }
    const { cards, groups } = message;
    round?.sheets.push({ miner: member, position, cards, ...(groups && { groups }) });
  } else if (round && message.kind === "draft") {
    if (message.hash !== round.draft) return blame(task, member, "false_draft");
    round.proposed = true;
  } else if (round && message.kind === "vote") {
    if (message.hash !== round.draft || !message.accept) blame(task, member, "refused");
    if (message.hash !== round.draft) return "wrong_draft";
    const { accept, reason, signature } = message;
    round.votes.push({ miner: member, position, accept, reason, signature });
  }
  return undefined;
}

/**
 * Closes the open step if it is complete or overdue, and so on until one has to wait. A new step's time runs from
 * `nowMs`, so an outage of the whole board costs one step, not all of them.
 */
export function advance(task: Task, nowMs: number): void {
  while (!hasEnded(task) && (nowMs >= task.deadlineMs || [...task.awaited].every((name) => task.absent.has(name)))) {
    for (const member of task.awaited) {
      task.absent.add(member);
      blame(task, member, "silent");
    }
    const round = roundOf(task);
    if (task.phase === "commit") open(task, "reveal", [...task.commits.keys()], nowMs);
    else if (!round) closeAnswers(task, nowMs);
    else if (task.phase === "reveal") closeScores(task, round, nowMs);
    else if (task.phase === "vote") closeVotes(task, round, nowMs);
    else if (round.proposed) open(task, "vote", attemptOf(task).miners, nowMs);
    else endRound(task, round, "no_draft", nowMs);
  }
}

function closeAnswers(task: Task, nowMs: number): void {
  const attempt = attemptOf(task);
  // An abstention is no vote. Were it one, a few liars would decide whenever the others' model is down.
  const counted = task.count ? attempt.answers : attempt.answers.filter(({ final }) => isWellFormed(task, final));
  const enough = counted.length >= turnoutOf(task.members.length);
  if (enough) task.count ??= countAnswers(task, attempt);
  const minersPresent = attempt.miners.filter((miner) => !task.absent.has(miner)).length;
  // The miners' answer can only win if they get to propose it, which they do as the next attempt's workers.
  const swapRoles =
    task.rules.mode === "pot" && attempt.number === 1 && task.rules.attempts > 2 && !isLeadProposed(task, attempt);
  if (!enough || minersPresent < quorumOf(task.rules)) endAttempt(task, "too_few_members", nowMs);
  else if (swapRoles || proposalsOf(task, attempt).length === 0) endAttempt(task, "leading_answer_not_proposed", nowMs);
  else startRound(task, nowMs);
}

function startRound(task: Task, nowMs: number): void {
  const { rounds, miners } = attemptOf(task);
  const number = rounds.length + 1;
  rounds.push({
    number,
    leader: null,
    sheets: [],
    ranking: [],
    winner: null,
    draft: null,
    proposed: false,
    votes: [],
    end: null,
  });
  open(task, "commit", miners, nowMs);
}

function closeScores(task: Task, round: Round, nowMs: number): void {
  const attempt = attemptOf(task);
  if (round.sheets.length < quorumOf(task.rules)) {
    endRound(task, round, "too_few_scores", nowMs);
    return;
  }
  const scored = round.sheets.map(({ miner }) => miner);
  round.leader = chooseLeader(task, attempt, scored);
  Object.assign(round, rank(task, attempt, round));
  if (needsMoreProposals(task, round)) {
    attempt.minersPropose = true;
    round.winner = null;
    endRound(task, round, "found_wrong", nowMs);
    return;
  }
  if (round.winner) round.draft = draftHash(task, attempt, round);
  if (round.leader && round.winner) open(task, "draft", [round.leader], nowMs);
  else endRound(task, round, "no_winner", nowMs);
}

/**
 * Liars lose stake and so become workers, where they crowd out honest proposals. The first committee's own answers
 * were committed with the rest, so they can be read before a rejected proposal is settled for.
 */
function needsMoreProposals(task: Task, round: Round): boolean {
  const attempt = attemptOf(task);
  if (!readingCounts(task.rules) || attempt.number > 1 || !isBestRejected(round)) return false;
  return proposalsOf(task, { ...attempt, minersPropose: true }).length > proposalsOf(task, attempt).length;
}

function closeVotes(task: Task, round: Round, nowMs: number): void {
  if (round.votes.filter(({ accept }) => accept).length < quorumOf(task.rules)) {
    endRound(task, round, "no_quorum", nowMs);
    return;
  }
  round.end = "passed";
  attemptOf(task).end = "passed";
}

function endRound(task: Task, round: Round, end: Round["end"], nowMs: number): void {
  round.end = end;
  const extraRounds = attemptOf(task).minersPropose ? 1 : 0;
  if (round.number < Math.min(task.rules.rounds + extraRounds, roundsMax)) startRound(task, nowMs);
  else endAttempt(task, "rounds_spent", nowMs);
}

function endAttempt(task: Task, end: Task["attempts"][number]["end"], nowMs: number): void {
  attemptOf(task).end = end;
  if (task.attempts.length < task.rules.attempts) startAttempt(task, nowMs);
}

function open(task: Task, phase: Phase, members: readonly string[], nowMs: number): void {
  task.phase = phase;
  task.awaited = new Set(members);
  task.deadlineMs = nowMs + (phase === "commit" ? task.rules.thinkMs : task.rules.replyMs);
  if (phase === "commit") task.commits = new Map();
}

function isComplete(task: Task, { cards, groups }: Scores): boolean {
  if (groups && groups.length !== wordingsOf(task, attemptOf(task)).length) return false;
  const proposals = proposalsOf(task, attemptOf(task));
  return (
    cards.length === proposals.length && proposals.every(({ member }) => cards.some(({ worker }) => worker === member))
  );
}

function blame<Code extends Fault["code"]>(task: Task, member: string, code: Code): Code {
  if (!task.faults.some((fault) => fault.member === member && fault.code === code)) task.faults.push({ member, code });
  return code;
}
