// One erasable swarm on three nodes. Everything on its private topic holds the marker, which no outsider may see.
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { servePrompt } from "@swarmboard/agent";
import { auditHistory, readHistory } from "@swarmboard/audit";
import { askQuery, boardOf, VerdictLog } from "@swarmboard/board";
import { decide } from "@swarmboard/consensus-runtime";
import { freePort } from "@swarmboard/deploy";
import { BoardStore } from "@swarmboard/langgraph";
import { askReview, renderReport } from "@swarmboard/operator";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { launchCluster, until } from "../support/cluster.ts";
import { mcpHost } from "../support/mcp-host.ts";
import { four, member } from "../support/members.ts";
import { modelServer } from "../support/model-server.ts";
import { swarmFolder, upIn } from "../support/operating.ts";

const marker = "zebrafish";
const text = `The patient is 52 years old. The patient keeps a ${marker}.`;
const source = `files/${marker}.txt`;
const token = "shop-0123456789abcdef";
const yamlOf = (port) => `
board: clinic
erasable: true
topics:
  requests:
  questions:
  records: { readers: [doctor, assistant], claims: text, output: true }
  ledger: { readers: [doctor], contention: sequential }
  letters: { claims: text, output: true }
agents:
  doctor: { reads: requests, writes: [records, letters, ledger], attemptsMax: 1 }
  assistant: { reads: questions, writes: letters }
  visitor: { writes: [requests, letters, ledger] }
consensus: { version: 2, members: 3, thinkMs: 100000, replyMs: 100000 }
gateway: { port: ${port}, callers: { shop: { tokenEnv: SHOP_TOKEN, writes: requests } } }
verifier: { sources: { folders: files } }
broker: { replicas: 3, sync: lazy }
`;

const endings = [];
const atEnd = (end) => endings.push(end);
let swarm: Awaited<ReturnType<typeof upIn>>;
let origin: string;
let task: string;
let record: number;
let letter: number;

function fail(body): never {
  throw new Error(body.text);
}

async function gateway(path, body) {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  return (
    await fetch(`${origin}/v1/${path}`, { headers, ...(body && { method: "POST", body: JSON.stringify(body) }) })
  ).text();
}

beforeAll(async () => {
  vi.stubEnv("SHOP_TOKEN", token);
  const port = await freePort(0);
  origin = `http://127.0.0.1:${port}`;
  const folder = await swarmFolder(yamlOf(port), atEnd);
  await mkdir(join(folder, "files"));
  await writeFile(join(folder, source), text);
  swarm = await upIn(folder, ["verifier", "review", "gateway", "coordinator"], atEnd, launchCluster);
  swarm.run("doctor", {
    on: "requests",
    async handle({ body }, { write, read, update }) {
      if (body === "fail in a read") fail((await read({ topics: ["records"], task })).entries[0].body);
      if (body === "fail in an update") update("records", "chart", fail, { task });
      if (body === "examine") write("records", { text }, { key: "chart", sources: [`file:${source}`] });
    },
  });
  await until("the gateway", async () => (await fetch(`${origin}/healthz`)).ok);
  task = JSON.parse(await gateway("tasks", { topic: "requests", body: "examine" })).task;
  record = (await swarm.board.waitFor({ topics: ["records"], task })).seq;
  const doctor = boardOf(await swarm.open("doctor"));
  letter = (await doctor.append("letters", { text: "The patient is 52 years old." }, { cites: [record] })).seq;
  await swarm.board.result(task);
});
afterAll(async () => {
  for (const end of endings.reverse()) await end();
  vi.unstubAllEnvs();
});

test("each node reads what was just written through another", async () => {
  const readers = await Promise.all(swarm.local.broker.nodes.map(({ url }) => swarm.open("visitor", url)));
  for (let round = 0; round < 15; round++) {
    const { seq } = await boardOf(readers[round % 3]).append("requests", round, { task: "quick" });
    const entries = await Promise.all(readers.map((reader) => reader.stored(seq)));
    expect(entries.map(({ body }) => body)).toEqual([round, round, round]);
  }
  const name = { topic: "requests", writer: "visitor", id: "0".repeat(32) };
  const { keyName } = (await readers[0].decoder.decode([await readers[0].log.get(record)]))[0];
  expect([await readers[0].keys.isAbsent(name), await readers[0].keys.isAbsent(keyName)]).toEqual([true, false]);
});

test("the verifier reads a private topic, and the gateway shows nothing of it, not even through a verdict", async () => {
  const verdict = await new VerdictLog(swarm.operator.session).latest(letter);
  expect(verdict?.verdict, verdict?.reason).toBe("supported");
  expect(JSON.stringify(verdict)).toContain(marker);
  expect(await renderReport(swarm.operator, task, { format: "markdown" })).toContain(marker);
  const [result, report] = [await gateway(`tasks/${task}/result`), await gateway(`tasks/${task}/report`)];
  expect(JSON.parse(result).entries).toMatchObject([
    { seq: record, body: null, unreadable: "private" },
    { seq: letter },
  ]);
  expect(report).toContain("52 years old");
  expect(result + report).not.toContain(marker);
});

