import { appendFile, mkdir, readdir, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Agent } from "@swarmboard/agent";
import { readQueues, untilIdle, VerdictLog } from "@swarmboard/board";
import { setPaused } from "@swarmboard/deploy";
import { askReview } from "@swarmboard/operator";
import { expect, onTestFinished, test } from "vitest";
import { dump, swarmboard, swarmFolder, upIn } from "../support/operating.ts";

const yaml = (sources = "sources") => `
board: kept
topics: { jobs: { claims: text }, results: }
agents:
  worker: { reads: jobs, writes: results, concurrency: 4, attemptsMax: 1 }
verifier: { sources: { folders: ${JSON.stringify(sources)} } }
`;
const worker: Agent = {
  on: "jobs",
  handle({ seq, body }, { write }) {
    if (body === "bad") throw new Error("no");
    for (const index of [0, 1, 2]) write("results", `${seq}.${index}`);
  },
};
const services = ["review", "verifier"];
const idle = ({ operator }) => untilIdle(operator, () => new Set([...services, "worker"]), 100_000);
const text = "The reservoir holds 420 megalitres.";

async function withSource() {
  const folder = await swarmFolder(yaml(), onTestFinished);
  await mkdir(join(folder, "sources"));
  await writeFile(join(folder, "sources/survey.txt"), text);
  return { folder, sources: [pathToFileURL(join(folder, "sources/survey.txt")).href] };
}

test("a backup of a busy swarm restores to one that finishes its work, with nothing lost or doubled", async () => {
  const { folder, sources } = await withSource();
  const before = await upIn(folder, services, onTestFinished);
  const drain = before.run("worker", worker);
  await before.board.append("jobs", { text }, { sources });
  await idle(before);
  let isBackedUp = false;
  const posting = (async () => {
    while (!isBackedUp) {
      const { seq } = await before.board.append("jobs", { text }, { sources });
      await askReview(before.operator.session, "decide", { action: "flag", selector: { seqs: [seq] }, reviewer: "a" });
    }
  })();
  const printed = await swarmboard(folder, ["backup", "copy"]).finally(() => (isBackedUp = true));
  const through = Number(/through #(\d+)/.exec(printed)?.[1]);
  await posting;
  const { boardStream, verdictStream } = before.operator.session.subjects;
  const original = await dump(before.operator, boardStream);
  await drain();
  await before.local.stop();

  const elsewhere = await swarmFolder(yaml(join(folder, "sources")), onTestFinished);
  await swarmboard(elsewhere, ["restore-backup", join(folder, "copy")]);
  const after = await upIn(elsewhere, services, onTestFinished);
  after.run("worker", worker);
  await idle(after);
  expect((await dump(after.operator, boardStream)).slice(0, through)).toEqual(original.slice(0, through));
  const jobs = (await after.board.read({ topics: ["jobs"] })).entries.map(({ seq }) => seq);
  const results = (await after.board.read({ topics: ["results"] })).entries.map(({ body }) => body);
  expect(jobs.length).toBeGreaterThan(1);
  expect(results.sort()).toEqual(jobs.flatMap((seq) => [0, 1, 2].map((index) => `${seq}.${index}`)).sort());
  const judged: number[] = [];
  for await (const { entry, verdict } of new VerdictLog(after.operator.session).scan())
    if (verdict === "supported") judged.push(entry);
  expect(judged.sort()).toEqual(jobs.sort());
  const notes = (await dump(after.operator, verdictStream)).filter((line) => line.includes(" verdict.kept.note "));
  expect(notes.length).toBeGreaterThanOrEqual(after.operator.rulings.roots.size);
});

test("a stopped swarm's four streams, queues and keys come back exactly, and nothing is ever overwritten", async () => {
  const { folder, sources } = await withSource();
  await expect(swarmboard(folder, ["backup", "copy"])).rejects.toThrow(/has never run/);
  const before = await upIn(folder, services, onTestFinished);
  const drain = before.run("worker", worker);
  await before.board.append("jobs", { text }, { sources });
  await before.board.append("jobs", "bad");
  await idle(before);
  await drain();
  await setPaused(before.operator, "worker", true);
  await before.board.append("jobs", "waiting");
  await idle(before);
  const contents = ({ operator }) => {
    const { boardStream, verdictStream, evidenceStream, stateStream } = operator.session.subjects;
    const streams = [boardStream, verdictStream, evidenceStream, stateStream].map((stream) => dump(operator, stream));
    return Promise.all([...streams, readQueues(operator)]);
  };
  const expected = await contents(before);
  expect(expected.map((lines) => lines.length > 0)).not.toContain(false);
  await before.local.stop();

  await swarmboard(folder, ["backup", "copy"]);
  expect((await stat(join(folder, "copy/keys/operator.json"))).mode & 0o077).toBe(0);
  await expect(swarmboard(folder, ["backup", "copy"])).rejects.toThrow(/is not empty/);
  await expect(swarmboard(folder, ["restore-backup", "copy"])).rejects.toThrow(/holds a board/);
  await rm(join(folder, ".swarmboard"), { recursive: true });
  await swarmboard(folder, ["restore-backup", "copy"]);
  const after = await upIn(folder, [], onTestFinished);
  expect(await contents(after)).toEqual(expected);
  expect(after.local.keyring.credentials).toEqual(before.local.keyring.credentials);

  const other = await swarmFolder(yaml().replace("kept", "other"), onTestFinished);
  await expect(swarmboard(other, ["restore-backup", join(folder, "copy")])).rejects.toThrow(/of the board "kept"/);
  await appendFile(join(folder, "copy/board.snapshot"), "x");
  await expect(swarmboard(other, ["restore-backup", join(folder, "copy")])).rejects.toThrow(
    /board.snapshot is damaged/,
  );
  expect(await readdir(other)).toEqual(["swarm.yaml"]);
});
