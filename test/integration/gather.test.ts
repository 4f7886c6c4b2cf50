import { isCurrent } from "@swarmboard/core";
import { askReview } from "@swarmboard/operator";
import { startTestBed, type TestBed } from "@swarmboard/testing";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";

const yaml = `
board: gather
topics:
  { questions: , assignments: , findings: , drafts: { held: true }, reports: { output: true, claims: text },
    facts: { claims: . }, parts: , ends: , asks: , notes: }
agents:
  planner: { reads: questions, writes: [assignments, notes], attemptsMax: 2, retryDelayMs: 10 }
  researcher: { reads: assignments, writes: [findings, drafts, facts, assignments], ownEntries: true, attemptsMax: 1, concurrency: 16 }
  writer: { reads: [questions, findings, drafts, facts], writes: reports, concurrency: 4 }
  joiner: { reads: [parts, ends], writes: notes, concurrency: 4 }
  viewer: { reads: [asks, drafts], writes: notes, rerunOnRelease: true }
verifier: { judge: rules }
review: { rerunDelayMs: 50, policy: { contradicted: redo, unsupported: redo } }`;

const [right, wrong] = ["Acme has 1,200 employees.", "Acme has 3,400 employees."];
const toolCalls = [{ name: "lookup", arguments: null, result: right }];

const broken = new Set();
const runs = new Map();
let interrupted = 0;
const agents = {
  planner: {
    on: "questions",
    handle({ body, task }, { subtask, update }) {
      if (broken.has(task)) throw new Error("no plan");
      const parts =
        typeof body === "number"
          ? Array.from({ length: body }, (_, at) => (at % 500 ? "nothing" : `part ${at}`))
          : body;
      for (const part of parts) subtask("assignments", part, { modelCalls: [{ model: "m" }] });
      // An update is computed after the other batches have landed, and before the run's own.
      if (body === 502) update("notes", "plan", () => (interrupted++ === 0 ? Promise.reject(new Error("cut off")) : 1));
    },
  },
  researcher: {
    on: "assignments",
    handle({ body }, { write, subtask, retry }) {
      if (Array.isArray(body)) return body.forEach((part) => void subtask("assignments", part));
      if (body === "staff") return write("facts", retry ? right : wrong, { toolCalls });
      if (broken.has(body)) throw new Error(`cannot read ${body}`);
      if (body !== "nothing") write(body.startsWith("held") ? "drafts" : "findings", body);
    },
  },
  writer: {
    on: "questions",
    gather: ["findings", "drafts", "facts"],
    async handle({ task }, { inputs, subtasks, timedOut, retry, view, write }) {
      runs.set(task, (runs.get(task) ?? 0) + 1);
      const { entries, held } = await view({ topics: ["findings", "drafts"] });
      const failed = subtasks.flatMap(({ entry, error }) => (error ? `${entry.body}: ${error.message}` : []));
      const found = inputs.map(({ body }) => body).sort();
      const report = { found, failed, subtasks: subtasks.length, viewed: entries.length, held, timedOut };
      if (found.includes(right)) write("reports", { ...report, text: retry ? right : wrong }, { toolCalls });
      else write("reports", { ...report, text: "" });
    },
  },
  joiner: {
    on: ["parts", "ends"],
    when: "all",
    handle: (_, { inputs, write }) => write("notes", inputs.length),
  },
  viewer: {
    on: "asks",
    async handle(_, { view, write }) {
      const { entries, held, text } = await view({ topics: ["drafts"] });
      write("notes", { shown: entries.length, held, told: text.includes('<held entries="1"/>') });
    },
  },
};

let swarm: TestBed;
let stopWriter: () => Promise<void>;
beforeAll(async () => {
  const { writer, ...others } = agents;
  swarm = await startTestBed({ yaml, agents: others });
  stopWriter = swarm.runAgent("writer", writer);
});
afterAll(() => swarm.stop());

const patiently = { timeout: 60_000, interval: 100 };
const current = async (topic, task) => (await swarm.board.read({ topics: [topic], task })).entries.filter(isCurrent);
const until = (topic, task, body) =>
  vi.waitFor(async () => expect(await current(topic, task)).toMatchObject([{ body }]), patiently);
const find = (topic, body) =>
  vi.waitFor(async () => {
    const { entries } = await swarm.board.read({ topics: [topic], where: (entry) => entry.body === body });
    expect(entries).not.toEqual([]);
    return entries[0];
  }, patiently);
const retry = () => askReview(swarm.operator.session, "retry", {});

test("a gatherer runs once, when every subtask has settled, and is told which failed", async () => {
  broken.add("torn");
  const { task } = await swarm.board.append("questions", ["a", "nothing", "torn", "b"]);
  await until("reports", task, { found: ["a", "b"], failed: ["torn: cannot read torn"], subtasks: 4, viewed: 2 });
  await swarm.idle();
  expect(runs.get(task)).toBe(1);

  broken.clear();
  await retry();
  await until("reports", task, { found: ["a", "b", "torn"], failed: [] });
});

