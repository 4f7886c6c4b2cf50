import { boardOf, ConflictError, connect, openConnection, topic } from "@swarmboard/board";
import { addressOf, encodeEntry, limits } from "@swarmboard/core";
import { freePort } from "@swarmboard/deploy";
import { startTestBed, type TestBed } from "@swarmboard/testing";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { bed } from "../support/bed.ts";
import { forge, publishWithHeaders, raw } from "../support/raw.ts";

const odd = "研究. *>";
let swarm: TestBed;

beforeAll(async () => {
  const yaml = `
board: "板 a.b"
topics: { notes: , junk: , private: , "${odd}": , versions: { contention: optimistic } }
agents:
  alice: { reads: [junk], writes: [notes, junk, versions], version: "1.2" }
  bob: { writes: [notes, junk, versions] }
  "${odd}": { reads: ["${odd}"], writes: ["${odd}"] }`;
  swarm = await startTestBed({ yaml, without: ["verifier", "review"] });
});
afterAll(() => swarm?.stop());

const failure = (code, message = /./) => ({ code, message: expect.stringMatching(message) });

async function first(count, entries) {
  const bodies = [];
  for await (const { body } of entries) if (bodies.push(body) === count) break;
  return bodies;
}

/** What a durable subscription delivers until it has given `last`. */
async function subscribed(board, name, last) {
  const bodies = [];
  const done = new AbortController();
  await board.subscribe(name, ({ body }) => void (bodies.push(body) && body === last && done.abort()), done);
  return bodies;
}

test("an entry comes back with its provenance and parents", async () => {
  const alice = await swarm.connect("alice");
  const [cited, seen] = [await alice.append("notes", "cited"), await alice.append("notes", "seen", { task: "seen" })];
  const view = await alice.view({ topics: ["notes"], task: "seen" });
  const provenance = {
    sources: [{ uri: "https://example.org/a", hash: "0".repeat(64), quote: "4.2%" }],
    modelCalls: [{ model: "m", promptHash: "1".repeat(64), inputTokens: 3 }],
    toolCalls: [{ name: "search", arguments: { q: "a" }, result: ["b"] }],
  };
  const written = await alice.append("notes", { text: "4.2%" }, { cites: [cited.seq], saw: view, ...provenance });
  expect(await swarm.board.get(written)).toMatchObject({
    ...{
      writer: "alice",
      task: cited.task,
      reliesOn: [cited.seq],
      saw: [seen.seq],
      position: view.position,
      standing: "live",
    },
    provenance: { agentVersion: "1.2", ...provenance },
  });
});

test("names with dots, spaces and wildcards round-trip, and match only themselves", async () => {
  const board = await swarm.connect(odd);
  await board.append(odd, "other", { task: "plain", key: "plain" });
  await board.append(odd, odd, { task: "*", key: ">" });
  const { entries } = await swarm.board.read({ topics: [odd], task: "*", key: ">" });
  expect(entries).toMatchObject([{ topic: odd, writer: odd, task: "*", key: ">", body: odd }]);
  expect(await subscribed(board, odd, odd)).toEqual(["other", odd]);
});

