import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Agent } from "@swarmboard/agent";
import { isCurrent } from "@swarmboard/core";
import { askReview } from "@swarmboard/operator";
import type { TestBed } from "@swarmboard/testing";
import { expect, test } from "vitest";
import { bed, gate } from "../support/bed.ts";

const chain = (extra = "", findings = "") => `
board: repair
topics:
  findings: { ${findings} }
  facts:
  summaries:
  analyses:
agents:
  summarizer: { reads: findings, writes: summaries, concurrency: 4 }
  analyst: { reads: summaries, writes: analyses }
${extra}`;

const relay = (on: string, to: string, runs: unknown[] = []): Agent => ({
  on,
  handle({ body }, { write }) {
    runs.push(body);
    for (const word of String(body).split(" ")) write(to, word);
  },
});

const current = async (swarm: TestBed, topic: string) =>
  (await swarm.board.read({ topics: [topic] })).entries.filter(isCurrent).map(({ body }) => body);

const without = ["verifier"];

test("a correction repairs what relied on it, withdraws what the rerun omits, and redoes nothing else", async () => {
  const runs: unknown[] = [];
  const agents = { summarizer: relay("findings", "summaries", runs), analyst: relay("summaries", "analyses", runs) };
  const swarm = await bed(chain(), { agents, without });
  const wrong = await swarm.board.append("findings", "42% invented");
  await swarm.board.append("findings", "unrelated");
  await swarm.idle();
  runs.length = 0;

  const preview = await askReview(swarm.operator.session, "correct", {
    seq: wrong.seq,
    body: "4.2%",
    reviewer: "a",
    dryRun: true,
  });
  expect(preview).toMatchObject({ reruns: 3, counts: { affected: 4 } });
  await swarm.correct(wrong.seq, "4.2%");
  await swarm.idle();

  expect(await current(swarm, "analyses")).toEqual(["unrelated", "4.2%"]);
  expect(runs).toEqual(["4.2%", "4.2%"]);
  const { entries } = await swarm.board.read({ topics: ["analyses"], task: wrong.task, from: preview.position + 1 });
  expect(entries.map(({ kind, supersedes }) => `${kind} ${supersedes?.reason}`).sort()).toEqual([
    "entry repair",
    "tombstone repair",
  ]);
});

test("an update is a new trigger and repairs nothing", async () => {
  const swarm = await bed(chain(), { agents: { summarizer: relay("findings", "summaries") }, without });
  const first = await swarm.board.append("findings", "monday");
  await swarm.idle();
  await swarm.board.append("findings", "tuesday", { supersedes: first });
  await swarm.idle();
  expect(await current(swarm, "summaries")).toEqual(["monday", "tuesday"]);
});

test("a run that was under way when its trigger was corrected is repaired too", async () => {
  const [started, resume] = [gate(), gate()];
  const summarizer: Agent = {
    on: "findings",
    async handle({ body }, { write }) {
      if (body === "wrong") started.open();
      await resume.opened;
      write("summaries", body);
    },
  };
  const swarm = await bed(chain(), { agents: { summarizer }, without });
  const wrong = await swarm.board.append("findings", "wrong");
  await started.opened;
  await swarm.correct(wrong.seq, "right");
  resume.open();
  await swarm.idle();
  expect(await current(swarm, "summaries")).toEqual(["right"]);
});

test("retracting a cited entry reruns its users without it, and restoring it undoes that", async () => {
  const summarizer: Agent = {
    on: "findings",
    async handle(_, { view, write }) {
      const { entries } = await view({ topics: ["facts"], task: null, cite: true });
      write("summaries", entries.map(({ body }) => body).join("+"));
    },
  };
  const swarm = await bed(chain(), { agents: { summarizer, analyst: relay("summaries", "analyses") }, without });
  await swarm.board.append("facts", "good", { task: null });
  const bad = await swarm.board.append("facts", "bad", { task: null });
  await swarm.board.append("findings", "go");
  await swarm.idle();
  expect(await current(swarm, "analyses")).toEqual(["good+bad"]);

  expect(await swarm.rule("retract", bad.seq)).toMatchObject({ reruns: 2 });
  await swarm.idle();
  expect(await current(swarm, "analyses")).toEqual(["good"]);

  await swarm.rule("restore", bad.seq);
  await swarm.idle();
  expect(await current(swarm, "analyses")).toEqual(["good+bad"]);
});

