import { randomBytes } from "node:crypto";
import {
  type Board,
  BoardWriter,
  type Connection,
  connectionOf,
  type Intent,
  requireCount,
  type WriteOptions,
} from "@swarmboard/board";
import {
  answerKey,
  askSchema,
  type Certificate,
  consensusTopics,
  decisionOf,
  type Ledger,
  type MemberKeys,
  type SealedBlock,
  standingOfDecision,
  type Task,
} from "@swarmboard/consensus";
import { BoardError, publicKeysOf, requireName, type Standing } from "@swarmboard/core";
import { catchUp, followLedger } from "./follower.ts";
import { ledgerFor } from "./ledgers.ts";

export interface DecideOptions extends Pick<WriteOptions, "cites" | "sources"> {
  /** The final answers allowed. A proposal with any other is malformed. */
  choices?: readonly string[] | undefined;
  /** A task has one question. Asking it again returns the same decision. The default is a new task. */
  task?: string | undefined;
  /** The default is as long as the rules could take, were every step to time out. */
  timeoutMs?: number | undefined;
  signal?: AbortSignal | undefined;
}

export interface Decision {
  /** False for an explicit "no decision", which is certified too. */
  decided: boolean;
  final: string | null;
  /** The winning proposal, verbatim. */
  text: string | null;
  task: string;
  /** The decision entry. */
  seq: number;
  /** As it is now; `superseded` if a person corrected it. Use only an answer that is live or flagged. */
  standing: Standing;
  certificate: Certificate;
}

/** `saw` records what a question quotes without relying on it. */
type AskOptions = DecideOptions & Pick<Intent, "saw">;

export type FullDecision = Omit<Decision, "certificate"> & { certificate: SealedBlock };

const noMembersAfterMs = 15_000;

/** Puts a question to the members, and resolves when they have certified the outcome. It trusts none of them. */
export function decide(board: Board, question: string, options: DecideOptions = {}): Promise<Decision> {
  return decideOn(connectionOf(board), question, options);
}

/**
 * The members' public keys, for `verifyCertificate`: today's, or with `since` those who were members at that entry,
 * with every key that they have had from then on. An older certificate needs `since: block.asked`.
 */
export async function memberKeys(board: Board, options: { since?: number | undefined } = {}): Promise<MemberKeys> {
  const connection = connectionOf(board);
  const { since } = options;
  requireCount("since", since);
  await connection.sync();
  const charters = since === undefined ? [connection.charter] : connection.rulings.chartersSince(since);
  const members = charters[0]?.consensus?.members ?? [];
  const keysOf = (name: string): string[] => [...new Set(charters.flatMap((charter) => publicKeysOf(charter, name)))];
  return Object.fromEntries(members.map((name) => [name, keysOf(name)]));
}

export async function decideOn(connection: Connection, question: string, options: AskOptions): Promise<FullDecision> {
  requireAskable(question, options);
  await connection.sync();
  const { ledger, task } = await ask(connection, question, options);
  const known = await outcomeOf(connection, ledger, task);
  if (known) return known;
  const { thinkMs, replyMs, rounds, attempts } = task.rules;
  const { timeoutMs = attempts * (rounds + 1) * (thinkMs + 3 * replyMs) + 60_000 } = options;
  const ended = new AbortController();
  const timer = setTimeout(() => ended.abort(), Math.min(timeoutMs, 2 ** 31 - 1));
  try {
    const signal = options.signal ? AbortSignal.any([options.signal, ended.signal]) : ended.signal;
    for await (const _ of followLedger(connection, ledger, signal)) {
      const decision = await outcomeOf(connection, ledger, task);
      if (decision) return decision;
      // Only a member can end a step, so with none running the question would stay open for ever.
      const hasNoMembers = task.statements.size === 0 && Date.now() > task.deadlineMs + noMembersAfterMs;
      if (hasNoMembers && options.timeoutMs === undefined) break;
    }
  } finally {
    clearTimeout(timer);
  }
  options.signal?.throwIfAborted();
  throw new BoardError(
    "timeout",
    `${describeWait(task)} Ask again with task ${JSON.stringify(task.name)} to keep waiting.`,
  );
}

async function outcomeOf(connection: Connection, ledger: Ledger, task: Task): Promise<FullDecision | undefined> {
  const known = ledger.announcements.get(task.name);
  if (!task.result || !known?.genuine.length) return undefined;
  const { entries } = await connection.read({ topics: [consensusTopics.decisions], task: task.name });
  const entry = standingOfDecision(known, entries);
  const { decided, final, text } = decisionOf(task.result).body;
  return entry && { decided, final, text, task: task.name, ...entry, certificate: structuredClone(task.result) };
}

async function ask(
  connection: Connection,
  question: string,
  options: AskOptions,
): Promise<{ ledger: Ledger; task: Task }> {
  if (!connection.charter.consensus) {
    const advice = 'Add a "consensus:" section to swarm.yaml, and run "swarmboard up" again.';
    throw new BoardError("bad_config", `This swarm has no members to decide anything. ${advice}`);
  }
  const { choices, cites, sources, saw } = options;
  const name = options.task ?? randomBytes(8).toString("hex");
  const ledger = await ledgerFor(connection, name);
  if (!ledger.chain.tasks.has(name)) {
    const body = { text: question, ...(choices && { choices }) };
    await new BoardWriter(connection).write({
      topic: consensusTopics.questions,
      task: name,
      body,
      cites,
      sources,
      saw,
    });
    await catchUp(connection, ledger);
  }
  const task = ledger.chain.tasks.get(name);
  if (!task) throw new BoardError("bad_argument", 'The question was not taken up. "swarmboard audit" says why.');
  if (task.question === question && (!choices || JSON.stringify(task.choices) === JSON.stringify(choices)))
    return { ledger, task };
  const problem = `The task ${JSON.stringify(name)} has another question already (#${task.asked})`;
  throw new BoardError("conflict", `${problem}. Ask this one in a task of its own.`);
}

function requireAskable(question: string, { choices, task, timeoutMs }: DecideOptions): void {
  const issue = askSchema.safeParse({ kind: "ask", question, choices }).error?.issues[0];
  if (issue) throw new BoardError("bad_argument", `Cannot ask this: ${String(issue.path[0])}: ${issue.message}.`);
  const keys = choices?.map(answerKey) ?? [];
  const twin = choices?.find((_, at) => keys.indexOf(keys[at] ?? "") < at);
  if (twin !== undefined) {
    const problem = `the choice ${JSON.stringify(twin)} differs from another only in case, spacing or spelling`;
    throw new BoardError("bad_argument", `Cannot ask this: ${problem}, so their votes would be counted as one.`);
  }
  if (task !== undefined) requireName("task", task);
  if (timeoutMs !== undefined && !(timeoutMs > 0)) throw new BoardError("bad_argument", "The timeout must be above 0.");
}

function describeWait(task: Task): string {
  if (task.result) {
    const { seals, block } = task.result;
    return `The block for #${task.asked} has the seals of ${seals.length} of ${block.members.length} members, and no entry yet.`;
  }
  if (task.statements.size === 0) return `No member has answered #${task.asked}. Are they running, and is their model?`;
  return `#${task.asked} is still open, and waits for ${[...task.awaited].join(", ")}.`;
}
