import { decodeRecord, renderEntry, sha256 } from "@swarmboard/core";
import { freePort } from "@swarmboard/deploy";
import { askReview, renderReport } from "@swarmboard/operator";
import { startTestBed, type TestBed } from "@swarmboard/testing";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { apiOf } from "../console/research-swarm.ts";
import { mcpHost } from "../support/mcp-host.ts";
import { member } from "../support/members.ts";
import { swarmboard } from "../support/operating.ts";
import { startSite } from "../support/site.ts";

const token = "shop-0123456789abcdef";
let site: Awaited<ReturnType<typeof startSite>>;
let swarm: TestBed;
let gateway: string;

beforeAll(async () => {
  site = await startSite();
  const port = await freePort(0);
  gateway = `http://127.0.0.1:${port}`;
  vi.stubEnv("SHOP_TOKEN", token);
  const yaml = `
board: conflicts
erasable: true
topics:
  questions:
  facts: { claims: text, conflicts: true, output: true, policy: { conflict: queue } }
  drafts: { claims: text, conflicts: task, held: true, policy: { conflict: queue, supported: queue } }
  voted: { claims: text, conflicts: true }
  secrets: { claims: text, conflicts: true, readers: ada }
  plain: { claims: text }
agents:
  ada: { reads: questions, writes: [facts, secrets] }
  bob: { reads: facts, writes: facts }
consensus: { members: 4, thinkMs: 100000, replyMs: 100000 }
review: { policy: { conflict: consensus } }
verifier: { sources: { hosts: "${site.host}" } }
gateway: { port: ${port}, callers: { shop: { tokenEnv: SHOP_TOKEN, writes: questions } } }`;
  const ada = { on: "questions", handle: ({ body }, { write }) => write("facts", body, cite(body.text)) };
  swarm = await startTestBed({ yaml, agents: { ada }, without: ["node-1", "node-2", "node-3", "node-4"] });
});
afterAll(async () => {
  await swarm?.stop();
  await site.stop();
  vi.unstubAllEnvs();
});

/** A page that bears the claim out. */
const cite = (text: string) => ({ sources: [site.publish(`/${sha256(text).slice(0, 8)}`, text)] });
const claim = async (text: string, topic = "facts", options = {}) =>
  (await swarm.board.append(topic, { text }, { ...cite(text), ...options })).seq;
const staff = (company: string, count: string) => `${company} has ${count} employees.`;

async function rivals(company: string, topic = "facts", options = {}) {
  const pair = [
    await claim(staff(company, "1,200"), topic, options),
    await claim(staff(company, "3,400"), topic, options),
  ];
  await swarm.idle();
  return pair;
}

async function marks(...seqs: number[]) {
  await swarm.idle();
  const entries = await Promise.all(seqs.map((seq) => swarm.board.get(seq)));
  return entries.map(({ standing, disputed = [] }) => [standing, ...disputed]);
}

const envOf = (identity: string) => {
  const { url, credentials } = swarm.local.access(identity);
  return { SWARMBOARD_URL: url, SWARMBOARD_CREDENTIALS: credentials };
};
const cli = (...args) => swarmboard(swarm.local.swarm.folder, args.map(String), envOf("operator"));

async function erase(seq: number) {
  const request = { selector: { seqs: [seq] }, reviewer: "test", seenAt: await swarm.operator.log.position() };
  await askReview(swarm.operator.session, "erase", request);
}

async function statesOf(seq: number) {
  const { pairs } = await askReview(swarm.operator.session, "conflicts", { all: true });
  return pairs.filter(({ seqs }) => seqs.includes(seq)).map(({ state }) => state);
}

async function rulingsOn(seq: number) {
  const { log, session } = swarm.operator;
  const rulings = [];
  for await (const batch of log.scan(session.subjects.standing))
    rulings.push(...batch.map((message) => decodeRecord(message, session.subjects, session.boardId).ruling));
  return rulings.filter(({ targets }) => targets.some((target) => target.seq === seq));
}

