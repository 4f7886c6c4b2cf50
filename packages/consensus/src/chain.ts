// The fold. Given the same entries in the same order, every node and every auditor reaches the same chain.

import { answerKey, countOf, proposalsOf } from "./count.ts";
import { entryStatementOf } from "./decision.ts";
import { digest } from "./digest.ts";
import {
  askSchema,
  charterSchema,
  ed25519Verifier,
  isSigned,
  type Message,
  messageSchemas,
  statementOf,
  type Verify,
} from "./message.ts";
import { majorityOf } from "./rules.ts";
import { snapshotOf } from "./snapshot.ts";
import { rewardsOf, stakeStart, stakesAfter } from "./stake.ts";
import {
  attemptOf,
  type Block,
  type Chain,
  type LogEntry,
  type SealedBlock,
  type SignedStatement,
  type Snapshot,
  type Task,
} from "./state.ts";
import { admit, advance, hasEnded, type StepRejection, startAttempt } from "./steps.ts";

/** Why an entry had no effect. `not_awaited` and `repeated` happen to honest members who are slow or retry. */
export type Rejection =
  | StepRejection
  | "malformed"
  | "not_the_operator"
  | "no_charter"
  | "asked_by_member"
  | "task_exists"
  | "unknown_task"
  | "not_a_member"
  | "bad_signature"
  | "repeated"
  | "equivocation"
  | "false_seal";

/** With `start`, give it the charters and the open tasks' entries up to there, and then all that follows. */
export function emptyChain(origin: { board: string; operator: string; verify?: Verify; start?: Snapshot }): Chain {
  const { start } = origin;
  return {
    board: origin.board,
    operator: origin.operator,
    verify: origin.verify ?? ed25519Verifier(),
    version: 1,
    charter: null,
    keys: new Map(),
    stakes: new Map(start?.stakes.map(({ member, stake }) => [member, stake])),
    tasks: new Map(),
    open: new Set(),
    blocks: [],
    height: start?.height ?? 0,
    head: start?.head ?? null,
    start,
    equivocations: [],
    position: 0,
    timeMs: 0,
  };
}

/** Applies the next entry to the chain, in place. No entry can make it throw, and a redelivery does nothing. */
export function applyEntry(chain: Chain, entry: LogEntry): Rejection | undefined {
  if (entry.position <= chain.position) return "repeated";
  chain.position = entry.position;
  const kind = (entry.body as { kind?: unknown } | null | undefined)?.kind;
  if (kind === "charter") return applyCharter(chain, entry);
  if (kind === "ask") return applyAsk(chain, entry);
  return applyMessage(chain, entry);
}

export function isCertified(certificate: SealedBlock): boolean {
  return certificate.seals.length >= majorityOf(certificate.block.members.length);
}

function applyCharter(chain: Chain, entry: LogEntry): Rejection | undefined {
  if (entry.writer !== chain.operator) return "not_the_operator";
  const { data: charter } = charterSchema.safeParse(entry.body);
  if (!charter) return "malformed";
  chain.charter = { rules: charter.rules, members: charter.members.map(({ name }) => name) };
  if (charter.rules.version === 2) chain.version = 2;
  for (const { name, keys } of charter.members) {
    chain.keys.set(
      name,
      keys.map((key) => Buffer.from(key, "hex")),
    );
    if (!chain.stakes.has(name)) chain.stakes.set(name, stakeStart);
  }
  return undefined;
}

function applyAsk(chain: Chain, entry: LogEntry): Rejection | undefined {
  const { data: ask } = askSchema.safeParse(entry.body);
  if (!ask) return "malformed";
  if (!chain.charter) return "no_charter";
  // A member could otherwise farm stake with questions of its own.
  if (chain.charter.members.includes(entry.writer)) return "asked_by_member";
  if (chain.tasks.has(entry.task)) return "task_exists";
  const resumed = chain.start?.open.find(({ asked }) => asked === entry.position);
  if (!resumed && entry.position <= (chain.start?.position ?? 0)) return "repeated";
  passTime(chain, entry.timeMs);
  const { rules, members } = chain.charter;
  const task: Task = {
    board: chain.board,
    name: entry.task,
    asked: entry.position,
    askedMs: entry.timeMs,
    question: ask.question,
    choices: ask.choices ?? null,
    // The broker's timestamp is in the seed so that no writer can search for a convenient one.
    seed: digest(["seed", chain.board, entry.task, entry.timeMs]),
    rules,
    members,
    stakes: new Map(members.map((member, at) => [member, resumed?.stakes[at] ?? chain.stakes.get(member) ?? 0])),
    attempts: [],
    count: null,
    faults: [],
    phase: "commit",
    deadlineMs: 0,
    awaited: new Set(),
    absent: new Set(),
    commits: new Map(),
    statements: new Map(),
    result: null,
    equivocations: [],
  };
  startAttempt(task, chain.timeMs);
  chain.tasks.set(task.name, task);
  chain.open.add(task);
  return undefined;
}

