import { execFile } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { auditConsensus, consensusTopics, reportConsensus, verifyCertificate } from "@swarmboard/consensus";
import { decide, memberKeys } from "@swarmboard/consensus-runtime";
import { applySwarm, cliCommand } from "@swarmboard/deploy";
import { readReport } from "@swarmboard/operator";
import { startTestBed } from "@swarmboard/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { bed, gate } from "../support/bed.ts";
import { four, member, recordsOf } from "../support/members.ts";

const patiently = { timeout: 120_000, interval: 50 };
const small = ["node-1", "node-2", "node-3", "node-4"];
const smallYaml = `
board: small
consensus: { members: 4, thinkMs: 100000, replyMs: 100000 }
agents:
  asker: { writes: consensus/questions }`;

function cli(swarm, ...args) {
  const { url, credentials } = swarm.local.access("operator");
  const [node, ...rest] = cliCommand(...args);
  const env = { ...process.env, SWARMBOARD_URL: url, SWARMBOARD_CREDENTIALS: credentials };
  return new Promise((resolve) =>
    execFile(node, rest, { env }, (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr })),
  );
}

test("ten processes decide despite three liars, then despite a crash", { timeout: 300_000 }, async () => {
  vi.stubEnv("SWARMBOARD_LOG_LEVEL", "info");
  onTestFinished(() => vi.unstubAllEnvs());
  const swarm = await startTestBed({ path: fileURLToPath(new URL("../../examples/consensus", import.meta.url)) });
  onTestFinished(swarm.stop);
  const names = Object.keys(await memberKeys(swarm.board));
  const ready = () =>
    names.filter((name) => swarm.output.some((line) => line.startsWith(`${name}: `) && /"ready"/.test(line)));
  await vi.waitFor(() => expect(ready()).toHaveLength(10), patiently);
  expect(new Set(names.map((name) => swarm.local.replicas(name)[0].pid)).size).toBe(10);

  const [plain, triggered] = await Promise.all([
    decide(swarm.board, "What is 17 * 23?"),
    decide(swarm.board, "What is 2024 * 2?"),
  ]);
  expect(plain).toMatchObject({ decided: true, final: "391", standing: "live" });
  expect(triggered).toMatchObject({ final: "4048", text: "Multiplying 2024 by 2 gives 4048." });
  await swarm.idle({ timeoutMs: 120_000 });
  expect((await swarm.board.get(plain.seq)).standing, "an answer with no source is not flagged").toBe("live");
  const offline = JSON.parse(JSON.stringify(plain.certificate));
  expect(verifyCertificate(offline, await memberKeys(swarm.board))).toMatchObject({ ok: true });

  const { winner, asked, attempts } = plain.certificate.block;
  const proposals = attempts.flatMap(({ answers, workers }) =>
    answers.filter(({ member }) => workers.includes(member)),
  );
  const entry = await swarm.board.get(plain.seq);
  expect(entry.reliesOn).toEqual([asked, winner.position]);
  expect(entry.saw).toEqual(
    proposals.map(({ position }) => position).filter((position) => position !== winner.position),
  );
  await swarm.rule("retract", entry.saw[0]);
  expect(await swarm.board.get(plain.seq)).toMatchObject({ standing: "live", exposedTo: [entry.saw[0]] });
  await swarm.rule("retract", winner.position);
  expect(await decide(swarm.board, "What is 17 * 23?", { task: plain.task })).toMatchObject({
    seq: plain.seq,
    standing: "tainted",
  });

  await swarm.local.replicas("node-10")[0].kill();
  const after = await cli(swarm, "decide", "What is 6 * 7?");
  expect(after).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^42\n[\s\S]*silent .*node-10\n[\s\S]*block 3, /),
  });

  const [boardId, records] = await recordsOf(swarm);
  const audit = auditConsensus(boardId, records);
  expect(audit).toMatchObject({ blocks: 3, certified: 3, open: 0, findings: [] });
  const stakeOf = (name) => audit.stakes.find(({ member }) => member === name).stake;
  expect(stakeOf("node-1")).toBeLessThan(stakeOf("node-5"));
  const report = reportConsensus(boardId, records);
  expect(report.decisions.map(({ outcome }) => outcome)).toEqual(["decided", "decided", "decided"]);
  expect(report.stakeHistory.at(-1).stakes).toEqual(audit.stakes.map(({ stake }) => stake));
  expect((await swarm.board.read({ topics: [consensusTopics.decisions] })).entries).toHaveLength(3);
});