test("two supported claims that cannot both be true are one case, and every reader sees both as disputed", async () => {
  const first = await claim(staff("Acme", "1,200"));
  const nearMisses = [
    await claim("Acme had 800 employees in 2019."),
    await claim(staff("Apex", "3,400")),
    await claim("Acme has 3,400 customers."),
    await claim(staff("Acme", "5,600"), "plain"),
  ];
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const request = JSON.stringify({ topic: "questions", body: { text: staff("Acme", "3,400") } });
  await vi.waitFor(() => fetch(`${gateway}/healthz`), { timeout: 60_000 });
  const { task } = await (await fetch(`${gateway}/v1/tasks`, { method: "POST", headers, body: request })).json();
  const result = await (await fetch(`${gateway}/v1/tasks/${task}/result`, { headers })).json();
  const [second] = result.result;
  expect(result).toMatchObject({ state: "done", disputed: [second], entries: [{ disputed: [first] }] });

  expect(await marks(first, second, ...nearMisses)).toEqual([
    ["live", second],
    ["live", first],
    ...nearMisses.map(() => ["live"]),
  ]);
  const bob = await swarm.connect("bob");
  const { entries } = await bob.search("Acme employees");
  expect(renderEntry(entries.find(({ seq }) => seq === first))).toContain(`standing="live" disputed="#${second}"`);
  expect(await renderReport(swarm.operator, task, { format: "markdown" })).toMatch(
    new RegExp(`Disputed.*conflicts with \\\\?#${first}`, "s"),
  );
  const inbox = await (await apiOf(swarm))("inbox");
  expect(inbox.cases).toMatchObject([{ seq: second, reason: "conflict", conflictsWith: { seq: first } }]);

  const client = await mcpHost(swarm.local, "bob");
  const found = await client.callTool({ name: "search", arguments: { query: "Acme employees" } });
  for (const seq of [first, second]) expect(found.content[0].text).toContain(`disputed="#${seq}"`);

  const status = await client.callTool({ name: "status", arguments: { task } });
  expect(JSON.stringify(status.content)).toMatch(new RegExp(`disputed\\W+${second}\\b`));

  const [listed, read] = await Promise.all([cli("conflicts"), cli("read", "--topic", "facts")]);
  expect(read).toContain(`live (disputed by #${second})`);
  const side = (seq, writer, text) => [
    `    #${seq} by ${writer}: ${text}`,
    `        ${cite(text).sources}`,
    `        "${text}"`,
  ];
  expect(listed.trimEnd().split("\n")).toEqual([
    `#${first} and #${second} (figure): open`,
    ...side(first, "operator", staff("Acme", "1,200")),
    ...side(second, "ada", staff("Acme", "3,400")),
  ]);
  // Nothing that the verifier wrote is on the board.
  const targets = [first, second].map((seq) => ({ seq, entryHash: expect.any(String), reach: [], exposed: [] }));
  expect(await rulingsOn(first)).toEqual([{ action: "dispute", by: "policy", targets, through: expect.any(Number) }]);
});

test("keeping one retracts the other, and an undo brings the dispute back", async () => {
  const [a, b] = await rivals("Borealis");
  expect(await cli("settle", a, b, "--keep", b, "--reason", "newer")).toContain(`Retracted #${a} in ruling`);
  expect(await marks(a, b)).toEqual([["retracted"], ["live"]]);
  await swarm.rule("undo", a);
  expect(await marks(a, b)).toEqual([
    ["live", b],
    ["live", a],
  ]);

  const settle = (seqs, keep) => askReview(swarm.operator.session, "settle", { seqs, keep, reviewer: "test" });
  await expect(settle([a, b], [1])).rejects.toMatchObject({ code: "bad_argument" });
  await expect(settle([a, 1], [])).rejects.toMatchObject({ code: "unknown_entry" });
  await settle([b, a], []);
  expect(await marks(a, b)).toEqual([["retracted"], ["retracted"]]);
  await expect(settle([a, b], [a])).rejects.toMatchObject({ code: "ruling_conflict" });
});

test("a claim that its own source contradicts hides nothing, and is listed as flagged", async () => {
  const truth = staff("Mistral", "1,200");
  const [honest, lie] = [await claim(truth), await claim(staff("Mistral", "9"), "facts", cite(truth))];
  expect(await marks(honest, lie)).toEqual([
    ["live", lie],
    ["flagged", honest],
  ]);
  expect(await cli("conflicts", "--limit", 1)).toContain(`#${lie} by operator (flagged): `);
});

test("a topic that is not compared is not said to be free of conflicts", async () => {
  await expect(askReview(swarm.operator.session, "conflicts", { topic: "plain" })).rejects.toThrow(
    'Claims are not compared on "plain"',
  );
});

