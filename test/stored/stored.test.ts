// format-1 is a broker's data folder, an export of it, and an export of a board with decisions, as the first
// release left them. Never regenerate it: every later release must open it whole.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runAgent } from "@swarmboard/agent";
import { boardOf, untilIdle, VerdictLog } from "@swarmboard/board";
import { askReview } from "@swarmboard/operator";
import { expect, onTestFinished, test } from "vitest";
import { json } from "../support/cli.ts";
import { copyOfStored, startStored } from "./start.ts";

const stored = fileURLToPath(new URL("format-1", import.meta.url));
const expected = JSON.parse(readFileSync(join(stored, "expected.json"), "utf8"));

test("a board stored in format 1 opens whole, redoes nothing, and goes on", async () => {
  const { local, open } = await startStored(await copyOfStored(stored));
  const operator = await open("operator");
  const handled = [];
  const stopping = new AbortController();
  const agent = { on: ["findings", "gated"], handle: ({ body }) => void handled.push(body) };
  const running = runAgent(agent, { ...local.access("summarizer"), signal: stopping.signal });
  onTestFinished(() => stopping.abort() ?? running);
  const idle = () => untilIdle(operator, () => new Set(["summarizer", "verifier", "review"]), 100_000);

  await idle();
  expect(await boardOf(operator).read()).toMatchObject({ entries: expected.entries, skipped: expected.skipped });
  const verdicts = [];
  for await (const verdict of new VerdictLog(operator.session).scan()) verdicts.push(verdict);
  expect(verdicts).toMatchObject(expected.verdicts);
  expect(await operator.state.parked()).toMatchObject(expected.parked);
  expect(handled).toEqual([]);

  await askReview(operator.session, "decide", { action: "release", selector: { topic: "gated" }, reviewer: "test" });
  await idle();
  expect(handled).toEqual([{ text: "still held" }]);
});

test("a board stored in format 1 is made erasable for good, and is told what stays readable", async () => {
  const folder = await copyOfStored(stored);
  const plain = readFileSync(join(folder, "swarm.yaml"), "utf8");
  const startWith = (yaml) => {
    writeFileSync(join(folder, "swarm.yaml"), yaml);
    return startStored(folder, () => false);
  };
  const first = await startWith(`${plain}erasable: true\n`);
  const findings = expected.entries.filter(({ topic }) => topic === "findings");
  const warning = first.output.find((line) => line.includes("stay readable"));
  expect(warning).toMatch(new RegExp(`\\d+ on "findings" \\(#${findings[0].seq} to #\\d+\\)`));
  const { seq } = await boardOf(await first.open("operator")).append("gated", "new", { cites: [findings[0].seq] });
  await first.local.stop();

  await expect(startWith(plain)).rejects.toThrow("cannot be turned off");
  const operator = await (await startWith(`${plain}erasable: true\n`)).open("operator");
  expect((await boardOf(operator).read()).entries).toMatchObject([...expected.entries, { seq, body: "new" }]);
  expect([await operator.keyOf(findings[0].seq), (await operator.keyOf(seq)).length]).toEqual(["plain", 32]);
});

test("an export in format 1 passes its audit", async () => {
  expect(await json(stored, "audit", "export.jsonl", "--admin-key", expected.adminKey)).toMatchObject({ ok: true });
});

test("decisions in format 1 replay to the blocks that their members sealed", async () => {
  const { ok, history } = await json(stored, "audit", "decisions.jsonl");
  const head = "e8d408f92badb967964cb9fbfd0ebb554d6f6cbe4688c7467aae023ccb2e3f9a";
  expect({ ok, ...history.consensus }).toMatchObject({ ok: true, blocks: 2, certified: 2, head });
});
