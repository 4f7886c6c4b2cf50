import { readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { loadSwarm } from "@swarmboard/config";
import { startLocalSwarm } from "@swarmboard/deploy";
import { expect, onTestFinished, test } from "vitest";
import { swarmFolder, upIn } from "../support/operating.ts";

const names = (prefix, count) => Array.from({ length: count }, (_, at) => `${prefix}${at}`);

function yamlOf(agents: number) {
  const topics = names("t", 50);
  return `board: large\ntopics: { ${topics} }\nagents: { ${names("a", agents).map((name) => `${name}: { reads: [${topics}] }`)} }`;
}

test("a start that is aborted among its queues ends there, and the next start works", async () => {
  const folder = await swarmFolder(yamlOf(40), onTestFinished);
  const stopping = new AbortController();
  const starting = startLocalSwarm(await loadSwarm(folder), { signal: stopping.signal, onLine() {} });
  const queues = async () =>
    (await readdir(folder, { recursive: true })).filter((path) => /BOARD_[^/]*\/obs\/[^/]+$/.test(path)).length;
  await expect.poll(queues).toBeGreaterThan(0);
  stopping.abort();
  await expect(starting).rejects.toBe(stopping.signal.reason);
  expect(await queues()).toBeLessThan(2000);

  await writeFile(join(folder, "swarm.yaml"), yamlOf(1));
  const { board } = await upIn(folder, [], onTestFinished);
  expect((await board.append("t0", "up")).seq).toBe(2);
});
