import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { startTestBed } from "@swarmboard/testing";
import { truth } from "./research-swarm.ts";

/** One swarm for many tests: each works in a topic of its own, and filters the inbox by it. */
export async function rulingSwarm() {
  const folder = await mkdtemp(join(tmpdir(), "swarmboard-sources-"));
  const yaml = `
board: shift
erasable: true
topics:
  nested: { claims: text }
  races: { claims: text }
  lost: { claims: text }
  twins: { claims: text }
  unseen: { claims: text, held: true }
  keys: { claims: text }
  queued: { claims: text, held: true, policy: { supported: queue, contradicted: queue } }
  memos: { held: true, claims: items.note }
  drafts: { held: true }
  pages: { held: true }
  staff: { claims: text, conflicts: true, output: true }
  prices: { claims: text, recheck: 1s }
  notes:
verifier: { sources: { folders: [${JSON.stringify(folder)}] } }
review: { reviewers: [ada, 李雷, leaver], viewers: [auditor] }`;
  const swarm = await startTestBed({ yaml });
  const publish = async (name: string, text: string) => {
    await writeFile(join(folder, name), text);
    return pathToFileURL(join(folder, name)).href;
  };
  const source = await publish("trial.txt", `${truth} The trial ran for a week.`);
  return {
    ...swarm,
    publish,
    source,
    post: async (topic: string, text: string, options = {}) =>
      (await swarm.board.append(topic, { text }, { sources: [source], ...options })).seq,
    standings: (...seqs: number[]) => Promise.all(seqs.map(async (seq) => (await swarm.board.get(seq)).standing)),
    async stop() {
      await swarm.stop();
      await rm(folder, { recursive: true });
    },
  };
}
