// 500 tasks, in a fifth of which a first attempt changes a figure. The rules judge; no model is called.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { pause } from "@swarmboard/board";
import { startTestBed, type TestBed } from "@swarmboard/testing";
import { pump, quantile, type Row, type Settings } from "./measure.ts";

const inFlight = 50;
const killEveryMs = 3000;
/** A task that has neither ended nor asked for a person by then has hung. */
const hungMs = 120_000;
const program = fileURLToPath(new URL("programs/figures.mjs", import.meta.url));
const factOf = (index: number): string => `Acme has ${1000 + 7 * index} employees.`;

export async function checked({ share }: Settings): Promise<Row[]> {
  const count = Math.ceil(500 * share);
  return [...(await measure(count, false)), ...(await measure(count, true))];
}

async function measure(count: number, kills: boolean): Promise<Row[]> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "bench-checked-")));
  const agent = (name: string, reads: string, writes: string) => {
    return { reads, writes, run: [process.execPath, program, name], replicas: 2, concurrency: 8, ackWaitMs: 5000 };
  };
  const settings = {
    board: "bench",
    topics: { questions: {}, findings: { claims: "text" }, answers: { claims: "text", output: true } },
    agents: {
      researcher: agent("researcher", "questions", "findings"),
      writer: agent("writer", "findings", "answers"),
    },
    verifier: { judge: "rules", sources: { folders: ["sources"] } },
    review: { policy: { contradicted: "redo", unsupported: "redo", exposed: "redo" } },
  };
  mkdirSync(join(folder, "sources"));
  writeFileSync(join(folder, "swarm.yaml"), JSON.stringify(settings));
  const swarm = await startTestBed({ path: folder });
  const finished = new AbortController();
  try {
    const killing = kills ? killInTurn(swarm, finished.signal) : 0;
    const outcomes: string[] = [];
    const seconds: number[] = [];
    await pump(count, inFlight, async (index) => {
      const path = join(folder, "sources", `${index}.txt`);
      writeFileSync(path, factOf(index));
      const errs = index % 5 > 0 ? "" : index % 10 > 0 ? "writer" : "researcher";
      const startMs = performance.now();
      const { task } = await swarm.board.submit("questions", { uri: pathToFileURL(path).href, errs });
      outcomes.push(await outcomeOf(swarm, task, factOf(index)));
      seconds.push((performance.now() - startMs) / 1000);
    });
    finished.abort();
    const { entries } = await swarm.board.read({ topics: ["findings", "answers"] });
    const facts = new Set(outcomes.map((_, index) => factOf(index)));
    const erred = new Set(entries.filter(({ body }) => !facts.has(body.text)).map(({ task }) => task));
    const title = `${count} tasks${kills ? `, ${await killing} kills` : ""}`;
    const row = (work: string, value: number, unit = "tasks"): Row => ({
      work: `${title}: ${work}`,
      unit,
      ours: [value],
    });
    const tally = (outcome: string): number => outcomes.filter((item) => item === outcome).length;
    if (tally("wrong") + tally("hung") > 0 || tally("right") < 0.97 * count) process.exitCode = 1;
    return [
      row("a wrong figure was written", erred.size),
      row("delivered right, with no person", tally("right")),
      row("delivered wrong", tally("wrong")),
      row("waiting for a person", tally("waiting")),
      row("failed", tally("failed")),
      row("hung", tally("hung")),
      row(`median from submit to result, ${inFlight} at once`, quantile(seconds, 0.5), "s"),
      row("slowest", quantile(seconds, 1), "s"),
    ];
  } finally {
    finished.abort();
    await swarm.stop();
    rmSync(folder, { recursive: true });
  }
}

async function outcomeOf({ board }: TestBed, task: string, fact: string): Promise<string> {
  const needsPerson = new AbortController();
  try {
    const { entries } = await board.result(task, {
      timeoutMs: hungMs,
      signal: needsPerson.signal,
      onStatus: ({ state }) => (state === "waiting" ? needsPerson.abort() : undefined),
    });
    return entries.length === 1 && entries[0].body.text === fact ? "right" : "wrong";
  } catch (error) {
    if (needsPerson.signal.aborted) return "waiting";
    console.error(error.message);
    return error.code === "timeout" ? "hung" : "failed";
  }
}

/** Kills a replica of each service in turn, and starts another. Returns how many it killed. */
async function killInTurn({ local }: TestBed, signal: AbortSignal): Promise<number> {
  const services = ["review", "researcher", "writer", "verifier"];
  let killed = 0;
  for (await pause(killEveryMs, signal); !signal.aborted; await pause(killEveryMs, signal)) {
    const service = services[killed++ % services.length];
    await local.replicas(service)[0]?.kill();
    local.start(service);
  }
  return killed;
}
