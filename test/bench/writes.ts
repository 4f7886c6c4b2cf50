import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { startTestBed } from "@swarmboard/testing";
import { alternate, elapsedMs, payload, pump, quantile, type Row } from "./measure.ts";
import { startPostgres, startRawJetStream } from "./peers.ts";

const alone = { without: ["verifier", "review"] };
const yaml = `
board: bench
topics: { notes: , timed: , counters: { contention: optimistic } }
agents: { writer: { writes: [notes, timed, counters] }, reader: { reads: timed, concurrency: 64 } }`;

export async function appends(): Promise<Row[]> {
  const [swarm, raw, postgres] = [
    await startTestBed({ yaml, ...alone }),
    await startRawJetStream(),
    await startPostgres(),
  ];
  try {
    const board = await swarm.connect("writer");
    const calls = [
      () => board.append("notes", payload, { task: "t" }),
      () => raw.writer.publish("raw", JSON.stringify(payload)),
      () => postgres.store.put(["notes"], randomUUID(), payload),
    ];
    const rows: Row[] = [];
    for (const [inFlight, count] of [
      [1, 2000],
      [64, 8000],
    ]) {
      const rates = calls.map(
        (call) => async () => (1000 * count) / (await elapsedMs(() => pump(count, inFlight, call))),
      );
      const [ours, jetStream, store] = await alternate(5, rates);
      const row = { work: `durable appends, ${inFlight} in flight`, unit: "a second", ours };
      rows.push(
        { ...row, peer: { name: "raw JetStream", values: jetStream } },
        { ...row, peer: { name: "PostgresStore", values: store } },
      );
    }
    return rows;
  } finally {
    await Promise.all([swarm.stop(), raw.stop(), postgres.stop()]);
  }
}

export async function latency(): Promise<Row[]> {
  let arrive = (_sentMs: number): void => {};
  const agents = { reader: { on: "timed", handle: ({ body }) => arrive(body.sentMs) } };
  const [swarm, raw] = [await startTestBed({ yaml, ...alone, agents }), await startRawJetStream()];
  try {
    const board = await swarm.connect("writer");
    await raw.manager.consumers.add("RAW", { durable_name: "reader", ack_policy: "explicit" });
    const consuming = await (await raw.reader.consumers.get("RAW", "reader")).consume({
      callback: (message) => {
        arrive(message.json().sentMs);
        message.ack();
      },
    });
    const medians: number[][] = [[], []];
    /** 500 a second for 3 s, whether or not earlier ones have been answered. */
    const p99 = (send, which) => async () => {
      const count = 1500;
      const delays: number[] = [];
      const arrived = new Promise<void>((resolve) => {
        arrive = (sentMs) => void (delays.push(performance.now() - sentMs) === count && resolve());
      });
      const start = performance.now();
      const sends: Promise<unknown>[] = [];
      for (let index = 0; index < count; index++) {
        const early = start + 2 * index - performance.now();
        if (early > 0) await setTimeout(early);
        sends.push(send({ ...payload, sentMs: performance.now() }));
      }
      await Promise.all([arrived, ...sends]);
      medians[which].push(quantile(delays, 0.5));
      return quantile(delays, 0.99);
    };
    const [ours, values] = await alternate(5, [
      p99((body) => board.append("timed", body), 0),
      p99((body) => raw.writer.publish("raw", JSON.stringify(body)), 1),
    ]);
    await consuming.close();
    const work = "append to a handler at 500 a second";
    return [
      { work: `${work}, p99`, unit: "ms", ours, peer: { name: "raw JetStream", values } },
      {
        work: `${work}, median`,
        unit: "ms",
        ours: medians[0].slice(1),
        peer: { name: "raw JetStream", values: medians[1].slice(1) },
      },
    ];
  } finally {
    await Promise.all([swarm.stop(), raw.stop()]);
  }
}

export async function counter(): Promise<Row[]> {
  const [swarm, postgres] = [await startTestBed({ yaml, ...alone }), await startPostgres()];
  const program = fileURLToPath(new URL("programs/incrementer.mjs", import.meta.url));
  const { url, credentials } = swarm.local.access("writer");
  const start = (env) =>
    Array.from({ length: 16 }, () => fork(program, { execArgv: [], env: { ...process.env, ...env } }));
  const teams = [
    start({ SWARMBOARD_URL: url, SWARMBOARD_CREDENTIALS: credentials }),
    start({ POSTGRES_URL: postgres.url }),
  ];
  try {
    await Promise.all(teams.flat().map((child) => once(child, "message")));
    const totals = [
      async (key) => (await swarm.board.head("counters", key)).entry?.body.n,
      async (key) => (await postgres.store.get(["counters"], key))?.value.n,
    ];
    const lost: number[][] = [[], []];
    const [ours, values] = await alternate(
      3,
      teams.map((team, which) => async () => {
        const key = randomUUID();
        const ms = await elapsedMs(() =>
          Promise.all(team.map((child) => child.send({ key, payload }) && once(child, "message"))),
        );
        lost[which].push(800 - (await totals[which](key)));
        return 800_000 / ms;
      }),
    );
    const work = "16 processes making 50 increments of one key";
    return [
      { work, unit: "a second", ours, peer: { name: "PostgresStore", values } },
      {
        work: `${work}, lost`,
        unit: "of 800",
        ours: lost[0].slice(1),
        peer: { name: "PostgresStore", values: lost[1].slice(1) },
      },
    ];
  } finally {
    await Promise.all(teams.flat().map((child) => child.kill() && once(child, "exit")));
    await Promise.all([swarm.stop(), postgres.stop()]);
  }
}
