import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { startTestBed } from "@swarmboard/testing";
import { alternate, built, elapsedMs, payload, pump, type Row, type Settings, thisCheckout } from "./measure.ts";
import { startPostgres, startRawJetStream } from "./peers.ts";

const alone = { without: ["verifier", "review"] };
const yaml = `
board: bench
topics: { notes: , counters: { contention: optimistic } }
agents: { writer: { writes: [notes, counters] } }`;

const start = (program, env) =>
  fork(fileURLToPath(new URL(`programs/${program}`, import.meta.url)), { env: { ...process.env, ...env } });
const end = (children) => Promise.all(children.map((child) => child.kill("SIGKILL") && once(child, "exit")));

export async function appends({ firstRelease, share }: Settings): Promise<Row[]> {
  const stops: (() => Promise<void>)[] = [];
  const writerOf = async (checkout: string) => {
    const swarm = await (await import(built(checkout, "testing.js"))).startSwarm({ yaml, ...alone });
    stops.push(swarm.stop);
    const board = await swarm.connect("writer");
    return () => board.append("notes", payload, { task: "t" });
  };
  try {
    const append = await writerOf(thisCheckout);
    const raw = await startRawJetStream();
    stops.push(raw.stop);
    const postgres = await startPostgres();
    stops.push(postgres.stop);
    const peers = {
      "raw JetStream": () => raw.writer.publish("raw", JSON.stringify(payload)),
      PostgresStore: () => postgres.store.put(["notes"], randomUUID(), payload),
      ...(firstRelease && { "first release": await writerOf(firstRelease) }),
    };
    const rows: Row[] = [];
    for (const [inFlight, fullCount] of [
      [1, 1500],
      [64, 5000],
    ]) {
      const count = Math.ceil(fullCount * share);
      const rates = [append, ...Object.values(peers)].map(
        (call) => async () => (1000 * count) / (await elapsedMs(() => pump(count, inFlight, call))),
      );
      const [ours, ...theirs] = await alternate(5, rates);
      const row = { work: `durable appends, ${inFlight} in flight`, unit: "a second", ours };
      rows.push(...Object.keys(peers).map((name, at) => ({ ...row, peer: { name, values: theirs[at] } })));
    }
    return rows;
  } finally {
    await Promise.all(stops.map((stop) => stop()));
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
