// What only goes wrong on a cluster. The tests share three nodes, and each leaves them healthy.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { BoardWriter, boardOf, type Connection, dial, openConnection, publish, readQueues } from "@swarmboard/board";
import { loadSwarm } from "@swarmboard/config";
import { addressOf, encodeEntry } from "@swarmboard/core";
import { applySwarm, setPaused } from "@swarmboard/deploy";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { type Cluster, launchCluster, leaderOf, until, untilReplicated } from "../support/cluster.ts";
import { dump, swarmboard, swarmFolder, upIn } from "../support/operating.ts";

const yaml = ({ agents = "", quota = "2MiB" } = {}) => `
board: trio
topics: { notes: , other: , jobs: , tallies: { contention: optimistic } }
agents:
  a: &writer { writes: [notes, other, tallies] }
  b: *writer
  c: *writer
  worker: { reads: jobs, writes: notes }
  ${agents}
broker: { replicas: 3, quota: ${quota} }
`;

const endings: (() => Promise<unknown>)[] = [];
const atEnd = (end) => void endings.push(end);
let folder: string;
let swarm: Awaited<ReturnType<typeof upIn>>;
let cluster: Cluster;
let admin: Connection["session"];
/** The writers a, b and c, each on a node of its own. */
let writers: Connection[];

beforeAll(async () => {
  folder = await swarmFolder(yaml(), atEnd);
  swarm = await upIn(folder, [], atEnd, launchCluster);
  cluster = swarm.local.broker as Cluster;
  admin = (await swarm.open("admin", cluster.nodes.map(({ url }) => url).join(","))).session;
  writers = await Promise.all(["a", "b", "c"].map((name, index) => swarm.open(name, cluster.nodes[index].url)));
});
beforeEach(async () => {
  await untilReplicated(admin);
  for (const reader of [...writers, swarm.operator]) await until("a client to be served", () => reader.log.position());
});
afterAll(async () => {
  for (const end of endings.reverse()) await end();
});

const range = (length) => Array.from({ length }, (_, index) => index);
const bodies = async (task, reader = swarm.operator) => (await reader.read({ task })).entries.map(({ body }) => body);

/** As an agent's runtime lands a run: the first output takes the once key. */
async function landRun(reader: Connection, task: string, outputs: unknown[], topic = "notes") {
  const writer = new BoardWriter(reader);
  const drafts = await Promise.all(outputs.map((body) => writer.prepare({ topic, task, body })));
  return writer.send(drafts.map((draft, index) => (index === 0 ? { ...draft, once: "1" } : draft)));
}

async function apply(settings) {
  await writeFile(join(folder, "swarm.yaml"), yaml(settings));
  await applySwarm(await loadSwarm(folder), { url: cluster.url, stateFolder: swarm.local.stateFolder });
}

test("a read on any node includes a write that another node has just acknowledged", async () => {
  for (const round of range(60)) {
    const task = `fresh ${round}`;
    await boardOf(writers[round % 3]).append("notes", round, { task });
    expect(await Promise.all(writers.map((reader) => bodies(task, reader)))).toEqual([[round], [round], [round]]);
  }
});

test("a replica that is behind answers direct gets, and a read does not believe it", async () => {
  const leader = await leaderOf(cluster, admin);
  const behind = cluster.nodes.findIndex((node) => node !== leader);
  const reader = writers[behind];
  cluster.nodes[behind].setRoutes("refusing");
  onTestFinished(() => cluster.nodes[behind].setRoutes("open"));
  await boardOf(writers[cluster.nodes.indexOf(leader)]).append("notes", "new", { task: "behind" });
  const filter = reader.session.subjects.entry({ task: "behind" });
  const scanned = reader.log.scan(filter).next();
  expect((await reader.log.peek(filter, 1, 1)).messages).toEqual([]);
  cluster.nodes[behind].setRoutes("open");
  expect((await scanned).value).toHaveLength(1);
});

test("a client that starts while a node is down still uses that node later", async () => {
  const [first, second] = cluster.nodes;
  onTestFinished(() => {
    for (const { door } of [first, second]) door.set("open");
  });
  first.door.set("refusing");
  const url = [first, second].map(({ door }) => `nats://127.0.0.1:${door.port}`).join(",");
  // Each tries the nodes in an order of its own.
  const clients = await Promise.all(range(8).map(() => swarm.open("a", url)));
  first.door.set("open");
  second.door.set("refusing");
  await expect.poll(() => clients.map(({ session }) => session.nc.info?.server_name)).toEqual(range(8).map(() => "n1"));
});

