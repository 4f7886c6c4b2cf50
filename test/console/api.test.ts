import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { json as readJson } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { bed } from "../support/bed.ts";
import { cli, json, running, scratchFolder } from "../support/cli.ts";
import { raw } from "../support/raw.ts";
import { apiOf, lie, linkOf, research, truth } from "./research-swarm.ts";

const without = ["verifier"];
const seqsOf = (items) => items.map(({ seq }) => seq);

const closed = (schema) =>
  JSON.parse(JSON.stringify(schema), (_, item) => (item?.properties ? { ...item, additionalProperties: false } : item));

async function listen(handle?) {
  const server = createServer(handle);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return server.address().port;
}

async function restartReview(swarm, meanwhile = async () => {}) {
  await swarm.local.replicas("review")[0].stop();
  await meanwhile();
  swarm.local.start("review");
  await expect.poll(() => linkOf(swarm)).toBeTruthy();
  await swarm.idle();
}

test("only the health check answers without a token, other sites are refused, and bad input is named", async () => {
  const swarm = await research("", { without });
  const api = await apiOf(swarm);
  const { seq } = await swarm.board.append("notes", "a note");
  const { paths } = await api("openapi.json");
  const documented = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => [method, path.replace(/\{\w+\}/, "1")]),
  );
  const others = ["/", "/app.js", "/app.css", "/api/openapi.json", "/missing"].map((path) => ["get", path]);
  expect(documented.length).toBeGreaterThan(12);
  for (const [method, path] of [...documented, ...others]) {
    for (const headers of [{}, { authorization: `Bearer ${"0".repeat(40)}` }]) {
      expect([path, (await fetch(api.origin + path, { method, headers })).status]).toEqual([path, 401]);
    }
  }
  expect((await fetch(`${api.origin}/healthz`)).status).toBe(200);
  expect((await fetch(await linkOf(swarm))).status).toBe(200);

  const retract = { action: "retract", selector: { seqs: [seq] } };
  for (const marks of [{ origin: "https://other.example" }, { origin: "null" }, { "sec-fetch-site": "same-site" }]) {
    const headers = { authorization: api.authorization, "content-type": "application/json", ...marks };
    const response = await fetch(`${api.origin}/api/rulings`, {
      method: "POST",
      headers,
      body: JSON.stringify(retract),
    });
    expect(response.status).toBe(403);
  }
  for (const [path, body, status, message] of [
    ["rulings", { ...retract, reviewer: "ada" }, 400, /reviewer/],
    ["rulings", { ...retract, selector: {} }, 400, /selector/],
    ["corrections", { seq }, 400, /body/],
    ["inbox?limit=9999", undefined, 400, /limit/],
    ["entries/abc", undefined, 400, /seq/],
    ["entries/9999", undefined, 404, /#9999 is not an entry/],
  ]) {
    expect(await api(path, body)).toMatchObject({ status, message: expect.stringMatching(message) });
  }
  expect((await swarm.board.get(seq)).standing).toBe("live");
  await expect(linkOf(swarm, "eve")).rejects.toThrow(/not a reviewer/);
});

