import { randomBytes } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import {
  BoardError,
  builtIn,
  checkBody,
  type Entry,
  type ErrorCode,
  hasCode,
  isCurrent,
  type Json,
  type QueryInput,
  requestKey,
  requireName,
  sha256,
  type TaskStatus,
} from "@swarmboard/core";
import { askQuery } from "./ask-query.ts";
import type { Connection } from "./connection.ts";
import { requireCount } from "./reader.ts";
import type { AnyTopic } from "./topic.ts";
import { pause } from "./waiting.ts";
import { BoardWriter, type WriteOptions } from "./writer.ts";

export interface SubmitOptions extends Pick<WriteOptions, "sources"> {
  /** Submitting again with this key gives the same task. Each identity has its own keys, and they never expire. */
  idempotencyKey?: string | undefined;
  /** A name of your own for the task, in place of `idempotencyKey` and with the same effect. */
  task?: string | undefined;
}

export interface Submitted {
  task: string;
  /** The request's entry. */
  seq: number;
  /** False if the task had been submitted before. */
  created: boolean;
}

export interface ResultOptions {
  /** With false, the first result that stands is returned, whatever is still to be checked or repaired. */
  checked?: boolean | undefined;
  /** The default is no limit. The task goes on after a timeout. */
  timeoutMs?: number | undefined;
  signal?: AbortSignal | undefined;
  onStatus?: ((status: TaskStatus) => void) | undefined;
}

export interface TaskResult<Body = Json> extends TaskStatus {
  entries: Entry<Body>[];
}

export type TaskFilter = Omit<QueryInput<"tasks">, "ignore">;

/** A task gave no result: it failed, was cancelled, or was not done in time. */
export class TaskError extends BoardError {
  override readonly name = "TaskError";
  /** Undefined after a timeout in which the query service never answered. */
  readonly status: TaskStatus | undefined;

  constructor(code: ErrorCode, message: string, status: TaskStatus | undefined) {
    super(code, message);
    this.status = status;
  }
}

const cancelMsMax = 60_000;

export async function submit(
  connection: Connection,
  topic: AnyTopic,
  body: unknown,
  { idempotencyKey, task: name, sources }: SubmitOptions = {},
): Promise<Submitted> {
  if (name !== undefined && idempotencyKey !== undefined)
    throw new BoardError("bad_argument", 'Give "task" or "idempotencyKey", and not both.');
  if (idempotencyKey !== undefined) requireName("key", idempotencyKey);
  const keyed = idempotencyKey && sha256(`${connection.session.identity}\n${idempotencyKey}`).slice(0, 32);
  const task = name ?? keyed ?? randomBytes(8).toString("hex");
  requireName("task", task);
  const writer = new BoardWriter(connection);
  const findEarlier = async (): Promise<Submitted | undefined> => {
    const [first] = (await connection.read({ task, key: requestKey })).entries;
    if (!first) return undefined;
    // An erased request cannot be compared, and a retry must not bring it back.
    const isSame =
      first.unreadable === "erased" || (!first.unreadable && isDeepStrictEqual(first.body, checkBody(body)));
    if (first.topic === (await writer.destination(topic)).name && isSame)
      return { task, seq: first.seq, created: false };
    const what = name === undefined ? "idempotency key" : "task name";
    throw new BoardError("conflict", `This ${what} was used for another request, #${first.seq}. Use a new one.`);
  };
  const earlier = (name ?? keyed) === undefined ? undefined : await findEarlier();
  if (earlier) return earlier;
  try {
    const { seq } = await writer.write({ topic, body, task, key: requestKey, expect: 0, sources });
    return { task, seq, created: true };
  } catch (error) {
    const winner = hasCode(error, "conflict") ? await findEarlier() : undefined;
    if (winner) return winner;
    throw error;
  }
}

export async function readStatus({ session }: Connection, task: string): Promise<TaskStatus> {
  requireName("task", task);
  return (await askQuery(session, "status", { task })).status;
}

export async function listTasks({ session }: Connection, filter: TaskFilter = {}): Promise<TaskStatus[]> {
  const found: TaskStatus[] = [];
  for (let { before, limit = 100 } = filter; ; ) {
    const { tasks, next } = await askQuery(session, "tasks", { ...filter, before, limit });
    found.push(...tasks);
    if (next === undefined) return found;
    before = next;
    limit -= tasks.length;
  }
}

export async function* followTask(
  connection: Connection,
  task: string,
  signal: AbortSignal,
): AsyncGenerator<TaskStatus> {
  for await (const { status, isNew } of poll(connection, task, signal)) if (isNew) yield status;
}

