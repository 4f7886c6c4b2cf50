import { readQueues } from "./activity.ts";
import { type Alert, alertsOf, type SwarmState } from "./alerts.ts";
import type { Connection } from "./connection.ts";
import { readDisk } from "./disk.ts";
import type { Presence } from "./presence.ts";
import { readQuotas } from "./quota.ts";

/** What alerts are decided from. Needs the operator's or the review service's credentials. */
export async function readSwarmState(connection: Connection, presence: Presence | undefined): Promise<SwarmState> {
  const { session, charter } = connection;
  const [{ cluster }, queues, quotas, parked, disk] = await Promise.all([
    connection.log.info(),
    readQueues(connection),
    readQuotas(session),
    connection.state.parked(),
    readDisk(session),
  ]);
  const { leader, replicas: followers = [] } = cluster ?? {};
  const nodes = [
    ...(leader && followers.length > 0 ? [{ name: leader, leader: true, current: true }] : []),
    ...followers.map(({ name, current, offline }) => ({ name, leader: false, current: current && !offline })),
  ];
  return { charter, queues, quotas, parked, nodes, disk, presence };
}

export async function readAlerts(
  connection: Connection,
  presence: Presence | undefined,
  expected?: SwarmState["expected"],
): Promise<Alert[]> {
  return alertsOf({ ...(await readSwarmState(connection, presence)), expected });
}