test("cases are grouped and ranked, a race has one winner, and a restart loses nothing", async () => {
  const swarm = await research();
  const [ada, lei] = [await apiOf(swarm, "ada"), await apiOf(swarm, "李雷")];
  const [small, large] = [await swarm.find(lie, "a"), await swarm.find(lie, "b")];
  await swarm.find(truth);
  await swarm.board.append("notes", "built on it", { cites: [large] });
  const held = (await swarm.board.append("drafts", "waits")).seq;
  await swarm.idle();
  const inbox = await ada("inbox");
  expect(inbox.cases).toMatchObject([
    { seq: large, reach: 3, repeatCount: 2, verdict: "contradicted", standing: "flagged" },
    { seq: small, reach: 2, repeatCount: 2 },
    { seq: held, reach: 0, standing: "held", verdict: "no_claim" },
  ]);
  expect((await ada("inbox?writer=analyst")).total).toBe(2);
  expect(seqsOf((await ada("inbox?topic=drafts")).cases)).toEqual([held]);

  const reason = "a reason that agents must never read";
  const rule = (api, action) => api("rulings", { action, selector: { seqs: [large] }, seenAt: inbox.position, reason });
  const answers = await Promise.all([rule(ada, "retract"), rule(lei, "dismiss")]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
  const winner = answers[0].status === 200 ? "ada" : "李雷";
  expect(answers.find(({ status }) => status === 409).message).toContain(`${winner} ruled first`);
  await ada("corrections", { seq: small, body: { text: truth }, reason: "a dropped point" });
  await swarm.idle();
  for await (const batch of swarm.operator.log.scan(">")) {
    for (const { data } of batch) expect(Buffer.from(data).includes(reason)).toBe(false);
  }

  const look = () => Promise.all(["inbox", "rulings", `entries/${large}`].map((path) => ada(path)));
  const before = await look();
  expect(before[1].rulings).toMatchObject([
    { action: "correct", reviewer: "ada", reason: "a dropped point", targets: [small] },
    { reviewer: winner, reason, targets: [large] },
  ]);
  expect(seqsOf(before[0].cases)).not.toContain(small);
  await restartReview(swarm);
  expect(await linkOf(swarm, "ada")).toContain(ada.origin);
  expect(await look()).toEqual(before);

  // What the API answers is what its description promises, and no more.
  const { paths } = await ada("openapi.json");
  const copy = before[2].verdict.sources[0].hash;
  for (const path of [
    "status",
    "inbox",
    "entries",
    "entries/{seq}",
    "entries/{seq}/lineage",
    "rulings",
    "evidence/{hash}",
    "health",
    "decisions",
    "report",
  ]) {
    const { schema } = paths[`/api/${path}`].get.responses[200].content["application/json"];
    const filled = path.replace("{seq}", small).replace("{hash}", copy).replace("report", "report?task=b");
    const { status, ...answer } = await ada(filled);
    expect([path, status, z.fromJSONSchema(closed(schema)).safeParse(answer).error]).toEqual([path, 200, undefined]);
  }
});

test("search finds any script, ignores case, width and accents, and resumes without a gap", async () => {
  const swarm = await research("", { without });
  const api = await apiOf(swarm);
  const texts = [
    "重排序使准确率提高了４.２％",
    "Ein CAFÉ in der Straße",
    "تحسنت الدقة",
    "ΟΔΟΣ 😀",
    `${"far ".repeat(200)}needle`,
  ];
  const written = [];
  for (const text of texts) written.push((await swarm.board.append("notes", { nested: [{ text }] })).seq);
  const many = await Promise.all(Array.from({ length: 45 }, (_, index) => swarm.board.append("notes", `hay ${index}`)));
  for (const value of [1, 2]) await swarm.board.append("notes", value, { key: "price" });
  await swarm.idle();
  const search = (params) => api(`entries?${new URLSearchParams(params)}`);
  for (const [index, query] of ["准确率 4.2%", "strasse cafe", "الدقة", "οδος 😀", "NEEDLE"].entries()) {
    expect(seqsOf((await search({ query })).entries)).toEqual([written[index]]);
  }
  expect((await search({ query: "needle" })).entries[0].text).toMatch(/^….*needle$/);
  expect(await search({ query: "nested" })).toMatchObject({ entries: [], next: null });
  const found = [];
  for (let before = 10_000; before; ) {
    const page = await search({ query: "hay", limit: 20, before });
    found.push(...seqsOf(page.entries));
    before = page.next;
  }
  expect(found).toEqual(seqsOf(many).sort((a, b) => b - a));
  expect((await search({ key: "price" })).entries).toMatchObject([
    { text: "2", standing: "live" },
    { text: "1", standing: "superseded" },
  ]);
});

test("rising corrections, a storm of flags and junk raise alerts, and stats counts the corrections", async () => {
  const swarm = await research("flagsPerMinuteMax: 1");
  const api = await apiOf(swarm);
  const codes = async () => [...new Set((await api("status")).alerts.map(({ code }) => code))].sort();
  const worker = await swarm.connect("worker");
  const notes = await Promise.all(Array.from({ length: 40 }, (_, index) => worker.append("notes", index)));
  expect(await codes()).toEqual([]);
  for (const { seq } of notes.slice(0, 10)) await swarm.correct(seq, "corrected");
  const lies = [await swarm.find(lie), await swarm.find(lie)];
  const session = await raw(swarm, "worker");
  await session.nc.request(session.subjects.entry({ topic: "notes", writer: "worker", task: "t", key: null }), "junk");
  await expect.poll(codes).toEqual(["corrections_rising", "flag_storm", "junk"]);
  await swarm.idle();
  expect(seqsOf((await api("inbox")).cases)).toEqual(lies);

  const { folder } = swarm.local.swarm;
  const stats = await json(folder, "stats", "--window", "1d");
  expect(stats.byWriter[0]).toMatchObject({ name: "worker", writes: 40, corrected: 10 });
  expect((await api("health")).stats.total).toEqual(stats.total);
  const { stdout } = await cli(folder, "stats");
  expect(stdout).toMatch(/worker +40 +0 +0 +0 +0 +10 \(25\.0%\)/);
  expect(stdout).toContain("Corrections are rising for worker: 10 during the last 20 writes");
  expect((await cli(folder, "stats", "--window", "soon")).stderr).toContain("Expected a duration");
  expect((await cli(folder, "console", "--reviewer", "ada")).stdout.trim()).toBe(await linkOf(swarm, "ada"));
});

test("the webhook hears of each case once, through a failing receiver and a restart, with no agent's text", async () => {
  const calls = [];
  let refusals = 1;
  const port = await listen(async (request, response) => {
    const body = await readJson(request);
    if (refusals-- > 0) return response.writeHead(503).end();
    calls.push(body);
    response.end();
  });
  const swarm = await research(`webhook: "http://127.0.0.1:${port}/hook"`, { agents: {} });
  const heard = () => calls.flatMap(({ cases }) => cases.map(({ seq }) => seq));
  await swarm.find(truth);
  const first = await swarm.find(lie);
  await expect.poll(heard).toEqual([first]);
  let second = 0;
  await restartReview(swarm, async () => {
    second = (await swarm.board.append("drafts", "waits")).seq;
  });
  await expect.poll(heard).toEqual([first, second]);
  expect(calls[0].cases[0]).toMatchObject({ verdict: "contradicted", url: expect.stringMatching(/#\/entry\/\d+$/) });
  expect(JSON.stringify(calls)).not.toMatch(/Reranking|token/);
});

test("a failing webhook raises an alert, logs in as its address says, and is told what is left after a stop or a crash", async () => {
  const heard = [];
  let isDown = true;
  const port = await listen(async (request, response) => {
    const { cases } = await readJson(request);
    if (!isDown) heard.push(request.headers.authorization, ...cases);
    response.writeHead(isDown ? 503 : 200).end();
  });
  const swarm = await research(`webhook: "http://ada:p%40ss@127.0.0.1:${port}/"`, { agents: {} });
  const api = await apiOf(swarm);
  // It is held on a topic with claims and makes none, so no verdict will come.
  const { seq } = await swarm.board.append("memos", { items: [] });
  await expect
    .poll(async () => (await api("status")).alerts)
    .toEqual([{ code: "webhook", message: "The webhook is failing: it answered 503." }]);
  await swarm.idle();
  isDown = false;
  await swarm.local.replicas("review")[0].stop();
  expect(heard).toMatchObject([`Basic ${btoa("ada:p@ss")}`, { seq, verdict: "unchecked", standing: "held" }]);

  isDown = true;
  swarm.local.start("review");
  await expect.poll(() => linkOf(swarm)).toBeTruthy();
  const unsent = await swarm.board.append("drafts", "waits");
  await swarm.idle();
  await swarm.local.replicas("review")[0].kill();
  isDown = false;
  swarm.local.start("review");
  await expect.poll(() => heard.slice(2)).toMatchObject([expect.any(String), { seq: unsent.seq, reason: "held" }]);
});

test("a loop, a queue with no replica and a board near its quota raise alerts", async () => {
  const yaml = `
board: alarms
topics: { pings: , jobs: , notes: }
agents:
  echo: { reads: pings, writes: pings, ownEntries: true }
  absent: { reads: jobs, run: "true" }
verifier: { replicas: 0 }
limits: { depthMax: 3 }
broker: { quota: 100KiB }`;
  const echo = { on: "pings", handle: (_, { write }) => void write("pings", "again") };
  const swarm = await bed(yaml, { without: ["absent"], agents: { echo } });
  const api = await apiOf(swarm);
  const alerts = async () => (await api("status")).alerts.map(({ code, message }) => `${code}: ${message}`);
  expect(await alerts()).toEqual([]);
  await swarm.board.append("pings", "first");
  await swarm.board.append("jobs", "work");
  for (let count = 0; count < 8; count++) await swarm.board.append("notes", "x".repeat(10_000));
  await expect
    .poll(alerts)
    .toEqual([
      expect.stringMatching(/^quota: The board stream has used 8\d% of its quota/),
      "no_replicas: No replica of absent is running, and its queue holds 1.",
      "loop_stopped: The depth limit or a task's budget stopped 1 trigger of echo.",
    ]);
});

test("the webhook goes through a proxy, in the format that is set", async () => {
  const calls = [];
  const port = await listen(async (request, response) => {
    calls.push([request.url, await readJson(request)]);
    response.writeHead(204).end();
  });
  const settings = 'webhook: "http://hooks.invalid/key", webhookFormat: discord';
  const swarm = await research(settings, { without: ["verifier", "review"], agents: {} });
  swarm.local.start("review", undefined, { http_proxy: `http://127.0.0.1:${port}`, no_proxy: "other.invalid" });
  const { seq } = await swarm.board.append("drafts", "waits");
  await expect
    .poll(() => calls)
    .toMatchObject([["http://hooks.invalid/key", { content: expect.stringContaining(`#${seq}`) }]]);
});

test("review goes on ruling when the webhook's address is no address", async () => {
  const swarm = await research("", { without: ["verifier", "review"], agents: {} });
  swarm.local.start("review", undefined, { SWARMBOARD_LOG_LEVEL: "warn", SWARMBOARD_WEBHOOK_URL: "hooks.example" });
  await expect.poll(() => linkOf(swarm)).toBeTruthy();
  await expect.poll(() => swarm.output.join()).toContain("there is no webhook: SWARMBOARD_WEBHOOK_URL must be");
});

test("review goes on ruling when the console's port is taken, and says why there is no console", async () => {
  const swarm = await research(`port: ${await listen()}`, { without });
  await expect(linkOf(swarm)).rejects.toThrow(/EADDRINUSE.*review\.port/);
  const { seq } = await swarm.board.append("notes", "wrong");
  await swarm.rule("retract", seq);
  expect((await swarm.board.get(seq)).standing).toBe("retracted");
});

test("up prints an address that signs in", async () => {
  const folder = await scratchFolder();
  await writeFile(join(folder, "swarm.yaml"), "board: plain\ntopics: { notes: }\nverifier: { replicas: 0 }");
  const up = await running(folder, ["up"], /^Review console: .+\n/m);
  const [, link] = /^Review console: (.+)/m.exec(up.output);
  expect(new URL(link).hostname).toBe("127.0.0.1");
  expect((await fetch(link)).status).toBe(200);
  expect(await up.stop()).toBe(0);
});
