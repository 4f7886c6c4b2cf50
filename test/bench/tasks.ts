import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  built,
  elapsedMs,
  payload,
  peakMegabytes,
  pump,
  type Row,
  type Settings,
  thisCheckout,
  untilIdle,
} from "./measure.ts";
import { cpuSeconds, descendants } from "./processes.ts";

const stages = [
  ["first", "in", "a"],
  ["second", "a", "b"],
  ["third", "b", "out"],
];

export async function tasks({ firstRelease, share }: Settings): Promise<Row[]> {
  const count = Math.ceil(10_000 * share);
  const ours = await runTasks(thisCheckout, count);
  const theirs = firstRelease ? await runTasks(firstRelease, count) : undefined;
  const row = (work: string, unit: string, figure: (run: typeof ours) => number): Row => ({
    work,
    unit,
    ours: [figure(ours)],
    peer: theirs && { name: "first release", values: [figure(theirs)] },
  });
  return [
    row(`${count.toLocaleString("en")} tasks through three agents, each finished once`, "s", (run) => run.seconds),
    ...["agents", "services", "broker"].flatMap((group) => [
      row(`processor time then: ${group}`, "s", (run) => run.usage[group].cpuSeconds),
      row(`peak memory of one process then: ${group}`, "MB", (run) => run.usage[group].megabytes),
    ]),
  ];
}

async function runTasks(checkout: string, count: number) {
  const folder = mkdtempSync(join(tmpdir(), "bench-tasks-"));
  const env = { BENCH_SDK: built(checkout, "index.js"), BENCH_START_FILE: join(folder, "start") };
  const relay = fileURLToPath(new URL("programs/relay.mjs", import.meta.url));
  const agents = stages.map(([name, reads, writes]) => [
    name,
    { reads, writes, concurrency: 64, env, run: [process.execPath, relay, reads, writes] },
  ]);
  const topics = { in: {}, a: {}, b: {}, out: {} };
  const { startSwarm } = await import(built(checkout, "testing.js"));
  const swarm = await startSwarm({
    yaml: JSON.stringify({ board: "bench", topics, agents: Object.fromEntries(agents) }),
  });
  try {
    // All are in flight before the first is taken.
    await pump(count, 64, () => swarm.board.append("in", payload));
    const processes = descendants().map(({ pid, command }) => ({
      pid,
      group: command.includes(relay) ? "agents" : command.includes("nats-server") ? "broker" : "services",
      cpuBefore: cpuSeconds(pid),
    }));
    const ms = await elapsedMs(async () => {
      writeFileSync(env.BENCH_START_FILE, "");
      await untilIdle(swarm, 600_000);
    });
    const usage: Record<string, { cpuSeconds: number; megabytes: number }> = {};
    for (const { pid, group, cpuBefore } of processes) {
      usage[group] ??= { cpuSeconds: 0, megabytes: 0 };
      usage[group].cpuSeconds += cpuSeconds(pid) - cpuBefore;
      usage[group].megabytes = Math.max(usage[group].megabytes, peakMegabytes(pid));
    }
    const { entries } = await swarm.board.read({ topics: ["out"] });
    const finished = new Set(entries.map(({ task }) => task)).size;
    if (finished !== count || entries.length !== count)
      throw new Error(`${finished} of ${count} tasks finished, with ${entries.length} outputs`);
    return { seconds: ms / 1000, usage };
  } finally {
    await swarm.stop();
    rmSync(folder, { recursive: true });
  }
}
