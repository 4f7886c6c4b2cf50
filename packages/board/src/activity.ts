import type { ConsumerInfo } from "@nats-io/jetstream";
import { BoardError, builtIn, consumerName, hasCode } from "@swarmboard/core";
import pMap, { pMapSkip } from "p-map";
import type { Connection } from "./connection.ts";
import { StreamLog } from "./stream-log.ts";
import { pause } from "./waiting.ts";

export interface QueueState {
  identity: string;
  /** Null for the verifier, which reads every topic. */
  topic: string | null;
  /** Not yet delivered. */
  waiting: number;
  /** Delivered and not yet done: running, or waiting for a retry or a deadline. */
  inProgress: number;
  /** Those in progress that have been delivered more than once. */
  redelivered: number;
  paused: boolean;
}

/** The broker drops API requests when too many are queued. */
const requestsInFlightMax = 64;

/** Needs the operator's or the review service's credentials. */
export function readQueues({ session, charter }: Connection): Promise<QueueState[]> {
  const { boardStream, verdictStream } = session.subjects;
  const stateOf = async ([identity, topic]: [string, string | null]): Promise<QueueState | typeof pMapSkip> => {
    const name = consumerName(identity, topic ?? undefined);
    const streams = topic === null ? [boardStream, verdictStream] : [boardStream];
    try {
      const infos = await Promise.all(
        streams.map((stream) => session.call<ConsumerInfo>(`CONSUMER.INFO.${stream}.${name}`)),
      );
      const sum = (field: "num_pending" | "num_ack_pending" | "num_redelivered"): number =>
        infos.reduce((total, info) => total + (info?.[field] ?? 0), 0);
      return {
        identity,
        topic,
        waiting: sum("num_pending"),
        inProgress: sum("num_ack_pending"),
        redelivered: sum("num_redelivered"),
        paused: infos[0]?.paused === true,
      };
    } catch (error) {
      // An `apply` has removed the queue since this connection read the charter.
      if (topic !== null && hasCode(error, "not_provisioned")) return pMapSkip;
      throw error;
    }
  };
  const queues = charter.agents.flatMap(({ name, reads }) => reads.map((topic): [string, string] => [name, topic]));
  return pMap([...queues, [builtIn.verifier, null] as [string, null]], stateOf, { concurrency: requestsInFlightMax });
}

/** Resolves when the given services have nothing left to do. Throws `timeout`, naming who is still busy. */
export async function untilIdle(
  connection: Connection,
  services: () => ReadonlySet<string>,
  timeoutMs: number,
): Promise<void> {
  const deadlineMs = Date.now() + timeoutMs;
  const verdicts = new StreamLog(connection.session, connection.session.subjects.verdictStream);
  const ends = (): Promise<[number, number]> => Promise.all([connection.log.position(), verdicts.position()]);
  for (let quietRounds = 0; quietRounds < 2; await pause(20)) {
    const active = services();
    const [board, verdict] = await ends();
    // An `apply` may have added queues.
    await connection.syncCharters();
    const [queues, progress] = await Promise.all([readQueues(connection), connection.state.progress()]);
    const busy = queues
      .filter(
        ({ identity, waiting, inProgress, paused }) => active.has(identity) && inProgress + (paused ? 0 : waiting) > 0,
      )
      .map(({ identity, waiting, inProgress }) => `${identity} (${waiting} waiting, ${inProgress} in progress)`);
    const isReviewed = progress && progress.through >= board && progress.verdicts >= verdict && progress.pending === 0;
    if (active.has(builtIn.review) && !isReviewed) busy.push(builtIn.review);
    // Work can move from one queue to another between two looks, but only by way of a stream. The broker
    // counts a new message as waiting a moment after it stores it, hence two quiet rounds.
    const hasMoved = String(await ends()) !== String([board, verdict]);
    quietRounds = busy.length === 0 && !hasMoved ? quietRounds + 1 : 0;
    if (quietRounds === 0 && Date.now() > deadlineMs) {
      throw new BoardError(
        "timeout",
        `The swarm is still busy after ${timeoutMs} ms: ${busy.join(", ") || "entries keep coming"}.`,
      );
    }
  }
}
