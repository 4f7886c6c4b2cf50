import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describeAlert } from "@swarmboard/board";
import { freePort } from "@swarmboard/deploy";
import { askReview } from "@swarmboard/operator";
import { expect, onTestFinished, test } from "vitest";
import { swarmboard, swarmFolder, upIn } from "../support/operating.ts";

const yaml = `
board: b
topics: { findings: { claims: text } }
agents:
  supervised: { reads: findings, run: [node, crash.mjs], ackWaitMs: 500 }
  contained: { reads: findings, ackWaitMs: 500 }
consensus: { members: 2, run: "echo 'no model is set' >&2; exit 1" }
`;

const crash = `
import { runAgent } from ${JSON.stringify(new URL("../../dist/index.js", import.meta.url))};
await runAgent({ on: "findings", handle: () => new Promise(() => setImmediate(() => null.field)) });`;

test("status, health and the console all say what keeps crashing or is down, with its last error", async () => {
  const folder = await swarmFolder(yaml, onTestFinished);
  await writeFile(join(folder, "crash.mjs"), crash);
  const { local, board, operator } = await upIn(folder, [], onTestFinished);
  const port = await freePort(0);
  local.start("review", undefined, { SWARMBOARD_METRICS_PORT: String(port) });
  await expect.poll(() => askReview(operator.session, "presence", {})).toBeDefined();
  for (const identity of ["supervised", "node-1", "node-2"]) local.start(identity);
  local.start("verifier", "echo 'no such judge' >&2; exit 1");
  // As in a container: the shell restarts it, so the supervisor sees no crash.
  local.start("contained", "until node crash.mjs; do sleep 1; done", { SWARMBOARD_CRASH_FILE: join(folder, "crash") });
  await board.append("findings", { text: "x" });

  const expected = expect.arrayContaining(
    [
      /^No verifier is running.* Last error: no such judge \(ended with exit code 1\)$/,
      /^None of the 2 consensus members is running.* Last error: no model is set/,
      /^supervised keeps crashing.* Last error: TypeError: Cannot read properties of null/,
      /^contained keeps crashing.* Last error: Cannot read properties of null/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  const health = async () => (await fetch(`http://127.0.0.1:${port}/health`)).json();
  await expect.poll(async () => (await health()).alerts?.map(describeAlert), { interval: 500 }).toEqual(expected);
  expect((await health()).status).toBe("degraded");
  expect(JSON.parse(await swarmboard(folder, ["status", "--json"])).warnings).toEqual(expected);
  const address = new URL((await askReview(operator.session, "console", {})).url);
  const headers = { authorization: `Bearer ${address.searchParams.get("token")}` };
  const { alerts } = await (await fetch(new URL("/api/status", address), { headers })).json();
  expect(alerts.map(describeAlert)).toEqual(expected);
  await local.kill();
});
