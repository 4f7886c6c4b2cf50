import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, readFile, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { dial, readCredentials } from "@swarmboard/board";
import { loadSwarm } from "@swarmboard/config";
import { decodeRecord, hasValidSignature, publicKeysOf } from "@swarmboard/core";
import { applySwarm, cliCommand, packageFolder } from "@swarmboard/deploy";
import type { TestBed } from "@swarmboard/testing";
import { expect, test } from "vitest";
import { writeApplied } from "../../packages/deploy/src/run-file.ts";
import { bed } from "../support/bed.ts";

const sdk = pathToFileURL(join(packageFolder(), "dist/index.js")).href;

const relay = (on: string, to: string, rest = "") => {
  const script = `const { runAgent } = await import("${sdk}");
    await runAgent({ on: "${on}", handle: ({ body }, { write }) => void write("${to}", body) });`;
  const run = JSON.stringify([process.execPath, "--input-type=module", "-e", script]);
  return `{ reads: ${on}, writes: ${to}, ackWaitMs: 1000, run: ${run}, ${rest} }`;
};

const yaml = (topics: string, agents: string, rest = "") =>
  `board: live\ntopics: { ${topics} }\nagents: { ${agents} }\n${rest}`;

async function apply({ local }: TestBed, text?: string, key = {}) {
  if (text) await writeFile(local.swarm.path, text);
  await applySwarm(await loadSwarm(local.swarm.path), {
    url: local.broker.url,
    stateFolder: local.stateFolder,
    ...key,
  });
}

function cli({ local }: TestBed, ...args: string[]) {
  const [node = "", ...rest] = cliCommand(...args, "--swarm", local.swarm.path);
  return promisify(execFile)(node, rest);
}

const bodies = async (swarm: TestBed, topic: string) =>
  (await swarm.board.read({ topics: [topic] })).entries.map(({ body }) => body);
const pids = (swarm: TestBed, identity: string) => swarm.local.replicas(identity).map(({ pid }) => pid);
const keyOf = (swarm: TestBed, identity: string) => readCredentials(swarm.local.access(identity).credentials);
const without = ["verifier", "review"];

/** Checks every entry and charter against the charter in force when it landed. */
async function signatures({ operator }: TestBed) {
  await operator.sync();
  const found: boolean[] = [];
  for (let seq = 2; seq <= (await operator.log.position()); seq++) {
    const message = await operator.log.get(seq);
    const record = message && decodeRecord(message, operator.session.subjects, operator.session.boardId);
    if (record?.type !== "entry" && record?.type !== "charter") continue;
    const writer = record.type === "entry" ? record.entry.writer : "admin";
    const charter = operator.rulings.charterAt(record.type === "entry" ? seq : seq - 1);
    found.push(hasValidSignature(record.envelope, publicKeysOf(charter, writer)));
  }
  return found;
}

test("an added agent and topic work at once and get the history, and nothing else is disturbed", async () => {
  const first = `first: ${relay("a", "b")}`;
  const swarm = await bed(yaml("a, b", first), { without });
  await swarm.board.append("a", "early");
  await swarm.idle();
  const undisturbed = pids(swarm, "first");
  let reconnections = 0;
  swarm.operator.session.onReconnect.add(() => reconnections++);

  const { nc, subjects } = swarm.operator.session;
  const feed = nc.subscribe(subjects.feed(subjects.boardStream, subjects.entry({ topic: "c" })), { callback() {} });

  await writeFile(swarm.local.swarm.path, yaml("a, b, c", `${first}, 二番目: ${relay("b", "c")}`));
  expect((await cli(swarm, "apply")).stdout).toContain("3 topics, 2 agents");
  await swarm.board.append("c", "by the operator");
  await swarm.board.append("a", "late");
  await expect.poll(async () => (await bodies(swarm, "c")).sort()).toEqual(["by the operator", "early", "late"]);
  expect(pids(swarm, "first")).toEqual(undisturbed);
  expect(reconnections).toBe(0);
  await expect.poll(() => feed.getReceived()).toBe(3);

  const position = await swarm.operator.log.position();
  await apply(swarm);
  expect(await swarm.operator.log.position()).toBe(position);

  const removed = await keyOf(swarm, "二番目");
  await apply(swarm, yaml("a, b, c", `first: ${relay("a", "b", "replicas: 2")}`, "broker: { quota: 5GiB }"));
  await expect.poll(() => [pids(swarm, "first").length, pids(swarm, "二番目").length]).toEqual([2, 0]);
  expect(pids(swarm, "first")).toContain(undisturbed[0]);
  expect((await swarm.operator.log.info()).config.max_bytes).toBe(5 * 1024 ** 3);
  await expect(dial(swarm.local.broker.url, removed)).rejects.toMatchObject({ code: "bad_credentials" });
});

