import { once } from "node:events";
import { rm } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { openConnection, VerdictLog } from "@swarmboard/board";
import { askReview, requestSchemas } from "@swarmboard/operator";
import { Database, Projection } from "@swarmboard/projection";
import { reviewModules } from "@swarmboard/review";
import { expect, onTestFinished, test } from "vitest";
import { ReviewCommands } from "../../services/review/src/commands.ts";
import { Term } from "../../services/review/src/leadership.ts";
import { planDecision } from "../../services/review/src/plan.ts";
import { serveRequests } from "../../services/review/src/request-server.ts";
import { RulingEngine } from "../../services/review/src/ruling-engine.ts";
import { bed } from "../support/bed.ts";

const never = new AbortController().signal;
const yaml = (review = "") => `
board: standby
topics: { notes: , drafts: { held: true }, copies: }
agents: { copier: { reads: [notes, drafts], writes: copies } }
review: { ${review} }`;
const copier = { on: ["notes", "drafts"], handle: ({ body }, { write }) => void write("copies", body) };
const leaderOf = async (swarm) => (await swarm.operator.state.progress())?.leader;

async function countOf(swarm, filter) {
  return (await swarm.operator.log.peek(filter, 1, 1)).total;
}

test("a standby takes over from a frozen leader and from a dead one, and nothing is done twice", async () => {
  const heard = [];
  const receiver = createServer(async (request, response) => {
    heard.push(...(await json(request)).cases.map(({ seq }) => seq));
    response.end();
  });
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void receiver.close().closeAllConnections());
  const webhook = `http://127.0.0.1:${receiver.address().port}/`;
  const swarm = await bed(yaml(`webhook: "${webhook}"`), { without: ["verifier"], agents: { copier } });
  const { board, local, operator } = swarm;
  const announce = async () => {
    const { seq } = await board.append("drafts", "waits");
    await expect.poll(async () => (await operator.state.progress()).announced.board).toBe(seq);
    return seq;
  };
  const [first] = local.replicas("review");
  const second = local.start("review");
  const replicas = () => askReview(operator.session, "replicas", {});
  await expect.poll(replicas).toContainEqual({ identity: "review", replicas: 2 });
  const drafts = [await announce()];
  const note = await board.append("notes", "wrong");
  await swarm.idle();

  let leader = await leaderOf(swarm);
  process.kill(first.pid, "SIGSTOP");
  try {
    // Only the frozen leader gets this request, and finds it when it thaws.
    const stale = swarm.rule("retract", drafts[0]).catch((error) => error.code);
    await expect.poll(() => leaderOf(swarm)).not.toBe(leader);
    expect(await stale).toBe("outcome_unknown");
    await swarm.correct(note.seq, "right");
    await swarm.rule("release", drafts[0]);
    await swarm.idle();
    drafts.push(await announce());
  } finally {
    process.kill(first.pid, "SIGCONT");
  }
  const position = await operator.log.position();

  leader = await leaderOf(swarm);
  await second.kill();
  await expect.poll(() => leaderOf(swarm)).not.toBe(leader);
  await swarm.idle();
  expect(await operator.log.position()).toBe(position);
  await swarm.rule("release", drafts[1]);
  await swarm.idle();

  await first.kill();
  drafts.push((await board.append("drafts", "arose while review was down")).seq);
  await rm(join(local.stateFolder, "projection"), { recursive: true });
  local.start("review");
  await expect.poll(() => heard).toEqual(drafts);
  const { subjects } = operator.session;
  expect([await countOf(swarm, subjects.rerun()), await countOf(swarm, subjects.release())]).toEqual([1, 2]);
  expect((await board.get(drafts[0])).standing).toBe("live");
});

test("a leader that freezes between its last check and its write stores nothing", async () => {
  const swarm = await bed(yaml(), { without: ["verifier", "review"] });
  const { board, local, operator } = swarm;
  const connection = await openConnection(local.access("review"));
  onTestFinished(() => connection.session.close());
  const { session, log } = connection;
  const term = await Term.win(connection, never, { onLeader() {}, opening: () => ({}) });
  // It stops answering, as a frozen process does.
  term.end();
  const leader = await leaderOf(swarm);
  local.start("review");
  await expect.poll(() => leaderOf(swarm)).not.toBe(leader);
  await expect(term.record({ through: 999 })).rejects.toMatchObject({ code: "review_unreachable" });
  expect((await operator.state.progress()).through).not.toBe(999);

  // From here on its check passes, and the new leader acts just after it.
  let meanwhile: (() => Promise<unknown>) | undefined;
  let position = 0;
  const confirm = async () => {
    const act = meanwhile;
    meanwhile = undefined;
    await act?.();
    await swarm.idle();
    position = await log.position();
  };
  const source = { session, board: log, verdicts: new VerdictLog(session) };
  const projection = new Projection(Database.temporary(true), source, reviewModules, never);
  const engine = new RulingEngine(connection, projection, local.swarm, { confirm, progress: {} });
  const [plain, keyed, held] = [
    await board.append("notes", 1),
    await board.append("notes", 2, { key: "k" }),
    await board.append("drafts", 3),
  ];
  await projection.catchUp();

  meanwhile = () => swarm.rule("retract", held.seq);
  expect(await engine.rule(planDecision(projection.state, "flag", [held.seq]).rulings)).toBeUndefined();
  expect(await log.position()).toBe(position);

  const rerun = { ruling: { action: "rerun", agent: "copier", trigger: plain.seq, since: 1 }, topic: "notes" };
  meanwhile = () => swarm.rule("flag", plain.seq);
  expect(await engine.issue([rerun, rerun])).toBe(false);
  expect(await log.position()).toBe(position);

  for (const { seq } of [plain, keyed]) {
    meanwhile = () => swarm.correct(seq, "the new leader's");
    const request = requestSchemas.correct.parse({ seq, body: "the old leader's", reviewer: "ada" });
    await expect(new ReviewCommands(engine).correct(request)).rejects.toMatchObject({ code: "ruling_conflict" });
    expect(await log.position()).toBe(position);
  }
  expect(await engine.issue([rerun])).toBe(true);
});

test("a caller stops waiting for a leader that is gone, however quickly another listens", async () => {
  const swarm = await bed(yaml(), { without: ["verifier", "review"] });
  const { session } = await openConnection(swarm.local.access("review"));
  onTestFinished(() => session.close());
  const lead = (ended, replicas) => serveRequests(session, { ended, confirm() {} }, { replicas }, Promise.resolve());
  const first = new AbortController();
  lead(first.signal, () => {
    first.abort();
    lead(never, () => []);
    return new Promise(() => {});
  });
  await expect(askReview(swarm.operator.session, "replicas", {})).rejects.toThrow("it stopped meanwhile");
  expect(await askReview(swarm.operator.session, "replicas", {})).toEqual([]);
});
