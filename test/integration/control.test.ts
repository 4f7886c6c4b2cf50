import { isCurrent } from "@swarmboard/core";
import { expect, test } from "vitest";
import { bed, gate } from "../support/bed.ts";

const alone = { without: ["verifier", "review"] };
const joined = (held = false) => `
board: control
topics: { prices: { held: ${held} }, news: , out: }
agents: { analyst: { reads: [prices, news], writes: out, concurrency: 4 } }`;
const current = async (swarm, name) => (await swarm.board.read({ topics: [name] })).entries.filter(isCurrent);

function analyst(fired = [], settings = {}) {
  const handle = ({ task }, { inputs, timedOut, write }) => {
    fired.push(task);
    write("out", { inputs: inputs.map(({ body }) => body).sort(), timedOut });
  };
  return { on: ["prices", "news"], when: "all", handle, ...settings };
}

test("a condition over several topics fires once per task, across replicas", async () => {
  const swarm = await bed(joined(), alone);
  const fired = [];
  for (let replica = 0; replica < 3; replica++) swarm.runAgent("analyst", analyst(fired));
  const tasks = Array.from({ length: 15 }, (_, index) => `task ${index}`);
  await Promise.all(
    tasks.flatMap((task) =>
      ["prices", "news", "prices", "news"].map((name) => swarm.board.append(name, name, { task })),
    ),
  );
  await swarm.board.append("prices", "alone", { task: "incomplete" });
  await swarm.idle();
  expect(fired.sort()).toEqual(tasks.sort());
  const outputs = await current(swarm, "out");
  expect(outputs.map(({ task }) => task).sort()).toEqual(tasks);
  expect(outputs.every(({ reliesOn, body }) => reliesOn.length === body.inputs.length && !body.timedOut)).toBe(true);
});

test("a deadline fires for inputs that never come, and what comes later does not fire again", async () => {
  const when = (inputs) => inputs.length >= 3;
  const swarm = await bed(joined(), { ...alone, agents: { analyst: analyst([], { when, deadlineMs: 300 }) } });
  const { task } = await swarm.board.append("prices", "only");
  expect((await swarm.board.waitFor({ topics: ["out"], task })).body).toEqual({ inputs: ["only"], timedOut: true });
  for (const body of ["late", "later"]) await swarm.board.append("news", body, { task });
  await swarm.idle();
  expect(await current(swarm, "out")).toHaveLength(1);
});

test("a join waits for a held input, and is repaired when an input is corrected or replaced", async () => {
  const swarm = await bed(joined(true), { without: ["verifier"], agents: { analyst: analyst() } });
  const results = async () => {
    await swarm.idle();
    return (await current(swarm, "out")).map(({ body }) => body.inputs);
  };
  const price = await swarm.board.append("prices", "price", { task: "t" });
  const news = await swarm.board.append("news", "rumour", { task: "t" });
  expect(await results()).toEqual([]);
  await swarm.rule("release", price.seq);
  expect(await results()).toEqual([["price", "rumour"]]);
  await swarm.correct(news.seq, "story");
  expect(await results()).toEqual([["price", "story"]]);
  await swarm.rule("retract", { topic: "news" });
  expect(await results()).toEqual([]);
  await swarm.board.append("news", "truth", { task: "t" });
  expect(await results()).toEqual([["price", "truth"]]);
});

test("a caller that waits for a result that never comes gets a timeout", async () => {
  const swarm = await bed(joined(), alone);
  await expect(swarm.board.waitFor({ topics: ["out"], timeoutMs: 50 })).rejects.toMatchObject({ code: "timeout" });
});

test("a focus entry changes which topic is served first, and the other does not starve", async () => {
  const swarm = await bed(
    "{ board: b, topics: { a: , b: , control: }, agents: { worker: { reads: [a, b], focus: control } } }",
    alone,
  );
  await swarm.board.append("control", { topics: ["a"] }, { key: "worker" });
  await Promise.all(Array.from({ length: 120 }, (_, index) => swarm.board.append(index % 2 ? "a" : "b", index)));
  const served = [];
  const [halfway, refocused] = [gate(), gate()];
  const handle = async ({ topic }, { read }) => {
    // A round trip, in which the next of each topic arrives.
    await read();
    if (served.push(topic) === 30) halfway.open();
    if (served.length === 30) await refocused.opened;
  };
  swarm.runAgent("worker", { on: ["a", "b"], handle });
  await halfway.opened;
  await swarm.board.append("control", { topics: ["b"] }, { key: "worker" });
  refocused.open();
  await swarm.idle();
  const share = (name, from) => served.slice(from, from + 30).filter((topic) => topic === name).length;
  for (const [name, from] of [
    ["a", 0],
    ["b", 40],
  ]) {
    expect(share(name, from)).toBeGreaterThanOrEqual(20);
    expect(share(name, from)).toBeLessThanOrEqual(25);
  }
});

test.each([
  ["depthMax: 7", 1, "depth_limit", 8],
  ["taskEntriesMax: 20", 2, "task_budget", 24],
  ["taskTokensMax: 250", 1, "task_budget", 4],
])("a loop through three agents is stopped by %s, and reported", async (limit, fanOut, code, entriesMax) => {
  const ring = { x: "y", y: "z", z: "x" };
  const declared = Object.entries(ring).map(([from, to]) => `${from}: { reads: ${from}, writes: ${to} }`);
  const relay = (from) => ({
    on: from,
    handle(_, { write }) {
      for (let copy = 0; copy < fanOut; copy++)
        write(ring[from], 1, { modelCalls: [{ model: "m", inputTokens: 100 }] });
    },
  });
  const agents = Object.fromEntries(Object.keys(ring).map((name) => [name, relay(name)]));
  const swarm = await bed(`{ board: b, topics: { x: , y: , z: }, agents: { ${declared} }, limits: { ${limit} } }`, {
    ...alone,
    agents,
  });
  const { task } = await swarm.board.append("x", 1);
  await swarm.idle();
  const { length } = (await swarm.board.read({ task })).entries;
  // Runs that are under way when a budget is reached still land.
  expect(length).toBeLessThanOrEqual(entriesMax + 2 * (fanOut - 1));
  expect(length).toBeGreaterThanOrEqual(fanOut === 1 ? entriesMax : 20);
  expect((await swarm.parked())[0]).toMatchObject({ code, task });
});