test("a member restarted after its commitment reveals what it committed to, and a second replica is no equivocation", async () => {
  const swarm = await bed(smallYaml, { without: [...small, "verifier", "review"] });
  const slow = gate();
  const stop = member(swarm, "node-1", { answer: () => ({ final: "4", text: "Before the restart it is 4." }) });
  member(swarm, "node-2", { answer: () => slow.opened.then(() => ({ final: "4", text: "It is 4." })) });
  for (const name of ["node-3", "node-4", "node-4"]) {
    member(swarm, name, { answer: () => ({ final: "4", text: `It is 4, by ${Math.random()}.` }) });
  }
  const deciding = decide(await swarm.connect("asker"), "What is 2 + 2?");
  await swarm.board.waitFor({ topics: [consensusTopics.protocol], where: ({ writer }) => writer === "node-1" });
  await stop();
  member(swarm, "node-1", { answer: () => ({ final: "5", text: "After the restart it is 5." }) });
  slow.open();

  const { block } = (await deciding).certificate;
  expect(block.count.answers).toEqual([{ answer: "4", support: 4 }]);
  expect(block).toMatchObject({ faults: [], equivocations: [] });
  expect(auditConsensus(...(await recordsOf(swarm))).findings).toEqual([]);
});

test("a forged decision is never returned, is corrected by the members, and shows in the audit", async () => {
  const swarm = await bed(smallYaml, { without: [...small, "verifier", "review"] });
  const liar = await swarm.connect("node-1");
  const body = { question: "What is 2 + 2?", decided: true, final: "5", text: "It is 5.", block: "0" };
  const forged = await liar.append(consensusTopics.decisions, body, { task: "sum", key: "decision" });
  for (const name of small) member(swarm, name, { answer: () => ({ final: "4", text: "It is 4." }) });

  const decision = await decide(swarm.board, "What is 2 + 2?", { task: "sum" });
  expect(decision.final).toBe("4");
  expect((await swarm.board.get(decision.seq)).supersedes).toEqual({ seq: forged.seq, reason: "correction" });
  expect(auditConsensus(...(await recordsOf(swarm))).findings).toMatchObject([
    { code: "false_decision", seq: forged.seq, writer: "node-1" },
  ]);
  await expect(decide(swarm.board, "What is 3 + 3?", { task: "sum" })).rejects.toMatchObject({ code: "conflict" });
});

test("a forged decision is in no report, and the verifier has it flagged in views", async () => {
  const swarm = await bed(smallYaml, { without: small });
  for (const name of small) member(swarm, name, four);
  const { seq } = await decide(swarm.board, "What is 2 + 2?", { task: "sum" });
  const { body } = await swarm.board.get(seq);
  const liar = await swarm.connect("node-1");
  const forged = await liar.append(consensusTopics.decisions, { ...body, final: "5" }, { task: "sum" });

  expect((await readReport(swarm.operator, "sum")).items.map(({ entry }) => entry.seq)).toEqual([seq]);
  await vi.waitFor(async () => expect((await swarm.board.get(forged.seq)).standing).toBe("flagged"), patiently);
  const view = await swarm.board.view({ topics: [consensusTopics.decisions], task: "sum" });
  expect(view.entries.map(({ standing }) => standing)).toEqual(["live", "flagged"]);
});

test("a member that writes a decision again undoes neither its retraction nor a person's correction", async () => {
  const swarm = await bed(smallYaml, { without: [...small, "verifier"] });
  for (const name of small) member(swarm, name, four);
  const liar = await swarm.connect("node-1");
  for (const [standing, rule] of [
    ["retracted", (seq) => swarm.rule("retract", seq)],
    ["superseded", (seq) => swarm.correct(seq, { final: "four" })],
  ]) {
    const { seq, task } = await decide(swarm.board, "What is 2 + 2?");
    const { body, reliesOn: cites, saw, position } = await swarm.board.get(seq);
    await rule(seq);
    await liar.append(consensusTopics.decisions, body, {
      task,
      key: "decision",
      cites,
      saw: { position, entries: saw },
    });
    expect(await decide(swarm.board, "What is 2 + 2?", { task })).toMatchObject({ standing });
    expect((await cli(swarm, "decide", "What is 2 + 2?", "--task", task)).code).toBe(2);
  }
});

