import { once } from "node:events";
import { dial, type Session, VerdictLog } from "@swarmboard/board";
import { isCurrent } from "@swarmboard/core";
import { askReview } from "@swarmboard/operator";
import { startTestBed, type TestBed } from "@swarmboard/testing";
import { afterAll, beforeAll, expect, test } from "vitest";
import { apiOf } from "../console/research-swarm.ts";
import { damages, restartReview } from "./history.ts";

const yaml = `
board: redo
topics:
  questions:
  facts:
  findings: { claims: text }
  memos: { claims: text, held: true }
  copies: { claims: text }
  digests:
  casual: { policy: { exposed: ignore } }
agents:
  researcher: { reads: questions, writes: [findings, memos, digests, casual], attemptsMax: 1 }
  copier: { reads: [findings, memos], writes: copies }
review: { policy: { contradicted: redo, exposed: redo }, rerunDelayMs: 300 }
broker: { sync: lazy }`;

const calls = [];
/** While a task has a gate, its retries wait for it. */
const gates = new Map();
const researcher = {
  on: "questions",
  async handle({ seq, task, body: { to, count = 1, sees, cite } }, { write, view, retry }) {
    calls.push({ seq, retry });
    if (retry > 0) await gates.get(task);
    const seen = sees && (await view({ topics: sees, cite }));
    const text = seen ? seen.entries.map(({ body }) => body.text).join() : `try ${retry}`;
    for (let made = 0; made < count; made++) write(to, { text });
  },
};
const copier = { on: ["findings", "memos"], handle: ({ body }, { write }) => void write("copies", body) };

let swarm: TestBed;
let api: Awaited<ReturnType<typeof apiOf>>;
let verifier: Session;

beforeAll(async () => {
  swarm = await startTestBed({ yaml, without: ["verifier"], agents: { researcher, copier } });
  verifier = await dial(swarm.local.broker.url, swarm.local.keyring.credentials.get("verifier"));
  api = await apiOf(swarm);
});
afterAll(async () => {
  await verifier?.close();
  await swarm?.stop();
});

async function judge({ seq: entry, topic, writer, task }, verdict = "contradicted") {
  const found = { verdict, reason: "the verifier's words", basis: "sources", parts: [], sources: [], judge: "test" };
  await new VerdictLog(verifier).add({ entry, topic, writer, task, ...found }, 0);
}
function holdRetries(task) {
  const gate = new AbortController();
  gates.set(task, once(gate.signal, "abort"));
  return () => gate.abort();
}
const ask = (task, body) => swarm.board.append("questions", body, { task });
async function all(task, topic) {
  await swarm.idle();
  return (await swarm.board.read({ topics: [topic], task })).entries;
}
const texts = async (task, topic) => (await all(task, topic)).filter(isCurrent).map(({ body }) => body.text);
const retriesOn = (question) => calls.filter(({ seq }) => seq === question.seq).map(({ retry }) => retry);
const casesIn = async (task) => (await api("inbox")).cases.filter((item) => item.task === task).map(({ seq }) => seq);

test("a wrong output is redone twice and is then a case, and a correction of its trigger starts the count again", async () => {
  const question = await ask("bounded", { to: "findings" });
  for (let round = 0; round < 3; round++) await judge((await all("bounded", "findings")).at(-1));
  const findings = await all("bounded", "findings");
  expect(findings.map(({ standing }) => standing)).toEqual(["superseded", "superseded", "flagged"]);
  expect(retriesOn(question)).toEqual([0, 1, 2]);
  expect(await texts("bounded", "copies")).toEqual(["try 2"]);
  expect(await casesIn("bounded")).toEqual([findings[2].seq]);

  await swarm.correct(question.seq, { to: "findings" });
  await judge((await all("bounded", "findings")).at(-1));
  expect((await all("bounded", "findings")).at(-1).standing).toBe("live");
  expect(await casesIn("bounded")).toEqual([]);
});

test("on a held topic only the version that passes reaches a subscriber", async () => {
  await ask("held", { to: "memos" });
  await judge((await all("held", "memos")).at(-1));
  const [, second] = await all("held", "memos");
  expect(await all("held", "copies")).toEqual([]);
  await judge(second, "supported");
  expect(await all("held", "copies")).toMatchObject([{ body: { text: "try 1" }, standing: "live" }]);
  expect(await casesIn("held")).toEqual([]);
});