test("a retracted trigger is not run, until it is restored", async () => {
  const swarm = await bed(chain(), { without });
  const finding = await swarm.board.append("findings", "doubtful");
  await swarm.rule("retract", finding.seq);
  swarm.runAgent("summarizer", relay("findings", "summaries"));
  await swarm.idle();
  expect(await current(swarm, "summaries")).toEqual([]);
  await swarm.rule("restore", finding.seq);
  await swarm.idle();
  expect(await current(swarm, "summaries")).toEqual(["doubtful"]);
});

test("retracting a bad correction brings back the work on the original", async () => {
  const agents = { summarizer: relay("findings", "summaries"), analyst: relay("summaries", "analyses") };
  const swarm = await bed(chain(), { agents, without });
  const right = await swarm.board.append("findings", "right");
  await swarm.idle();
  const { seq: written } = await swarm.correct(right.seq, "wrong");
  await swarm.idle();
  await swarm.rule("retract", written);
  await swarm.idle();
  expect(await current(swarm, "analyses")).toEqual(["right"]);
});

test("a repaired update does not count twice", async () => {
  const summarizer: Agent = {
    on: "findings",
    handle: ({ body }, { update }) =>
      update("summaries", "total", (total) => Number(total ?? 0) + Number(body), { task: null }),
  };
  const swarm = await bed(chain(), { agents: { summarizer }, without });
  await swarm.board.append("findings", 1);
  await swarm.idle();
  const wrong = await swarm.board.append("findings", 42);
  await swarm.idle();
  await swarm.correct(wrong.seq, 4);
  await swarm.idle();
  expect((await swarm.board.head("summaries", "total")).entry?.body).toBe(5);
});

test("repair is rate-limited, and a restarted review service still owes the rest", async () => {
  const swarm = await bed(chain("review: { rerunsPerMinuteMax: 2 }"), {
    agents: { summarizer: relay("findings", "summaries") },
    without,
  });
  const findings = await Promise.all([1, 2, 3, 4, 5].map(() => swarm.board.append("findings", "old")));
  await swarm.idle();
  for (const finding of findings)
    await swarm.board.append("findings", "new", { supersedes: finding, reason: "correction" });
  await expect.poll(() => current(swarm, "summaries")).toEqual(["old", "old", "old", "new", "new"]);
  await expect.poll(async () => (await swarm.operator.state.progress())?.pending).toBe(3);

  await swarm.local.replicas("review")[0]?.kill();
  await writeFile(swarm.local.swarm.path, chain());
  swarm.local.start("review");
  await swarm.idle();
  expect(await current(swarm, "summaries")).toEqual(Array(5).fill("new"));
});

test("on a held topic the wrong figure never reaches the summarizer, and an outage releases nothing", async () => {
  const runs: unknown[] = [];
  const yaml = chain("verifier: { sources: { folders: sources } }", "held: true, claims: .");
  const swarm = await bed(yaml, { agents: { summarizer: relay("findings", "summaries", runs) } });
  await mkdir(join(swarm.local.swarm.folder, "sources"));
  await writeFile(join(swarm.local.swarm.folder, "sources/a.txt"), "The method improved accuracy by 4.2%.");
  const post = (text: string, file: string) =>
    swarm.board.append("findings", text, { sources: [`file:sources/${file}`] });
  const wrong = await post("The method improved accuracy by 42%.", "a.txt");
  const unreadable = await post("The method is fast.", "missing.txt");
  await post("The method improved accuracy by 4.2%.", "a.txt");
  await swarm.idle();
  expect(runs).toEqual(["The method improved accuracy by 4.2%."]);
  expect(await swarm.board.get(wrong)).toMatchObject({ standing: "held", flags: [wrong.seq] });

  await swarm.rule("release", unreadable.seq);
  await swarm.correct(wrong.seq, "Corrected.");
  await swarm.idle();
  expect(runs.slice(1).sort()).toEqual(["Corrected.", "The method is fast."]);
});