test("a leader that has been cut off cannot take a client back behind what the client has seen", async () => {
  const leader = await leaderOf(cluster, admin);
  const others = cluster.nodes.filter((node) => node !== leader);
  const doors = [leader, others[0]].map(({ door }) => door);
  onTestFinished(() => {
    leader.setRoutes("open");
    for (const door of doors) door.set("open");
  });
  doors[0].set("refusing");
  const reader = await swarm.open("a", doors.map(({ port }) => `nats://127.0.0.1:${port}`).join(","));
  // Frozen, it cannot notice that it has been replaced.
  leader.signal("SIGSTOP");
  leader.setRoutes("refusing");
  const { seq } = await until("a new leader", () =>
    boardOf(reader).append("notes", "new", { task: "deposed" }),
  ).finally(() => leader.signal("SIGCONT"));
  doors[0].set("open");
  doors[1].set("refusing");
  await until(
    "the client to move",
    () => reader.session.isConnected && reader.session.nc.info?.server_name === leader.name,
  );
  const reads = Promise.all([reader.log.position(), reader.get(seq)]);
  await reader.session.nc.flush();
  leader.setRoutes("open");
  const [position, entry] = await reads;
  expect(position).toBeGreaterThanOrEqual(seq);
  expect(entry?.body).toBe("new");
});

test("a replaced leader's answer of nothing does not turn a key's version into junk", async () => {
  const [reader] = writers;
  await boardOf(reader).update("tallies", "thawed", () => 1);
  const { seq } = await boardOf(reader).update("tallies", "thawed", () => 2);
  const message = await reader.log.get(seq);
  // For a moment after it thaws, the old leader answers beside the new one. That cannot be timed, so it is staged.
  const call = vi.spyOn(reader.session, "call").mockResolvedValueOnce(undefined).mockResolvedValueOnce(undefined);
  onTestFinished(() => call.mockRestore());
  expect(await reader.resolve([message])).toMatchObject({ entries: [{ seq, body: 2 }], skipped: [] });
  call.mockResolvedValueOnce(undefined);
  expect(await reader.log.get(seq)).toEqual(message);
});

test("writers on three nodes lose no update to one key", async () => {
  const count = async (reader) => {
    for (const _ of range(15)) await boardOf(reader).update("tallies", "total", (last = 0) => Number(last) + 1);
  };
  await Promise.all([...writers, ...writers].map(count));
  const { entries, skipped } = await swarm.operator.read({ topics: ["tallies"], key: "total" });
  expect(entries.map(({ body }) => body)).toEqual(range(90).map((index) => index + 1));
  expect(skipped).toEqual([]);
});

test("of a guarded write and one that slips by with no condition, readers count exactly one", async () => {
  const [careful, careless] = writers;
  for (const round of range(30)) {
    const key = `slip ${round}`;
    const intent = { topic: "tallies", key, body: round, expect: 0 };
    const [guarded, bare] = await Promise.all(
      [careful, careless].map((reader) => new BoardWriter(reader).prepare(intent)),
    );
    const { session, log } = careless;
    const message = {
      subject: session.subjects.entry(addressOf(bare, "b")),
      data: encodeEntry(bare, session.signing()),
    };
    await Promise.all([publish(session, log, [message]), new BoardWriter(careful).send([guarded])]);
    expect((await swarm.operator.read({ topics: ["tallies"], key })).entries).toHaveLength(1);
  }
});

test("of three replicas that race to land one run, with one output or several, exactly one wins", async () => {
  const replicas = await Promise.all(cluster.nodes.map(({ url }) => swarm.open("a", url)));
  for (const round of range(40)) {
    const task = `race ${round}`;
    const outputs = replicas.map((_, replica) =>
      range(1 + ((replica + round) % 3)).map((index) => `${replica}.${index}`),
    );
    const sent = await Promise.all(
      replicas.map((reader, at) => landRun(reader, task, outputs[at], at ? "notes" : "other")),
    );
    expect(sent.filter(({ ok }) => ok)).toHaveLength(1);
    expect(await bodies(task)).toEqual(outputs[sent.findIndex(({ ok }) => ok)]);
  }
});

test("one failed condition rejects a whole batch, and more batches than the broker has slots all land", async () => {
  const writer = new BoardWriter(writers[0]);
  const first = await writer.prepare({ topic: "notes", task: "batch", body: "first" });
  const stale = await writer.prepare({ topic: "tallies", task: "batch", key: "k", body: "stale", expect: 0 });
  await boardOf(writers[1]).append("tallies", "winner", { task: "batch", key: "k" });
  expect(await writer.send([{ ...first, once: "1" }, stale])).toEqual({ ok: false });
  expect(await bodies("batch")).toEqual(["winner"]);

  const sent = await Promise.all(range(90).map((index) => landRun(writers[index % 3], `slot ${index}`, [0, 1, 2])));
  expect(new Set(sent.map((result) => result.ok && result.seq))).not.toContain(false);
  expect(await bodies("slot 89")).toEqual([0, 1, 2]);
});

