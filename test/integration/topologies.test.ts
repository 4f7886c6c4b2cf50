import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { isCurrent } from "@swarmboard/core";
import { startTestBed } from "@swarmboard/testing";
import { expect, onTestFinished, test } from "vitest";

const folderOf = (name) => join(import.meta.dirname, "../../examples", name);

async function example(name, without = ["verifier", "review"]) {
  const swarm = await startTestBed({ path: folderOf(name), without });
  onTestFinished(swarm.stop);
  return swarm;
}

const current = async ({ board }, topic) => (await board.read({ topics: [topic] })).entries.filter(isCurrent);

test("pool: every member hears every other, and all settle on the first hour that suits them all", async () => {
  const swarm = await example("pool");
  await swarm.board.append("pool", { hour: 9 });
  await swarm.idle();
  const lastWords = Object.fromEntries((await current(swarm, "pool")).map(({ writer, body }) => [writer, body.hour]));
  expect(lastWords).toEqual({ operator: 9, design: 14, legal: 14, sales: 14 });
  expect(await swarm.parked()).toEqual([]);
});

test("topics: they stop a write out of turn, but neither a wrong price nor a curious reader", async () => {
  const swarm = await example("topics", ["verifier"]);
  const analyses = async () => (await current(swarm, "analyses")).map(({ body }) => body.text);
  const wrong = await swarm.board.append("prices", { symbol: "ACME", open: 100, close: 142 });
  await swarm.idle();
  expect(await analyses()).toEqual(["ACME moved 42%: unusual, look into it."]);

  const analyst = await swarm.connect("analyst");
  await expect(analyst.append("prices", {})).rejects.toMatchObject({ code: "write_denied" });
  expect((await analyst.view()).entries.map(({ topic }) => topic)).toEqual(["summaries"]);
  expect((await analyst.read({ topics: ["prices"] })).entries).toHaveLength(1);

  await swarm.correct(wrong.seq, { symbol: "ACME", open: 100, close: 104.2 });
  await swarm.idle();
  expect(await analyses()).toEqual(["ACME moved 4.2%: an ordinary day."]);
});

test("hybrid: the pool sets the constraints, workers react, the join fires once and the caller hears", async () => {
  const swarm = await example("hybrid");
  const { url, credentials } = swarm.local.access("caller");
  const env = { ...process.env, SWARMBOARD_URL: url, SWARMBOARD_CREDENTIALS: credentials };
  const ask = async (...args) =>
    (await promisify(execFile)(process.execPath, ["ask.mjs", ...args], { cwd: folderOf("hybrid"), env })).stdout;
  await swarm.idle();
  expect(await Promise.all([ask("Vienna", "2", "500"), ask("Lyon", "3", "520")])).toEqual([
    "Vienna by the night train, staying at Hotel Linde: 340 of 450 euros.\n",
    "Lyon costs 510 euros, over the 468 allowed.\n",
  ]);
  await swarm.idle();
  expect((await current(swarm, "trips")).map(({ reliesOn }) => reliesOn.length)).toEqual([3, 3]);
});
