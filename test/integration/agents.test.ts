import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { SideState, topic } from "@swarmboard/board";
import { askReview } from "@swarmboard/operator";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { bed, gate } from "../support/bed.ts";
import { raw } from "../support/raw.ts";

const worker = JSON.stringify([process.execPath, fileURLToPath(new URL("programs/worker.mjs", import.meta.url))]);
const yaml = (settings = "") => `
board: agents
topics: { in: , a: , b: , totals: , denied: }
agents: { worker: { reads: in, writes: [a, b, totals], ${settings} } }`;
const alone = { without: ["verifier", "review"] };

const bodies = async (swarm, name) => (await swarm.board.read({ topics: [name] })).entries.map(({ body }) => body);
const runs = (swarm) => swarm.output.flatMap((line) => /began (\d+) in (\d+)/.exec(line)?.slice(1, 3).join(" ") ?? []);

async function expectOnce(swarm, count) {
  const ids = Array.from({ length: count }, (_, id) => id);
  for (const name of ["a", "b"]) expect((await bodies(swarm, name)).sort((x, y) => x - y)).toEqual(ids);
  expect((await swarm.board.head("totals", "runs")).entry?.body).toBe(count);
}

test("outputs inherit the task, rely on the trigger and saw the view", async () => {
  const handle = async (trigger, { view, write }) => write("a", (await view()).entries.length + trigger.body);
  const swarm = await bed(yaml("start: 3"), alone);
  const seen = await swarm.board.append("in", 0);
  const trigger = await swarm.board.append("in", 10, { task: seen.task });
  swarm.runAgent("worker", { on: "in", handle });
  const output = await swarm.board.waitFor({ topics: ["a"] });
  expect(output).toMatchObject({
    body: 12,
    task: seen.task,
    reliesOn: [trigger.seq],
    saw: [seen.seq],
    position: trigger.seq,
    depth: 1,
  });
});

test("replicas that are killed at any point neither lose nor double an output", async () => {
  const swarm = await bed(yaml(`run: ${worker}, replicas: 2, concurrency: 4, ackWaitMs: 1000`), alone);
  for (let round = 0; round < 4; round++) {
    await Promise.all(Array.from({ length: 20 }, (_, index) => swarm.board.append("in", { id: round * 20 + index })));
    await expect.poll(() => runs(swarm).length).toBeGreaterThan(round * 20 + 3);
    await swarm.local.replicas("worker")[0].kill();
    swarm.local.start("worker");
  }
  await swarm.idle({ timeoutMs: 100_000 });
  await expectOnce(swarm, 80);
  expect(new Set(runs(swarm).map((run) => run.split(" ")[1])).size).toBeGreaterThan(1);
});

test("a replica that stalls and wakes after another took over adds nothing", async () => {
  const swarm = await bed(yaml(`run: ${worker}, ackWaitMs: 1000`), alone);
  const waitFor = join(swarm.local.stateFolder, "go");
  await swarm.board.append("in", { id: 0, waitFor });
  await expect.poll(() => runs(swarm)).toHaveLength(1);
  const [stalled] = swarm.local.replicas("worker");
  process.kill(stalled.pid, "SIGSTOP");
  await writeFile(waitFor, "");
  swarm.local.start("worker");
  await swarm.board.waitFor({ topics: ["a"] });
  process.kill(stalled.pid, "SIGCONT");
  await stalled.stop();
  expect(runs(swarm)).toHaveLength(2);
  await expectOnce(swarm, 1);
});

test("SIGTERM lets a running handler finish, and takes nothing new", async () => {
  const swarm = await bed(yaml(`run: ${worker}`), alone);
  const waitFor = join(swarm.local.stateFolder, "go");
  await swarm.board.append("in", { id: 0, waitFor });
  await swarm.board.append("in", { id: 1 });
  await expect.poll(() => runs(swarm)).toHaveLength(1);
  const stopped = swarm.local.replicas("worker")[0].stop();
  await writeFile(waitFor, "");
  await stopped;
  await expectOnce(swarm, 1);
});

