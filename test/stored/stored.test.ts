// format-1 is a broker's data folder, an export of it, and an export of a board with decisions, as the first
// release left them. Never regenerate it: every later release must open it whole. It holds no private key, so the
// test makes new ones.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runAgent } from "@swarmboard/agent";
import { boardOf, createSeed, openConnection, untilIdle, VerdictLog } from "@swarmboard/board";
import { loadSwarm } from "@swarmboard/config";
import { keyPath, startLocalSwarm, writePrivately } from "@swarmboard/deploy";
import { askReview } from "@swarmboard/operator";
import { expect, onTestFinished, test } from "vitest";
import { json, scratchFolder } from "../support/cli.ts";

const stored = fileURLToPath(new URL("format-1", import.meta.url));
const expected = JSON.parse(readFileSync(join(stored, "expected.json"), "utf8"));

test("a board stored in format 1 opens whole, redoes nothing, and goes on", async () => {
  const folder = await scratchFolder();
  cpSync(stored, folder, { recursive: true });
  const swarm = await loadSwarm(folder);
  const admin = { board: swarm.board, boardId: expected.boardId, identity: "admin", seed: createSeed() };
  await writePrivately(keyPath(folder, "admin"), JSON.stringify(admin));
  const local = await startLocalSwarm(swarm, { stateFolder: folder, onLine: () => {} });
  onTestFinished(local.stop);
  const operator = await openConnection(local.access("operator"));
  onTestFinished(() => operator.session.close());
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

test("an export in format 1 passes its audit", async () => {
  expect(await json(stored, "audit", "export.jsonl", "--admin-key", expected.adminKey)).toMatchObject({ ok: true });
});

test("decisions in format 1 replay to the blocks that their members sealed", async () => {
  const { ok, history } = await json(stored, "audit", "decisions.jsonl");
  const head = "e8d408f92badb967964cb9fbfd0ebb554d6f6cbe4688c7467aae023ccb2e3f9a";
  expect({ ok, ...history.consensus }).toMatchObject({ ok: true, blocks: 2, certified: 2, head });
});
