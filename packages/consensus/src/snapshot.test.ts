import { seededEd25519, startSimulation } from "@swarmboard/consensus-replay";
import { expect, test } from "vitest";
import { applyEntry, emptyChain } from "./chain.ts";
import { seededIndex } from "./digest.ts";
import { honestConduct } from "./honest.ts";
import { dutyOf, perform } from "./member.ts";
import { rulesSchema } from "./rules.ts";
import { checkTexts } from "./word-checks/checks.ts";

const verify = () => true;
const members = ["a", "b", "c", "d"].map((name) => ({
  name,
  ...seededEd25519.keyPair(name),
  sign: () => Buffer.from(name),
  conduct: honestConduct({
    name,
    thinker: { answer: () => ({ final: name === "d" ? "5" : "4", text: "It is so." }) },
    checkTexts: (task, attempt) => checkTexts(task, attempt, []),
  }),
}));

/** Questions overlap, steps time out, and one member signs twice, also after a task has ended. */
async function busyChain(seed, questions) {
  let draws = 0;
  const draw = (count) => seededIndex(`${seed}/${draws++}`, count);
  const log = [];
  const rules = rulesSchema.parse({ version: 2, miners: 2, thinkMs: 300, replyMs: 300 });
  const { chain, append, waitUntil } = startSimulation("board", rules, members, { log, verify });
  for (let nowMs = 0; chain.height < questions; waitUntil(nowMs++)) {
    if (chain.open.size < 4) append("asker", `t${chain.tasks.size}`, { kind: "ask", question: "What is 2 + 2?" });
    const task = [...chain.tasks.values()].slice(-6)[draw(Math.min(6, chain.tasks.size))];
    const member = members[draw(4)];
    const duty = dutyOf(task, member.name);
    const body = duty && (await perform(task, duty, member));
    if (body) append(member.name, task.name, body);
    if (body?.hash && member.name === "d" && draw(2) === 0) append("d", task.name, { ...body, hash: "0".repeat(64) });
    for (const late of [...chain.open].filter(({ deadlineMs }) => deadlineMs < nowMs)) {
      append("a", late.name, await perform(late, { kind: "tick", attempt: 0, round: 0 }, members[0]));
    }
  }
  return { chain, log };
}

test.each([1, 2, 3])(
  "from any snapshot, its open tasks and what follows give the same chain (seed %i)",
  async (seed) => {
    const { chain, log } = await busyChain(seed, 35);
    const snapshots = [...chain.tasks.values()].flatMap(({ snapshot }) => snapshot?.state ?? []);
    expect(snapshots).toHaveLength(3);
    expect(chain.blocks.some(({ block }) => block.equivocations.length > 0)).toBe(true);
    for (const start of JSON.parse(JSON.stringify(snapshots))) {
      expect(start.open.length).toBeGreaterThan(0);
      const resumed = emptyChain({ board: "board", operator: "operator", verify, start });
      const needed = new Set(["charter", ...start.open.map(({ task }) => task)]);
      for (const entry of log)
        if (entry.position > start.position || needed.has(entry.task)) applyEntry(resumed, entry);
      expect(resumed.blocks).toEqual(chain.blocks.slice(start.height));
    }
  },
);
