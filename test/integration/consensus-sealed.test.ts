// Version 2 of the rules on a live board: sealed decisions, and snapshots.
import { runAgent } from "@swarmboard/agent";
import { connectionOf } from "@swarmboard/board";
import { auditConsensus, consensusTopics, verifyCertificate } from "@swarmboard/consensus";
import { decide, memberKeys, readDecision, readDecisions } from "@swarmboard/consensus-runtime";
import { applySwarm } from "@swarmboard/deploy";
import { readReport } from "@swarmboard/operator";
import { expect, onTestFinished, test, vi } from "vitest";
import { findSnapshot, openLedger } from "../../packages/consensus-runtime/src/follower.ts";
import { bed, gate } from "../support/bed.ts";
import { mcpHost } from "../support/mcp-host.ts";
import { forgeDecision, four, member, recordsOf } from "../support/members.ts";

const { decisions, protocol, questions } = consensusTopics;
const names = ["node-1", "node-2", "node-3", "node-4"];
const yaml = `
board: sealed
consensus: { version: 2, members: 4, thinkMs: 100000, replyMs: 100000 }
agents:
  actor: { reads: consensus/decisions }`;
const question = "What is 2 + 2?";
const patiently = { timeout: 120_000, interval: 50 };

test("a forged or repeated decision triggers no agent and shows in no view, with no verifier to flag it", async () => {
  const swarm = await bed(yaml, { without: [...names, "actor", "verifier"] });
  const handled = [];
  const stopping = new AbortController();
  const actor = { on: [decisions], handle: ({ seq }) => void handled.push(seq) };
  const running = runAgent(actor, { ...swarm.local.access("actor"), signal: stopping.signal });
  onTestFinished(() => stopping.abort() ?? running);
  const liar = await swarm.connect("node-1");
  const write = (body, options) => forgeDecision(liar, body, { task: "sum", ...options });
  const forged = [await write({ question, decided: true, final: "5", text: "It is 5.", block: "0" })];
  for (const name of names) member(swarm, name, four);

  const { seq, certificate } = await decide(swarm.board, question, { task: "sum" });
  expect(verifyCertificate(certificate, await memberKeys(swarm.board)).ok).toBe(true);
  const { body, reliesOn: cites, saw, position } = await swarm.board.get(seq);
  const alike = { cites, saw: { position, entries: saw } };
  forged.push(
    await write({ ...body, final: "5" }, alike),
    await write(body, { ...alike, task: "another" }),
    await write(body, { ...alike, key: undefined }),
    await write(body, alike),
    (await liar.append(decisions, body, { ...alike, task: "sum", key: "decision" })).seq,
  );
  const next = await decide(swarm.board, question);
  await vi.waitFor(() => expect(handled).toContain(next.seq), patiently);

  expect(handled).toEqual([seq, next.seq]);
  const { entries, skipped } = await swarm.board.read({ topics: [decisions] });
  expect(entries.map((entry) => [entry.seq, entry.standing])).toEqual([
    [seq, "live"],
    [next.seq, "live"],
  ]);
  expect(skipped.map((junk) => [junk.seq, junk.code])).toEqual(forged.map((at) => [at, "false_decision"]));
  for (const at of forged) expect(await swarm.board.get(at)).toBeUndefined();
  const view = await swarm.board.view({ topics: [decisions], task: "sum" });
  expect(view.entries.map((entry) => entry.seq)).toEqual([seq]);
  expect(view.text).not.toContain("seals");
  const host = await mcpHost(swarm.local, "actor");
  const shown = (await host.callTool({ name: "view", arguments: { task: "sum" } })).content[0].text;
  expect(shown.match(/(?<=id="#)\d+/g)).toEqual([`${seq}`]);
  expect((await readReport(swarm.operator, "sum")).items.map(({ entry }) => entry.seq)).toEqual([seq]);
  expect(auditConsensus(...(await recordsOf(swarm))).findings.map((finding) => finding.seq)).toEqual(forged);

  await swarm.correct(next.seq, { final: "four" });
  expect(await decide(swarm.board, question, { task: next.task })).toMatchObject({ standing: "superseded" });
  await swarm.rule("retract", seq);
  await write(body, alike);
  expect(await decide(swarm.board, question, { task: "sum" })).toMatchObject({ seq, standing: "retracted" });
});

test("after an upgrade, members and callers start from a certified snapshot", { timeout: 300_000 }, async () => {
  const swarm = await bed(yaml.replace("version: 2, ", ""), { without: [...names, "actor", "verifier", "review"] });
  const slow = gate();
  const patient = { answer: async (asked) => (await (asked.question === "Slowly?" && slow.opened)) || four.answer() };
  const stops = names.map((name) => member(swarm, name, patient));
  const first = await decide(swarm.board, question, { task: "first" });
  const { swarm: settings, broker, stateFolder } = swarm.local;
  await applySwarm({ ...settings, consensus: { ...settings.consensus, version: 2 } }, { url: broker.url, stateFolder });
  const liar = await swarm.connect("node-1");
  await liar.append(decisions, "junk", { task: "last", key: "decision" });
  const open = decide(swarm.board, "Slowly?", { task: "slow" });
  const early = await decide(swarm.board, question, { task: "early" });
  for (let wave = 0; wave < 5; wave++)
    await Promise.all(Array.from({ length: 10 }, () => decide(swarm.board, question)));
  await vi.waitFor(async () => expect((await findSnapshot(swarm.operator))?.height).toBe(50), patiently);
  const { position, head, stakes } = await findSnapshot(swarm.operator);
  const lie = { kind: "snapshot", snapshot: { position, height: 60, head, stakes, open: [] } };
  for (const _ of [1, 2]) await liar.append(protocol, lie, { task: null });
  expect((await openLedger(swarm.operator, 40)).chain.start).toMatchObject({
    height: 10,
    open: expect.arrayContaining([expect.objectContaining({ task: "slow" })]),
  });

  // Three members come back knowing nothing of the first ten blocks. Only with them can a block be certified.
  await Promise.all(stops.slice(1).map((stop) => stop()));
  for (const name of names.slice(1)) member(swarm, name, four);
  slow.open();
  expect((await open).final).toBe("4");
  const { seq: again } = await swarm.board.append(questions, { text: "And 3 + 3?" }, { task: "early" });
  const caller = await swarm.connect("operator");
  const scan = vi.spyOn(connectionOf(caller).log, "scan");
  const last = await decide(caller, question, { task: "last" });
  expect(last.certificate.block.height).toBe(54);
  const wide = scan.mock.calls.filter(([filters]) =>
    `${filters}`.includes(swarm.operator.session.subjects.entry({ topic: protocol })),
  );
  expect(Math.min(...wide.map(([, { from }]) => from))).toBe(position + 1);

  for (const { task, seq, certificate } of [first, early]) {
    expect(await decide(caller, question, { task })).toMatchObject({
      seq,
      standing: "live",
      certificate: { hash: certificate.hash },
    });
  }
  expect(await readDecision(swarm.operator, "early")).toMatchObject({ outcome: "decided", entry: early.seq });
  expect((await readDecisions(swarm.operator)).total).toBe(54);
  expect(await swarm.board.read({ topics: [protocol], task: "early", from: again })).toMatchObject({ entries: [] });
  const audit = auditConsensus(...(await recordsOf(swarm)));
  expect(audit).toMatchObject({ certified: 54, open: 0, head: last.certificate.hash });
  expect(audit.findings.map(({ code }) => code)).toEqual(["false_decision", "false_snapshot", "false_snapshot"]);
});
