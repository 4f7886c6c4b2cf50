// The two ways to be given entries as they arrive. Neither hands over what is hidden, and both hand over
// a held entry when it is released.
import {
  type AgentCharter,
  BoardError,
  consumerName,
  decodeRecord,
  type Entry,
  findAgent,
  isHidden,
  isInbox,
  type Json,
  type StoredMessage,
} from "@swarmboard/core";
import type { Connection } from "./connection.ts";
import type { Lane } from "./pull.ts";
import { runQueue } from "./queue.ts";
import { requireCount, type Scope } from "./reader.ts";
import { type AnyTopic, nameOf, type TopicRef } from "./topic.ts";
import { backoffMs, pause } from "./waiting.ts";

export interface WatchOptions<Body = Json> extends Scope<Body> {
  /** The default is now. */
  from?: "beginning" | "now" | number | undefined;
  /** Give every entry as it lands, hidden ones, tombstones and submissions too. */
  all?: boolean | undefined;
  signal?: AbortSignal | undefined;
}

/** Entries in board order, with no gap across outages. It keeps no position on the broker. */
export async function* watch<Body>(connection: Connection, options: WatchOptions<Body>): AsyncGenerator<Entry<Body>> {
  const { from = "now", all = false, signal = new AbortController().signal } = options;
  if (from !== "now" && from !== "beginning") requireCount("from", from);
  const start = from === "now" ? (await connection.log.position()) + 1 : from === "beginning" ? 1 : from;
  const filters = await connection.filters(options);
  if (!all) filters.push(connection.session.subjects.release());
  for await (const batch of connection.log.follow(filters, start, signal)) {
    for (let attempt = 1; batch.length > 0 && !signal.aborted; attempt++) {
      const entries = await arrivals(connection, batch, options, all).catch(async (error: unknown) => {
        if (!(error instanceof BoardError) || error.code !== "broker_unreachable") throw error;
        if (!signal.aborted) connection.session.requireOpen();
        await pause(backoffMs(attempt, 100, 1000), signal);
      });
      if (!entries) continue;
      yield* entries;
      break;
    }
  }
}

/**
 * Works through this identity's durable queue for a topic, one entry at a time and at least once each.
 * An entry whose handler throws is tried again before any later one.
 */
export async function subscribe<Body>(
  connection: Connection,
  topic: TopicRef<Body, unknown>,
  handle: (entry: Entry<Body>) => void | Promise<void>,
  signal: AbortSignal,
): Promise<void> {
  const { session } = connection;
  await connection.sync();
  const agent = subscriberOf(connection, [topic]);
  await runQueue(session, {
    lanes: [laneOf(connection, nameOf(topic))],
    concurrency: 1,
    ackWaitMs: agent.ackWaitMs,
    signal,
    async handle({ message }) {
      for (let attempt = 1; !signal.aborted && !session.nc.isClosed(); attempt++) {
        try {
          for (const entry of await arrivals(connection, [message], { topics: [topic] }, false)) await handle(entry);
          return "done";
        } catch (error) {
          session.log.warn({ entry: message.seq, err: error }, "the subscriber failed; trying again");
          await pause(backoffMs(attempt, agent.retryDelayMs, 30_000), signal);
        }
      }
      return { againInMs: 0 };
    },
  });
}

/** This identity's declaration, which must list the topics under `reads`. */
export function subscriberOf(connection: Connection, topics: readonly AnyTopic[]): AgentCharter {
  const { identity } = connection.session;
  const agent = findAgent(connection.charter, identity);
  const missing = topics.map(nameOf).find((name) => !agent?.reads.includes(name));
  if (agent && missing === undefined) return agent;
  const what = agent ? `has no queue for ${JSON.stringify(missing)}` : "is not an agent";
  const advice = 'In swarm.yaml, list the topic under this agent\'s "reads".';
  throw new BoardError("undeclared_topic", `${JSON.stringify(identity)} ${what}. ${advice}`);
}

export function laneOf({ session }: Connection, topic: string): Lane {
  return { name: topic, stream: session.subjects.boardStream, consumer: consumerName(session.identity, topic) };
}

/** What the messages hand over: entries that may be shown, and those that a release among them lets through. */
export async function arrivals<Body>(
  connection: Connection,
  messages: readonly StoredMessage[],
  scope: Scope<Body>,
  all: boolean,
): Promise<Entry<Body>[]> {
  const { subjects, boardId, log } = connection.session;
  const isEntry = ({ subject }: StoredMessage): boolean => subject.startsWith("entry.");
  const { entries, skipped } = await connection.resolve(messages.filter(isEntry), scope);
  for (const { seq, code, reason } of skipped) log.warn({ entry: seq, code, detail: reason }, "skipped");
  if (all) return entries;
  const arrived = entries
    .filter((entry) => !connection.rulings.landedHeld(entry))
    .map((entry) => ({ at: entry.seq, entry }));
  for (const message of messages.filter((item) => !isEntry(item))) {
    const record = decodeRecord(message, subjects, boardId);
    // A release, or in a queue the rerun of an entry that was restored.
    const stored = record.type === "work" && (await connection.log.get(record.ruling.trigger));
    const [entry] = stored ? (await connection.resolve([stored], scope)).entries : [];
    if (entry && isInScope(entry, scope)) arrived.push({ at: message.seq, entry });
  }
  return arrived
    .sort((a, b) => a.at - b.at)
    .map(({ entry }) => entry)
    .filter(({ kind, standing, unreadable }) => kind === "entry" && !unreadable && !isHidden(standing))
    .filter(({ topic }) => scope.topics !== undefined || !isInbox(connection.charter, topic));
}

function isInScope(entry: Entry<unknown>, { topics, task, key }: Scope<unknown>): boolean {
  const isOnTopic = topics?.some((ref) => nameOf(ref) === entry.topic) ?? true;
  return isOnTopic && (task === undefined || entry.task === task) && (key === undefined || entry.key === key);
}