test("keeping both is for good, even when they are verified again", async () => {
  const seqs = await rivals("Cobalt");
  expect(await (await apiOf(swarm))("settlements", { seqs, keep: seqs })).toMatchObject({
    written: expect.any(Number),
  });
  await askReview(swarm.operator.session, "reverify", { selector: { seqs } });
  expect(await marks(...seqs)).toEqual([["live"], ["live"]]);
  expect(await statesOf(seqs[0])).toEqual(["settled"]);
});

test("a dispute ends when a side is corrected or erased", async () => {
  const [a, b] = await rivals("Delta");
  const correction = await swarm.correct(b, { text: staff("Delta", "1,200") });
  expect(await marks(a, b, correction.seq)).toMatchObject([["live"], ["superseded"], { length: 1 }]);

  const [c, d] = await rivals("Ember");
  await erase(c);
  expect(await marks(c, d)).toEqual([["retracted"], ["live"]]);
  const [{ state, sides }] = JSON.parse(await cli("conflicts", "--all", "--json"));
  expect([state, sides[0]]).toEqual([
    "ended",
    { seq: c, writer: "operator", standing: "retracted", sentence: null, sources: [] },
  ]);
});

test("a held claim disputes nothing until it is released, and `task` compares across a task's subtasks", async () => {
  const a = await claim(staff("Fjord", "1,200"), "drafts", { task: "one/~1" });
  const b = await claim(staff("Fjord", "3,400"), "drafts", { task: "one/~2" });
  const elsewhere = await claim(staff("Fjord", "5,600"), "drafts", { task: "two" });
  await swarm.idle();
  await swarm.rule("release", { seqs: [a, elsewhere] });
  expect(await marks(a, b, elsewhere)).toEqual([["live"], ["held"], ["live"]]);
  await swarm.rule("release", b);
  expect(await marks(a, b, elsewhere)).toEqual([["live", b], ["live", a], ["live"]]);
});

test("the members settle it if policy says so, hide nothing, and are never shown a private claim", async () => {
  const asked: string[] = [];
  const answer = ({ question, choices }) => {
    asked.push(question);
    const final = question.includes("Garnet") ? choices[0] : question.includes("Helix") ? "both" : "cannot tell";
    return { final, text: `I choose ${final}.` };
  };
  for (const name of ["node-1", "node-2", "node-3", "node-4"]) member(swarm, name, { answer });
  const secret = await rivals("Jasper", "secrets");
  const [won, both, unknown] = [
    await rivals("Garnet", "voted"),
    await rivals("Helix", "voted"),
    await rivals("Iris", "voted"),
  ];
  const states = () => Promise.all([won, both, unknown, secret].map(([seq]) => statesOf(seq)));
  await expect.poll(states).toEqual([["settled"], ["settled"], ["open"], ["open"]]);
  expect(await marks(...won, ...both)).toEqual([["live"], ["flagged"], ["live"], ["live"]]);
  expect(await marks(...unknown)).toEqual([
    ["live", unknown[1]],
    ["live", unknown[0]],
  ]);
  expect(new Set(asked).size).toBe(3);
  expect(asked.join()).not.toContain("Jasper");
  expect(await (await swarm.connect("bob")).get(secret[0])).toMatchObject({ unreadable: "private", body: null });

  await erase(won[1]);
  const { entries } = await swarm.board.read({ topics: ["consensus/questions"] });
  expect(entries.map(({ unreadable }) => unreadable)).toEqual(["erased", undefined, undefined]);
});

test("a crash of review or the verifier loses no conflict and repeats none", async () => {
  const [earlier] = await rivals("Kestrel");
  for (const service of ["review", "verifier"])
    for (const replica of swarm.local.replicas(service)) await replica.kill();
  const [a, b] = [await claim(staff("Lumen", "1,200")), await claim(staff("Lumen", "3,400"))];
  const page = new URL(cite(staff("Lumen", "3,400")).sources[0]).pathname;
  swarm.local.start("verifier");
  // The claim is judged while the index is down, and its verdict waits for the comparison.
  await expect.poll(() => site.statuses(page)).toHaveLength(1);
  swarm.local.start("review");
  expect(await marks(a, b)).toEqual([
    ["live", b],
    ["live", a],
  ]);
  for (const seq of [earlier, a]) expect(await rulingsOn(seq)).toMatchObject([{ action: "dispute" }]);
});
