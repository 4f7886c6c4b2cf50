// What a reader that has just started pays for one more question, as a chain grows.
//   npx tsx test/bench/consensus.ts [--sizes 100,1000,10000] [--rules 2]
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { boardOf, openConnection } from "@swarmboard/board";
import { memoryBlocks } from "@swarmboard/consensus";
import { decide, readDecisions, runMember } from "@swarmboard/consensus-runtime";
import { startTestBed } from "@swarmboard/testing";
import { catchUp, openLedger } from "../../packages/consensus-runtime/src/follower.ts";

const { values } = parseArgs({
  options: { sizes: { type: "string", default: "100,1000,10000" }, rules: { type: "string", default: "2" } },
});
const members = ["node-1", "node-2", "node-3"];
const folder = mkdtempSync(join(tmpdir(), "swarmboard-bench-"));
writeFileSync(
  join(folder, "swarm.yaml"),
  `board: long\nconsensus: { version: ${values.rules}, members: 3, miners: 1 }`,
);
const swarm = await startTestBed({ path: folder, without: [...members, "verifier", "review"] });
const stopping = new AbortController();
const thinker = {
  answer: () => ({ final: "4", text: "It is 4." }),
  score: () => ({ consistency: 9, redundancy: 9, relevance: 9, veto: false }),
};
const running = members.map((name) => runMember(thinker, { ...swarm.local.access(name), signal: stopping.signal }));

/** On a new connection: the time, and the stored messages that were read. */
async function cost(work) {
  const connection = await openConnection(swarm.local.access("operator"));
  const scan = connection.log.scan.bind(connection.log);
  let messages = 0;
  connection.log.scan = async function* (...query) {
    for await (const batch of scan(...query)) {
      messages += batch.length;
      yield batch;
    }
  };
  const startMs = performance.now();
  await work(connection);
  const tookMs = Math.round(performance.now() - startMs);
  await connection.session.close();
  return `${tookMs} ms, ${messages} messages`;
}

try {
  console.log("| question | `decide` | a member's start | the console's list |\n| --- | --- | --- | --- |");
  let asked = 0;
  for (const size of values.sizes.split(",").map(Number)) {
    const askOn = async () => {
      while (asked < size - 1) await decide(swarm.board, `What is 2 + 2? (${++asked})`);
    };
    await Promise.all(Array.from({ length: 8 }, askOn));
    const cells = [
      await cost((connection) => decide(boardOf(connection), `What is 2 + 2? (${++asked})`)),
      await cost(async (connection) => catchUp(connection, await openLedger(connection, memoryBlocks))),
      await cost(readDecisions),
    ];
    console.log(`| ${size} | ${cells.join(" | ")} |`);
  }
} finally {
  stopping.abort();
  await Promise.all(running);
  await swarm.stop();
  rmSync(folder, { recursive: true, force: true });
}