test("a long handler is kept alive past the ack wait", async () => {
  const finish = gate();
  const begun = [];
  const agent = { on: "in", handle: () => (begun.push(Date.now()) ? finish.opened : undefined) };
  const swarm = await bed(yaml("ackWaitMs: 2000, concurrency: 2"), { ...alone, agents: { worker: agent } });
  await swarm.board.append("in", 1);
  // A free slot is asking for work all the while, so a lapse would deliver it again.
  await expect.poll(() => Date.now() - (begun[0] ?? Date.now())).toBeGreaterThan(4500);
  finish.open();
  await swarm.idle();
  expect(begun).toHaveLength(1);
});

test("a trigger that keeps failing is parked with nothing half written, blocks no other, and can be retried", async () => {
  let isBroken = true;
  const tries = [];
  const handle = ({ body }, { write }) => {
    tries.push(body);
    write("a", body);
    if (isBroken && body === "throws") throw new Error("no luck");
    if (isBroken && body === "denied") write("denied", body);
  };
  const agents = { worker: { on: topic("in", z.string()), handle } };
  const swarm = await bed(yaml("attemptsMax: 3, retryDelayMs: 5"), { without: ["verifier"], agents });
  for (const body of ["throws", "denied", 404, "fine"]) await swarm.board.append("in", body);
  await swarm.idle();
  expect(await bodies(swarm, "a")).toEqual(["fine"]);
  expect(tries.filter((body) => body === "throws")).toHaveLength(3);
  expect((await swarm.parked()).sort((x, y) => x.trigger - y.trigger)).toMatchObject([
    { code: "handler_failed", attempts: 3, message: "no luck" },
    { code: "handler_failed", message: expect.stringContaining("write_denied") },
    { code: "bad_schema", attempts: 1 },
  ]);

  isBroken = false;
  const [parked] = (await swarm.parked()).filter(({ message }) => message === "no luck");
  await askReview(swarm.operator.session, "retry", {});
  await swarm.idle();
  expect((await bodies(swarm, "a")).sort()).toEqual(["denied", "fine", "throws"]);
  expect(await swarm.parked()).toMatchObject([{ code: "bad_schema" }]);

  // As if review had died between issuing the retry and taking the trigger off the list.
  await new SideState(await raw(swarm, "worker")).park(parked);
  await askReview(swarm.operator.session, "retry", { triggers: [parked.trigger] });
  await swarm.idle();
  expect((await swarm.board.read({ topics: ["a"] })).entries).toHaveLength(3);
});

test("many runs at once have a signal each, and each run's outputs land once and together", async () => {
  const warnings = [];
  const onWarning = ({ name }) => warnings.push(name);
  process.on("warning", onWarning);
  onTestFinished(() => void process.off("warning", onWarning));
  const count = 60;
  const { open, opened } = gate();
  let started = 0;
  const handle = async ({ body }, { write, signal }) => {
    signal.addEventListener("abort", open);
    if (++started === count) open();
    await opened;
    write("a", body);
    if (body % 2) write("a", -body);
  };
  const swarm = await bed(yaml(`concurrency: ${count}`), {
    without: ["verifier", "review"],
    agents: { worker: { on: "in", handle } },
  });
  const inputs = await Promise.all(Array.from({ length: count }, (_, at) => swarm.board.append("in", at)));
  await swarm.idle();
  const { entries } = await swarm.board.read({ topics: ["a"] });
  for (const [at, { seq }] of inputs.entries()) {
    const outputs = entries.filter(({ run }) => run.trigger === seq);
    expect(outputs.map(({ seq, body }) => [seq - outputs[0].seq, body])).toEqual(
      at % 2
        ? [
            [0, at],
            [1, -at],
          ]
        : [[0, at]],
    );
  }
  expect(warnings).not.toContain("MaxListenersExceededWarning");
});
