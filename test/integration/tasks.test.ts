import { once } from "node:events";
import { mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Agent } from "@swarmboard/agent";
import { askQuery, type Board, pause } from "@swarmboard/board";
import { subtaskName } from "@swarmboard/core";
import { startTestBed, type TestBed } from "@swarmboard/testing";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { renderReport } from "../../packages/sdk/src/index.ts";
import { gate } from "../support/bed.ts";
import { cli, json } from "../support/cli.ts";
import { mcpHost } from "../support/mcp-host.ts";

const yaml = `
board: tasks
topics:
  questions:
  findings: { claims: text }
  answers: { claims: text, output: true }
  errands:
  purchases: { output: true }
agents:
  spender: { reads: errands, writes: purchases, retryDelayMs: 10 }
  caller: { writes: questions }
  other: { writes: questions }
  researcher: { reads: questions, writes: [findings, questions], concurrency: 16, attemptsMax: 1 }
  writer: { reads: findings, writes: answers, concurrency: 16, attemptsMax: 1 }
  observer: { reads: answers, concurrency: 16 }
  seat: { reads: answers }
verifier: { judge: rules, sources: { folders: [sources], hosts: [127.0.0.1] } }
`;
const right = "Acme has 1,200 employees.";
const wrong = "Acme has 3,400 employees.";
const call = { model: "tiny", promptHash: "a".repeat(64), inputTokens: 10, outputTokens: 3 };

let folder: string;
let swarm: TestBed;
let caller: Board;
/** By agent and task, what its handler waits for. */
const gates = new Map<string, Promise<void>>();
const runs: string[] = [];

async function enter(agent: string, task: string) {
  runs.push(`${agent} ${task}`);
  await gates.get(`${agent} ${task}`);
}

function block(agent: string, task: string) {
  const { open, opened } = gate();
  gates.set(`${agent} ${task}`, opened);
  return open;
}

const agents: Record<string, Agent> = {
  researcher: {
    on: "questions",
    async handle({ body, task }, { write, signal }) {
      await enter("researcher", task);
      if (body.hang) await pause(600_000, signal);
      if (body.hang) throw signal.reason;
      if (body.fail) throw new Error(body.fail);
      const sources = [pathToFileURL(join(folder, "sources", "acme.txt")).href];
      for (const text of body.say ?? []) write("findings", { text }, { sources, modelCalls: [call] });
      for (const [part, question] of Object.entries(body.parts ?? {}))
        write("findings", { text: question }, { task: subtaskName(task, part), sources });
    },
  },
  writer: {
    on: "findings",
    async handle({ body, task }, { write }) {
      await enter("writer", task);
      if (task.endsWith("broken")) throw new Error("no ink");
      write("answers", body);
    },
  },
  observer: { on: "answers", handle: ({ task }) => enter("observer", task) },
};

async function until(task: string, matches: object) {
  let last: unknown;
  for await (const status of caller.follow(task, { signal: AbortSignal.timeout(40_000) })) {
    last = status;
    if (expect.objectContaining(matches).asymmetricMatch(status)) return status;
  }
  expect(last).toMatchObject(matches);
}

function envOf(identity: string) {
  const { url, credentials } = swarm.local.access(identity);
  return { SWARMBOARD_URL: url, SWARMBOARD_CREDENTIALS: credentials };
}

beforeAll(async () => {
  folder = await realpath(await mkdtemp(join(tmpdir(), "swarmboard-tasks-")));
  await mkdir(join(folder, "sources"));
  await writeFile(join(folder, "sources", "acme.txt"), `${right} It was founded in 1999.`);
  await writeFile(join(folder, "swarm.yaml"), yaml);
  swarm = await startTestBed({ path: folder, agents });
  caller = await swarm.connect("caller");
});

afterAll(async () => {
  await swarm?.stop();
  await rm(folder, { recursive: true, force: true });
});

