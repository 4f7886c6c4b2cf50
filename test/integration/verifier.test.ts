import { once } from "node:events";
import { createServer } from "node:http";
import { openConnection, VerdictLog } from "@swarmboard/board";
import { addressOf, createSigner, encodeEntry, sha256 } from "@swarmboard/core";
import { askReview } from "@swarmboard/operator";
import { startTestBed } from "@swarmboard/testing";
import { afterAll, beforeAll, expect, test } from "vitest";
import { bed } from "../support/bed.ts";
import { raw } from "../support/raw.ts";

const truth = "The drug lowered blood pressure by 4.2% in the trial.";
const lie = truth.replace("4.2", "42");
const filler = Array.from({ length: 9000 }, (_, at) => `Sample ${sha256(`${at}`)} was stored.`).join("\n\n");
const pages = { "/other": "The trial was run in Oslo.", "/long": `${filler}\n\n${truth}` };
const stalled = [];
let flakyFailures = 4;
const server = createServer(({ url }, response) => {
  if (url === "/missing") response.writeHead(404).end();
  else if (url === "/flaky" && flakyFailures-- > 0) response.writeHead(503).end();
  else if (url.startsWith("/stalled") && !(url in pages)) stalled.push(response);
  else if (url in pages) response.writeHead(200, { "content-type": "text/plain" }).end(pages[url]);
  else response.writeHead(200, { "content-type": "text/plain" }).end(truth);
});
let origin = "";
let swarm: Awaited<ReturnType<typeof startTestBed>>;

const yaml = (review = "") => `
board: verify
topics:
  claims: { claims: text }
  lenient: { claims: text, policy: { contradicted: ignore } }
  held: { claims: text, held: true, sample: 0 }
  sampled: { claims: text, sample: 0.2 }
  plans:
agents: { a: { writes: [claims, plans, held, sampled] }, b: { writes: sampled } }
verifier: { sources: { hosts: ["${new URL(origin).host}"] } }
review: { ${review} }`;

beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  origin = `http://127.0.0.1:${server.address().port}`;
  swarm = await startTestBed({ yaml: yaml() });
});
afterAll(async () => {
  await swarm?.stop();
  server.close();
});

const cite = (path = "/page") => ({ sources: [origin + path] });

async function judged(written, on = swarm) {
  await on.idle();
  const verdict = await new VerdictLog(on.operator.session).latest(written.seq);
  return { ...verdict, standing: (await on.board.get(written))?.standing };
}

const post = async (text, options, topic = "claims", on = swarm) =>
  judged(await on.board.append(topic, { text }, options), on);

test("a claim gets a verdict with its passage, policy acts on it, and the evidence is kept", async () => {
  expect(await post(truth, cite())).toMatchObject({ verdict: "supported", basis: "sources", standing: "live" });
  expect(await post(lie, cite())).toMatchObject({
    verdict: "contradicted",
    standing: "flagged",
    parts: [{ passage: truth }],
  });
  expect(await post("The trial enrolled 9,000 patients.", cite())).toMatchObject({
    verdict: "unsupported",
    standing: "flagged",
  });
  expect(await post(lie, cite(), "lenient")).toMatchObject({ verdict: "contradicted", standing: "live" });
  expect(await post(lie, cite(), "plans")).toEqual({ standing: "live" });
  expect(await new VerdictLog(swarm.operator.session).evidence(sha256(truth))).toMatchObject({ text: truth });
});

test("what cannot be read is unverifiable with the reason, after passing failures are retried", async () => {
  expect(await post(truth, cite("/missing"))).toMatchObject({
    verdict: "unverifiable",
    reason: expect.stringContaining("404"),
  });
  const outside = await post(truth, { sources: ["file:swarm.yaml"] });
  expect(outside).toMatchObject({
    verdict: "unverifiable",
    reason: expect.stringContaining("verifier.sources.folders"),
  });
  expect(await post(truth, {})).toMatchObject({ verdict: "unverifiable", standing: "live" });
  expect(await post(truth, cite("/flaky"))).toMatchObject({ verdict: "supported" });
});