function applyMessage(chain: Chain, entry: LogEntry): Rejection | undefined {
  const { data: message } = messageSchemas[chain.version].safeParse(entry.body);
  if (!message) return "malformed";
  const task = chain.tasks.get(entry.task);
  if (!task) return "unknown_task";
  const member = entry.writer;
  const keys = chain.keys.get(member);
  if (!keys || !task.members.includes(member)) return "not_a_member";
  const statement = statementOf({ board: chain.board, task: task.name, member }, message);
  if (!isSigned(statement, message.signature, keys, chain.verify)) return "bad_signature";

  passTime(chain, entry.timeMs, task);
  if (message.kind === "tick") return undefined;
  const clash = record(chain, task, { ...statement, position: entry.position, signature: message.signature });
  if (clash) return clash;
  if (message.kind === "seal") return applySeal(chain, task, member, message);
  if (task.result) return "not_awaited";
  task.absent.delete(member);
  const rejection = admit(task, member, entry.position, message);
  settle(chain, task);
  return rejection;
}

/** A member's first message for a step stands. A second that differs is evidence, and each block holds one a member. */
function record(chain: Chain, task: Task, second: SignedStatement): Rejection | undefined {
  const step = JSON.stringify([second.member, second.attempt, second.round, second.kind]);
  const first = task.statements.get(step);
  if (!first) {
    task.statements.set(step, second);
    return undefined;
  }
  if (first.content === second.content) return "repeated";
  const { equivocations } = chain.version === 2 ? task : chain;
  if (!equivocations.some((held) => held.first.member === second.member)) equivocations.push({ first, second });
  return "equivocation";
}

function applySeal(
  chain: Chain,
  task: Task,
  member: string,
  seal: Extract<Message, { kind: "seal" }>,
): Rejection | undefined {
  if (seal.hash !== task.result?.hash || seal.attempt !== 0 || seal.round !== 0) return "false_seal";
  if (task.entrySeals) {
    const statement = entryStatementOf(task.result);
    const signature = Buffer.from(seal.decision ?? "", "base64");
    if (!chain.keys.get(member)?.some((key) => chain.verify(statement, signature, key))) return "false_seal";
    task.entrySeals.set(member, signature);
  }
  task.result.seals.push({ member, signature: seal.signature });
  return undefined;
}

/**
 * Only well-signed entries move the clock, so readers who drop junk earlier still agree on every deadline.
 * In version 2 an entry moves only its own task, which can therefore be replayed alone.
 */
function passTime(chain: Chain, timeMs: number, own?: Task): void {
  chain.timeMs = chain.version === 2 ? timeMs : Math.max(chain.timeMs, timeMs);
  const moved = chain.version === 1 ? chain.open : own && !own.result ? [own] : [];
  for (const task of moved) if (chain.timeMs >= task.deadlineMs) settle(chain, task);
}

function settle(chain: Chain, task: Task): void {
  advance(task, chain.timeMs);
  if (!hasEnded(task)) return;
  const winner = winnerOf(task);
  const equivocations = [...chain.equivocations, ...task.equivocations];
  const outcome = { mode: task.rules.mode, rewards: rewardsOf(task, winner), equivocations };
  const block: Block = {
    ...(task.rules.version === 2 && { version: 2 }),
    board: chain.board,
    height: chain.height + 1,
    previous: chain.head,
    task: task.name,
    asked: task.asked,
    question: task.question,
    choices: task.choices,
    members: task.members,
    winner,
    count: countOf(task),
    attempts: task.attempts,
    faults: task.faults,
    ...outcome,
    stakes: stakesAfter(chain.stakes, outcome),
  };
  for (const { member, stake } of block.stakes) chain.stakes.set(member, stake);
  chain.equivocations = [];
  task.commits = new Map();
  task.result = { block, hash: digest(block), seals: [] };
  chain.blocks.push(task.result);
  chain.height = block.height;
  chain.head = task.result.hash;
  chain.open.delete(task);
  if (chain.version === 2) task.entrySeals = new Map();
  const state = snapshotOf(chain);
  if (state) task.snapshot = { state, voters: new Set() };
}

function winnerOf(task: Task): Block["winner"] {
  const attempt = attemptOf(task);
  const best = attempt.end === "passed" ? attempt.rounds.at(-1)?.ranking[0] : undefined;
  const proposal = proposalsOf(task, attempt).find(({ member }) => member === best?.worker);
  if (!best || !proposal) return null;
  const { position, text } = proposal;
  // Callers compare it with their choices, so its spelling is not the worker's to pick.
  const final = task.choices?.find((choice) => answerKey(choice) === answerKey(proposal.final)) ?? proposal.final;
  return { worker: best.worker, position, final, text, support: best.support };
}
