import { colludingConduct, seededEd25519, simulateTask, startSimulation } from "@swarmboard/consensus-replay";
import { describe, expect, test } from "vitest";
import { verifyCertificate } from "./certificate.ts";
import { applyEntry } from "./chain.ts";
import { answerKey } from "./count.ts";
import { digest } from "./digest.ts";
import { honestConduct } from "./honest.ts";
import { dutyOf, perform } from "./member.ts";
import { signMessage } from "./message.ts";
import { quorumOf, rulesSchema } from "./rules.ts";
import { stakeMax } from "./stake.ts";
import { checkTexts } from "./word-checks/checks.ts";

const pairs = Array.from({ length: 10 }, (_, at) => ({ name: `n${at}`, ...seededEd25519.keyPair(`n${at}`) }));
const keys = Object.fromEntries(pairs.map(({ name, publicKey }) => [name, [publicKey.toString("hex")]]));
const ask = { kind: "ask", question: "What is 2 + 2?" };
const four = { final: "4", text: "It is 4." };
const start = (rules = {}) => startSimulation("board", rulesSchema.parse(rules), pairs);
const honest = (name, thinker = {}) =>
  honestConduct({
    name,
    thinker: { answer: () => four, ...thinker },
    checkTexts: (task, at) => checkTexts(task, at, []),
  });
const members = (conductOf = (name) => honest(name)) =>
  pairs.flatMap(({ name, sign }) => (conductOf(name) ? [{ name, sign, conduct: conductOf(name) }] : []));
const rewardOf = (block, name) => block.rewards.find(({ member }) => member === name);

/** The first committee of task "t" on a new chain. */
function seats() {
  const simulation = start();
  simulation.append("operator", "t", ask);
  return simulation.chain.tasks.get("t").attempts[0];
}

test.each([
  ["1,000", "1000", true],
  ["306.00", "306", true],
  [" Paris.", "paris", true],
  ["100", "1", false],
  ["1,5", "15", false],
  ["10²", "102", false],
])("%j and %j are one answer: %s", (one, other, same) => expect(answerKey(one) === answerKey(other)).toBe(same));

test("any two quorums share more than a third of the committee", () => {
  for (let miners = 1; miners <= 30; miners++) {
    expect(2 * quorumOf({ mode: "pot", miners }) - miners).toBeGreaterThan(miners / 3);
  }
});

describe("a signature", () => {
  const commit = { kind: "commit", attempt: 1, round: 0, digest: digest(1), note: "" };
  const place = { board: "board", task: "t", member: "n0" };
  test.each([
    ["as made", {}, {}, undefined],
    ["for another board", { board: "other" }, {}, "bad_signature"],
    ["for another task", { task: "u" }, {}, "bad_signature"],
    ["for another member", { member: "n1" }, {}, "bad_signature"],
    ["for another round", {}, { round: 1 }, "bad_signature"],
    ["for another attempt", {}, { attempt: 2 }, "bad_signature"],
  ])("%s", (_, where, what, refusal) => {
    const { chain, append } = start();
    append("operator", "t", ask);
    const { signature } = signMessage({ ...place, ...where }, { ...commit, ...what }, pairs[0].sign);
    expect(applyEntry(chain, { position: 9, timeMs: 0, writer: "n0", task: "t", body: { ...commit, signature } })).toBe(
      refusal,
    );
  });

  test("on a draft is no seal", async () => {
    const certificate = await simulateTask(start(), "t", ask, members());
    const seals = pairs.map(({ name, sign }) => {
      const draft = { kind: "draft", attempt: 0, round: 0, hash: certificate.hash };
      return { member: name, signature: signMessage({ ...place, member: name }, draft, sign).signature };
    });
    expect(verifyCertificate({ ...certificate, seals }, keys)).toMatchObject({ code: "too_few_seals" });
  });
});

test("a certificate fails if it is altered, or sealed by a minority that calls itself the swarm", async () => {
  const certificate = await simulateTask(start(), "t", ask, members());
  expect(verifyCertificate(certificate, keys).ok).toBe(true);
  const block = { ...certificate.block, members: ["n0"], winner: { ...certificate.block.winner, final: "5" } };
  expect(verifyCertificate({ ...certificate, block }, keys).code).toBe("wrong_hash");
  const hash = digest(block);
  const seals = pairs.slice(0, 5).map(({ name, sign }) => {
    const seal = signMessage(
      { board: "board", task: "t", member: name },
      { kind: "seal", attempt: 0, round: 0, hash },
      sign,
    );
    return { member: name, signature: seal.signature };
  });
  expect(verifyCertificate({ block, hash, seals: [...seals, ...seals] }, keys).code).toBe("too_few_seals");
  expect(verifyCertificate("junk", keys).code).toBe("malformed");
});

