import { writeFile } from "node:fs/promises";
import { dial, type Session, VerdictLog } from "@swarmboard/board";
import { loadSwarm } from "@swarmboard/config";
import { isCurrent } from "@swarmboard/core";
import { applySwarm } from "@swarmboard/deploy";
import { startTestBed, type TestBed } from "@swarmboard/testing";
import { afterAll, beforeAll, expect, test } from "vitest";
import { apiOf } from "../console/research-swarm.ts";
import { cli } from "../support/cli.ts";
import { damages, restartReview } from "./history.ts";

const yaml = (agent = "summarizer: { reads: findings, writes: summaries }") => `
board: cases
topics: { findings: { claims: text }, claims: { claims: text }, memos: { held: true, claims: text }, summaries: , notes: }
agents: { ${agent} }`;
const summarizer = { on: "findings", handle: ({ body }, { write }) => void write("summaries", body) };

let swarm: TestBed;
let api: Awaited<ReturnType<typeof apiOf>>;
let verifier: Session;
let stopSummarizer: () => Promise<void>;

beforeAll(async () => {
  swarm = await startTestBed({ yaml: yaml(), without: ["verifier"] });
  stopSummarizer = swarm.runAgent("summarizer", summarizer);
  verifier = await dial(swarm.local.broker.url, swarm.local.keyring.credentials.get("verifier"));
  api = await apiOf(swarm);
});
afterAll(async () => {
  await verifier?.close();
  await swarm?.stop();
});

async function judged(topic, verdict, fields = {}) {
  const { seq: entry, task } = await swarm.board.append(topic, { text: "a claim" });
  const found = { verdict, reason: "", basis: "sources", parts: [], sources: [], judge: "test", ...fields };
  await new VerdictLog(verifier).add({ entry, topic, writer: "operator", task, ...found }, 0);
  await swarm.idle();
  return { seq: entry, task };
}

async function summariesOf({ task }) {
  await swarm.idle();
  return (await swarm.board.read({ topics: ["summaries"], task })).entries.filter(isCurrent);
}

const listed = async (list) => (await api(`inbox?list=${list}`)).cases.map(({ seq, reason }) => [seq, reason]);
const standingOf = async ({ seq }) => (await swarm.board.get(seq)).standing;

test("the inbox is suspects, held entries and missing claims; the unsettled are listed apart, by risk and reach", async () => {
  const [slight, likely, far] = [
    await judged("claims", "unverifiable", { risk: 0.35 }),
    await judged("claims", "unverifiable", { risk: 0.6 }),
    await judged("claims", "unverifiable", { risk: 0.4 }),
  ];
  await swarm.board.append("notes", "built on it", { cites: [far.seq] });
  const wrong = await judged("claims", "contradicted");
  const held = await judged("memos", "unverifiable");
  const bare = await judged("claims", "unverifiable", { unchecked: "no_claim" });
  const inbox = [
    [wrong.seq, "flagged"],
    [held.seq, "held"],
    [bare.seq, "no_claim"],
  ];
  await expect.poll(() => listed("inbox")).toEqual(inbox);
  await expect.poll(() => listed("unsettled")).toEqual([far, likely, slight].map(({ seq }) => [seq, "unsettled"]));
  expect((await api("inbox")).total).toBe(6);
  expect(await api("status")).toMatchObject({ openCases: 6, lists: { inbox: 3, unsettled: 3 }, judge: null });
});

test("a verdict on a lost entry neither releases nor flags the entry that took its number", async () => {
  const entryHash = "0".repeat(64);
  const [held, other] = [
    await judged("memos", "supported", { entryHash }),
    await judged("claims", "contradicted", { entryHash }),
  ];
  expect([await standingOf(held), await standingOf(other)]).toEqual(["held", "live"]);
  expect(await api(`entries/${held.seq}`)).toMatchObject({ verdict: null, entry: { verdict: "unchecked" } });
});

test("undo returns a contradicted claim to flagged, and restore says that it clears the flag", async () => {
  const finding = await judged("findings", "contradicted");
  const run = async (action) => (await cli(swarm.local.swarm.folder, action, String(finding.seq))).stdout;
  await swarm.rule("retract", finding.seq);
  expect(await run("undo")).toContain(`Flagged again: #${finding.seq}`);
  expect([await standingOf(finding), (await summariesOf(finding))[0].standing]).toEqual(["flagged", "flagged"]);
  expect((await api("rulings")).rulings.map(({ action }) => action)).toEqual(["undo", "retract"]);
  await swarm.rule("retract", finding.seq);
  expect(await run("restore")).toContain(`Also cleared the flag or doubtful verdict on #${finding.seq}.`);
  expect(await standingOf(finding)).toBe("live");
});

test("a correction outlives a restart, and a repair that replaces it opens a case", async () => {
  const finding = await swarm.board.append("findings", { text: "42%" });
  const [summary] = await summariesOf(finding);
  await swarm.rule("retract", finding.seq);
  await swarm.idle();
  await swarm.rule("restore", finding.seq);
  const correction = await swarm.correct(summary.seq, { text: "a person's words" });
  await restartReview(swarm, damages.deleted);
  expect(await summariesOf(finding)).toMatchObject([{ seq: correction.seq }]);

  const again = await swarm.correct(finding.seq, { text: "4.2%" });
  await swarm.idle();
  await swarm.correct(again.seq, { text: "4.3%" });
  const [repair] = await summariesOf(finding);
  expect(repair.body).toEqual({ text: "4.3%" });
  await expect.poll(() => listed("inbox")).toContainEqual([repair.seq, "replaced_correction"]);
  expect((await api(`entries/${repair.seq}`)).replacedCorrection).toBe(correction.seq);
  await api("rulings", { action: "dismiss", selector: { seqs: [repair.seq] } });
  expect((await listed("inbox")).map(([, reason]) => reason)).not.toContain("replaced_correction");
});

test("a repair waits for an agent that is removed, and comes when it is back", async () => {
  const { local } = swarm;
  const apply = async (text) => {
    const before = local.swarm;
    await writeFile(local.swarm.path, text);
    await applySwarm(await loadSwarm(local.swarm.path), { url: local.broker.url, stateFolder: local.stateFolder });
    await expect.poll(() => local.swarm).not.toBe(before);
    await swarm.operator.syncCharters();
  };
  const finding = await swarm.board.append("findings", { text: "old" });
  await swarm.idle();
  await stopSummarizer();
  await apply(yaml(""));
  await swarm.correct(finding.seq, { text: "new" });
  expect(await summariesOf(finding)).toMatchObject([{ body: { text: "old" } }]);
  await apply(yaml());
  swarm.runAgent("summarizer", summarizer);
  expect(await summariesOf(finding)).toMatchObject([{ body: { text: "new" } }]);
});
