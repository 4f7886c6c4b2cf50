import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runAgent } from "@swarmboard/agent";
import { parseSwarm } from "@swarmboard/config";
import { freePort, launchEmbeddedBroker, startLocalSwarm } from "@swarmboard/deploy";
import { expect, onTestFinished, test, vi } from "vitest";
import { bed } from "../support/bed.ts";

const yaml = `
board: watched
topics: { findings: { claims: text }, summaries: }
agents:
  summarizer: { reads: findings, writes: summaries, attemptsMax: 1 }
  absent: { reads: findings }
`;

const get = (port, path) =>
  fetch(`http://127.0.0.1:${port}${path}`).then(
    async (response) => `${response.status} ${await response.text()}`,
    () => "no answer",
  );

function servePort(port) {
  vi.stubEnv("SWARMBOARD_METRICS_PORT", String(port));
  onTestFinished(() => void vi.unstubAllEnvs());
}

test("an agent reports its handler's time, and review the lag, verdicts, parked triggers and quota", async () => {
  const swarm = await bed(yaml, { without: ["review"] });
  const reviewPort = await freePort(0);
  swarm.local.start("review", undefined, { SWARMBOARD_METRICS_PORT: String(reviewPort) });
  await expect.poll(() => get(reviewPort, "/health")).toBe('200 {"status":"ok"}\n');
  const agentPort = await freePort(0);
  servePort(agentPort);
  swarm.runAgent("summarizer", {
    on: "findings",
    handle({ body }) {
      if (JSON.stringify(body).includes("bad")) throw new Error("no");
    },
  });
  for (const text of ["good", "fine", "bad"]) await swarm.board.append("findings", { text });
  await swarm.idle();

  const count = 'swarmboard_handler_seconds_count{board="watched",agent="summarizer",topic="findings"';
  const own = await get(agentPort, "/metrics");
  expect(own).toContain(`${count},outcome="ok"} 2\n`);
  expect(own).toContain(`${count},outcome="failed"} 1\n`);
  await expect
    .poll(async () => (await get(reviewPort, "/metrics")).split("\n"))
    .toEqual(
      expect.arrayContaining([
        'swarmboard_queue_waiting{board="watched",agent="absent",topic="findings"} 3',
        'swarmboard_queue_waiting{board="watched",agent="summarizer",topic="findings"} 0',
        'swarmboard_replicas{board="watched",agent="summarizer"} 1',
        'swarmboard_parked_triggers{board="watched",agent="summarizer"} 1',
        'swarmboard_verdicts{board="watched",verdict="unverifiable"} 3',
        `swarmboard_stream_quota_bytes{board="watched",stream="board"} ${4 * 1024 ** 3}`,
      ]),
    );
  expect(await get(agentPort, "/other")).toMatch(/^404/);
});

test("a service started before the broker waits for it, and its health follows the broker", async () => {
  const stateFolder = await mkdtemp(join(tmpdir(), "swarmboard-"));
  onTestFinished(() => rm(stateFolder, { recursive: true, force: true }));
  const [port, brokerPort] = await Promise.all([freePort(0), freePort(0)]);
  servePort(port);
  const stopping = new AbortController();
  // Neither the broker nor the key exists yet.
  const access = { url: `nats://127.0.0.1:${brokerPort}`, credentials: join(stateFolder, "keys/summarizer.json") };
  const running = runAgent({ on: "findings", handle() {} }, { ...access, signal: stopping.signal });
  onTestFinished(() => stopping.abort());
  await expect.poll(() => get(port, "/health")).toBe('503 {"status":"starting"}\n');

  let pid = 0;
  const local = await startLocalSwarm(parseSwarm(`${yaml}broker: { port: ${brokerPort} }`, join(stateFolder, "s")), {
    stateFolder,
    include: () => false,
    onLine() {},
    async launchBroker(request) {
      const broker = await launchEmbeddedBroker(request);
      pid = broker.pid() as number;
      return broker;
    },
  });
  onTestFinished(local.stop);
  await expect.poll(() => get(port, "/health")).toBe('200 {"status":"ok"}\n');

  process.kill(pid, "SIGSTOP");
  const frozen = await get(port, "/health");
  process.kill(pid, "SIGCONT");
  expect(frozen).toBe('503 {"status":"board_unavailable"}\n');
  await expect.poll(() => get(port, "/health")).toBe('200 {"status":"ok"}\n');

  await local.stop();
  await expect.poll(() => get(port, "/health")).toBe('503 {"status":"disconnected"}\n');
  expect(await get(port, "/metrics")).toContain('swarmboard_healthy{board="watched",agent="summarizer"} 0');
  stopping.abort();
  await running;
  expect(await get(port, "/health")).toBe("no answer");
});

test("a metrics port that is no port is refused by name", async () => {
  servePort("http");
  await expect(runAgent({ on: "findings", handle() {} })).rejects.toThrow(/SWARMBOARD_METRICS_PORT is "http"/);
});