test.each(["findings", "memos"])("a parked redo on %s is a case, until a retry replaces the entry", async (to) => {
  const task = `parked ${to}`;
  await ask(task, { to });
  const [wrong] = await all(task, to);
  const failure = Promise.reject(new Error("no ink"));
  failure.catch(() => {});
  gates.set(task, failure);
  await judge(wrong);
  await expect.poll(() => casesIn(task)).toEqual([wrong.seq]);
  gates.delete(task);
  await askReview(swarm.operator.session, "retry", {});
  await judge((await all(task, to)).at(-1), "supported");
  expect([await texts(task, to), await casesIn(task)]).toEqual([["try 1"], []]);
});

test("an operator's post is flagged, and so is a copy of it, since a rerun would copy it again", async () => {
  await swarm.board.append("findings", { text: "wrong" }, { task: "post" });
  const [post] = await all("post", "findings");
  const [copy] = await all("post", "copies");
  await judge(post);
  await judge(copy);
  expect(await all("post", "copies")).toMatchObject([{ seq: copy.seq, flags: [post.seq, copy.seq] }]);
  expect(await casesIn("post")).toEqual([post.seq]);
});

test("wrong outputs of one run cost one redo, are no case meanwhile, and a correction made meanwhile becomes one", async () => {
  const question = await ask("several", { to: "findings", count: 3 });
  const [first, second, third] = await all("several", "findings");
  const open = holdRetries("several");
  await judge(first);
  await expect.poll(() => retriesOn(question)).toEqual([0, 1]);
  await judge(second);
  await expect.poll(async () => (await swarm.board.get(second.seq)).standing).toBe("flagged");
  expect(await casesIn("several")).toEqual([]);
  await swarm.correct(third.seq, { text: "a person's words" });
  open();
  const repair = (await all("several", "findings")).find(
    ({ supersedes }) => supersedes?.reason === "repair" && supersedes.seq === third.seq,
  );
  expect(retriesOn(question)).toEqual([0, 1]);
  expect(await casesIn("several")).toEqual([repair.seq]);
});

test("what only saw a retracted entry is redone where policy says so, and again when the entry is back", async () => {
  const [, poison] = [
    await swarm.board.append("facts", { text: "true" }, { task: "saw" }),
    await swarm.board.append("facts", { text: "false" }, { task: "saw" }),
  ];
  for (const to of ["digests", "casual"]) await ask("saw", { to, sees: ["facts"] });
  await swarm.idle();
  await swarm.rule("retract", poison.seq);
  expect([await texts("saw", "digests"), await texts("saw", "casual")]).toEqual([["true"], ["true,false"]]);
  await swarm.rule("undo", poison.seq);
  expect(await texts("saw", "digests")).toEqual(["true,false"]);
  await swarm.correct(poison.seq, { text: "put right" });
  expect(await texts("saw", "digests")).toEqual(["true,put right"]);
});

test.each([
  ["cites", true],
  ["only saw", false],
])("what %s several redone entries waits for the last of them, and runs once", async (task, cite) => {
  for (let count = 0; count < 2; count++) await ask(task, { to: "findings" });
  const findings = await all(task, "findings");
  const digest = await ask(task, { to: "digests", sees: ["findings"], cite });
  await swarm.idle();
  await judge(findings[0]);
  await expect.poll(() => calls.at(-1).retry).toBe(1);
  const open = holdRetries(task);
  await judge(findings[1]);
  // The first copy's repair and the second redo have both been issued by then.
  const read = async () => (await swarm.board.read({ topics: ["copies"], task })).entries;
  await expect.poll(read).toHaveLength(3);
  await expect.poll(() => retriesOn({ seq: findings[1].run.trigger })).toEqual([0, 1]);
  open();
  expect(await texts(task, "digests")).toEqual(["try 1,try 1"]);
  expect(retriesOn(digest)).toEqual([0, 0]);
});

test("outputs that saw one another and are always wrong come to rest", async () => {
  for (let count = 0; count < 2; count++) {
    await ask("mutual", { to: "findings", sees: ["findings"] });
    await swarm.idle();
  }
  for (let round = 0; round < 12; round++) {
    const live = (await all("mutual", "findings")).find(({ standing }) => standing === "live");
    if (live) await judge(live);
  }
  expect((await all("mutual", "findings")).filter(isCurrent).map(({ standing }) => standing)).toEqual([
    "flagged",
    "flagged",
  ]);
  expect(await swarm.parked()).toEqual([]);
});

test("a restart of the idle swarm writes nothing", async () => {
  await swarm.idle();
  const position = await swarm.operator.log.position();
  await restartReview(swarm, damages.deleted);
  await expect(swarm.rule("restore", 1)).rejects.toMatchObject({ code: "unknown_entry" });
  await swarm.idle();
  expect(await swarm.operator.log.position()).toBe(position);
});