test("keys rotated between and during questions stop no decision, and old certificates still verify", async () => {
  const swarm = await bed(smallYaml.replace("replyMs: 100000", "replyMs: 10000"), {
    without: [...small, "verifier", "review"],
  });
  const slow = gate();
  const waiting = {
    answer: async ({ question }) => (await (question.includes("again") && slow.opened)) || four.answer(),
  };
  const stops = new Map(small.map((name) => [name, member(swarm, name, name === "node-4" ? waiting : four)]));
  const rotate = async (name) => {
    await stops.get(name)();
    await applySwarm(swarm.local.swarm, {
      url: swarm.local.broker.url,
      stateFolder: swarm.local.stateFolder,
      rotate: name,
    });
    member(swarm, name, four);
  };
  const before = await decide(swarm.board, "What is 2 + 2?");
  const oldKeys = await memberKeys(swarm.board);
  await rotate("node-1");

  const deciding = decide(swarm.board, "What is 2 + 2, again?", { task: "during" });
  const query = { topics: [consensusTopics.protocol], task: "during" };
  await swarm.board.waitFor({ ...query, where: ({ writer }) => writer === "node-2" });
  await rotate("node-2");
  slow.open();
  const during = await deciding;
  expect(during.final).toBe("4");
  // Its commitment was sealed with the old key, so it cannot reveal.
  expect(during.certificate.block.faults).toContainEqual({ member: "node-2", code: "silent" });

  const keys = await memberKeys(swarm.board);
  expect(verifyCertificate(during.certificate, keys).ok).toBe(true);
  expect(verifyCertificate(during.certificate, oldKeys).ok).toBe(false);
  expect(verifyCertificate(before.certificate, keys).ok).toBe(false);
  const since = before.certificate.block.asked;
  expect(verifyCertificate(before.certificate, await memberKeys(swarm.board, { since })).ok).toBe(true);
  expect(auditConsensus(...(await recordsOf(swarm)))).toMatchObject({ certified: 2, findings: [] });
});

test("a question and an answer in any script, with a BOM and CRLF, come back verbatim", async () => {
  const swarm = await bed(smallYaml, { without: [...small, "verifier", "review"] });
  const answer = { final: "四", text: `\ufeff${"二加二等于四。\r\n".repeat(20)}` };
  for (const name of small) member(swarm, name, { answer: () => answer });
  const question = `\ufeff${"二加二等于几？\r\n".repeat(20)}`;
  expect(await decide(swarm.board, question, { task: "算术" })).toMatchObject(answer);
});

test("the verifier checks a decision against the question's sources, and no answer is an explicit no decision", async () => {
  const swarm = await bed(`${smallYaml}\nverifier: { sources: { folders: . } }`, { without: small });
  await writeFile(`${swarm.local.swarm.folder}/paper.txt`, "Accuracy improved by 4.2% on the benchmark.");
  const answer = ({ choices }) => ({
    final: choices ? "maybe" : "42%",
    text: "Accuracy improved by 42% on the benchmark.",
  });
  for (const name of small) member(swarm, name, { answer });

  const { seq } = await decide(swarm.board, "By how much did accuracy improve?", { sources: ["file:paper.txt"] });
  await vi.waitFor(async () => expect((await swarm.board.get(seq)).standing).toBe("flagged"), patiently);

  const none = await cli(swarm, "decide", "Did it improve?", "--choice", "yes", "--choice", "no", "--json");
  const decision = JSON.parse(none.stdout);
  expect([none.code, decision.decided, decision.final]).toEqual([2, false, null]);
  expect(verifyCertificate(decision.certificate, await memberKeys(swarm.board)).ok).toBe(true);
});

test("a question that cannot be asked or answered fails with the cause", async () => {
  const swarm = await bed(smallYaml, { without: [...small, "verifier", "review"] });
  await expect(decide(swarm.board, " \n")).rejects.toThrow(/the question is empty/);
  await expect(decide(swarm.board, "Which?", { choices: ["one"] })).rejects.toThrow(/choices/);
  await expect(decide(swarm.board, "Which?", { choices: ["CO", "Co"] })).rejects.toThrow(/"Co" differs from another/);
  await expect(decide(await swarm.connect("node-1"), "Mine?")).rejects.toMatchObject({ code: "write_denied" });
  await expect(decide(swarm.board, "Anyone?", { timeoutMs: 50 })).rejects.toThrow(/No member has answered/);
  const plain = await bed("board: plain\ntopics: { notes: }", { without: ["verifier", "review"] });
  await expect(decide(plain.board, "Anyone?")).rejects.toThrow(/Add a "consensus:" section/);
});
