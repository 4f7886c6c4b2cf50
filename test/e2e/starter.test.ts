import { execFileSync } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, json, running, scratchFolder } from "../support/cli.ts";

const childrenOf = (pid) =>
  execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat="], { encoding: "utf8" })
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([, parent, state]) => (pid === undefined || parent === `${pid}`) && !state?.startsWith("Z"))
    .map(([child]) => child);
const survivors = (pids) => childrenOf().filter((pid) => pids.includes(pid));

test("from init to a retraction, on a page of one's own, with the data kept across a restart", {
  timeout: 400_000,
}, async () => {
  const folder = join(await scratchFolder(), "my swarm");
  expect((await cli(join(folder, ".."), "init", "my swarm")).code).toBe(0);
  expect(await cli(folder, "init", ".")).toMatchObject({ code: 1, stderr: expect.stringContaining("exists already") });
  expect(await cli(folder, "read")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/broker_unreachable.*swarmboard up/),
  });
  await writeFile(
    join(folder, "sources", "收入 #1.html"),
    "\uFEFF<nav>81%</nav>\r\n<p>Revenue grew 12% in 2025.</p>\r\n",
  );
  const up = await running(folder, ["up"], /is up at/);
  expect(await cli(folder, "up")).toMatchObject({ code: 1, stderr: expect.stringContaining("running already") });

  const { seq, task } = await json(
    folder,
    "post",
    "--topic",
    "findings",
    "--source",
    "sources/收入 #1.html",
    "Revenue grew 21% in 2025.\u001b[2J",
  );
  await expect
    .poll(async () => (await json(folder, "read", "--topic", "summaries")).entries.at(-1))
    .toMatchObject({ standing: "flagged" });
  await expect
    .poll(async () => (await cli(folder, "verdicts", `#${seq}`)).stdout)
    .toMatch(/contradicted[\s\S]*Revenue grew 12% in 2025/);
  expect((await cli(folder, "retract", `${seq}`, "--dry-run")).stdout).toMatch(
    new RegExp(`would retract #${seq}.*\\nTainted: #`),
  );
  expect((await cli(folder, "retract", `${seq}`, "--reason", "misread")).code).toBe(0);
  expect(await cli(folder, "dismiss", `${seq}`)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("restore it instead"),
  });
  const trace = (await cli(folder, "trace", `${seq}`)).stdout;
  expect(trace).toMatch(/\[retracted\][\s\S]*└─ #\d+ summaries, by summarizer \[tainted/);
  expect(trace).not.toContain("\u001b");

  const processes = childrenOf(up.pid);
  expect(processes.length).toBeGreaterThanOrEqual(4);
  expect(await up.stop()).toBe(0);
  expect(survivors(processes)).toEqual([]);

  const again = await running(folder, ["up"], /is up at/);
  expect((await cli(folder, "report", task)).stdout).toMatch(
    /source: file:sources[\s\S]*WITHDRAWN[\s\S]*which is retracted/,
  );
  const tail = await running(folder, ["tail", "--from", "1", "--json"], /"standing":"tainted"/);
  expect(await tail.stop()).toBe(0);
  await json(folder, "restore", "--source", "sources/收入 #1.html");
  expect((await json(folder, "read", `${seq}`)).entries).toMatchObject([{ standing: "live" }]);

  const orphans = childrenOf(again.pid);
  await again.stop("SIGKILL");
  await expect.poll(() => survivors(orphans)).toEqual([]);
});

test("a mistake in swarm.yaml stops up with its line", async () => {
  const folder = await scratchFolder();
  await cli(folder, "init", ".");
  const text = (await readFile(join(folder, "swarm.yaml"), "utf8")).replace("reads: [findings]", "reads: [finding]");
  await writeFile(join(folder, "swarm.yaml"), text);
  const line = text.split("\n").findIndex((item) => item.includes("[finding]")) + 1;
  expect(await cli(folder, "up")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`swarm.yaml:${line}: agents.summarizer.reads`),
  });
});
