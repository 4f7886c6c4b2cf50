import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { bed } from "../support/bed.ts";
import { forge, raw } from "../support/raw.ts";

const alone = { without: ["verifier", "review"] };

test("16 processes making 50 increments each end at exactly 800", { timeout: 400_000 }, async () => {
  const run = JSON.stringify([process.execPath, fileURLToPath(new URL("programs/incrementer.mjs", import.meta.url))]);
  const agent = `{ writes: counters, run: ${run}, replicas: 8 }`;
  const swarm = await bed(
    `{ board: b, topics: { counters: { contention: optimistic } }, agents: { a: ${agent}, b: ${agent} } }`,
    alone,
  );
  const processes = () => [...swarm.local.replicas("a"), ...swarm.local.replicas("b")];
  const started = processes();
  await expect.poll(processes, { timeout: 380_000 }).toEqual([]);
  expect(started.map(({ failures }) => failures)).toEqual(Array(16).fill(0));
  const { entries, skipped } = await swarm.board.read({ topics: ["counters"] });
  expect([entries.map(({ body }) => body), skipped]).toEqual([
    Array.from({ length: 800 }, (_, index) => index + 1),
    [],
  ]);
});

test("an owned topic refuses even the operator", async () => {
  const swarm = await bed(
    "{ board: b, topics: { plan: { contention: owned } }, agents: { planner: { writes: plan } } }",
    alone,
  );
  await (await swarm.connect("planner")).append("plan", 1);
  await expect(swarm.board.append("plan", 2)).rejects.toMatchObject({
    code: "write_denied",
    message: expect.stringContaining("planner"),
  });
  await expect(forge(await raw(swarm, "operator"), { topic: "plan" })).rejects.toThrow(/no responders/);
});

test("a sequential topic is written in order by one coordinator, through the loss of each replica", async () => {
  const swarm = await bed(
    "{ board: b, topics: { ledger: { contention: sequential } }, agents: { a: { writes: ledger }, b: { writes: ledger } } }",
    alone,
  );
  const boards = [await swarm.connect("a"), await swarm.connect("b")];
  await expect(forge(await raw(swarm, "a"), { topic: "ledger" })).rejects.toThrow(/no responders/);
  const ledger = async () => (await swarm.board.read({ topics: ["ledger"] })).entries;
  for (const [round, replica] of swarm.local.replicas("coordinator").entries()) {
    await Promise.all(Array.from({ length: 40 }, (_, index) => boards[index % 2].append("ledger", round * 40 + index)));
    await expect.poll(async () => (await ledger()).length).toBeGreaterThan(round * 40);
    await replica.kill();
    swarm.local.start("coordinator");
  }
  await swarm.idle({ timeoutMs: 100_000 });
  const submitted = (await swarm.board.read({ topics: ["ledger/submissions"] })).entries;
  expect(submitted).toHaveLength(80);
  expect(await ledger()).toMatchObject(
    submitted.map(({ seq, body, writer }) => ({
      body,
      writer: "coordinator",
      reliesOn: [seq],
      provenance: { submitter: writer },
    })),
  );
});