test("a body at the limit is stored; each refusal names its cause and stores nothing", async () => {
  const alice = await swarm.connect("alice");
  const large = await alice.append("notes", "x".repeat(limits.bodyBytesMax - 5));
  expect((await alice.get(large))?.body).toHaveLength(limits.bodyBytesMax - 5);

  const notes = topic("notes", z.object({ text: z.string() }));
  await expect(alice.append("notes", "x".repeat(limits.bodyBytesMax))).rejects.toMatchObject(
    failure("limit_exceeded", /4194304/),
  );
  await expect(alice.append("nowhere", 1)).rejects.toMatchObject(failure("undeclared_topic", /Declare it/));
  await expect(alice.append("private", 1)).rejects.toMatchObject(failure("write_denied", /"writes"/));
  await expect(alice.append(notes, { text: 1 })).rejects.toMatchObject(failure("bad_schema", /text: /));
  await expect(alice.append("notes", 1, { cites: [1] })).rejects.toMatchObject(failure("unknown_entry", /#1/));
  await expect(alice.append("notes", 1, { task: "" })).rejects.toMatchObject(failure("bad_name"));
  await expect(alice.append("versions", 1)).rejects.toMatchObject(failure("bad_argument", /key/));
  expect(await swarm.operator.log.position()).toBe(large.seq);
});

test("a schema is checked on read too", async () => {
  const { task, seq } = await swarm.board.append("notes", { text: 1 });
  await swarm.board.append("notes", { text: "fits" }, { task });
  const { entries, skipped } = await swarm.board.read({
    topics: [topic("notes", z.object({ text: z.string() }))],
    task,
  });
  expect([entries.map(({ body }) => body.text), skipped]).toMatchObject([["fits"], [{ seq, code: "bad_schema" }]]);
});

test("a correction supersedes, only for its writer or a person, and the past can still be read", async () => {
  const [alice, bob] = [await swarm.connect("alice"), await swarm.connect("bob")];
  const wrong = await alice.append("notes", "42%");
  await expect(bob.append("notes", "mine", { supersedes: wrong })).rejects.toMatchObject(
    failure("bad_supersession", /alice/),
  );
  const right = await alice.append("notes", "4.2%", { supersedes: wrong, reason: "correction" });
  await expect(alice.append("notes", "again", { supersedes: wrong })).rejects.toMatchObject(
    failure("bad_supersession", /already/),
  );
  expect(await bob.get(wrong)).toMatchObject({ body: "42%", standing: "superseded", supersededBy: right.seq });
  expect(`${await bob.view({ task: wrong.task })}`).not.toContain("42%");
  expect(`${await bob.view({ task: wrong.task, asOf: wrong.seq })}`).toContain("42%");
});

test("a stale write gets a conflict that holds the head", async () => {
  const [alice, bob] = [await swarm.connect("alice"), await swarm.connect("bob")];
  const one = await alice.append("versions", "one", { key: "k" });
  const two = await bob.append("versions", "two", { key: "k", expect: one.seq });
  for (const stale of [{ expect: one.seq }, {}]) {
    const error = await alice.append("versions", "lost", { key: "k", ...stale }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ConflictError);
    expect(error.head).toMatchObject({ version: two.seq, entry: { body: "two", writer: "bob" } });
  }
  await alice.withdraw(two);
  expect((await bob.head("versions", "k")).entry).toBeUndefined();
});

test("a watch starts from the beginning, a position or now, and keeps order", async () => {
  const task = "watched";
  const written = [];
  for (const body of [1, 2, 3]) written.push(await swarm.board.append("notes", body, { task }));
  const live = first(2, swarm.board.watch({ task, from: written[2].seq + 1 }));
  for (const body of [4, 5]) await swarm.board.append("junk", body, { task });
  expect(await live).toEqual([4, 5]);
  expect(await first(5, swarm.board.watch({ task, from: "beginning", topics: ["junk", "notes"] }))).toEqual([
    1, 2, 3, 4, 5,
  ]);

  const fromNow = [];
  void first(1, swarm.board.watch({ task })).then((bodies) => fromNow.push(...bodies));
  await expect.poll(async () => (await swarm.board.append("notes", "new", { task })) && fromNow).toEqual(["new"]);
});

test("junk of every kind is skipped and reported, and wedges no read, watch, queue or key", async () => {
  const [alice, bob] = [await swarm.connect("alice"), await raw(swarm, "bob")];
  const task = "t";
  const good = await alice.append("junk", "before", { task });
  const keyed = await alice.append("junk", "v1", { task, key: "k" });
  const subject = bob.subjects.entry({ topic: "junk", writer: "bob", task, key: null });
  const valid = {
    kind: "entry",
    topic: "junk",
    task,
    key: null,
    reliesOn: [],
    saw: [],
    position: 0,
    depth: 0,
    body: "odd headers",
    provenance: {},
  };
  const store = async (at, data) => (await bob.nc.request(at, data, { timeout: 30_000 })).json().seq;
  const junk = {
    [await store(subject, "not msgpack")]: "bad_envelope",
    [await publishWithHeaders(swarm, "bob", subject, ["A b: c"])]: "bad_envelope",
    [await store(subject, encodeEntry(valid, { ...bob.signing(), writer: "alice" }))]: "bad_header",
    [await store(`${subject}\u00a0`, encodeEntry(valid, bob.signing()))]: "bad_header",
    [await forge(bob, { topic: "junk", reliesOn: [10 ** 9] })]: "false_parent",
    [await forge(bob, { topic: "junk", supersedes: { seq: good.seq, reason: "correction" } })]:
      "unauthorised_supersession",
    [await forge(bob, { topic: "junk", key: "k", previous: 0 })]: "stale_version",
  };
  const lies = ["Nats-Sequence: 1", `Nats-Subject: ${bob.subjects.entry(addressOf(valid, "alice"))}`];
  const forgedHeaders = await publishWithHeaders(swarm, "bob", subject, lies, encodeEntry(valid, bob.signing()));
  expect((await alice.head("junk", "k", { task })).entry?.seq).toBe(keyed.seq);
  await alice.update("junk", "k", (value) => `${value} v2`, { task });
  await alice.append("junk", "after", { task });

  const expected = ["before", "v1", "odd headers", "v1 v2", "after"];
  const { entries, skipped } = await alice.read({ topics: ["junk"], task });
  expect(Object.fromEntries(skipped.map(({ seq, code }) => [seq, code]))).toEqual(junk);
  expect(entries.map(({ body }) => body)).toEqual(expected);
  expect(entries).toMatchObject([{ standing: "live" }, {}, { seq: forgedHeaders, writer: "bob" }, {}, {}]);
  expect(await first(5, alice.watch({ topics: ["junk"], task, from: "beginning" }))).toEqual(expected);
  expect((await subscribed(alice, "junk", "after")).slice(-5)).toEqual(expected);
});

test("a subscription resumes where it stopped, and retries an entry before any later one", async () => {
  const own = await bed(
    "{ board: b, topics: { t: }, agents: { all: { reads: t, retryDelayMs: 1 }, late: { reads: t, start: 4 } } }",
    {
      without: ["verifier", "review"],
    },
  );
  for (const body of [2, 3, 4, 5]) await own.board.append("t", body);
  expect(await subscribed(await own.connect("late"), "t", 5)).toEqual([4, 5]);
  expect(await subscribed(await own.connect("all"), "t", 3)).toEqual([2, 3]);

  const calls = [];
  const done = new AbortController();
  const failOnce = ({ body }) => {
    if (calls.push(body) === 1) throw new Error("once");
    if (body === 5) done.abort();
  };
  await (await own.connect("all")).subscribe("t", failOnce, done);
  expect(calls).toEqual([4, 4, 5]);
});

test("an unreachable broker is an error, at connection and later", async () => {
  const access = { ...swarm.local.access("alice"), url: `nats://127.0.0.1:${await freePort(0)}` };
  await expect(connect(access)).rejects.toMatchObject(failure("broker_unreachable", /swarmboard up/));

  const own = await bed("{ board: b, topics: { t: } }", { without: ["verifier", "review"] });
  await own.local.broker.stop();
  await expect.poll(() => own.operator.session.isConnected).toBe(false);
  await expect(own.board.append("t", 1)).rejects.toMatchObject(failure("broker_unreachable"));
});

test("many appends at once each land once, in order, under the number that they were told", async () => {
  const alice = await swarm.connect("alice");
  const written = await Promise.all(
    Array.from({ length: 600 }, (_, index) => alice.append("notes", index, { task: "crowd" })),
  );
  const { entries } = await alice.read({ task: "crowd" });
  expect(entries.map(({ seq, body }) => [seq, body])).toEqual(written.map(({ seq }, index) => [seq, index]));
});

test("appends that shared a batch are not doubled when its acknowledgement is lost", async () => {
  const reader = await openConnection(swarm.local.access("alice"));
  const board = boardOf(reader);
  onTestFinished(board.close);
  const ask = reader.session.ask.bind(reader.session);
  let lost = 0;
  reader.session.ask = async (subject, data, headers) => {
    const reply = await ask(subject, data, headers);
    return headers?.has("Nats-Batch-Commit") && ++lost ? "silence" : reply;
  };
  const written = await Promise.all(
    Array.from({ length: 100 }, (_, index) => board.append("notes", index, { task: "unheard" })),
  );
  const { entries } = await board.read({ task: "unheard" });
  expect(lost).toBeGreaterThan(0);
  expect(entries.map(({ seq, body }) => [seq, body])).toEqual(written.map(({ seq }, index) => [seq, index]));
});

test("a guarded write that loses fails alone, whether its rival is on the board or in its batch", async () => {
  const { session, batcher } = await openConnection(swarm.local.access("alice"));
  onTestFinished(() => session.close());
  const guarded = (once) => {
    const place = { writer: "alice", task: "guarded", once: `${once}` };
    const subject = session.subjects.entry({ ...place, topic: "notes" });
    return batcher.add([
      { subject, data: Buffer.from("run"), expect: { filter: session.subjects.entry(place), last: 0 } },
    ]);
  };
  await guarded(20);
  const keys = Array.from({ length: 100 }, (_, at) => at);
  const results = await Promise.all(
    keys.map((key) => Promise.all(key === 70 ? [guarded(key), guarded(key)] : [guarded(key)])),
  );
  expect(results.map((rivals) => rivals.filter(({ ok }) => ok).length)).toEqual(
    keys.map((key) => (key === 20 ? 0 : 1)),
  );
});