test("it runs on an empty plan, and waits for a parked planner to be retried", async () => {
  const empty = await swarm.board.append("questions", []);
  await until("reports", empty.task, { found: [], subtasks: 0 });
  broken.add("unplanned");
  await swarm.board.append("questions", ["c"], { task: "unplanned" });
  await swarm.idle();
  expect(runs.get("unplanned")).toBeUndefined();
  broken.clear();
  await retry();
  await until("reports", "unplanned", { found: ["c"] });
});

test("a retraction, a correction and a new plan reach the report across subtasks", async () => {
  const { task, seq } = await swarm.board.append("questions", ["d", "e", "f"]);
  await until("reports", task, { found: ["d", "e", "f"] });
  await swarm.rule("retract", (await find("findings", "d")).seq);
  await until("reports", task, { found: ["e", "f"] });
  await swarm.correct((await find("findings", "e")).seq, "E");
  await until("reports", task, { found: ["E", "f"] });
  await swarm.correct(seq, ["g", "h"]);
  await until("reports", task, { found: ["g", "h"], subtasks: 2 });
});

test("a task is not done while its report rests on a corrected entry whose repair is parked", async () => {
  const { task } = await swarm.board.submit("questions", ["old figure"]);
  await swarm.board.result(task);
  broken.add("new figure");
  await swarm.correct((await find("assignments", "old figure")).seq, "new figure");
  await expect(swarm.board.result(task)).rejects.toMatchObject({
    status: { state: "failed", failures: [{ code: "handler_failed" }, { code: "withdrawn" }] },
  });
  broken.clear();
  await retry();
  expect((await swarm.board.result(task)).entries).toMatchObject([{ body: { found: ["new figure"] } }]);
});

test("it gathers from nested subtasks, and from a failure deep among them", async () => {
  broken.add("deep");
  const { task } = await swarm.board.submit("questions", ["j", ["k", ["l", "deep"]], [["nothing"]]]);
  const { entries, failures } = await swarm.board.result(task);
  expect(entries).toMatchObject([{ body: { found: ["j", "k", "l"], subtasks: 3 } }]);
  expect([failures.length, runs.get(task)]).toEqual([1, 1]);
  broken.clear();
  await retry();
  await until("reports", task, { found: ["deep", "j", "k", "l"] });
});

test("with replicas, a wrong finding is redone before it is gathered, and a wrong report after", async () => {
  for (const name of ["planner", "researcher", "writer"]) onTestFinished(swarm.runAgent(name, agents[name]));
  const check = async () => {
    const { task } = await swarm.board.submit("questions", ["staff", "m"]);
    const { entries, checks, replaced } = await swarm.board.result(task);
    expect(entries).toMatchObject([{ body: { found: [right, "m"], text: right } }]);
    expect([checks.supported, replaced.length, runs.get(task)]).toEqual([2, 1, 2]);
  };
  await Promise.all(Array.from({ length: 6 }, check));
});

test("it waits for a held entry; at a deadline it goes without, and runs again on the release", async () => {
  const { task } = await swarm.board.append("questions", ["i", "held 1"]);
  const draft = await find("drafts", "held 1");
  await vi.waitFor(async () => expect((await swarm.board.status(task)).subtasks.done).toBe(1), patiently);
  expect(runs.get(task)).toBeUndefined();

  await stopWriter();
  stopWriter = swarm.runAgent("writer", { ...agents.writer, deadlineMs: 1 });
  await until("reports", task, { found: ["i"], held: 1, timedOut: true });
  await stopWriter();
  stopWriter = swarm.runAgent("writer", agents.writer);
  await swarm.rule("release", draft.seq);
  await until("reports", task, { found: ["held 1", "i"], held: 0, timedOut: false });
});

test("a view says what it left out as held, and the release reruns an agent that asks for that", async () => {
  const draft = await swarm.board.append("drafts", "pending", { task: "viewed" });
  await swarm.board.append("asks", "now", { task: "viewed" });
  await until("notes", "viewed", { shown: 0, held: 1, told: true });
  await swarm.rule("release", draft.seq);
  await until("notes", "viewed", { shown: 1, held: 0, told: false });
});

test("a join takes over 1,024 inputs, and a retraction of the last reaches its output", async () => {
  const task = "large";
  const parts = await Promise.all(Array.from({ length: 1100 }, (_, at) => swarm.board.append("parts", at, { task })));
  await swarm.idle();
  await swarm.board.append("ends", "end", { task });
  await until("notes", task, 1101);
  await swarm.rule("retract", Math.max(...parts.map(({ seq }) => seq)));
  await until("notes", task, 1100);
});

test("a plan may fail between its batches, and a smaller one withdraws the rest", { timeout: 120_000 }, async () => {
  const { task, seq } = await swarm.board.append("questions", 502);
  await until("reports", task, { subtasks: 502, found: ["part 0", "part 500"] });
  expect([interrupted, runs.get(task), (await swarm.board.status(task)).cost.calls]).toEqual([2, 1, 2]);
  await swarm.correct(seq, 2);
  await until("reports", task, { subtasks: 2, found: ["part 0"] });
});