test("a result comes checked, with each model call counted once", async () => {
  // The source says "It was founded", which the rules cannot tie to Acme.
  const { task, seq } = await caller.submit("questions", { say: [right, "Acme was founded in 1999."] });
  const result = await caller.result(task);
  expect(result).toMatchObject({
    state: "done",
    seq,
    submitter: "caller",
    busy: [],
    checks: { supported: 2, approved: 0, unsettled: 2, doubted: 0, unchecked: 0 },
    cost: { calls: 1, inputTokens: 10, outputTokens: 3, by: [{ agent: "researcher", model: "tiny" }] },
  });
  expect(result.entries.map(({ body }) => body.text)).toContain(right);
});

test("a handler that writes nothing holds up its own task, and no other", async () => {
  const open = block("observer", "slow");
  await caller.submit("questions", { say: [right] }, { task: "slow" });
  await until("slow", { busy: [{ agent: "observer", count: 1 }] });
  await caller.submit("questions", { say: [right] }, { task: "quick" });
  expect((await caller.result("quick")).state).toBe("done");
  await expect(caller.result("slow", { timeoutMs: 300 })).rejects.toMatchObject({ code: "timeout" });
  expect(await caller.result("slow", { checked: false })).toMatchObject({
    state: "working",
    entries: [{ body: { text: right } }],
  });
  open();
  expect((await caller.result("slow")).state).toBe("done");
});

test("a wrong figure waits for a person, and the caller follows what replaces and withdraws it", async () => {
  const { task } = await caller.submit("questions", { say: [wrong] });
  const delivery = caller.result(task);
  const waiting = await until(task, { state: "waiting", busy: [] });
  const [finding] = (await caller.read({ topics: ["findings"], task })).entries;
  expect(waiting.cases).toContain(finding.seq);
  expect(JSON.stringify(waiting)).not.toMatch(/1,200|3,400/);
  const correction = await swarm.correct(finding.seq, { text: right });
  const { entries, replaced } = await delivery;
  expect(entries).toMatchObject([{ body: { text: right }, standing: "live" }]);
  expect(replaced).toEqual(waiting.result);

  await swarm.rule("retract", entries[0].seq);
  await swarm.rule("retract", correction.seq);
  expect((await until(task, { withdrawn: [entries[0].seq] })).result).toEqual([]);
});

test("a task whose result is retracted fails, though a reader of its topic has never taken work", async () => {
  const { task } = await caller.submit("questions", { say: [right] });
  await swarm.rule("retract", (await caller.result(task)).result[0]);
  await expect(caller.result(task)).rejects.toMatchObject({ status: { failures: [{ code: "withdrawn" }] } });
});

test("no person is asked about an entry while its input is still to be checked", async () => {
  const page = gate();
  const server = createServer((_, response) => page.opened.then(() => response.end(right))).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  onTestFinished(block("writer", "late"));
  await once(server, "listening");
  const sources = [`http://127.0.0.1:${server.address().port}/acme.txt`];
  const finding = await swarm.board.append("findings", { text: right }, { task: "late", sources });
  const { seq } = await swarm.board.append("purchases", "Acme", { task: "late", cites: [finding] });
  await swarm.rule("flag", seq);
  const busy = ["verifier", "writer"].map((agent) => ({ agent, count: 1 }));
  expect(await until("late", { busy })).toMatchObject({ state: "working", cases: [] });
  page.open();
  await until("late", { state: "waiting", cases: [seq] });
});

test("a task fails with its cause", async () => {
  const parked = await caller.submit("questions", { fail: "no access" });
  await expect(caller.result(parked.task)).rejects.toMatchObject({
    code: "task_failed",
    message: expect.stringContaining("no access"),
    status: { failures: [{ code: "handler_failed", agent: "researcher", trigger: parked.seq }] },
  });
  const silent = await caller.submit("questions", {});
  await expect(caller.result(silent.task)).rejects.toMatchObject({ status: { failures: [{ code: "no_result" }] } });
  await expect(caller.result("never submitted")).rejects.toMatchObject({ code: "unknown_task" });
});

