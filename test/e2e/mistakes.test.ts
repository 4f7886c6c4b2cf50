// What a newcomer types wrongly gets a stable code and a next step, and writes nothing.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { loadSwarm } from "@swarmboard/config";
import { cliCommand, ensureKeyring, keyPath } from "@swarmboard/deploy";
import { expect, onTestFinished, test, vi } from "vitest";
import { cli, json, running, scratchFolder } from "../support/cli.ts";

async function starter() {
  const folder = await scratchFolder();
  expect((await cli(folder, "init", ".")).code).toBe(0);
  return folder;
}

async function expectRefusals(folder: string, rows: [args: string[], said: RegExp][]) {
  for (const [args, said] of rows) {
    const { code, stderr } = await cli(folder, ...args);
    expect.soft({ args, code, stderr }).toEqual({ args, code: 1, stderr: expect.stringMatching(said) });
  }
}

const post = ["post", "--topic", "findings"];

test("mistakes that need no broker to be seen", { timeout: 400_000 }, async () => {
  const folder = await starter();
  await writeFile(join(folder, "judged.yaml"), "{ board: b, topics: { t: }, verifier: { judge: llm } }");
  await expectRefusals(folder, [
    [["trace", "x"], /^swarmboard: bad_argument: .*entry's number/],
    // What a shell leaves of `trace #6` and `retract #6`.
    [["trace"], /^swarmboard: bad_argument: .*takes #42 for a comment/],
    [["retract"], /^swarmboard: bad_argument: .*takes #42 for a comment/],
    [["trace", "6", "--limit", "0"], /--limit.*from 1 to 10000/],
    [[...post, "two", "words"], /Put quotes around text/],
    [[...post, "-5% is the drop"], /Put -- before text/],
    [[...post, "--source", "nope.md", "x"], /bad_argument: .*there is no file .*nope.md/],
    [[...post, "--source", "sources", "x"], /is not a file/],
    [[...post, "--source", "localhost:8080/page", "x"], /not a whole URL/],
    [["correct", "2", "--source", "nope.md", "x"], /there is no file/],
    [["retract", "--host", "https://bad.example/"], /Expected one host/],
    [["read", "--from", "9", "--to", "3"], /--from 9 is after --to 3/],
    [["init", "swarm.yaml/x"], /^swarmboard: bad_argument: Cannot use .*: not a directory/],
    [["up", "--swarm", "judged.yaml"], /bad_config: The judge is "llm", so it needs a model/],
  ]);
});

test("a port that is taken stops up, and a broker that never answers does not hang a command", async () => {
  const folder = await starter();
  const sockets: Socket[] = [];
  const silent = createServer((socket) => sockets.push(socket.on("error", () => {})));
  await once(silent.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    silent.close();
  });
  const { port } = silent.address() as AddressInfo;
  await expectRefusals(folder, [
    [["up", "--metrics-port", `${port}`], new RegExp(`bad_config: .*${port} is not free`)],
  ]);

  const state = join(folder, ".swarmboard");
  await ensureKeyring(await loadSwarm(folder), (identity) => keyPath(state, identity));
  vi.stubEnv("SWARMBOARD_URL", `nats://127.0.0.1:${port}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  await expectRefusals(folder, [[["read"], /broker_unreachable/]]);
});

test("mistakes against a swarm that runs, and one that has stopped", { timeout: 400_000 }, async () => {
  const folder = await starter();
  const up = await running(folder, ["up"], /Review console/);
  const path = join(folder, "swarm.yaml");
  await writeFile(path, (await readFile(path, "utf8")).replace("topics:\n", "topics:\n  新 a.b:\n"));
  await expectRefusals(folder, [
    [["post", "--topic", "新 a.b", "x"], /undeclared_topic[\s\S]*run "swarmboard apply"/],
    [["read", "--writer", "sumarizer"], /no identity "sumarizer".*"summarizer"/],
    [["verdicts", "--writer", "sumarizer"], /no identity/],
    [["parked", "--agent", "sumarizer"], /no identity/],
    [["retry", "--agent", "sumarizer"], /no identity/],
  ]);
  expect((await cli(folder, "apply")).code).toBe(0);
  const [node, ...args] = cliCommand("post", "--topic", "新 a.b", "-");
  execFileSync(node, args, { cwd: folder, input: Buffer.from("\uFEFF收入\r\n", "utf16le") });
  expect((await json(folder, "read")).entries).toMatchObject([{ body: { text: "收入" } }]);

  const keyed = ["post", "--topic", "新 a.b", "--key", "k", "--expect", "0", "x"];
  const { seq } = await json(folder, ...keyed);
  await expectRefusals(folder, [[keyed, new RegExp(`^swarmboard: conflict: [^]*--expect ${seq}\\.`)]]);

  await up.stop();
  await expectRefusals(folder, [
    [["read"], /broker_unreachable: The swarm in .* is not running/],
    [["apply"], /broker_unreachable: The swarm in .* is not running/],
  ]);
});

test("a second Ctrl-C does not wait for a handler, whose trigger comes again", { timeout: 400_000 }, async () => {
  const folder = await starter();
  const agent = join(folder, "agents/summarizer.mjs");
  const working = await readFile(agent, "utf8");
  await writeFile(
    agent,
    `import { runAgent } from "swarmboard";
     await runAgent({ on: "findings", handle: (_, { signal }) => new Promise(() => {
       console.log("begun");
       signal.onabort = () => console.log("drained in full");
     }) });`,
  );
  const path = join(folder, "swarm.yaml");
  await writeFile(path, (await readFile(path, "utf8")).replace("replicas: 1", "ackWaitMs: 2000"));
  const up = await running(folder, ["up"], /is up at/);
  await json(folder, ...post, "Slow.");
  await expect.poll(() => up.output).toContain("| begun");
  const pressing = setInterval(() => /at once\. Unfinished/.test(up.output) || up.stop(), 200);
  expect(await up.stop().finally(() => clearInterval(pressing))).toBe(0);
  expect(up.output).toContain("Stopping at once");
  expect(up.output).not.toContain("drained in full");

  await writeFile(agent, working);
  await running(folder, ["up"], /is up at/);
  await expect.poll(async () => (await json(folder, "read", "--topic", "summaries")).entries).toHaveLength(1);
});
