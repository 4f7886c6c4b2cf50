import {
  type Connection,
  pause,
  type QueueState,
  type QuotaUse,
  quotaWarning,
  readQueues,
  readQuotas,
  VerdictLog,
} from "@swarmboard/board";
import { askReview } from "@swarmboard/operator";
import { counted, plain, print, printTable } from "./terminal.ts";

export interface Status {
  board: string;
  position: number;
  /** On a cluster, the nodes that hold the board. Empty on a single server. */
  nodes: { name: string; leader: boolean; current: boolean }[];
  /** `replicas` is null when review, which counts them, does not answer. */
  agents: {
    name: string;
    replicas: number | null;
    parked: number;
    queues: Omit<QueueState, "identity" | "redelivered">[];
  }[];
  review: { answering: boolean; through: number; verdictsBehind: number; pending: number };
  quotas: QuotaUse[];
  warnings: string[];
}

const reviewWaitMs = 5000;

export async function readStatus(connection: Connection): Promise<Status> {
  const { session } = connection;
  const answered = new AbortController();
  // First, so that it is never ahead of the ends that it is compared with.
  const progress = await connection.state.progress();
  const [info, verdicts, queues, quotas, parked, present] = await Promise.all([
    connection.log.info(),
    new VerdictLog(session).log.position(),
    readQueues(connection),
    readQuotas(session),
    connection.state.parked(),
    Promise.race([askReview(session, "replicas", {}).catch(() => undefined), pause(reviewWaitMs, answered.signal)]),
  ]).finally(() => answered.abort());
  const { leader, replicas: followers = [] } = info.cluster ?? {};
  const status: Omit<Status, "warnings"> = {
    board: session.board,
    position: info.state.last_seq,
    nodes: [
      ...(leader && followers.length > 0 ? [{ name: leader, leader: true, current: true }] : []),
      ...followers.map(({ name, current, offline }) => ({ name, leader: false, current: current && !offline })),
    ],
    agents: [...new Set(queues.map(({ identity }) => identity))].map((name) => ({
      name,
      replicas: present ? (present.find(({ identity }) => identity === name)?.replicas ?? 0) : null,
      parked: parked.filter(({ agent }) => agent === name).length,
      queues: queues
        .filter(({ identity }) => identity === name)
        .map(({ identity: _, redelivered: __, ...queue }) => queue),
    })),
    review: {
      answering: present !== undefined,
      through: progress?.through ?? 0,
      verdictsBehind: verdicts - (progress?.verdicts ?? 0),
      pending: progress?.pending ?? 0,
    },
    quotas,
  };
  return { ...status, warnings: warningsOf(status) };
}

function warningsOf({ nodes, agents, review, quotas }: Omit<Status, "warnings">): string[] {
  const parked = agents.reduce((total, agent) => total + agent.parked, 0);
  return [
    ...quotas.filter(({ nearlyFull }) => nearlyFull).map(quotaWarning),
    ...nodes.filter(({ current }) => !current).map(({ name }) => `The node ${name} is down or behind.`),
    ...(review.answering ? [] : ["The review service does not answer: nothing is flagged, released or repaired."]),
    ...agents
      .filter(({ replicas, queues }) => replicas === 0 && queues.some((queue) => queue.waiting > 0 && !queue.paused))
      .map(({ name }) => `"${name}" has work waiting and no replica running.`),
    ...(parked > 0 ? [`${counted(parked, "trigger is", "triggers are")} parked. "swarmboard parked" says why.`] : []),
  ];
}

export function printStatus({ board, position, nodes, agents, review, quotas, warnings }: Status): void {
  const on = nodes.map(({ name, leader }) => (leader ? `${name} (leader)` : name)).join(", ");
  print(plain(`Board "${board}" is at #${position}${on && `, on ${on}`}.`));
  print();
  const rows = agents.flatMap(({ name, replicas, parked, queues }) =>
    queues.map(({ topic, waiting, inProgress, paused }, index) => {
      const [agent, running, gaveUp] = index === 0 ? [name, replicas ?? "?", parked] : ["", "", ""];
      const cells = [agent, running, gaveUp, topic ?? "(all)", waiting, inProgress, paused ? "paused" : ""];
      return cells.map((cell) => plain(String(cell)));
    }),
  );
  printTable([["AGENT", "REPLICAS", "PARKED", "TOPIC", "WAITING", "IN PROGRESS", ""], ...rows]);
  print();
  const behind = `${counted(review.verdictsBehind, "verdict")} to read, ${review.pending} releases and reruns due`;
  print(`Review: through #${review.through}, ${behind}.`);
  print(`Quota: ${quotas.map((use) => `${use.stream} ${sizeOf(use.bytes)} of ${sizeOf(use.bytesMax)}`).join(", ")}.`);
  for (const warning of warnings) print(plain(`Warning: ${warning}`));
}

function sizeOf(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
}