test("one idempotency key gives one task, for each identity", async () => {
  const options = { idempotencyKey: "订单 7" };
  const all = await Promise.all([1, 2, 3, 4].map(() => caller.submit("questions", { say: [right] }, options)));
  expect(new Set(all.map(({ seq }) => seq)).size).toBe(1);
  expect(all.filter(({ created }) => created)).toHaveLength(1);
  await expect(caller.submit("questions", { say: [] }, options)).rejects.toMatchObject({ code: "conflict" });
  const other = await swarm.connect("other");
  const theirs = await other.submit("questions", { say: [] }, options);
  expect(theirs.task).not.toBe(all[0].task);
  expect((await caller.tasks({ submitter: "other" })).map(({ task }) => task)).toEqual([theirs.task]);
  expect((await other.result(all[0].task)).entries).toHaveLength(1);
});

test("a cancelled task starts no more handlers, and a done one stays done", async () => {
  const open = block("researcher", "stop");
  await caller.submit("questions", { say: [right] }, { task: "stop" });
  await expect.poll(() => runs).toContain("researcher stop");
  await expect((await swarm.connect("other")).cancel("stop")).rejects.toMatchObject({ code: "write_denied" });
  const both = await Promise.all([caller.cancel("stop"), swarm.board.cancel("stop")]);
  expect(both.map(({ state }) => state)).toEqual(["cancelled", "cancelled"]);
  open();
  await until("stop", { state: "cancelled", busy: [] });
  expect(runs).not.toContain("writer stop");
  await expect(caller.result("stop")).rejects.toMatchObject({ code: "task_cancelled" });
  expect((await caller.tasks({ state: "cancelled" })).map(({ task }) => task)).toEqual(["stop"]);
  expect((await caller.cancel("quick")).state).toBe("done");
});

test("cancelling aborts the signal of a running handler, and parks nothing", async () => {
  const { task } = await caller.submit("questions", { hang: true });
  await expect.poll(() => runs).toContain(`researcher ${task}`);
  await caller.cancel(task);
  await until(task, { state: "cancelled", busy: [] });
  expect((await swarm.parked()).filter((parked) => parked.task === task)).toEqual([]);
});

test("cancelling stops the work on a corrected request too", async () => {
  const { task, seq } = await caller.submit("questions", { say: [right] });
  await caller.result(task);
  const correction = await swarm.correct(seq, { hang: true });
  await expect.poll(() => runs.filter((run) => run === `researcher ${task}`)).toHaveLength(2);
  await caller.cancel(task);
  expect((await caller.get(correction.seq)).standing).toBe("retracted");
  await until(task, { state: "cancelled", busy: [] });
});

test("calls count once though their attempt fails, writes nothing or has made its last write", async () => {
  const usage = { inputTokens: { total: 10 }, outputTokens: { total: 3 } };
  const late = gate();
  const model = {
    ...{ specificationVersion: "v3", provider: "test", modelId: "tiny", supportedUrls: {} },
    async doGenerate({ prompt }) {
      if (JSON.stringify(prompt).includes("slow")) await late.opened;
      return { content: [{ type: "text", text: "ok" }], finishReason: { unified: "stop" }, usage, warnings: [] };
    },
  };
  const attempts = new Set();
  const stop = swarm.runAgent("spender", {
    on: "errands",
    model,
    async handle({ body, seq }, { model, write }) {
      await model.text("first");
      if (body === "silent") return;
      write("purchases", "one");
      write("purchases", "two");
      await model.text("first");
      if (attempts.has(seq)) return;
      attempts.add(seq);
      await Promise.all([model.text("slow"), Promise.reject(new Error("not yet"))]);
    },
  });
  onTestFinished(stop);
  const silent = await swarm.board.submit("errands", "silent");
  expect((await until(silent.task, { state: "failed" })).cost).toMatchObject({ calls: 1, inputTokens: 10 });
  const { task } = await swarm.board.submit("errands", "flaky");
  expect((await caller.result(task)).cost).toMatchObject({ calls: 4, inputTokens: 40, outputTokens: 12 });
  late.open();
  await expect.poll(async () => (await caller.status(task)).cost.calls).toBe(5);
});

