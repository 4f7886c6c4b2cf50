// A seeded history of posts, verdicts, rulings, applies and restarts on a real swarm.
import { readdir, readFile, rm, truncate, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { dial, VerdictLog } from "@swarmboard/board";
import { loadSwarm } from "@swarmboard/config";
import { hasCode, verdictKinds } from "@swarmboard/core";
import { applySwarm } from "@swarmboard/deploy";
import { askReview } from "@swarmboard/operator";
import { startTestBed } from "@swarmboard/testing";
import fc from "fast-check";
import { vi } from "vitest";

const yamlOf = (hasAnalyst: boolean) => `
board: history
topics: { facts: , findings: { claims: text }, memos: { held: true, claims: text }, summaries: { claims: text }, analyses: }
agents:
  summarizer: { reads: [findings, memos], writes: summaries }
  ${hasAnalyst ? "analyst: { reads: summaries, writes: analyses }" : ""}
review: { policy: { contradicted: redo, exposed: redo }, rerunDelayMs: 20 }
broker: { sync: lazy }`;

const summarizer = {
  on: ["findings", "memos"],
  async handle({ body }, { write, view }) {
    const facts = await view({ topics: ["facts"], task: null });
    write("summaries", body, { cites: facts.entries.slice(-1) });
  },
};
const analyst = { on: "summaries", handle: ({ body }, { write }) => void write("analyses", body) };

/** What may become of the projection's files while review is down. */
export const damages = {
  kept: async () => {},
  deleted: (path) => rm(path),
  truncated: (path) => truncate(path, 5000),
  async overwritten(path) {
    const bytes = await readFile(path);
    await writeFile(path, bytes.fill(0x55, bytes.length >> 2, bytes.length >> 1));
  },
};

export async function restartReview(swarm, damage = damages.kept, how: "stop" | "kill" = "stop") {
  await swarm.local.replicas("review")[0][how]();
  const folder = join(swarm.local.stateFolder, "projection");
  for (const name of await readdir(folder)) await damage(join(folder, name));
  swarm.local.start("review");
  for (let isUp = false; !isUp; ) {
    isUp = await askReview(swarm.operator.session, "replicas", {}).then(
      () => true,
      (error) => (hasCode(error, "review_unreachable") ? false : Promise.reject(error)),
    );
  }
}

const kinds = [
  "post",
  "post",
  "verdict",
  "verdict",
  "correct",
  "correct",
  "retract",
  "retract",
  "restore",
  "undo",
  "dismiss",
  "release",
];

/** Returns the swarm, which the caller stops, and each board position at which it was idle. */
export async function runHistory(seed: number, length: number) {
  const swarm = await startTestBed({ yaml: yamlOf(true), without: ["verifier"], agents: { summarizer } });
  const { board, local, operator } = swarm;
  const verifier = await dial(local.broker.url, local.keyring.credentials.get("verifier"));
  const verdicts = new VerdictLog(verifier);
  let stopAnalyst = swarm.runAgent("analyst", analyst);
  const idleAt: number[] = [];
  const draws = fc.sample(fc.noBias(fc.tuple(fc.constantFrom(...kinds), fc.nat(), fc.nat())), {
    seed,
    numRuns: length,
  });
  try {
    for (const [index, [kind, which, how]] of draws.entries()) {
      const { entries } = await board.read();
      const fits = {
        verdict: ({ topic }) => ["findings", "memos", "summaries"].includes(topic),
        correct: (entry) => entry.kind === "entry" && entry.supersededBy === undefined,
        retract: ({ standing }) => standing !== "retracted",
        restore: ({ standing }) => standing === "retracted",
        undo: ({ standing }) => standing === "retracted",
        dismiss: ({ standing }) => standing === "flagged",
        release: ({ standing }) => standing === "held",
      }[kind];
      const choices = entries.filter(fits ?? (() => false)).slice(-8);
      const target = choices[which % choices.length];
      if (!target) {
        const topic = ["facts", "findings", "findings", "memos"][how % 4];
        await board.append(topic, { text: `post ${index}` }, topic === "facts" ? { task: null } : {});
      } else if (kind === "verdict") {
        const { seq: entry, topic, writer, task } = target;
        const found = {
          verdict: verdictKinds[how % 4],
          reason: "",
          basis: "sources",
          parts: [],
          sources: [],
          judge: "test",
        };
        await verdicts.add({ entry, topic, writer, task, ...found }, (await verdicts.latest(entry))?.seq ?? 0);
      } else {
        const ruling =
          kind === "correct"
            ? swarm.correct(target.seq, { text: `correction ${index}` })
            : swarm.rule(kind, target.seq);
        await ruling.catch((error) =>
          hasCode(error, "ruling_conflict", "bad_supersession") ? undefined : Promise.reject(error),
        );
      }
      if (index === length >> 2 || index === length >> 1) await toggleAnalyst();
      if (index === (3 * length) >> 2) await restartReview(swarm, damages.kept, "kill");
      // Some steps land on a swarm that is still at work.
      if (how % 3 === 0) continue;
      await swarm.idle();
      idleAt.push(await operator.log.position());
    }
    await swarm.idle();
    return { swarm, idleAt };
  } catch (error) {
    await swarm.stop();
    throw error;
  } finally {
    await verifier.close();
  }

  async function toggleAnalyst() {
    await stopAnalyst?.();
    const before = local.swarm;
    await writeFile(local.swarm.path, yamlOf(!stopAnalyst));
    await applySwarm(await loadSwarm(local.swarm.path), { url: local.broker.url, stateFolder: local.stateFolder });
    await vi.waitUntil(() => local.swarm !== before, 60_000);
    await operator.syncCharters();
    stopAnalyst = stopAnalyst ? undefined : swarm.runAgent("analyst", analyst);
  }
}