test("a changed source, an invented quote and a bad signature are each named", async () => {
  const changed = await post(truth, { sources: [{ uri: `${origin}/page`, hash: sha256("older") }] });
  expect(changed).toMatchObject({ reason: expect.stringContaining("source changed"), sources: [{ changed: true }] });
  const misquoted = await post(truth, { sources: [{ uri: `${origin}/page`, quote: "by 42% in the trial" }] });
  expect(misquoted).toMatchObject({ verdict: "unsupported", reason: expect.stringContaining("quote") });

  const a = await raw(swarm, "a");
  const draft = {
    kind: "entry",
    topic: "plans",
    task: "t",
    key: null,
    reliesOn: [],
    saw: [],
    position: 0,
    depth: 0,
    body: 1,
    provenance: {},
  };
  const data = encodeEntry(draft, { ...a.signing(), signer: createSigner(new Uint8Array(32)) });
  const stored = (await a.nc.request(a.subjects.entry(addressOf(draft, "a")), data, { timeout: 30_000 })).json();
  expect(await judged(stored)).toMatchObject({ standing: "flagged", reason: expect.stringContaining("signature") });
});

test("a derived claim answers to its parents and their sources, and an echo is no support", async () => {
  const [right, wrong] = [
    await swarm.board.append("claims", { text: truth }, cite()),
    await swarm.board.append("claims", { text: lie }, cite()),
  ];
  const unsourced = await swarm.board.append("claims", { text: truth });
  expect(await post(truth, { cites: [right] })).toMatchObject({ verdict: "supported", basis: "sources" });
  expect(await post(lie, { cites: [wrong] })).toMatchObject({ verdict: "contradicted", basis: "sources" });
  expect(await post(lie, { cites: [unsourced] })).toMatchObject({ verdict: "contradicted", basis: "entries" });
  expect(await post(truth, { cites: [unsourced] })).toMatchObject({
    verdict: "unverifiable",
    reason: expect.stringContaining(`#${unsourced.seq}`),
  });
});

test("a held topic is always checked, and a tool result is only the writer's word", async () => {
  expect(await post(truth, cite(), "held")).toMatchObject({ standing: "live" });
  const toolCalls = [{ name: "lookup", arguments: {}, result: truth }];
  expect(await post(truth, { toolCalls }, "held")).toMatchObject({
    verdict: "supported",
    basis: "writer's word",
    standing: "held",
  });
});

test("a writer with a bad record is checked more", async () => {
  const [a, b] = [await swarm.connect("a"), await swarm.connect("b")];
  for (let count = 0; count < 3; count++) await a.append("claims", { text: lie }, cite());
  await swarm.idle();
  await Promise.all(
    [a, b].flatMap((board) => Array.from({ length: 40 }, () => board.append("sampled", { text: truth }, cite()))),
  );
  await swarm.idle();
  const checked = async (name) =>
    (await swarm.verdicts()).filter(({ topic, writer }) => topic === "sampled" && writer === name).length;
  expect(await checked("a")).toBe(40);
  expect(await checked("b")).toBeLessThan(30);
});

test("a body without its topic's claim field gets a verdict that says so, and its writer a warning", async () => {
  for (const body of [lie, { Text: lie }, JSON.stringify({ text: lie })]) {
    const written = await swarm.board.append("claims", body, cite());
    expect(written.warning).toContain('no "text"');
    expect(await judged(written)).toMatchObject({
      verdict: "unverifiable",
      unchecked: "no_claim",
      reason: written.warning,
    });
  }
});

test("a marker ties its sentence to the source in that place", async () => {
  const sources = [`${origin}/other`, `${origin}/page`];
  const citing = (marker) => post(truth.replace(/\.$/, ` ${marker}.`), { sources });
  for (const marker of ["[2]", "[doc2]", "【4:1†source】"])
    expect(await citing(marker)).toMatchObject({ verdict: "supported" });
  expect((await citing("[1]")).verdict).not.toBe("supported");
});

test("a source too large for one message is kept whole, with its document", async () => {
  expect(await post(truth, cite("/long"))).toMatchObject({ verdict: "supported" });
  const verdicts = new VerdictLog(swarm.operator.session);
  const kept = await verdicts.evidence(sha256(pages["/long"]));
  expect(Buffer.from(kept.bytes, "base64").toString()).toBe(pages["/long"]);
  expect(kept.document.blocks.at(-1).text).toBe(truth);
});

