import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { alternate, built, payload, quantile, type Row, type Settings, thisCheckout } from "./measure.ts";
import { startRawJetStream } from "./peers.ts";

type Environment = Record<string, string>;

/** A system whose handler runs in `listener`, a process with the given environment. */
interface System {
  send(body: object): Promise<unknown>;
  stop(): Promise<void>;
}

const listener = fileURLToPath(new URL("programs/listener.mjs", import.meta.url));
const gapMs = 2;

export async function latency({ firstRelease, share }: Settings): Promise<Row[]> {
  const count = Math.ceil(1500 * share);
  const starts = {
    Swarmboard: (env: Environment) => startRelease(thisCheckout, env),
    "raw JetStream": startRaw,
    ...(firstRelease && { "first release": (env: Environment) => startRelease(firstRelease, env) }),
  };
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const env = { COUNT: `${count}`, REPORT_PORT: `${(server.address() as AddressInfo).port}` };
  const systems: System[] = [];
  try {
    const medians: number[][] = [];
    const rounds: (() => Promise<number>)[] = [];
    for (const start of Object.values(starts)) {
      const connected = once(server, "connection");
      const system = await start(env);
      systems.push(system);
      const reports = createInterface({ input: (await connected)[0] });
      const own: number[] = [];
      medians.push(own);
      rounds.push(async () => {
        const [[line]] = await Promise.all([once(reports, "line"), sendSteadily(system, count)]);
        own.push(quantile(JSON.parse(line), 0.5));
        return quantile(JSON.parse(line), 0.99);
      });
    }
    const figures = { p99: await alternate(5, rounds), median: medians.map((values) => values.slice(1)) };
    const peers = Object.keys(starts).slice(1);
    return Object.entries(figures).flatMap(([figure, [ours, ...theirs]]) => {
      const work = `append to a handler at ${1000 / gapMs} a second, ${figure}`;
      return peers.map((name, at) => ({ work, unit: "ms", ours, peer: { name, values: theirs[at] } }));
    });
  } finally {
    await Promise.all(systems.map((system) => system.stop()));
    server.close();
  }
}

/** On time, whether or not earlier ones have been answered. */
async function sendSteadily(system: System, count: number): Promise<void> {
  const startMs = performance.now();
  const sends: Promise<unknown>[] = [];
  for (let index = 0; index < count; index++) {
    const earlyMs = startMs + gapMs * index - performance.now();
    if (earlyMs > 0) await setTimeout(earlyMs);
    sends.push(system.send({ text: payload.text, sentNs: `${process.hrtime.bigint()}` }));
  }
  await Promise.all(sends);
}

async function startRelease(checkout: string, given: Environment): Promise<System> {
  const env = { ...given, BENCH_SDK: built(checkout, "index.js") };
  const reader = { reads: "timed", concurrency: 64, env, run: [process.execPath, listener] };
  const agents = { writer: { writes: "timed" }, reader };
  const { startSwarm } = await import(built(checkout, "testing.js"));
  const yaml = JSON.stringify({ board: "bench", topics: { timed: {} }, agents });
  const swarm = await startSwarm({ yaml, without: ["verifier", "review"] });
  const board = await swarm.connect("writer");
  return { send: (body) => board.append("timed", body), stop: swarm.stop };
}

async function startRaw(env: Environment): Promise<System> {
  const raw = await startRawJetStream();
  await raw.manager.consumers.add("RAW", { durable_name: "reader", ack_policy: "explicit" });
  const child = spawn(process.execPath, [listener], { env: { ...env, RAW_URL: raw.url }, stdio: "inherit" });
  const stop = async (): Promise<void> => {
    if (child.kill("SIGKILL")) await once(child, "exit");
    await raw.stop();
  };
  return { send: (body) => raw.writer.publish("raw", JSON.stringify(body)), stop };
}
