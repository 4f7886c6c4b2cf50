// Seeded swarms in which up to a third of the members misbehave, honest ones restart, and tasks overlap.
// Odd seeds run version 2 of the rules.

import { colludingConduct, seededEd25519, startSimulation } from "@swarmboard/consensus-replay";
import { describe, expect, test } from "vitest";
import { verifyCertificate } from "./certificate.ts";
import { applyEntry, emptyChain, isCertified } from "./chain.ts";
import { digest, seededIndex, seededOrder } from "./digest.ts";
import { honestConduct } from "./honest.ts";
import { dutyOf, perform } from "./member.ts";
import { signMessage } from "./message.ts";
import { rulesSchema } from "./rules.ts";
import { stakeMax } from "./stake.ts";
import { checkTexts } from "./word-checks/checks.ts";

const names = Array.from({ length: 10 }, (_, at) => `node-${at}`);
const pairs = names.map((name) => ({ name, ...seededEd25519.keyPair(name) }));
const keys = Object.fromEntries(pairs.map(({ name, publicKey }) => [name, [publicKey.toString("hex")]]));
const tasks = ["a", "b", "c"];
const tricks = ["collude", "collude", "collude", "silent", "junk", "twice", "tamper", "copy", "late"];
const seeds = (count) => Array.from({ length: Number(process.env.CONSENSUS_SEEDS ?? count) }, (_, seed) => seed);

async function run(seed, { faulty, delayMsMax }) {
  let draws = 0;
  const draw = (count) => seededIndex(`${seed}/${draws++}`, count);
  const bad = seededOrder(`${seed}`, names).slice(0, faulty);
  // Some swarms keep to one trick, since a mixture rarely sustains an attack.
  const fixedTrick = tricks[draw(2 * tricks.length)];
  const rules = rulesSchema.parse({ version: 1 + (seed % 2), thinkMs: 1000, replyMs: 400 });
  const log = [];
  const simulation = startSimulation("board", rules, pairs, { log });
  const { chain } = simulation;
  const queue = tasks.map((task) => ({
    atMs: draw(600),
    writer: "asker",
    task,
    body: { kind: "ask", question: task },
  }));
  const started = new Set();
  let nowMs = 0;

  async function act(task, { name, sign }) {
    const duty = dutyOf(task, name);
    const step = JSON.stringify([task.name, name, duty]);
    if (!duty || started.has(step)) return;
    started.add(step);
    // A fresh member for every message is a restart before every message: only the key and the log carry over.
    const conduct = bad.includes(name)
      ? colludingConduct(bad, async () => ({ final: "wrong", text: "It is wrong." }))
      : honestConduct({
          name,
          thinker: { answer: () => ({ final: "right", text: `It is right, by ${draw(1000)}.` }) },
          checkTexts: (open, attempt) => checkTexts(open, attempt, []),
        });
    const message = await perform(task, duty, { name, sign, conduct });
    const send = (body, delayMs = draw(delayMsMax)) =>
      queue.push({ atMs: nowMs + delayMs, writer: name, task: task.name, body });
    const resign = (body) => signMessage({ board: "board", task: task.name, member: name }, body, sign);
    const altered = () => {
      const field = ["digest", "hash", "salt"].find((key) => key in message);
      return resign({ ...message, [field]: digest(draws++) });
    };
    const trick = bad.includes(name) ? (fixedTrick ?? tricks[draw(tricks.length)]) : "honest";
    if (!message || trick === "silent") return;
    if (trick === "junk")
      send([null, 7, { kind: "charter" }, { ...message, round: -1 }, { kind: "ask", question: "?" }][draw(5)]);
    else if (trick === "tamper") send(altered());
    else if (trick === "copy") send(resign(log.findLast(({ body }) => body?.kind === duty.kind)?.body ?? message));
    else send(message, trick === "late" ? draw(2000) : undefined);
    if (trick === "twice") send(altered());
  }

  for (let turn = 0; queue.length > 0 || chain.open.size > 0; turn++) {
    expect(turn, "the swarm must come to rest").toBeLessThan(5000);
    queue.sort((a, b) => a.atMs - b.atMs);
    const overdue = [...chain.open].sort((a, b) => a.deadlineMs - b.deadlineMs)[0];
    if (overdue && overdue.deadlineMs <= (queue[0]?.atMs ?? Infinity)) {
      const ticker = pairs.find(({ name }) => !bad.includes(name));
      const body = await perform(overdue, { kind: "tick", attempt: 0, round: 0 }, ticker);
      queue.unshift({ atMs: overdue.deadlineMs, writer: ticker.name, task: overdue.name, body });
    }
    const { atMs, writer, task, body } = queue.shift();
    nowMs = Math.max(nowMs, atMs);
    simulation.waitUntil(nowMs);
    simulation.append(writer, task, body);
    for (const open of chain.tasks.values()) for (const pair of pairs) await act(open, pair);
  }
  return { chain, log, bad };
}

function expectSafety({ chain, log, bad }) {
  const again = emptyChain({ board: "board", operator: "operator" });
  for (const entry of JSON.parse(JSON.stringify(log))) applyEntry(again, entry);
  expect(again.blocks.map(({ hash }) => hash)).toEqual(chain.blocks.map(({ hash }) => hash));
  expect(chain.blocks.map(({ block }) => block.task).sort()).toEqual(tasks);

  for (const [height, certificate] of chain.blocks.entries()) {
    const { block, hash } = certificate;
    expect(digest(block), "a block never changes after it is hashed").toBe(hash);
    expect(block.previous).toBe(chain.blocks[height - 1]?.hash ?? null);
    expect(isCertified(certificate)).toBe(true);
    expect(verifyCertificate(certificate, keys).ok).toBe(true);
    for (const { first } of block.equivocations) expect(bad).toContain(first.member);
    for (const { stake } of block.stakes) expect(stake >= 0 && stake <= stakeMax).toBe(true);
    const sealed = log.filter((e) => e.task === block.task && e.body?.kind === "seal" && !bad.includes(e.writer));
    expect(new Set(sealed.map(({ body }) => body.hash)), "honest members seal one block").toEqual(new Set([hash]));
  }
}

describe("with three of ten members faulty", () => {
  test.each(seeds(16))("timely honest members get their answer certified (seed %i)", async (seed) => {
    const outcome = await run(seed, { faulty: 3, delayMsMax: 300 });
    expectSafety(outcome);
    for (const { block } of outcome.chain.blocks) {
      expect(block.winner?.final).toBe("right");
      expect(block.attempts.length).toBeLessThanOrEqual(2);
    }
  });

  test.each(seeds(12))("late honest members cost a decision but never get a wrong one (seed %i)", async (seed) => {
    const outcome = await run(seed, { faulty: 3, delayMsMax: 440 + 40 * (seed % 12) });
    expectSafety(outcome);
    for (const { block } of outcome.chain.blocks) expect(block.winner?.final).not.toBe("wrong");
  });
});

test.each(seeds(4))("with four faulty, every task still ends in one certified block (seed %i)", async (seed) => {
  expectSafety(await run(seed, { faulty: 4, delayMsMax: 300 }));
});

test("the simulation can fail: a colluding majority does get its answer certified", async () => {
  const finals = [];
  for (let seed = 0; seed < 40 && !finals.includes("wrong"); seed++) {
    const { chain } = await run(seed, { faulty: 8, delayMsMax: 300 });
    finals.push(...chain.blocks.map(({ block }) => block.winner?.final));
  }
  expect(finals).toContain("wrong");
});
