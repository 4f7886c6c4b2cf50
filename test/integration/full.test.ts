// What happens when a stream, the disk or the broker's list of queues is full.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { headers } from "@nats-io/transport-node";
import { boardOf, readAlerts, readQueues, readQuotas } from "@swarmboard/board";
import { parseSwarm } from "@swarmboard/config";
import { applySwarm, launchEmbeddedBroker } from "@swarmboard/deploy";
import { askReview } from "@swarmboard/operator";
import { expect, onTestFinished, test } from "vitest";
import { consumerNames } from "../../packages/deploy/src/queues.ts";
import { swarmboard, swarmFolder, upIn } from "../support/operating.ts";
import { raw } from "../support/raw.ts";

const yaml = (quota, agents = "worker: { reads: jobs, writes: results, attemptsMax: 1 }") => `
board: b
topics: { jobs: , results: }
agents: { flooder: { writes: jobs }, ${agents} }
broker: { quota: ${quota}, sync: lazy }
`;
const change = async (folder, text) => {
  await writeFile(join(folder, "swarm.yaml"), text);
  return swarmboard(folder, ["apply"]);
};
const codes = async (operator) => (await readAlerts(operator, undefined)).map(({ code }) => code);

/** Stores ever smaller messages until not even an empty one fits. Returns how many. */
async function fill(session, subjectOf, firstBytes) {
  let count = 0;
  for (let bytes = firstBytes; bytes >= 0; bytes = bytes === 0 ? -1 : bytes >> 2) {
    for (; ; count++) {
      const reply = await session.ask(subjectOf(count), Buffer.alloc(bytes));
      if (typeof reply === "string" || reply.json().error) break;
    }
  }
  return count;
}

test("a full board takes rulings and charters, and no raw writer gets at their room", async () => {
  const folder = await swarmFolder(yaml("64KiB"), onTestFinished);
  const swarm = await upIn(folder, ["review"], onTestFinished);
  const { seq } = await swarm.board.append("jobs", "bad");
  const flooder = await raw(swarm, "flooder");
  const subject = () => flooder.subjects.entry({ topic: "jobs", writer: "flooder", task: "t", key: null });
  expect(await fill(flooder, subject, 4096)).toBeGreaterThan(10);

  const request = { action: "retract", selector: { seqs: [seq] }, reviewer: "me" };
  await expect.poll(() => askReview(swarm.operator.session, "replicas", {})).toBeDefined();
  await askReview(swarm.operator.session, "decide", request);
  expect((await swarm.board.get(seq)).standing).toBe("retracted");
  expect(await fill(flooder, subject, 4096)).toBe(0);
  // The answer that first-release clients report as `board_full`.
  expect((await flooder.ask(subject(), "")).json().error.description).toBe("maximum bytes exceeded");
  expect(await flooder.ask(flooder.subjects.maintenance("reserve"), "{}")).toBe("absent");
  await expect(swarm.board.append("jobs", "x")).rejects.toMatchObject({ code: "board_full" });
  expect((await readQuotas(swarm.operator.session))[0]).toMatchObject({ bytesMax: 65_536, onReserve: true });

  await swarmboard(folder, ["revoke", "flooder"]);
  await swarm.local.stop();
  const again = await upIn(folder, [], onTestFinished);
  expect(again.operator.charter.identities).toContainEqual({ name: "flooder", publicKeys: [] });
  await expect(again.board.append("jobs", "x")).rejects.toMatchObject({ code: "board_full" });
  await change(folder, yaml("1MiB"));
  const last = await again.board.append("jobs", "x");
  expect((await again.operator.log.info()).state).toMatchObject({ first_seq: 1, messages: last.seq });
  expect(await codes(again.operator)).not.toContain("quota");
});

test("a writer that floods the state stream is refused there, and its junk is removed", async () => {
  const folder = await swarmFolder(yaml("1GiB"), onTestFinished);
  const swarm = await upIn(folder, [], onTestFinished);
  const { state } = await swarm.open("flooder");
  const kept = await state.keepTemplate("a real template");
  const flooder = await raw(swarm, "flooder");
  // In headers, which a batched read does not show.
  const junk = headers();
  junk.set("Junk", "x".repeat(60_000));
  for (let count = 0; count < 1200; count++) await flooder.ask(`state.b.template.flooder.${count}`, "", junk);

  await expect.poll(() => codes(swarm.operator)).toContain("state_blocked");
  await expect(state.keepTemplate("another")).rejects.toMatchObject({ code: "board_full" });
  swarm.run("worker", { on: "jobs", handle: () => Promise.reject(new Error("no")) });
  await swarm.board.append("jobs", "x");
  await expect.poll(() => swarm.operator.state.parked()).toHaveLength(1);
  const messages = async () => (await state.log.info()).state.messages;
  await expect.poll(messages).toBe(2);
  expect(await state.template(kept)).toBe("a real template");

  expect(await swarmboard(folder, ["discard", "flooder"])).toContain("Removed 1 record");
  await expect.poll(messages).toBe(1);
  await swarmboard(folder, ["apply"]);
  await state.keepTemplate("another");
});

