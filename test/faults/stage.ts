import type { Connection, Session } from "@swarmboard/board";
import type { LocalSwarm } from "@swarmboard/deploy";
import { type Cluster, until } from "../support/cluster.ts";
import type { History } from "./history.ts";
import type { Workload } from "./workload.ts";

/** The running swarm that faults are inflicted on. */
export interface Stage {
  local: LocalSwarm;
  cluster: Cluster;
  /** The nodes' own addresses. These two connections use them, and so bypass the proxies. */
  url: string;
  admin: Session;
  operator: Connection;
  workload: Workload;
  history: History;
  /** The processes that have logged that they are ready. */
  ready: Set<number | undefined>;
  /** The processes that have led review, in order. */
  leaders: number[];
}

export async function startReplica({ local, ready }: Stage, identity: string): Promise<void> {
  const replica = local.start(identity, undefined, { SWARMBOARD_LOG_LEVEL: "info" });
  await until(`${identity} to be ready`, () => ready.has(replica.pid));
}

export function reviewLeader({ local, leaders }: Stage) {
  return until("a leader of review", () => local.replicas("review").find(({ pid }) => pid === leaders.at(-1)));
}