test("a commitment shows nothing of the answer, not even its length", async () => {
  const { chain, append } = start();
  append("operator", "t", ask);
  const task = chain.tasks.get("t");
  const commit = (final) =>
    perform(task, dutyOf(task, "n0"), { ...pairs[0], conduct: honest("n0", { answer: () => ({ final, text: "" }) }) });
  const [short, long] = [await commit("4"), await commit("Canberra")];
  expect(short.note).toHaveLength(long.note.length);
  expect(Buffer.from(long.note, "base64").toString()).not.toContain("Canberra");
});

test("equivocation costs the whole stake, and the block holds both statements", async () => {
  const simulation = start();
  const { hash } = await simulateTask(simulation, "t", ask, members());
  const seal = { kind: "seal", attempt: 0, round: 0, hash: digest(hash) };
  simulation.append("n0", "t", signMessage({ board: "board", task: "t", member: "n0" }, seal, pairs[0].sign));
  const { block } = await simulateTask(simulation, "u", ask, members());
  expect(block.equivocations).toMatchObject([{ first: { member: "n0", kind: "seal" }, second: { member: "n0" } }]);
  expect(block.stakes.filter(({ stake }) => stake === 0)).toEqual([{ member: "n0", stake: 0 }]);
});

test("miners who stall earn nothing, and the answer does not move", async () => {
  const stallers = seats().miners.slice(0, 2);
  const stall = (name) => ({ ...honest(name), vote: () => ({ accept: false, reason: "" }) });
  const calm = await simulateTask(start(), "t", ask, members());
  const { block } = await simulateTask(
    start(),
    "t",
    ask,
    members((name) => (stallers.includes(name) ? stall(name) : honest(name))),
  );
  expect(block.attempts.map(({ end }) => end)).toEqual(["rounds_spent", "passed"]);
  expect(block.attempts[1].miners.sort()).toEqual(block.attempts[0].workers);
  expect(block.winner.final).toBe("4");
  for (const name of stallers)
    expect([rewardOf(block, name).reward, rewardOf(calm.block, name).reward]).toEqual([0, 100]);
});

test("a miner that disagrees with the winner still signs", async () => {
  const dissenters = seats().miners.slice(0, 2);
  const five = { answer: () => ({ final: "5", text: "" }) };
  const { block } = await simulateTask(
    start(),
    "t",
    ask,
    members((name) => honest(name, dissenters.includes(name) ? five : {})),
  );
  expect(block.attempts[0].rounds[0].votes.map(({ accept }) => accept)).toEqual(Array(5).fill(true));
});

test("scores outside the schema are void, and a thinker's are replaced by the text checks'", async () => {
  const [loud, partial] = seats().miners;
  const cards = (name, change) => ({
    ...honest(name),
    score: async (task) => ({ cards: change((await honest(name).score(task)).cards) }),
  });
  for (const [name, change] of [
    [loud, (all) => all.map((card) => ({ ...card, relevance: 99 }))],
    [partial, (all) => all.slice(1)],
  ]) {
    const { block } = await simulateTask(
      start(),
      "t",
      ask,
      members((other) => (other === name ? cards(name, change) : honest(other))),
    );
    expect(block.attempts[0].rounds[0].sheets.map(({ miner }) => miner)).not.toContain(name);
    expect([block.winner.final, rewardOf(block, name).penalty]).toEqual(["4", 20]);
  }
  const wild = { score: () => ({ consistency: 99, redundancy: 1, relevance: 1 }) };
  const { block } = await simulateTask(
    start(),
    "t",
    ask,
    members((name) => honest(name, wild)),
  );
  expect(block.attempts[0].rounds[0].ranking[0]).toMatchObject({ consistency: 10, redundancy: 10 });
});

