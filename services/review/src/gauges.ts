import type { Connection, Gauge, Presence } from "@swarmboard/board";
import { readQueues, readQuotas } from "@swarmboard/board";
import { verdictKinds } from "@swarmboard/core";
import type { Projection } from "@swarmboard/projection";
import { Disputes } from "./disputes.ts";

/** The metrics of the whole swarm. Only the review service and the operator can see them all. */
export async function swarmGauges(
  connection: Connection,
  projection: Projection,
  presence: Presence,
  isLeader: boolean,
): Promise<Gauge[]> {
  await connection.syncCharters();
  const [queues, quotas, parked, position, progress] = await Promise.all([
    readQueues(connection),
    readQuotas(connection.session),
    connection.state.parked(),
    connection.log.position(),
    connection.state.progress(),
  ]);
  const agents = [...new Set(queues.map(({ identity }) => identity))];

  const perQueue = (field: "waiting" | "inProgress" | "paused"): Gauge["samples"] =>
    queues.map((queue) => ({
      labels: { agent: queue.identity, topic: queue.topic ?? "" },
      value: Number(queue[field]),
    }));
  const perAgent = (count: (agent: string) => number): Gauge["samples"] =>
    agents.map((agent) => ({ labels: { agent }, value: count(agent) }));
  const perStream = (field: "bytes" | "bytesMax" | "nearlyFull"): Gauge["samples"] =>
    quotas.map((use) => ({ labels: { stream: use.stream }, value: Number(use[field]) }));
  const gauge = (name: string, help: string, samples: Gauge["samples"] | number): Gauge => ({
    name: `swarmboard_${name}`,
    help,
    samples: typeof samples === "number" ? [{ value: samples }] : samples,
  });
  return [
    gauge("queue_waiting", "Triggers not yet delivered to an agent: its lag", perQueue("waiting")),
    gauge("queue_in_progress", "Triggers delivered and not yet done", perQueue("inProgress")),
    gauge("queue_paused", "1 if the queue is paused", perQueue("paused")),
    gauge(
      "replicas",
      "Replicas heard from lately",
      perAgent((agent) => presence.services.find(({ identity }) => identity === agent)?.replicas ?? 0),
    ),
    gauge(
      "parked_triggers",
      "Triggers that an agent gave up on",
      perAgent((agent) => parked.filter((item) => item.agent === agent).length),
    ),
    gauge(
      "verdicts",
      "Entries by their latest verdict",
      verdictKinds.map((verdict) => ({ labels: { verdict }, value: projection.state.verdictCounts.get(verdict) ?? 0 })),
    ),
    gauge("conflicts", "Pairs of claims that are in dispute", projection.module(Disputes).count),
    gauge("stream_bytes", "Bytes stored", perStream("bytes")),
    gauge("stream_quota_bytes", "Bytes beyond which writes are refused", perStream("bytesMax")),
    gauge("stream_nearly_full", "1 if the stream is near its quota", perStream("nearlyFull")),
    gauge("board_position", "The number of the last record on the board", position),
    gauge("review_lag", "Records that review has not read yet", Math.max(0, position - projection.position)),
    gauge("review_pending", "Releases and reruns that are due and not yet issued", progress?.pending ?? 0),
    gauge("review_leader", "1 if this replica of review is the one that rules", Number(isLeader)),
  ];
}