const counter: Agent = {
  on: "findings",
  handle: ({ body }, { update }) =>
    update("summaries", "total", (total) => Number(total ?? 0) + Number(body), { task: null }),
};

async function counting() {
  const swarm = await bed(chain(), { agents: { summarizer: counter }, without });
  const total = async () => {
    await swarm.idle();
    return (await swarm.board.head("summaries", "total")).entry?.body;
  };
  const findings = [];
  for (const amount of [1, 10, 100]) {
    findings.push(await swarm.board.append("findings", amount));
    await swarm.idle();
  }
  return { swarm, total, findings };
}

test("a counter follows a retraction and its restoration", async () => {
  const { swarm, total, findings } = await counting();
  await swarm.rule("retract", findings[0].seq);
  expect(await total()).toBe(110);
  await swarm.rule("restore", findings[0].seq);
  expect(await total()).toBe(111);
});

test("a correction under a counter's later versions is parked, with advice that works", async () => {
  const { swarm, total, findings } = await counting();
  await swarm.correct(findings[1].seq, 20);
  expect(await total()).toBe(111);
  const [parked] = await swarm.parked();
  await swarm.rule("retract", Number(/Retract #(\d+)/.exec(parked.message)?.[1]));
  await swarm.idle();
  await askReview(swarm.operator.session, "retry", {});
  expect(await total()).toBe(121);
});

test("outputs that cite one another are repaired once each, not for ever", async () => {
  const runs: unknown[] = [];
  const summarizer: Agent = {
    on: "findings",
    async handle({ body }, { view, write }) {
      runs.push(body);
      await view({ topics: ["summaries"], cite: true });
      write("summaries", body);
    },
  };
  const swarm = await bed(chain(), { agents: { summarizer }, without });
  const first = await swarm.board.append("findings", "one");
  await swarm.idle();
  await swarm.board.append("findings", "two", { task: first.task });
  await swarm.idle();
  await swarm.correct(first.seq, "uno");
  await swarm.idle();
  expect(runs).toEqual(["one", "two", "uno", "two"]);
});

test("a rerun replaces a person's correction of its old output, and does not double it", async () => {
  const handle: Agent["handle"] = ({ body }, { write }) => {
    write("summaries", body);
    write("summaries", body, { key: "k" });
  };
  const swarm = await bed(chain(), { agents: { summarizer: { on: "findings", handle } }, without });
  const finding = await swarm.board.append("findings", "42");
  await swarm.idle();
  for (const { seq } of (await swarm.board.read({ topics: ["summaries"] })).entries)
    await swarm.correct(seq, "forty-two");
  await swarm.correct(finding.seq, "4.2");
  await swarm.idle();
  expect(await current(swarm, "summaries")).toEqual(["4.2", "4.2"]);
});

test("a correction made while a run's trigger was retracted is repaired when the trigger is restored", async () => {
  const handle: Agent["handle"] = async (_, { view, write }) =>
    write("summaries", (await view({ topics: ["facts"], cite: true })).entries[0].body);
  const swarm = await bed(chain(), { agents: { summarizer: { on: "findings", handle } }, without });
  const fact = await swarm.board.append("facts", "wrong");
  const trigger = await swarm.board.append("findings", "go", { task: fact.task });
  await swarm.idle();
  await swarm.rule("retract", trigger.seq);
  await swarm.correct(fact.seq, "right");
  await swarm.idle();
  await swarm.rule("restore", trigger.seq);
  await swarm.idle();
  expect(await current(swarm, "summaries")).toEqual(["right"]);
});

test("an output is withdrawn when its condition stops holding, and comes back when it holds again", async () => {
  const summarizer: Agent = {
    on: "findings",
    when: (inputs) => inputs.some(({ body }) => body > 40),
    handle: ({ body }, { write }) => write("summaries", body),
  };
  const swarm = await bed(chain(), { agents: { summarizer }, without });
  const finding = await swarm.board.append("findings", 42);
  await swarm.idle();
  const { seq: written } = await swarm.correct(finding.seq, 4.2);
  await swarm.idle();
  expect(await current(swarm, "summaries")).toEqual([]);
  await swarm.correct(written, 43);
  await swarm.idle();
  expect(await current(swarm, "summaries")).toEqual([43]);
});