test("claims that wait for a stalled host hold up no others, and are judged when it answers", async () => {
  const a = await swarm.connect("a");
  const waiting = [];
  for (let at = 0; at < 12; at++) waiting.push(await a.append("claims", { text: truth }, cite(`/stalled/${at}`)));
  await expect.poll(() => stalled.length).toBe(3);
  const verdicts = new VerdictLog(swarm.operator.session);
  const toolCalls = [{ name: "lookup", arguments: {}, result: truth }];
  const ordinary = [
    await a.append("claims", { text: truth }, { toolCalls }),
    await swarm.board.append("claims", { text: truth }, cite("/same-host")),
  ];
  for (const { seq } of ordinary) await expect.poll(() => verdicts.latest(seq)).toMatchObject({ verdict: "supported" });
  for (const { seq } of waiting) expect(await verdicts.latest(seq)).toBeUndefined();
  for (let at = 0; at < 12; at++) pages[`/stalled/${at}`] = truth;
  for (const response of stalled) response.end(truth);
  for (const written of waiting) expect(await judged(written)).toMatchObject({ verdict: "supported" });
});

test("a verdict on a lost entry does not stand for the entry that takes its number", async () => {
  await swarm.idle();
  const entry = (await swarm.operator.log.position()) + 1;
  const lost = {
    entry,
    entryHash: sha256("lost"),
    topic: "claims",
    writer: "a",
    task: null,
    reason: "",
    judge: "rules",
  };
  const verifier = await openConnection(swarm.local.access("verifier"));
  await new VerdictLog(verifier.session).add(
    { ...lost, verdict: "supported", basis: "sources", parts: [], sources: [] },
    0,
  );
  await verifier.session.close();
  expect(await post(lie, cite())).toMatchObject({ entry, verdict: "contradicted", standing: "flagged" });
});

test("a dismissal survives a recheck", async () => {
  const { entry } = await post(lie, cite());
  await swarm.rule("dismiss", entry);
  await askReview(swarm.operator.session, "reverify", { selector: { seqs: [entry] } });
  expect(await judged({ seq: entry })).toMatchObject({
    verdict: "contradicted",
    recheck: expect.any(Number),
    standing: "live",
  });
});

test("one selector retracts and restores all that cites a page, late descendants included, even while review is down", async () => {
  const own = await bed(yaml(), { without: ["verifier"] });
  const [poisoned, clean] = [
    await own.board.append("claims", 1, cite("/bad#top")),
    await own.board.append("claims", 2, cite()),
  ];
  const child = await own.board.append("plans", 3, { cites: [poisoned], task: "another" });
  const standings = async () => (await own.board.read()).entries.map(({ standing }) => standing);
  const request = { action: "retract", selector: { source: `${origin}/bad` }, reviewer: "r" };
  const preview = await askReview(own.operator.session, "decide", { ...request, dryRun: true });
  expect(preview).toMatchObject({ targets: [poisoned.seq], affected: [child.seq] });
  expect(await standings()).toEqual(["live", "live", "live"]);

  const twice = await Promise.allSettled(
    [1, 2].map(() => askReview(own.operator.session, "decide", { ...request, seenAt: preview.position })),
  );
  expect(twice.map(({ reason }) => reason?.code).sort()).toEqual(["ruling_conflict", undefined]);
  await own.local.replicas("review")[0].kill();
  const late = await own.board.append("plans", 4, { cites: [child, clean], task: "third" });
  const later = await own.board.append("plans", 5, { cites: [late], task: "fourth" });
  const reading = await (await own.connect("a")).read({ task: "fourth" });
  expect(reading.entries).toMatchObject([{ standing: "tainted", retractions: [poisoned.seq] }]);
  expect(reading.reviewedThrough).toBeLessThan(later.seq);

  own.local.start("review");
  await own.idle();
  await own.operator.sync();
  expect(own.operator.rulings.reaching(later.seq)).toEqual([poisoned.seq]);
  await own.rule("restore", request.selector);
  expect(await standings()).toEqual(Array(5).fill("live"));
  expect((await own.board.read({ asOf: later.seq })).entries.at(-1)?.standing).toBe("tainted");
});

test.each([
  ["automatic: false", 0],
  ["flagsPerMinuteMax: 2", 2],
])("with %s, the other suspects wait for a person", async (review, flagged) => {
  const own = await bed(yaml(review));
  for (let count = 0; count < 5; count++) await own.board.append("claims", { text: lie }, cite());
  await own.idle();
  expect((await own.board.read()).entries.filter(({ standing }) => standing === "flagged")).toHaveLength(flagged);
  expect((await own.rule("dismiss", { topic: "claims" })).targets).toHaveLength(5);
});
