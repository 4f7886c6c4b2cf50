// Processor time for each input of one join and of one gather, at 100 inputs and at 10,000.
import { fileURLToPath } from "node:url";
import { startTestBed, type TestBed } from "@swarmboard/testing";
import { elapsedMs, pump, type Row, type Settings } from "./measure.ts";
import { cpuSeconds, descendants } from "./processes.ts";

const program = fileURLToPath(new URL("programs/gather.mjs", import.meta.url));
const timeoutMs = 600_000;

export async function joins({ share }: Settings): Promise<Row[]> {
  const agent = (name: string, reads: string[], writes: string) => {
    return { reads, writes, run: [process.execPath, program, name], concurrency: 32 };
  };
  const settings = {
    board: "bench",
    topics: { parts: {}, ends: {}, questions: {}, assignments: {}, findings: {}, reports: { output: true } },
    agents: {
      joiner: agent("joiner", ["parts", "ends"], "reports"),
      planner: agent("planner", ["questions"], "assignments"),
      researcher: agent("researcher", ["assignments"], "findings"),
      writer: agent("writer", ["questions", "findings"], "reports"),
    },
    limits: { taskEntriesMax: 100_000 },
  };
  const swarm = await startTestBed({ yaml: JSON.stringify(settings) });
  try {
    const rows: Row[] = [];
    for (const [name, run] of Object.entries({ join, gather })) {
      // Warms up.
      await run(swarm, 100);
      for (const count of [100, Math.ceil(10_000 * share)]) {
        const before = usedSeconds();
        const ms = await elapsedMs(() => run(swarm, count));
        const work = `a ${name} of ${count.toLocaleString("en")} inputs, in ${(ms / 1000).toFixed(1)} s`;
        for (const [group, seconds] of usedSeconds()) {
          const perInputMs = (1000 * (seconds - (before.get(group) ?? 0))) / count;
          rows.push({ work: `${work}: ${group}`, unit: "ms of processor time an input", ours: [perInputMs] });
        }
      }
    }
    return rows;
  } finally {
    await swarm.stop();
  }
}

async function join({ board }: TestBed, count: number): Promise<void> {
  const { task } = await board.append("parts", 0);
  await pump(count - 2, 64, (at) => board.append("parts", at, { task }));
  await board.append("ends", 0, { task });
  requireInputs((await board.result(task, { timeoutMs })).entries, count);
}

async function gather({ board }: TestBed, count: number): Promise<void> {
  const { task } = await board.submit("questions", count);
  requireInputs((await board.result(task, { timeoutMs })).entries, count);
}

function requireInputs(reports: { body: unknown }[], count: number): void {
  const given = reports.map(({ body }) => body).join();
  if (given !== `${count}`) throw new Error(`Of ${count} inputs, the reports had: ${given}`);
}

function usedSeconds(): Map<string, number> {
  const used = new Map<string, number>();
  for (const { pid, command } of descendants()) {
    const group = command.includes(program) ? "agents" : command.includes("nats-server") ? "broker" : "services";
    used.set(group, (used.get(group) ?? 0) + cpuSeconds(pid));
  }
  return used;
}
