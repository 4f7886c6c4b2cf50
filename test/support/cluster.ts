// Three nats-server processes on loopback. Clients and routes pass through proxies, so that either can be cut.
import { randomInt } from "node:crypto";
import { join } from "node:path";
import type { StreamInfo } from "@nats-io/jetstream";
import { pause, type Session } from "@swarmboard/board";
import {
  accountsFile,
  type Broker,
  type BrokerRequest,
  findServer,
  freePort,
  type Supervised,
  Supervisor,
  writePrivately,
} from "@swarmboard/deploy";
import { type Proxy as Link, type ProxyMode, startProxy } from "./proxy.ts";

export interface ClusterNode {
  name: string;
  /** Straight to the node, past its proxy. */
  url: string;
  /** What the swarm's clients connect to. */
  door: Link;
  start(): void;
  kill(): Promise<void>;
  signal(signal: NodeJS.Signals): void;
  /** Sets every route to and from this node. */
  setRoutes(mode: ProxyMode): void;
}

export interface Cluster extends Broker {
  nodes: ClusterNode[];
}

const names = ["n1", "n2", "n3"];

export async function launchCluster({ config, stateFolder, onLine }: BrokerRequest): Promise<Cluster> {
  const binary = await findServer();
  const ready = new Set<string>();
  const supervisor = new Supervisor((label, line) => {
    if (line.endsWith("Server is ready")) ready.add(label);
    onLine(label, line);
  });
  const ports = await quietPorts(2 * names.length);
  const [clientPorts, routePorts] = [ports.slice(0, names.length), ports.slice(names.length)];
  const pairs = names.flatMap((_, from) => names.flatMap((_, to) => (from === to ? [] : [{ from, to }])));
  const routes = await Promise.all(
    pairs.map(async (pair) => ({ ...pair, link: await startProxy(() => routePorts[pair.to]) })),
  );
  // Nodes tell one another where to find them. They name this, so that no route goes round the proxies.
  const deadEnd = await startProxy(() => routePorts[0]);
  deadEnd.set("silent");

  const nodeAt = async (name: string, index: number): Promise<ClusterNode> => {
    const path = join(stateFolder, `${name}.conf`);
    const place = { listen: `127.0.0.1:${clientPorts[index]}`, storeFolder: join(stateFolder, name), accountsFile };
    const cluster = {
      name: "swarmboard",
      listen: `127.0.0.1:${routePorts[index]}`,
      advertise: `127.0.0.1:${deadEnd.port}`,
      routes: routes.filter(({ from }) => from === index).map(({ link }) => `nats://127.0.0.1:${link.port}`),
    };
    await writePrivately(path, `${config(place)}server_name: ${name}\ncluster: ${JSON.stringify(cluster)}\n`);
    let server: Supervised | undefined;
    return {
      name,
      url: `nats://${place.listen}`,
      door: await startProxy(() => clientPorts[index]),
      start() {
        server = supervisor.start({ label: name, command: [binary, "--config", path] });
      },
      kill: async () => server?.kill(),
      signal: (signal) => void (server?.pid && process.kill(server.pid, signal)),
      setRoutes(mode) {
        for (const { from, to, link } of routes) if (from === index || to === index) link.set(mode);
      },
    };
  };
  const nodes = await Promise.all(names.map(nodeAt));
  const stop = async () => {
    await Promise.all(nodes.map((node) => node.kill()));
    await supervisor.stop();
    await Promise.all(
      [deadEnd, ...routes.map(({ link }) => link), ...nodes.map(({ door }) => door)].map((link) => link.close()),
    );
  };
  try {
    for (const node of nodes) node.start();
    await until("the nodes to start", () => ready.size === nodes.length);
  } catch (error) {
    await stop();
    throw error;
  }
  return { url: nodes.map(({ door }) => `nats://127.0.0.1:${door.port}`).join(","), nodes, stop };
}

/** The node that leads a stream. */
export function leaderOf(cluster: Cluster, admin: Session, stream = admin.subjects.boardStream): Promise<ClusterNode> {
  return until(`a leader of ${stream}`, async () => {
    const info = await admin.call<StreamInfo>(`STREAM.INFO.${stream}`);
    return cluster.nodes.find(({ name }) => name === info?.cluster?.leader);
  });
}

/** Resolves when a stream has a leader that both other replicas have caught up with. */
export async function untilReplicated(admin: Session, stream = admin.subjects.boardStream): Promise<void> {
  await until(`three current replicas of ${stream}`, async () => {
    const { leader, replicas = [] } = (await admin.call<StreamInfo>(`STREAM.INFO.${stream}`))?.cluster ?? {};
    return leader && replicas.filter(({ current, offline }) => current && !offline).length === 2;
  });
}

export async function makeLeader(cluster: Cluster, admin: Session, node: ClusterNode, stream: string): Promise<void> {
  await until(`${node.name} to lead ${stream}`, async () => {
    if ((await leaderOf(cluster, admin, stream)) === node) return true;
    await untilReplicated(admin, stream);
    await admin.call(`STREAM.LEADER.STEPDOWN.${stream}`, { placement: { preferred: node.name } });
    return false;
  });
}

/** The first truthy result. A throw counts as "not yet". */
export async function until<Value>(
  what: string,
  look: () => Value | Promise<Value>,
  timeoutMs = 180_000,
): Promise<NonNullable<Value>> {
  let cause: unknown;
  for (const deadlineMs = Date.now() + timeoutMs; Date.now() < deadlineMs; await pause(100)) {
    try {
      const value = await look();
      if (value) return value;
    } catch (error) {
      cause = error;
    }
  }
  throw new Error(`Waited ${timeoutMs / 1000} s for ${what}.`, { cause });
}

/** Below the range that the system hands out, so that nothing takes a node's port while the node is down. */
async function quietPorts(count: number): Promise<number[]> {
  const ports = new Set<number>();
  while (ports.size < count) {
    const port = await freePort(randomInt(20_000, 32_000));
    if (port) ports.add(port);
  }
  return [...ports];
}
