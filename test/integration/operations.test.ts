import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { readQueues } from "@swarmboard/board";
import { expect, onTestFinished, test } from "vitest";
import { swarmboard, swarmFolder, upIn } from "../support/operating.ts";

const yaml = (reads = "jobs", quota = "1GiB") => `
board: operated
topics: { jobs: , extras: , results: }
agents:
  worker: { reads: ${reads}, writes: results, attemptsMax: 1 }
broker: { quota: ${quota} }
`;
const status = async (folder) => JSON.parse(await swarmboard(folder, ["status", "--json"]));

test("a paused agent gets nothing, through a restart and on a new topic, until it is resumed", async () => {
  const folder = await swarmFolder(yaml(), onTestFinished);
  const first = await upIn(folder, [], onTestFinished);
  await expect(swarmboard(folder, ["pause", "nobody"])).rejects.toThrow(/bad_argument.*"worker", "verifier"/);
  await swarmboard(folder, ["pause", "worker"]);
  expect(await swarmboard(folder, ["status"])).toMatch(
    /worker +\? +0 +jobs +0 +0 +paused\n.*review service does not answer/s,
  );
  await first.local.stop();

  await writeFile(join(folder, "swarm.yaml"), yaml("[jobs, extras]"));
  const { board, run, operator } = await upIn(folder, ["review"], onTestFinished);
  const handled: unknown[] = [];
  run("worker", {
    on: ["jobs", "extras"],
    handle({ body }) {
      handled.push(body);
      if (body === "bad") throw new Error("no");
    },
  });
  await board.append("jobs", "good");
  await board.append("extras", "bad");
  const queues = ["jobs", "extras"].map((topic) => ({ topic, waiting: 1, inProgress: 0, paused: true }));
  await expect
    .poll(async () => (await status(folder)).agents[0])
    .toEqual({ name: "worker", replicas: 1, parked: 0, queues });
  expect(handled).toEqual([]);

  await swarmboard(folder, ["resume", "worker"]);
  await expect.poll(() => operator.state.parked()).toHaveLength(1);
  await expect.poll(() => handled.toSorted()).toEqual(["bad", "good"]);
  expect((await readQueues(operator)).filter(({ paused }) => paused)).toEqual([]);
  const after = await status(folder);
  expect(after).toMatchObject({ board: "operated", position: 4, nodes: [], review: { answering: true, through: 4 } });
  expect(after.warnings).toContain('1 trigger is parked. "swarmboard parked" says why.');
});

test("a board warns near its quota, refuses when full, and takes the waiting outputs when it is raised", async () => {
  const folder = await swarmFolder(yaml("jobs", "100KiB"), onTestFinished);
  const { local, board, output, run, operator } = await upIn(folder, [], onTestFinished);
  local.start("review", undefined, { SWARMBOARD_LOG_LEVEL: "info" });
  const logged = (text) => output.filter((line) => line.includes(text)).map((line) => JSON.parse(line));
  const filler = "x".repeat(10_000);
  await board.append("jobs", "split");
  for (let count = 0; count < 8; count++) await board.append("extras", filler);
  await expect
    .poll(() => logged("of its quota"))
    .toMatchObject([{ level: "warn", board: "operated", stream: "board" }]);
  expect((await status(folder)).warnings[0]).toMatch(/board stream has used 8\d% of its quota/);

  // There is room for one of its three outputs.
  let runs = 0;
  run("worker", {
    on: "jobs",
    handle(_, { write }) {
      runs++;
      for (const index of [0, 1, 2]) write("results", { index, filler });
    },
  });
  await expect.poll(() => runs).toBe(1);
  await expect(board.append("extras", filler.repeat(2))).rejects.toMatchObject({ code: "board_full" });
  await status(folder);
  expect((await operator.log.info()).state).toMatchObject({ first_seq: 1, last_seq: 10, messages: 10 });

  await writeFile(join(folder, "swarm.yaml"), yaml("jobs", "1MiB"));
  await swarmboard(folder, ["apply"]);
  await expect.poll(async () => (await board.read({ topics: ["results"] })).entries).toHaveLength(3);
  expect(runs).toBe(1);
  expect((await status(folder)).quotas[0]).toMatchObject({ bytesMax: 1024 ** 2, nearlyFull: false });
});

test("an agent's log lines are JSON that names the board, agent, task and entry", async () => {
  const folder = await swarmFolder(yaml(), onTestFinished);
  const { local, board, output } = await upIn(folder, [], onTestFinished);
  const sdk = JSON.stringify(new URL("../../dist/index.js", import.meta.url));
  const script = `import(${sdk}).then((sdk) => sdk.runAgent({ on: "jobs", handle: (_, { log }) => log.info("hello") }))`;
  local.start("worker", [process.execPath, "-e", script], { SWARMBOARD_LOG_LEVEL: "info" });
  const { seq: entry, task } = await board.append("jobs", "one");
  await expect
    .poll(() => output.filter((line) => line.includes("hello")).map((line) => JSON.parse(line)))
    .toMatchObject([{ level: "info", board: "operated", agent: "worker", task, entry, msg: "hello" }]);
});