test("a claim is not checked against a private entry that its writer only cites", async () => {
  const visitor = boardOf(await swarm.open("visitor"));
  for (const age of [52, 53]) {
    const { seq } = await visitor.append(
      "letters",
      { text: `The patient is ${age} years old.` },
      { task: "guess", cites: [record] },
    );
    const verdict = () => new VerdictLog(swarm.operator.session).latest(seq);
    await expect.poll(verdict).toMatchObject({ basis: "none", sources: [] });
  }
});

test("a private sequential topic shows an outsider its own submissions, and nothing else", async () => {
  const [doctor, visitor] = [boardOf(await swarm.open("doctor")), boardOf(await swarm.open("visitor"))];
  await doctor.append("ledger", marker, { task: "bill" });
  await visitor.append("ledger", "paid", { task: "bill" });
  await doctor.waitFor({ topics: ["ledger"], where: ({ body }) => body === "paid" });
  const bodies = async (board, topic) => (await board.read({ topics: [topic] })).entries.map(({ body }) => body);
  expect(await bodies(doctor, "ledger")).toEqual([marker, "paid"]);
  expect(await bodies(visitor, "ledger")).toEqual([null, null]);
  expect(await bodies(visitor, "ledger/submissions")).toEqual([null, "paid"]);
});

test("what a prompt agent's search finds is cited by its public answer, and not copied into it", async () => {
  const model = await modelServer((_, index) => (index === 0 ? { call: "search", with: { query: marker } } : "Yes."));
  for (const [name, value] of Object.entries(model.env)) vi.stubEnv(name, value);
  const stopping = new AbortController();
  const settings = { instructions: "Answer.", writes: "letters", search: "board" } as const;
  const serving = servePrompt(await swarm.open("assistant"), settings, stopping.signal);
  onTestFinished(() => stopping.abort() ?? serving);
  const asked = await swarm.board.append("questions", "Is there a pet?");
  const answer = await boardOf(await swarm.open("visitor")).waitFor({ topics: ["letters"], task: asked.task });
  expect(JSON.stringify(model.requests[1].messages)).toContain(text);
  expect(answer.reliesOn).toContain(record);
  expect(answer.provenance.toolCalls).toMatchObject([{ name: "search" }]);
  expect(JSON.stringify(answer)).not.toContain(marker);
});

test("a LangGraph store on a private topic is empty for an outsider", async () => {
  const storeOf = async (name) => new BoardStore(boardOf(await swarm.open(name)), { topic: "records" });
  const [doctor, visitor] = [await storeOf("doctor"), await storeOf("visitor")];
  await doctor.put(["pets"], "ada", { kind: marker });
  expect(await doctor.search(["pets"], { query: marker })).toMatchObject([{ value: { kind: marker } }]);
  const shown = [visitor.get(["pets"], "ada"), visitor.search([], { query: marker }), visitor.listNamespaces()];
  expect(await Promise.all(shown)).toEqual([null, [], []]);
});

test("search and MCP show a private entry to its reader only", async () => {
  const [doctor, visitor] = [await swarm.open("doctor"), await swarm.open("visitor")];
  expect(JSON.stringify(await boardOf(doctor).search(marker))).toContain(marker);
  expect((await askQuery(visitor.session, "search", { query: marker })).seqs).toEqual([]);
  const client = await mcpHost(swarm.local, "visitor");
  const calls = {
    get: { id: record },
    trace: { id: letter },
    view: { task },
    search: { query: "patient" },
    status: { task },
  };
  const shown = {};
  for (const [name, input] of Object.entries(calls))
    shown[name] = JSON.stringify(await client.callTool({ name, arguments: input }));
  expect(shown.get).toContain("private");
  expect(shown.trace).toContain("52 years old");
  expect(JSON.stringify(shown)).not.toContain(marker);
});

test.each(["a read", "an update"])("an error that quotes %s of a private entry reaches no outsider", async (where) => {
  const failed = JSON.parse(await gateway("tasks", { topic: "requests", body: `fail in ${where}` })).task;
  await expect(swarm.board.result(failed)).rejects.toMatchObject({ code: "task_failed" });
  expect((await swarm.operator.state.parked()).at(-1)).toMatchObject({ task: failed, message: text });
  const visitor = await swarm.open("visitor");
  const asked = [
    askQuery(visitor.session, "status", { task: failed }),
    boardOf(visitor).tasks(),
    visitor.state.parked(),
  ];
  const shown = JSON.stringify(await Promise.all([...asked, gateway(`tasks/${failed}/result`)]));
  expect(shown).toContain("handler_failed");
  expect(shown).not.toContain(marker);
});

test("members decide on an erasable board, and after a question is erased a new one agrees with the old", async () => {
  const stops = ["node-1", "node-2", "node-3"].map((name) => member(swarm, name, four));
  const { certificate } = await decide(swarm.board, "What is 2 + 2?");
  const request = { selector: { seqs: [certificate.block.asked] }, reviewer: "test" };
  const { position: seenAt } = await askReview(swarm.operator.session, "erase", { ...request, dryRun: true });
  await askReview(swarm.operator.session, "erase", { ...request, seenAt });
  await stops[0]();
  member(swarm, "node-1", four);
  expect(await decide(swarm.board, "What is 3 + 1?")).toMatchObject({ final: "4", standing: "live" });
  const audit = async () => auditHistory(await readHistory(swarm.operator));
  await expect.poll(audit).toMatchObject({ ok: true, consensus: { blocks: 1, certified: 1, findings: [] } });
});