export async function awaitResult<Body>(
  connection: Connection,
  task: string,
  { checked = true, timeoutMs, onStatus }: ResultOptions,
  stop: AbortSignal,
): Promise<TaskResult<Body>> {
  requireCount("timeoutMs", timeoutMs === Infinity ? undefined : timeoutMs);
  const expiry = new AbortController();
  const timer =
    timeoutMs === undefined ? undefined : setTimeout(() => expiry.abort(), Math.min(timeoutMs, 2 ** 31 - 1));
  let last: TaskStatus | undefined;
  try {
    for await (const { status, isNew } of poll(connection, task, AbortSignal.any([stop, expiry.signal]))) {
      last = status;
      if (isNew) onStatus?.(status);
      const { state, result } = status;
      if (state === "failed" || state === "cancelled")
        throw new TaskError(`task_${state}`, `Task ${JSON.stringify(task)} ${describeState(status)}`, status);
      if (state !== "done" && (checked || result.length === 0)) continue;
      // The service gives positions only. Whether they stand is read from the board.
      const entries = await readEntries(connection, result);
      const stands = ({ kind, standing }: Entry): boolean =>
        checked ? standing === "live" : isCurrent({ kind, standing });
      if (entries.length === result.length && entries.every(stands))
        return { ...status, entries: entries as Entry<Body>[] };
    }
  } finally {
    clearTimeout(timer);
  }
  stop.throwIfAborted();
  const why = last ? `It ${describeState(last)}` : 'The query service has not answered: see "swarmboard status".';
  throw new TaskError("timeout", `Task ${JSON.stringify(task)} was not done within ${timeoutMs} ms. ${why}`, last);
}

/** The tombstone is the request to cancel. Review answers it with a retraction, which every agent obeys. */
export async function cancelTask(connection: Connection, task: string, stop: AbortSignal): Promise<TaskStatus> {
  const status = await readStatus(connection, task);
  if (status.state === "done" || status.state === "cancelled") return status;
  const { identity } = connection.session;
  const request = await connection.link(status.seq);
  const name = JSON.stringify(task);
  if (request?.key !== requestKey) {
    const advice = `To stop it, retract its first entry, #${status.seq}.`;
    throw new BoardError("bad_argument", `Task ${name} was not submitted, so it cannot be cancelled. ${advice}`);
  }
  if (identity !== request.writer && identity !== builtIn.operator)
    throw new BoardError("write_denied", `Only its submitter or the operator may cancel task ${name}.`);
  const { topic } = request;
  const { entries } = await connection.read({ topics: [topic], task, key: requestKey });
  const supersedes = entries.findLast(({ supersededBy }) => supersededBy === undefined);
  try {
    await new BoardWriter(connection).write({ topic, kind: "tombstone", supersedes });
  } catch (error) {
    // Another caller has cancelled it at the same moment.
    if (!hasCode(error, "conflict")) throw error;
  }
  const patience = AbortSignal.timeout(cancelMsMax);
  for await (const now of followTask(connection, task, AbortSignal.any([stop, patience])))
    if (now.state === "cancelled") return now;
  if (!patience.aborted) stop.throwIfAborted();
  throw new BoardError("timeout", `The cancellation of task ${name} is stored, and takes effect when review runs.`);
}

/** A sentence without its subject, such as "is working: researcher (2)." */
export function describeState({ state, busy, cases, failures: [cause] }: TaskStatus): string {
  if (state === "working") return `is working: ${busy.map(({ agent, count }) => `${agent} (${count})`).join(", ")}.`;
  if (state === "waiting") return `is waiting for a person to decide on ${cases.map((seq) => `#${seq}`).join(", ")}.`;
  if (state !== "failed" || !cause) return `is ${state}.`;
  const where = cause.agent === undefined ? "" : ` in ${cause.agent}, on #${cause.trigger}`;
  return `failed${where} (${cause.code}): ${cause.message}`;
}

/** Yields at each change, and every few seconds without one. Outlasts outages, and ends when the signal aborts. */
async function* poll(
  { session }: Connection,
  task: string,
  signal: AbortSignal,
): AsyncGenerator<{ status: TaskStatus; isNew: boolean }> {
  requireName("task", task);
  for (let after: string | undefined; !signal.aborted; ) {
    try {
      const { status, version } = await askQuery(session, "status", { task, after }, signal);
      yield { status, isNew: version !== after };
      after = version;
    } catch (error) {
      if (signal.aborted) return;
      if (!hasCode(error, "query_unreachable")) throw error;
      session.log.warn({ task }, `still waiting: ${error.message}`);
      await pause(500, signal);
    }
  }
}

/** Leaves out what cannot be read now, for which the caller asks again. */
async function readEntries(connection: Connection, seqs: readonly number[]): Promise<Entry[]> {
  const found = new Map<number, Entry>();
  const wanted = new Set(seqs);
  try {
    for (const seq of seqs) {
      const stored = found.has(seq) ? undefined : await connection.link(seq);
      if (!stored) continue;
      const { entries } = await connection.read({ topics: [stored.topic], task: stored.task });
      for (const entry of entries) if (wanted.has(entry.seq)) found.set(entry.seq, entry);
    }
  } catch (error) {
    if (!hasCode(error, "broker_unreachable")) throw error;
  }
  return seqs.flatMap((seq) => found.get(seq) ?? []);
}
