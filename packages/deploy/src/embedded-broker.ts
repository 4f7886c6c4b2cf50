import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { Bell, diskLevel, pause } from "@swarmboard/board";
import { BoardError } from "@swarmboard/core";
import { accountsFile, type BrokerPlace } from "./broker-config.ts";
import { writePrivately } from "./keyring.ts";
import { diskUseOf } from "./maintenance.ts";
import { findServer } from "./server-binary.ts";
import { type OnLine, Supervisor } from "./supervisor.ts";

export interface Broker {
  url: string;
  /** Where its data is, if that is on this machine. */
  dataFolder?: string | undefined;
  stop(): Promise<void>;
}

export interface BrokerRequest {
  /** The configuration for wherever the launcher puts the broker. */
  config(place: BrokerPlace): string;
  stateFolder: string;
  /** Fail unless this port is free. */
  port?: number | undefined;
  /** Use this port if it is free, so that clients of the last run reconnect. */
  lastPort?: number | undefined;
  onLine: OnLine;
}

export type BrokerLauncher = (request: BrokerRequest) => Promise<Broker>;

const startMsMax = 120_000;
/** Lines about a client start with its address, and hold a name that the client chose. */
const fullDiskLine =
  /^\[\d+\] [\d/]+ [\d:.]+ \[(ERR|WRN)\] [A-Z].*(no space left|not enough space|disk quota exceeded)/;

/** A real nats-server on loopback, as a child process that is started again if it dies or its disk was full. */
export async function launchEmbeddedBroker(request: BrokerRequest): Promise<Broker & { pid(): number | undefined }> {
  const binary = await findServer();
  const port = await choosePort(request);
  const configPath = join(request.stateFolder, "broker.conf");
  const place = { listen: `127.0.0.1:${port}`, storeFolder: join(request.stateFolder, "data"), accountsFile };
  await writePrivately(configPath, request.config(place));
  const changed = new Bell();
  const output: string[] = [];
  let isReady = false;
  let wasDiskFull = false;
  const supervisor = new Supervisor((label, line) => {
    isReady ||= line.endsWith("Server is ready");
    wasDiskFull ||= fullDiskLine.test(line);
    if (!isReady) output.push(line);
    else if (!line.includes("[INF]") && line !== "ended") request.onLine(label, line);
    changed.ring();
  });
  const program = { label: "broker", command: [binary, "--config", configPath] };
  let server = supervisor.start(program);
  const deadlineMs = Date.now() + startMsMax;
  while (!isReady && server.failures === 0 && Date.now() < deadlineMs) await changed.wait(100);
  if (!isReady) {
    await supervisor.stop();
    throw new BoardError("broker_unreachable", `nats-server did not start. It said:\n${output.slice(-6).join("\n")}`);
  }
  const stopping = new AbortController();
  // After one failed write, nats-server refuses all writes to that stream until it is restarted.
  const restartWhenDiskHasRoom = async (): Promise<void> => {
    for (; !stopping.signal.aborted; await pause(500, stopping.signal)) {
      const disk = wasDiskFull && (await diskUseOf(place.storeFolder).catch(() => undefined));
      if (!disk || diskLevel(disk) === "full") continue;
      request.onLine("broker", "the disk was full and has room again; restarting to resume writes");
      await server.stop();
      wasDiskFull = false;
      server = supervisor.start(program);
      await pause(5000, stopping.signal);
    }
  };
  const recovering = restartWhenDiskHasRoom();
  const stop = async (): Promise<void> => {
    stopping.abort();
    await recovering;
    await supervisor.stop();
  };
  return { url: `nats://${place.listen}`, dataFolder: place.storeFolder, pid: () => server.pid, stop };
}

async function choosePort({ port, lastPort }: BrokerRequest): Promise<number> {
  const free = (await freePort(port ?? lastPort ?? 0)) ?? (port === undefined ? await freePort(0) : undefined);
  if (free !== undefined) return free;
  throw new BoardError("bad_config", `Port ${port} is in use. Change "broker.port" in swarm.yaml, or leave it out.`);
}

/** The port if nothing listens on it; for 0, any such port. */
export function freePort(port: number): Promise<number | undefined> {
  return new Promise((resolve) => {
    const probe = createServer().once("error", () => resolve(undefined));
    probe.listen(port, "127.0.0.1", () => {
      const found = (probe.address() as AddressInfo).port;
      probe.close(() => resolve(found));
    });
  });
}