test("the queue of an agent that is removed goes, and comes back where it stopped", async () => {
  const folder = await swarmFolder(yaml("1GiB"), onTestFinished);
  const swarm = await upIn(folder, [], onTestFinished);
  const handled = [];
  const agent = { on: "jobs", handle: ({ body }) => void handled.push(body) };
  const drain = swarm.run("worker", agent);
  await swarm.board.append("jobs", "before");
  await expect.poll(() => handled).toEqual(["before"]);
  await drain();

  await change(folder, yaml("1GiB", ""));
  const admin = await raw(swarm, "admin");
  expect(await consumerNames(admin, admin.subjects.boardStream)).toEqual([expect.stringMatching(/^verifier/)]);
  await swarm.board.append("jobs", "meanwhile");
  await change(folder, yaml("1GiB"));
  swarm.run("worker", agent);
  await expect.poll(() => handled).toEqual(["before", "meanwhile"]);
});

test("a swarm has more queues than the broker's default, and past the limit is refused as it is read", async () => {
  const topics = Array.from({ length: 50 }, (_, at) => `t${at}`);
  const large = (agents) => `
board: b
broker: { sync: lazy }
topics: { ${topics.join(", ")} }
agents: { ${Array.from({ length: agents }, (_, at) => `a${at}: { reads: [${topics}] }`).join(", ")} }`;
  expect(() => parseSwarm(large(100), "swarm.yaml")).not.toThrow();
  expect(() => parseSwarm(large(101), "swarm.yaml")).toThrow(/5050 queues.*at most 5000/);
  const { operator } = await upIn(await swarmFolder(large(21), onTestFinished), [], onTestFinished);
  expect(await readQueues(operator)).toHaveLength(1051);
});

test("on a broker with a small max_payload, apply warns, and a larger write or charter says why it is refused", async () => {
  const folder = await swarmFolder(yaml("1GiB"), onTestFinished);
  const small = (request) =>
    launchEmbeddedBroker({
      ...request,
      config: (place) => request.config(place).replace(/max_payload: \d+/, "max_payload: 8192"),
    });
  const { board, operator, local } = await upIn(folder, [], onTestFinished, small);
  const { stateFolder, broker, swarm } = local;
  expect(await applySwarm(swarm, { url: broker.url, stateFolder })).toEqual([expect.stringContaining("8192 bytes")]);
  const refusal = { code: "limit_exceeded", message: expect.stringContaining("max_payload of 8192") };
  await expect(board.append("jobs", "x".repeat(9000))).rejects.toMatchObject(refusal);
  const many = Array.from({ length: 40 }, (_, at) => `a${at}: { reads: jobs }`).join(", ");
  await expect(change(folder, yaml("1GiB", many))).rejects.toThrow(/charter takes.*8192\. Nothing was changed/);
  expect(await readQueues(operator)).toHaveLength(2);
});

test("a full disk is announced and named, and writes resume when it has room", async ({ skip }) => {
  const folder = await swarmFolder(yaml("1GiB"), onTestFinished);
  const disk = join(folder, ".swarmboard");
  await mkdir(disk);
  skip(spawnSync("mount", ["-t", "tmpfs", "-o", "size=12m", "tmpfs", disk]).status !== 0, "it may not mount a disk");
  onTestFinished(() => void execFileSync("umount", [disk]));
  const { board, operator, open } = await upIn(folder, [], onTestFinished);
  const write = () => board.append("jobs", "x".repeat(9000));
  const first = await write();
  await writeFile(join(disk, "most"), Buffer.alloc(11 * 1024 ** 2));
  await expect.poll(() => codes(operator)).toContain("disk_low");

  await expect(writeFile(join(disk, "rest"), Buffer.alloc(1024 ** 2))).rejects.toMatchObject({ code: "ENOSPC" });
  await expect(write()).rejects.toMatchObject({ code: "board_full", message: expect.stringContaining("disk is full") });
  expect(await codes(operator)).toContain("disk_full");
  await rm(join(disk, "most"));
  expect((await write()).seq).toBe(first.seq + 1);
  expect((await boardOf(await open("operator")).read({})).entries).toHaveLength(2);
});
