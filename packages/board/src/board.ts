import { BoardError, type Entry, isCurrent, type Json, type TaskStatus, type View } from "@swarmboard/core";
import { type Connection, openConnection } from "./connection.ts";
import type { Head, Query, Reading, Scope } from "./reader.ts";
import { type SearchOptions, type SearchResult, searchBoard } from "./search.ts";
import type { ConnectOptions } from "./session.ts";
import { subscribe, type WatchOptions, watch } from "./subscription.ts";
import {
  awaitResult,
  cancelTask,
  followTask,
  listTasks,
  type ResultOptions,
  readStatus,
  type SubmitOptions,
  type Submitted,
  submit,
  type TaskFilter,
  type TaskResult,
} from "./tasks.ts";
import { nameOf, type TopicRef } from "./topic.ts";
import { readView, type ViewOptions } from "./viewing.ts";
import {
  BoardWriter,
  currentBody,
  type EntryRef,
  seqOf,
  unknownEntry,
  type WriteOptions,
  type Written,
} from "./writer.ts";

export type UpdateOptions = Omit<WriteOptions, "key" | "expect" | "supersedes">;

export interface WaitOptions<Body = Json> extends Scope<Body> {
  where?: ((entry: Entry<Body>) => boolean) | undefined;
  /** The default is a minute. */
  timeoutMs?: number | undefined;
  signal?: AbortSignal | undefined;
}

/** One identity's connection to a board. */
export interface Board {
  readonly identity: string;
  /** Resolves once the entry is on disk. Only after `outcome_unknown` can a failed append have landed. */
  append<Input>(topic: TopicRef<unknown, Input>, body: Input, options?: WriteOptions): Promise<Written>;
  /** Writes the next version of a key, which relies on the last. `change` runs again after each conflict. */
  update<Body = Json, Input = Body>(
    topic: TopicRef<Body, Input>,
    key: string,
    change: (current: Body | undefined) => Input | Promise<Input>,
    options?: UpdateOptions,
  ): Promise<Written>;
  /** Supersedes an entry with a tombstone. The entry stays on the board. */
  withdraw(entry: EntryRef, options?: Pick<WriteOptions, "reason" | "expect" | "cites" | "saw">): Promise<Written>;
  read<Body = Json>(query?: Query<Body>): Promise<Reading<Body>>;
  get(entry: EntryRef): Promise<Entry | undefined>;
  /** A key's version and value. Without a task, the key is board-wide. */
  head<Body = Json>(
    topic: TopicRef<Body, unknown>,
    key: string,
    options?: { task?: string | null },
  ): Promise<Head<Body>>;
  /** The entries that stand and best match a question or some words. It finds all that was written before the call. */
  search<Body = Json>(text: string, options?: SearchOptions<Body>): Promise<SearchResult<Body>>;
  view(options?: ViewOptions): Promise<View>;
  watch<Body = Json>(options?: WatchOptions<Body>): AsyncIterable<Entry<Body>>;
  /** The first entry that stands and matches, whether it is there already or comes later. */
  waitFor<Body = Json>(options: WaitOptions<Body>): Promise<Entry<Body>>;
  /** Serves this identity's durable queue for a topic until the signal aborts or the board is closed. */
  subscribe<Body = Json>(
    topic: TopicRef<Body, unknown>,
    handle: (entry: Entry<Body>) => void | Promise<void>,
    options?: { signal?: AbortSignal },
  ): Promise<void>;
  /** Starts a task with this request as its first entry. Resolves once that is on disk. */
  submit<Input>(topic: TopicRef<unknown, Input>, body: Input, options?: SubmitOptions): Promise<Submitted>;
  /** Waits, through outages and for people, until the task is done. Throws a `TaskError` if it ends otherwise. */
  result<Body = Json>(task: string, options?: ResultOptions): Promise<TaskResult<Body>>;
  status(task: string): Promise<TaskStatus>;
  /** Stops a submitted task, and hides what it has written. One that is done stays done. */
  cancel(task: string): Promise<TaskStatus>;
  /** Submitted tasks, or one task's subtasks, newest first. */
  tasks(filter?: TaskFilter): Promise<TaskStatus[]>;
  /** The status now and after each change. It goes on after `done`, since a result can be replaced or withdrawn. */
  follow(task: string, options?: { signal?: AbortSignal | undefined }): AsyncIterable<TaskStatus>;
  /** A prompt template, by the hash in an entry's provenance. */
  template(hash: string): Promise<string | undefined>;
  close(): Promise<void>;
}

