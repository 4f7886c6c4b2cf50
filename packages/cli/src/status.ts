import {
  type Alert,
  alertsOf,
  type Connection,
  type DiskUse,
  describeAlert,
  pause,
  type QueueState,
  type QuotaUse,
  readSwarmState,
  VerdictLog,
} from "@swarmboard/board";
import type { VerifierStatus } from "@swarmboard/core";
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
  /** Null when the maintenance service does not report it. */
  disk: DiskUse | null;
  /** What the verifier last announced. Null when none is heard. */
  verifier: VerifierStatus | null;
  alerts: Alert[];
  /** The alerts as sentences. */
  warnings: string[];
}

const reviewWaitMs = 5000;

export async function readStatus(connection: Connection): Promise<Status> {
  const { session } = connection;
  // First, so that it is never ahead of the ends that it is compared with.
  const progress = await connection.state.progress();
  const answered = new AbortController();
  const asked = askReview(session, "presence", {}).catch(() => undefined);
  const presence = (await Promise.race([asked, pause(reviewWaitMs, answered.signal)])) ?? undefined;
  answered.abort();
  const [state, position, verdicts] = await Promise.all([
    readSwarmState(connection, presence),
    connection.log.position(),
    new VerdictLog(session).log.position(),
  ]);
  const { nodes, queues, quotas, parked, disk } = state;
  const alerts = alertsOf(state);
  const parkedAdvice = `${counted(parked.length, "trigger is", "triggers are")} parked. "swarmboard parked" says why.`;
  return {
    board: session.board,
    position,
    nodes,
    agents: [...new Set(queues.map(({ identity }) => identity))].map((name) => ({
      name,
      replicas: presence ? (presence.services.find(({ identity }) => identity === name)?.replicas ?? 0) : null,
      parked: parked.filter(({ agent }) => agent === name).length,
      queues: queues
        .filter(({ identity }) => identity === name)
        .map(({ identity: _, redelivered: __, ...queue }) => queue),
    })),
    review: {
      answering: presence !== undefined,
      through: progress?.through ?? 0,
      verdictsBehind: verdicts - (progress?.verdicts ?? 0),
      pending: progress?.pending ?? 0,
    },
    quotas,
    disk: disk ?? null,
    verifier: presence?.verifier ?? null,
    alerts,
    warnings: [...alerts.map(describeAlert), ...(parked.length > 0 ? [parkedAdvice] : [])],
  };
}

export function printStatus({
  board,
  position,
  nodes,
  agents,
  review,
  quotas,
  disk,
  verifier,
  warnings,
}: Status): void {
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
  if (verifier) {
    const model = verifier.model === undefined ? "" : ` (${verifier.model})`;
    print(plain(`Verifier: judges by ${verifier.judge}${model}. ${verifier.limits}`.trimEnd()));
  }
  print(`Quota: ${quotas.map((use) => `${use.stream} ${sizeOf(use.bytes)} of ${sizeOf(use.bytesMax)}`).join(", ")}.`);
  if (disk) print(`Disk: ${sizeOf(disk.freeBytes)} free of ${sizeOf(disk.totalBytes)}.`);
  for (const warning of warnings) print(plain(`Warning: ${warning}`));
}

function sizeOf(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
}