test("a parent covers its subtasks, and outlives the failure of one", async () => {
  const open = block("writer", "tree/~slow");
  await caller.submit("questions", { parts: { broken: right, slow: right } }, { task: "tree" });
  await until("tree", { state: "working", subtasks: { working: 1, waiting: 0, done: 0, failed: 1, cancelled: 0 } });
  open();
  expect(await caller.result("tree")).toMatchObject({
    entries: [{ task: "tree/~slow" }],
    failures: [{ task: "tree/~broken", message: "no ink" }],
  });
  expect((await caller.tasks({ parent: "tree" })).map(({ state }) => state)).toEqual(["done", "failed"]);
  expect(await renderReport(swarm.board, "tree")).toContain(right.slice(0, -1));
  await expect(renderReport(caller, "tree")).rejects.toMatchObject({ code: "bad_credentials" });
  await expect(renderReport(swarm.board, "bush")).rejects.toThrow('no task named "bush"');
  await expect(askQuery(swarm.operator.session, "tasks", { limit: 0 })).rejects.toMatchObject({ code: "bad_argument" });
});

test("the command line runs a task, lists it and counts its tokens", async () => {
  for (const [name, value] of Object.entries(envOf("operator"))) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const ran = await cli(
    folder,
    "run",
    "--topic",
    "questions",
    "--task",
    "cli",
    "--body",
    JSON.stringify({ say: [right] }),
  );
  expect(ran).toMatchObject({ code: 0, stdout: `${right}\n` });
  expect(ran.stderr).toContain("Done. Claims: 2 supported. Tokens: 13.");
  const [listed, stats, failed] = await Promise.all([
    cli(folder, "tasks", "--state", "done"),
    json(folder, "stats"),
    cli(folder, "run", "--task", "stop"),
  ]);
  expect(listed.stdout).toMatch(/^cli +done .* operator +13 +2 supported$/m);
  expect(stats.cost.byTask).toContainEqual({ task: "cli", ...(await caller.status("cli")).cost });
  expect(failed).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("task_cancelled") });
});

test("an MCP host submits a task, and is shown its result only once it is checked", async () => {
  const client = await mcpHost(swarm.local, "caller");
  const use = async (name: string, input: object) =>
    (await client.callTool({ name, arguments: input })).content[0].text;
  const statusOf = async (text: string) => {
    const submitted = await use("submit", { topic: "questions", body: { say: [text] } });
    return use("status", { task: /task="(\w+)"/.exec(submitted)[1] });
  };
  expect(await statusOf(right)).toMatch(/state="done".* supported="2".*\n<entry .*1,200 employees/s);
  expect(await statusOf(wrong)).toMatch(/^<task [^<]*state="waiting"[^<]*$/);
});

test("nothing is delivered while the verifier is down, and a caller outlasts a killed review", async () => {
  for (const replica of swarm.local.replicas("verifier")) await replica.stop();
  const { task } = await caller.submit("questions", { say: [right] });
  const delivery = caller.result(task);
  expect(await until(task, { busy: [{ agent: "verifier", count: 3 }] })).toMatchObject({ state: "working" });
  for (const { pid } of swarm.local.replicas("review")) process.kill(pid, "SIGKILL");
  swarm.local.start("verifier");
  expect((await delivery).checks).toMatchObject({ supported: 2, unchecked: 0 });
  expect((await caller.status("quick")).state).toBe("done");
});