export async function connect(options: ConnectOptions = {}): Promise<Board> {
  return boardOf(await openConnection(options));
}

const connections = new WeakMap<Board, Connection>();

/** For the package's own functions that take a board and need more of it than its methods give. */
export function connectionOf(board: Board): Connection {
  const connection = connections.get(board);
  if (!connection) throw new BoardError("bad_argument", "Expected a board, as connect() returns it.");
  return connection;
}

export function boardOf(connection: Connection): Board {
  const writer = new BoardWriter(connection);
  const closing = new AbortController();
  const subscriptions = new Set<Promise<void>>();
  const until = (signal?: AbortSignal): AbortSignal =>
    signal ? AbortSignal.any([signal, closing.signal]) : closing.signal;
  const board: Board = {
    identity: connection.session.identity,
    append: (topic, body, options) => writer.write(Object.assign({}, options, { topic, body })),
    update: (topic, key, change, options) =>
      writer.write({ ...options, topic, key, change: (entry) => change(currentBody(topic, entry) as never) }),
    async withdraw(entry, options) {
      const target = await connection.stored(seqOf(entry));
      if (!target) throw unknownEntry(seqOf(entry), "withdraw");
      return writer.write({ ...options, topic: target.topic, kind: "tombstone", supersedes: target });
    },
    read: (query) => connection.read(query),
    get: async (entry) => connection.get(seqOf(entry)),
    async head(topic, key, { task = null } = {}) {
      const { version, entry } = await connection.head(nameOf(topic), task, key);
      return { version, entry: entry && { ...entry, body: currentBody(topic, entry) as never } };
    },
    search: (text, options) => searchBoard(connection, text, { ...options, signal: until(options?.signal) }),
    view: (options = {}) => readView(connection, connection.session.identity, options),
    watch: (options = {}) => watch(connection, { ...options, signal: until(options.signal) }),
    waitFor: (options) => waitFor(connection, options, until(options.signal)),
    async subscribe(topic, handle, options) {
      const subscription = subscribe(connection, topic, handle, until(options?.signal));
      subscriptions.add(subscription);
      await subscription.finally(() => subscriptions.delete(subscription));
    },
    submit: (topic, body, options) => submit(connection, topic, body, options),
    result: (task, options = {}) => awaitResult(connection, task, options, until(options.signal)),
    status: (task) => readStatus(connection, task),
    cancel: (task) => cancelTask(connection, task, closing.signal),
    tasks: (filter) => listTasks(connection, filter),
    follow: (task, options) => followTask(connection, task, until(options?.signal)),
    template: (hash) => connection.state.template(hash),
    async close() {
      closing.abort();
      await Promise.allSettled(subscriptions);
      await connection.session.close();
    },
  };
  connections.set(board, connection);
  return board;
}

async function waitFor<Body>(
  connection: Connection,
  options: WaitOptions<Body>,
  stop: AbortSignal,
): Promise<Entry<Body>> {
  const { topics, task, key, where, timeoutMs = 60_000 } = options;
  const matches = (entry: Entry<Body>): boolean => isCurrent(entry) && (where?.(entry) ?? true);
  const expiry = new AbortController();
  const timer = setTimeout(() => expiry.abort(), Math.min(timeoutMs, 2 ** 31 - 1));
  try {
    const { entries, position } = await connection.read({ topics, task, key });
    const found = entries.find(matches);
    if (found) return found;
    const signal = AbortSignal.any([stop, expiry.signal]);
    for await (const entry of watch(connection, { topics, task, key, from: position + 1, signal })) {
      if (matches(entry)) return entry;
    }
  } finally {
    clearTimeout(timer);
  }
  stop.throwIfAborted();
  const advice = '"swarmboard parked" shows work that failed, and "swarmboard read" what is held.';
  throw new BoardError("timeout", `No matching entry came within ${timeoutMs} ms. ${advice}`);
}
