import { startTestBed, type TestBed } from "@swarmboard/testing";
import { afterAll, beforeAll, expect, test } from "vitest";
import { bed } from "../support/bed.ts";
import { forge, raw } from "../support/raw.ts";

let swarm: TestBed;

beforeAll(async () => {
  const yaml = `
board: standing
topics: { notes: , feed: , gated: { held: true }, ledger: { held: true, contention: sequential } }
agents: { reader: { reads: feed }, mallory: { writes: [notes, gated] } }`;
  swarm = await startTestBed({ yaml, without: ["verifier", "coordinator"] });
});
afterAll(() => swarm?.stop());

test("a subscriber gets no tombstone, and gets an entry that was restored", async () => {
  await swarm.board.withdraw(await swarm.board.append("feed", "withdrawn"));
  const hidden = await swarm.board.append("feed", "restored");
  await swarm.rule("retract", hidden.seq);
  await swarm.board.append("feed", "last");
  const bodies = [];
  void (await swarm.connect("reader")).subscribe("feed", ({ body }) => void bodies.push(body));
  await expect.poll(() => bodies).toEqual(["withdrawn", "last"]);
  await swarm.rule("restore", hidden.seq);
  await expect.poll(() => bodies).toEqual(["withdrawn", "last", "restored"]);
});

test("a submission to a held topic is in no default view", async () => {
  const { task } = await swarm.board.append("ledger", "held text");
  expect((await swarm.board.view({ task })).text).toBe("");
});

test("a read from the middle agrees with a whole one about versions that forked", async () => {
  const first = await swarm.board.append("notes", "first");
  const second = await swarm.board.append("notes", "second", { supersedes: first });
  const third = await swarm.board.append("notes", "third", { supersedes: second });
  await swarm.rule("retract", { seqs: [second.seq, third.seq] });
  const fork = await swarm.board.append("notes", "fork", { supersedes: first });
  await swarm.rule("restore", { seqs: [second.seq, third.seq] });
  const whole = (await swarm.board.read({ task: first.task })).entries.find(({ seq }) => seq === third.seq);
  expect([whole?.supersededBy, (await swarm.board.get(third))?.supersededBy]).toEqual([fork.seq, fork.seq]);
});

test("a writer can neither smuggle text in a tombstone, nor pass off a write as a repair, nor blame a submitter", async () => {
  const mallory = await raw(swarm, "mallory");
  const held = await forge(mallory, { topic: "gated" });
  const tombstone = await forge(mallory, {
    topic: "gated",
    kind: "tombstone",
    supersedes: { seq: held, reason: "update" },
  });
  const good = await swarm.board.append("notes", "good", { task: "t", key: "k" });
  const run = { trigger: good.seq, origin: good.seq, cause: good.seq, entries: 1 };
  const version = (previous, reason) =>
    forge(mallory, { topic: "notes", key: "k", previous, run, supersedes: { seq: previous, reason } });
  const stolen = await version(good.seq, "repair");
  const own = await forge(mallory, { topic: "notes", key: "k", previous: stolen, provenance: { submitter: "reader" } });
  await version(own, "repair");
  expect((await swarm.board.read({ task: "t" })).skipped).toMatchObject([
    { seq: tombstone, code: "bad_content" },
    { seq: stolen, code: "unauthorised_supersession" },
  ]);
  await expect(swarm.rule("retract", { writer: "reader" })).rejects.toMatchObject({ code: "unknown_entry" });
  await swarm.rule("retract", { writer: "mallory" });
  expect((await swarm.board.head("notes", "k", { task: "t" })).entry?.body).toBe("good");
});

test("junk carries no taint, before review has seen it or after", async () => {
  const mallory = await raw(swarm, "mallory");
  const root = await swarm.board.append("notes", "root");
  await swarm.rule("retract", root.seq);
  await swarm.local.replicas("review")[0].stop();
  const junk = await forge(mallory, { topic: "notes", task: "junk", key: "k", previous: 1, reliesOn: [root.seq] });
  const child = await forge(mallory, { topic: "notes", task: "child", reliesOn: [junk] });
  const early = (await swarm.board.get(child))?.standing;
  swarm.local.start("review");
  await swarm.idle();
  expect([early, (await swarm.board.get(child))?.standing]).toEqual(["live", "live"]);
});

test("a ruling that cannot be read stops a reader rather than being skipped", async () => {
  const own = await bed("{ board: b, topics: { t: } }", { without: ["verifier", "review"] });
  const review = await raw(own, "review");
  await review.nc.request(review.subjects.standing, "from a later release", { timeout: 30_000 });
  await expect(own.board.read()).rejects.toMatchObject({ code: "unknown_format" });
});

test("a caller learns that review died with its request in hand", async () => {
  const own = await bed("{ board: b, topics: { t: } }", { without: ["verifier", "review"] });
  const dying = await raw(own, "review");
  dying.nc.subscribe(dying.subjects.review(), { callback: () => void dying.close() });
  await dying.nc.flush();
  await expect(own.rule("retract", 1)).rejects.toMatchObject({
    code: "outcome_unknown",
    message: expect.stringContaining("stopped"),
  });
});