test("in a second round miners are shown each other's marks and reasons, under a new leader", async () => {
  const { miners } = seats();
  const seen = [];
  const thinker = {
    score: ({ debate }) => seen.push(debate) && { consistency: 6, redundancy: 6, relevance: 6, reason: "so-so" },
  };
  const vote = (task) => ({ accept: task.attempts[0].rounds.length > 1, reason: "" });
  const { block } = await simulateTask(
    start(),
    "t",
    ask,
    members((name) => ({ ...honest(name, thinker), vote })),
  );
  const [first, second] = block.attempts[0].rounds;
  expect(second.leader).not.toBe(first.leader);
  expect(miners).toContain(second.leader);
  expect([seen[0], seen.at(-1).map(({ reason }) => reason)]).toEqual([[], Array(4).fill("so-so")]);
});

test("lying miners decide in paper mode, and not in the default", async () => {
  const { miners, workers } = seats();
  const liars = [...miners.slice(0, 3), workers[0]];
  const lie = colludingConduct(liars, async () => ({ final: "5", text: "It is 5." }));
  const all = members((name) => (liars.includes(name) ? lie : honest(name)));
  all.sort((a, b) => liars.includes(b.name) - liars.includes(a.name));
  expect((await simulateTask(start({ mode: "paper" }), "t", ask, all)).block.winner.final).toBe("5");
  expect((await simulateTask(start(), "t", ask, all)).block.winner.final).toBe("4");
});

test("with too few members the task ends in an explicit no decision", async () => {
  const { block } = await simulateTask(
    start(),
    "t",
    ask,
    members((name) => (name < "n6" ? honest(name) : undefined)),
  );
  expect([block.winner, block.attempts.length]).toEqual([null, 4]);
});

test("liars do not decide when the honest members abstain, as they do when their model is down", async () => {
  const liars = seats().workers.slice(0, 3);
  const lie = colludingConduct(liars, async () => ({ final: "5", text: "It is 5." }));
  const down = { answer: () => Promise.reject(new Error("no model")) };
  const all = members((name) => (liars.includes(name) ? lie : honest(name, down)));
  expect((await simulateTask(start(), "t", ask, all)).block).toMatchObject({ winner: null, count: null });
});

test("the final answer is spelled as its choice is", async () => {
  const loud = members((name) => honest(name, { answer: () => ({ final: " YES.", text: "It is." }) }));
  const { block } = await simulateTask(start(), "t", { ...ask, choices: ["yes", "no"] }, loud);
  expect(block.winner.final).toBe("yes");
});

// Blocks are derived, and stored seals sign their hashes. If this changes, every stored chain loses its certificates.
test.each([
  ["pot", "06d5b7e83c7639330bee05987a319ab3d3758bde3af48e19042ce99eda74c82c"],
  ["paper", "434e368a8852898c257652a919958f6d5c36eaefd256a8d437b109d64524fe5c"],
])("the same messages give the same %s chain in every release", async (mode, head) => {
  const simulation = start({ mode });
  const marks = (name, worker) => (Number(name[1]) * 3 + Number(worker[1])) % 11;
  const conduct = (name) => ({
    answer: async () => (name < "n3" ? { final: "5", text: "Five." } : { final: "4.0", text: `Four, by ${name}.` }),
    score: async ({ attempts }) => ({
      cards: attempts
        .at(-1)
        .workers.filter((worker) => worker !== "n9")
        .map((worker) => {
          const mark = marks(name, worker);
          return { worker, consistency: mark, redundancy: 10 - mark, relevance: mark, veto: mark < 3, reason: "" };
        }),
    }),
    vote: () => ({ accept: name !== "n0", reason: "" }),
  });
  for (let count = 0; count < 12; count++) {
    await simulateTask(
      simulation,
      `t${count}`,
      ask,
      members((name) => (name === "n9" ? undefined : conduct(name))),
    );
  }
  const { blocks } = simulation.chain;
  expect(blocks.some(({ block }) => block.winner)).toBe(true);
  expect(blocks.at(-1).hash).toBe(head);
});

test("stake stays under its cap, decays for the absent, and passes the committee on", async () => {
  const simulation = start();
  const served = new Set();
  for (let count = 0; count < 20; count++) {
    const { block } = await simulateTask(
      simulation,
      `t${count}`,
      ask,
      members((name) => (name === "n9" ? undefined : honest(name))),
    );
    for (const miner of block.attempts[0].miners) served.add(miner);
  }
  const stakes = simulation.chain.stakes;
  expect(Math.max(...stakes.values())).toBeLessThanOrEqual(stakeMax);
  expect([stakes.get("n9"), stakes.get("n0") > 900]).toEqual([0, true]);
  expect(served.size).toBeGreaterThanOrEqual(9);
});
