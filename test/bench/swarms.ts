import { fileURLToPath } from "node:url";
import { pause } from "@swarmboard/board";
import { askReview } from "@swarmboard/operator";
import { startTestBed } from "@swarmboard/testing";
import { alternate, elapsedMs, payload, pump, type Row } from "./measure.ts";

const relay = (...args: string[]) =>
  JSON.stringify([process.execPath, fileURLToPath(new URL("programs/relay.mjs", import.meta.url)), ...args]);

export async function replicas(): Promise<Row[]> {
  const yaml = `{ board: bench, topics: { in: , out: }, agents: { worker: { reads: in, writes: out, run: ${relay("in", "out", "100")} } } }`;
  const swarm = await startTestBed({ yaml, without: ["verifier"] });
  const rates = new Map<number, number[]>();
  try {
    for (const count of [1, 2, 4, 8, 16]) {
      while (swarm.local.replicas("worker").length < count) swarm.local.start("worker");
      const present = async () =>
        (await askReview(swarm.operator.session, "replicas", {})).find(({ identity }) => identity === "worker");
      while (((await present())?.replicas ?? 0) < count) await pause(100);
      const rate = async () => {
        const from = (await swarm.operator.log.position()) + 1;
        await pump(20 * count, 16, () => swarm.board.append("in", payload));
        await swarm.idle();
        const times = (await swarm.board.read({ from })).entries.map(({ storedAt }) => Date.parse(storedAt));
        return (1000 * 20 * count) / (Math.max(...times) - Math.min(...times));
      };
      rates.set(count, (await alternate(3, [rate]))[0]);
    }
  } finally {
    await swarm.stop();
  }
  const peer = { name: "1 replica", values: rates.get(1) };
  return [...rates]
    .slice(1)
    .map(([count, ours]) => ({ work: `100 ms handlers on ${count} replicas`, unit: "a second", ours, peer }));
}

/** Teams of five share a topic, and every agent writes one entry. No budget cuts either view. */
export async function tokens(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const count of [5, 10, 25, 50, 100]) {
    const topics = Array.from({ length: count / 5 }, (_, team) => `team${team}`);
    const agents = Array.from({ length: count }, (_, index) => ({
      name: `agent${index}`,
      topic: topics[Math.floor(index / 5)],
    }));
    const yaml = JSON.stringify({
      board: "bench",
      topics: Object.fromEntries(topics.map((topic) => [topic, {}])),
      agents: Object.fromEntries(
        agents.map(({ name, topic }) => [name, { reads: topic, writes: topic, view: { tokensMax: 1e6 } }]),
      ),
    });
    const swarm = await startTestBed({ yaml, without: ["verifier", "review"] });
    try {
      const boards = [];
      for (const { name } of agents) boards.push(await swarm.connect(name));
      await Promise.all(boards.map((board, index) => board.append(agents[index].topic, payload, { task: "t" })));
      const [ours, values] = [[], []];
      for (const board of boards) {
        ours.push((await board.view({ task: "t" })).tokens);
        values.push((await board.view({ task: "t", topics })).tokens);
      }
      rows.push({
        work: `tokens delivered to each of ${count} agents`,
        unit: "tokens",
        ours,
        peer: { name: "full pool", values },
      });
    } finally {
      await swarm.stop();
    }
  }
  return rows;
}

/** 100 tasks rely on the root, and 99 entries in each of them on the task's first. */
export async function retraction(): Promise<Row[]> {
  const readers = ["a", "b", "c", "d"];
  const swarm = await startTestBed({
    yaml: `{ board: bench, topics: { t: }, agents: { ${readers.map((name) => `${name}: `)} } }`,
    without: ["verifier"],
  });
  try {
    const root = await swarm.board.append("t", payload);
    const firsts = await Promise.all(
      Array.from({ length: 100 }, (_, index) => swarm.board.append("t", payload, { task: `${index}`, cites: [root] })),
    );
    await pump(9900, 64, (index) =>
      swarm.board.append("t", payload, { task: `${index % 100}`, cites: [firsts[index % 100]] }),
    );
    const boards = await Promise.all(readers.map((name) => swarm.connect(name)));
    const shown = () =>
      Promise.all(
        boards.map(async (board, index) => (await board.view({ task: `${index}`, tokensMax: 1e6 })).entries.length),
      );
    const [ours] = await alternate(5, [
      async () => {
        await swarm.idle();
        if ((await shown()).some((count) => count !== 100))
          throw new Error("a view is not whole before the retraction");
        const ms = await elapsedMs(async () => {
          const { affected } = await swarm.rule("retract", root.seq);
          if (affected.length !== 10_000 || (await shown()).some((count) => count > 0))
            throw new Error("the retraction missed entries");
        });
        await swarm.rule("restore", root.seq);
        return ms;
      },
    ]);
    return [
      {
        work: "retracting an entry with 10,000 descendants, until four agents' next views have none",
        unit: "ms",
        ours,
      },
    ];
  } finally {
    await swarm.stop();
  }
}