test("a write, an update and a batch whose answers are lost are each stored once, and say so", async () => {
  const [{ door }] = cluster.nodes;
  const reader = await swarm.open("a", `nats://127.0.0.1:${door.port}`);
  const writer = new BoardWriter(reader);
  const task = "deaf";
  const [plain, keyed, first, second] = await Promise.all([
    writer.prepare({ topic: "notes", task, body: "plain" }),
    writer.prepare({ topic: "tallies", task, key: "k", change: () => "keyed" }),
    ...["first", "second"].map((body) => writer.prepare({ topic: "notes", task, body })),
  ]);
  door.set("deaf");
  onTestFinished(() => door.set("open"));
  const sending = Promise.all(
    [[plain], [keyed], [{ ...first, once: "1" }, second]].map((drafts) => writer.send(drafts)),
  );
  await expect.poll(() => bodies(task, writers[1])).toHaveLength(4);
  door.set("open");
  const landed = await Promise.all((await sending).map((sent) => sent.ok && writers[1].stored(sent.seq)));
  expect(landed).toMatchObject([{ body: "plain" }, { body: "keyed" }, { body: "first" }]);
  expect(await bodies(task, writers[1])).toHaveLength(4);
});

test("every node flushes each write, and writes and a pause outlive the leader", async () => {
  const system = swarm.local.keyring.credentials.get("system");
  for (const { url } of cluster.nodes) {
    const session = await dial(url, system);
    const reply = await session.nc.request(`$SYS.REQ.SERVER.${session.nc.info?.server_id}.VARZ`, "", {
      timeout: 30_000,
    });
    await session.close();
    expect(reply.json()).toMatchObject({ data: { jetstream: { config: { sync_always: true } } } });
  }
  await setPaused(swarm.operator, "worker", true);
  const leader = await leaderOf(cluster, admin);
  const survivor = writers[cluster.nodes.findIndex((node) => node !== leader)];
  await boardOf(survivor).append("notes", "before", { task: "killed" });
  await leader.kill();
  await boardOf(survivor).append("notes", "after", { task: "killed" }).finally(leader.start);
  expect(await bodies("killed", survivor)).toEqual(["before", "after"]);
  await untilReplicated(admin);
  await apply({});
  expect(await readQueues(swarm.operator)).toContainEqual(
    expect.objectContaining({ identity: "worker", paused: true }),
  );
  await setPaused(swarm.operator, "worker", false);
});

test("an agent that is added to a running cluster can work through every node at once", async () => {
  await apply({ agents: "late: { reads: jobs, writes: notes }" });
  for (const { name, url } of cluster.nodes) {
    const board = boardOf(await openConnection({ ...swarm.local.access("late"), url }));
    await board.append("notes", name, { task: "late" }).finally(board.close);
  }
  expect(await bodies("late")).toEqual(["n1", "n2", "n3"]);
});

test("a full cluster stores each batch whole or not at all, drops nothing, and recovers", async () => {
  const outputs = range(3).map((index) => `${index}${"x".repeat(40_000)}`);
  const land = (index) => landRun(writers[index % 3], `full ${index}`, outputs);
  const sent = await Promise.allSettled(range(24).map(land));
  const refused = range(24).filter((index) => sent[index].status === "rejected");
  expect(new Set(refused.map((index) => sent[index].reason.code))).toEqual(new Set(["board_full"]));
  for (const index of range(24)) expect(await bodies(`full ${index}`)).toHaveLength(refused.includes(index) ? 0 : 3);
  const { state } = await swarm.operator.log.info();
  expect(state).toMatchObject({ first_seq: 1, messages: state.last_seq });

  await apply({ quota: "64MiB" });
  for (const index of refused) expect(await land(index)).toMatchObject({ ok: true });
});

test("a cluster's backup restores on empty servers with its numbers and times, and never over a board", async () => {
  const { boardStream } = admin.subjects;
  await swarm.board.append("jobs", "waiting");
  const original = await dump(swarm.operator, boardStream);
  await swarmboard(folder, ["backup", "copy"]);
  const status = JSON.parse(await swarmboard(folder, ["status", "--json"]));
  expect(status.nodes.map(({ name }) => name).sort()).toEqual(["n1", "n2", "n3"]);

  // The same servers, once they have lost everything.
  const elsewhere = await swarmFolder(yaml({ quota: "64MiB" }), atEnd);
  const restore = () =>
    swarmboard(elsewhere, ["restore-backup", join(folder, "copy")], { SWARMBOARD_URL: cluster.url });
  await expect(restore()).rejects.toThrow(/has the stream .* overwrites nothing/);
  for (const role of ["board", "verdict", "evidence", "state"])
    await admin.call(`STREAM.DELETE.${admin.subjects[`${role}Stream`]}`);
  await restore();
  await untilReplicated(admin);
  const leader = await leaderOf(cluster, admin);
  await leader.kill();
  const operator = await swarm.open("operator", cluster.nodes.find((node) => node !== leader)?.url);
  expect(await dump(operator, boardStream)).toEqual(original);
  await expect
    .poll(() => readQueues(operator))
    .toContainEqual(expect.objectContaining({ identity: "worker", waiting: 1 }));
}, 300_000);