test("a rotated agent comes back with its new key, and every signature verifies", async () => {
  const swarm = await bed(yaml("a, b", `first: ${relay("a", "b")}`), { without });
  await swarm.board.append("a", 0);
  await swarm.idle();
  const old = await Promise.all(["first", "admin", "system"].map((identity) => keyOf(swarm, identity)));

  let isRotated = false;
  const rotation = (async () => {
    for (const { identity } of old) await apply(swarm, undefined, { rotate: identity });
  })().finally(() => {
    isRotated = true;
  });
  let count = 1;
  while (!isRotated && count < 200) await swarm.board.append("a", count++);
  await rotation;
  await swarm.board.append("a", count++);

  await expect.poll(async () => new Set(await bodies(swarm, "b")).size).toBe(count);
  expect(await bodies(swarm, "b")).toHaveLength(count);
  expect(new Set(await signatures(swarm))).toEqual(new Set([true]));
  for (const key of old) {
    await expect(dial(swarm.local.broker.url, key)).rejects.toMatchObject({ code: "bad_credentials" });
    expect(publicKeysOf(swarm.operator.charter, key.identity)).toHaveLength(1);
    expect(existsSync(`${swarm.local.access(key.identity).credentials}.old`)).toBe(false);
  }
});

test("a running swarm reads its keys only under the lock that a rotation holds", async () => {
  const { local } = await bed(yaml("a", ""), { without });
  const lock = join(local.stateFolder, "locks/changes.lock");
  await mkdir(lock);
  // Abandoned long ago, so whoever wants it removes it.
  await utimes(lock, 0, 0);
  await writeApplied(local.stateFolder, { ...local.swarm, limits: { ...local.swarm.limits, depthMax: 3 } });
  await expect.poll(() => local.swarm.limits.depthMax).toBe(3);
  expect(existsSync(lock)).toBe(false);
});

test("a revoked key is cut off at once and stays so until it is rotated", async () => {
  const swarm = await bed(yaml("a", "outsider: { writes: a }"), { without });
  const outsider = await swarm.connect("outsider");
  await outsider.append("a", "before");

  expect((await cli(swarm, "revoke", "outsider")).stdout).toContain("shut out");
  await expect(outsider.append("a", "after")).rejects.toThrow();
  await expect.poll(() => outsider.read().catch(String)).toContain("no longer accepts this key");
  await apply(swarm);
  await swarm.operator.sync();
  expect(publicKeysOf(swarm.operator.charter, "outsider")).toEqual([]);

  await cli(swarm, "rotate", "outsider");
  await expect.poll(() => swarm.local.keyring.credentials.has("outsider")).toBe(true);
  await (await swarm.connect("outsider")).append("a", "again");
  expect(await bodies(swarm, "a")).toEqual(["before", "again"]);
  expect(new Set(await signatures(swarm))).toEqual(new Set([true]));
});

test("a changed policy reaches the review service", async () => {
  const topics = (action: string) => `a: { claims: text, policy: { unverifiable: ${action} } }`;
  const swarm = await bed(yaml(topics("ignore"), ""));
  await swarm.board.append("a", { text: "The first claim cites nothing." });
  await swarm.idle();
  const [review] = pids(swarm, "review");
  await apply(swarm, yaml(topics("flag"), ""));
  await expect.poll(() => pids(swarm, "review").some((pid) => pid && pid !== review)).toBe(true);
  const { seq } = await swarm.board.append("a", { text: "The second claim cites nothing." });
  const standing = async () => (await swarm.board.read({ from: seq })).entries[0]?.standing;
  await expect.poll(standing).toBe("flagged");
});

test("a change that is refused leaves keys and accounts as they were", async () => {
  const swarm = await bed(yaml("a", "outsider: { writes: a }"), { without });
  const files = () =>
    Promise.all(
      ["broker/accounts.conf", "keys/admin.json", "keys/outsider.json"].map((file) =>
        readFile(join(swarm.local.stateFolder, file), "utf8"),
      ),
    );
  const before = await files();
  await expect(apply(swarm, undefined, { rotate: "nobody" })).rejects.toThrow(/no identity "nobody"/);
  await expect(apply(swarm, undefined, { revoke: "admin" })).rejects.toThrow(/Rotate it/);
  const shrunk = yaml("a", "outsider: { writes: a }", "broker: { quota: 1MiB }");
  await expect(apply(swarm, shrunk, { rotate: "outsider" })).rejects.toThrow(/never drops any/);
  expect(await files()).toEqual(before);
});
