// Stream and consumer settings, spelled out so that none depends on a server's defaults.
import type { ConsumerConfig, StreamConfig } from "@nats-io/jetstream";
import { builtIn, consumerName, Subjects } from "@swarmboard/core";
import { agentsOf } from "./charter.ts";
import type { AgentSettings, SwarmSettings } from "./schema.ts";

export type StreamPlan = Partial<StreamConfig> & { name: string };

export interface ConsumerPlan {
  /** Whose queue it is. */
  identity: string;
  stream: string;
  config: Partial<ConsumerConfig> & { durable_name: string };
}

export const verifierAckWaitMs = 30_000;
/** Triggers that are running, waiting for a retry or waiting for a deadline, per agent and topic. */
const ackPendingMax = 100_000;
/** Agents times the topics that each reads. */
export const queuesMax = 5000;
export const stateBytesMax = 256 * 1024 ** 2;
/** A key with its headers. */
const keyMessageBytesMax = 1024;
const nanosecondsPerMs = 1e6;

export function streamsOf(swarm: SwarmSettings): StreamPlan[] {
  const subjects = new Subjects(swarm.board);
  const stream = (name: string, roots: string[], rest: Partial<StreamConfig>): StreamPlan => ({
    name,
    subjects: roots.map((root) => `${root}.${subjects.board}.>`),
    storage: "file",
    retention: "limits",
    num_replicas: swarm.broker.replicas,
    // A full stream refuses what is new and drops nothing.
    discard: "new",
    max_bytes: swarm.broker.quota,
    max_age: 0,
    max_msgs: -1,
    max_msgs_per_subject: -1,
    deny_delete: true,
    deny_purge: true,
    allow_rollup_hdrs: false,
    allow_direct: true,
    duplicate_window: 60_000 * nanosecondsPerMs,
    republish: { src: ">", dest: subjects.feed(name, ">"), headers_only: true },
    ...rest,
  });
  // No feed: it would tell nothing that the board does not. A key can be deleted, and never replaced.
  const { republish: _, ...keys } = stream(subjects.keyStream, ["key"], {
    max_msgs_per_subject: 1,
    discard_new_per_subject: true,
    max_msg_size: keyMessageBytesMax,
    deny_delete: false,
    allow_atomic: true,
  });
  return [
    // The broker's default is 1,000 consumers. A change adds its queues before it removes the old ones.
    stream(subjects.boardStream, ["entry", "ruling"], { allow_atomic: true, max_consumers: 10 * queuesMax }),
    stream(subjects.verdictStream, ["verdict"], { max_bytes: Math.max(swarm.broker.quota, 64 * 1024 ** 2) }),
    stream(subjects.evidenceStream, ["evidence"], { max_msgs_per_subject: 1, max_bytes: 1024 ** 3, discard: "old" }),
    stream(subjects.stateStream, ["state", "clear"], {
      max_msgs_per_subject: 1,
      max_bytes: stateBytesMax,
      // Provisioning removes a message by replacing it with one that expires. It sends that to `clear.…`, which no
      // account imports, because the writer's own subjects may have been taken out of the stream.
      allow_msg_ttl: true,
      subject_transform: { src: `clear.${subjects.board}.>`, dest: `state.${subjects.board}.>` },
    }),
    ...(swarm.erasable ? [keys] : []),
  ];
}

/** One consumer per agent and topic, because a topic added to an existing consumer would skip its history. */
export function consumersOf(swarm: SwarmSettings): ConsumerPlan[] {
  const subjects = new Subjects(swarm.board);
  const agents = agentsOf(swarm).flatMap(({ name, reads, ackWaitMs, ordered }) =>
    reads.map((topic) => {
      const filters = [subjects.entry({ topic }), subjects.release(topic), subjects.rerun(name, topic)];
      const { stream, config } = consumer(subjects.boardStream, consumerName(name, topic), filters, ackWaitMs);
      const order = ordered ? { max_ack_pending: 1 } : {};
      return { identity: name, stream, config: { ...config, ...startOf(swarm.agents[name]?.start), ...order } };
    }),
  );
  const identity = builtIn.verifier;
  const verifier = consumerName(identity);
  return [
    ...agents,
    { identity, ...consumer(subjects.boardStream, verifier, [subjects.entry({})], verifierAckWaitMs) },
    { identity, ...consumer(subjects.verdictStream, verifier, [subjects.recheck], verifierAckWaitMs) },
  ];
}

function consumer(stream: string, name: string, filters: string[], ackWaitMs: number): Omit<ConsumerPlan, "identity"> {
  // No `backoff`: it would overwrite `ack_wait`. Retries are delayed NAKs.
  const config: ConsumerPlan["config"] = {
    durable_name: name,
    filter_subjects: filters,
    deliver_policy: "all",
    ack_policy: "explicit",
    ack_wait: ackWaitMs * nanosecondsPerMs,
    max_ack_pending: ackPendingMax,
    max_deliver: -1,
    max_waiting: 4096,
    // The broker announces every acknowledgement, from which the query service learns that a task's work is finished.
    sample_freq: "100%",
  };
  return { stream, config };
}

function startOf(start: AgentSettings["start"] = "beginning"): Partial<ConsumerConfig> {
  if (typeof start === "number") return { deliver_policy: "by_start_sequence", opt_start_seq: start };
  return { deliver_policy: start === "now" ? "new" : "all" };
}
