import { fork } from "node:child_process";
import { randomBytes, randomUUID } from "node:crypto";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { createSigner } from "@swarmboard/core";
import { startTestBed } from "@swarmboard/testing";
import { alternate, elapsedMs, payload, pump, quantile, type Row } from "./measure.ts";
import { startPostgres, startRawJetStream } from "./peers.ts";

const alone = { without: ["verifier", "review"] };
const yaml = `
board: bench
topics: { notes: , timed: , counters: { contention: optimistic } }
agents: { writer: { writes: [notes, timed, counters] }, reader: { reads: timed, concurrency: 64 } }`;

const start = (program, env) =>
  fork(fileURLToPath(new URL(`programs/${program}`, import.meta.url)), { env: { ...process.env, ...env } });
const end = (children) => Promise.all(children.map((child) => child.kill("SIGKILL") && once(child, "exit")));

export async function appends(): Promise<Row[]> {
  const [swarm, raw, postgres] = [
    await startTestBed({ yaml, ...alone }),
    await startRawJetStream(),
    await startPostgres(),
  ];
  try {
    const board = await swarm.connect("writer");
    const [signer, header] = [createSigner(randomBytes(32)), randomBytes(256)];
    const calls = [
      () => board.append("notes", payload, { task: "t" }),
      () => raw.writer.publish("raw", JSON.stringify(payload)),
      () => postgres.store.put(["notes"], randomUUID(), payload),
      // The most that any client which signs its writes could reach.
      () => signer.sign(header) && raw.writer.publish("raw", JSON.stringify(payload)),
    ];
    const rows: Row[] = [];
    for (const [inFlight, count] of [
      [1, 1500],
      [64, 5000],
    ]) {
      const rates = calls.map(
        (call) => async () => (1000 * count) / (await elapsedMs(() => pump(count, inFlight, call))),
      );
      const [ours, jetStream, store, signed] = await alternate(5, rates);
      const row = { work: `durable appends, ${inFlight} in flight`, unit: "a second", ours };
      rows.push(
        { ...row, peer: { name: "raw JetStream", values: jetStream } },
        { ...row, peer: { name: "PostgresStore", values: store } },
        { ...row, peer: { name: "raw JetStream after one signature", values: signed } },
      );
    }
    return rows;
  } finally {
    await Promise.all([swarm.stop(), raw.stop(), postgres.stop()]);
  }
}

export async function latency(): Promise<Row[]> {
  const [swarm, raw] = [await startTestBed({ yaml, ...alone }), await startRawJetStream()];
  await raw.manager.consumers.add("RAW", { durable_name: "reader", ack_policy: "explicit" });
  const count = 1500;
  const { url, credentials } = swarm.local.access("reader");
  const listeners = [{ SWARMBOARD_URL: url, SWARMBOARD_CREDENTIALS: credentials }, { RAW_URL: raw.url }].map((env) =>
    start("listener.mjs", { ...env, COUNT: `${count}` }),
  );
  try {
    await Promise.all(listeners.map((child) => once(child, "message")));
    const board = await swarm.connect("writer");
    const medians: number[][] = [[], []];
    /** 500 a second for 3 s, whether or not earlier ones have been answered. */
    const p99 = (send, which) => async () => {
      const arrived = once(listeners[which], "message");
      const startMs = performance.now();
      const sends: Promise<unknown>[] = [];
      for (let index = 0; index < count; index++) {
        const early = startMs + 2 * index - performance.now();
        if (early > 0) await setTimeout(early);
        sends.push(send({ ...payload, sentNs: `${process.hrtime.bigint()}` }));
      }
      const [[delays]] = await Promise.all([arrived, ...sends]);
      medians[which].push(quantile(delays, 0.5));
      return quantile(delays, 0.99);
    };
    const [ours, values] = await alternate(5, [
      p99((body) => board.append("timed", body), 0),
      p99((body) => raw.writer.publish("raw", JSON.stringify(body)), 1),
    ]);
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
    await end(listeners);
    await Promise.all([swarm.stop(), raw.stop()]);
  }
}

export async function counter(): Promise<Row[]> {
  const [swarm, postgres] = [await startTestBed({ yaml, ...alone }), await startPostgres()];
  const { url, credentials } = swarm.local.access("writer");
  const teams = [{ SWARMBOARD_URL: url, SWARMBOARD_CREDENTIALS: credentials }, { POSTGRES_URL: postgres.url }].map(
    (env) => Array.from({ length: 16 }, () => start("incrementer.mjs", env)),
  );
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
    await end(teams.flat());
    await Promise.all([swarm.stop(), postgres.stop()]);
  }
}
