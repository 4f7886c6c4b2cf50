import { VerdictLog } from "@swarmboard/board";
import { askReview, renderReport } from "@swarmboard/operator";
import { startTestBed, type TestBed } from "@swarmboard/testing";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { swarmboard } from "../support/operating.ts";
import { startSite } from "../support/site.ts";

let site: Awaited<ReturnType<typeof startSite>>;
let swarm: TestBed;
const retries: number[] = [];

beforeAll(async () => {
  site = await startSite();
  const yaml = `
board: freshness
erasable: true
topics:
  prices: { claims: text, recheck: 1s, output: true }
  rivals: { claims: text, recheck: 1s, conflicts: true }
  once: { claims: text }
  pages:
  quotes: { claims: text, recheck: 1s, policy: { outdated: redo } }
agents:
  quoter: { reads: pages, writes: quotes }
review: { redosMax: 1 }
verifier: { replicas: 2, sources: { hosts: "${site.host}" } }`;
  const handle = async ({ body }, { fetchSource, write, retry }) => {
    retries.push(retry);
    write("quotes", { text: (await fetchSource(body.url)).text });
  };
  swarm = await startTestBed({ yaml, agents: { quoter: { on: "pages", handle } } });
});
afterAll(async () => {
  await swarm?.stop();
  await site.stop();
});

/** The global `expect.poll` cannot tell which of several concurrent tests calls it. */
const eventually = (check: () => Promise<unknown>) => vi.waitFor(check, { timeout: 60_000, interval: 50 });
const price = (dollars: number, plan = "Pro") => `The ${plan} plan costs $${dollars} a month.`;
const latest = (seq: number) => new VerdictLog(swarm.operator.session).latest(seq);
const verdictsOn = async (seq: number) =>
  (await swarm.verdicts()).filter((verdict) => verdict.entry === seq).map(({ verdict }) => verdict);

async function claim(text: string, url: string, topic = "prices", options = {}) {
  const { seq } = await swarm.board.append(topic, { text }, { sources: [url], ...options });
  await eventually(async () => expect(await latest(seq)).toMatchObject({ verdict: "supported" }));
  return seq;
}

/** Resolves when the page has been asked for so many more times. */
async function rechecks(path: string, count: number) {
  const total = site.statuses(path).length + count;
  await eventually(async () => expect(site.statuses(path).length).toBeGreaterThanOrEqual(total));
}

/** How many of review's requests have named the entry. */
async function scheduled(seq: number) {
  const verdicts = new VerdictLog(swarm.operator.session);
  const times: number[] = [];
  for await (const batch of verdicts.log.scan(swarm.operator.session.subjects.recheck)) {
    const named = batch.filter((item) =>
      verdicts.readRefresh(item)?.sources.some(({ entries }) => entries.includes(seq)),
    );
    times.push(...named.map(({ storedAt }) => Date.parse(storedAt)));
  }
  return times;
}

test.concurrent("a source is asked once a turn, conditionally, however many claims and replicas there are", async () => {
  const plans = ["Pro", "Team", "Solo"];
  const url = site.publish("/many", plans.map((plan) => price(49, plan)).join("\n"));
  const seqs = await Promise.all(plans.map((plan) => claim(price(49, plan), `${url}#${plan}`)));
  await claim(price(49), site.publish("/once", price(49)), "once");
  await eventually(async () =>
    expect(site.statuses("/many").filter((status) => status === 304).length).toBeGreaterThanOrEqual(3),
  );
  const statuses = site.statuses("/many");
  const turns = await Promise.all(seqs.map(scheduled));
  expect(statuses.filter((status) => status === 200).length, "one for each replica").toBeLessThanOrEqual(2);
  expect(statuses.filter((status) => status === 304).length).toBeLessThanOrEqual(new Set(turns.flat()).size);
  for (const [at, time] of turns[0].slice(1).entries()) expect(time - turns[0][at]).toBeGreaterThanOrEqual(1000);
  expect(await verdictsOn(seqs[0])).toEqual(["supported"]);
  expect(site.statuses("/once")).toEqual([200]);
});

test.concurrent("a claim that no longer holds is out of date, until its source bears it out again", async () => {
  const team = price(99, "Team");
  const url = site.publish("/pro", `${price(49)}\n${team}`);
  const [seq, unchanged] = await Promise.all([claim(price(49), url, "prices", { task: "pro" }), claim(team, url)]);
  const built = await swarm.board.append("once", { text: price(49) }, { cites: [seq] });
  await eventually(async () => expect(await latest(built.seq)).toBeDefined());
  site.publish("/pro", `${price(79)}\n${team}`);
  await eventually(async () =>
    expect(await swarm.board.get(seq)).toMatchObject({ standing: "flagged", outdated: [seq] }),
  );
  expect(await swarm.board.get(built)).toMatchObject({ standing: "flagged", outdated: [seq] });
  expect(await latest(seq)).toMatchObject({
    verdict: "outdated",
    parts: [{ passage: expect.stringContaining("$79") }],
  });
  expect(await renderReport(swarm.operator, "pro", { format: "markdown" })).toContain("out of date");
  await eventually(async () => expect(await verdictsOn(unchanged)).toEqual(["supported", "supported"]));

  await swarm.rule("retract", seq);
  await swarm.rule("undo", seq);
  expect(await swarm.board.get(seq)).toMatchObject({ standing: "flagged", outdated: [seq] });
  site.publish("/pro", `${price(49)}\n${team}`);
  await eventually(async () => expect(await swarm.board.get(seq)).toMatchObject({ standing: "live" }));
  expect(await verdictsOn(seq)).toEqual(["supported", "outdated", "supported"]);
});

test.concurrent("correcting what is out of date counts against no writer", async () => {
  const seq = await claim(price(49), site.publish("/corrected", price(49)));
  site.publish("/corrected", price(79));
  await eventually(async () => expect(await swarm.board.get(seq)).toMatchObject({ outdated: [seq] }));
  await swarm.correct(seq, { text: price(79) });
  const { url, credentials } = swarm.local.access("operator");
  const env = { SWARMBOARD_URL: url, SWARMBOARD_CREDENTIALS: credentials };
  const { total } = JSON.parse(await swarmboard(swarm.local.swarm.folder, ["stats", "--json"], env));
  expect(total).toMatchObject({ correction: 1, corrected: 0 });
});

test.concurrent("a source that is down changes nothing, and is reported", async () => {
  const seq = await claim(price(49), site.publish("/down", price(49)));
  site.publish("/down", 404);
  await rechecks("/down", 2);
  const presence = async () => JSON.stringify(await askReview(swarm.operator.session, "presence", {}));
  await eventually(async () => expect(await presence()).toContain('"failingSources":1'));
  expect([await verdictsOn(seq), (await swarm.board.get(seq)).standing]).toEqual([["supported"], "live"]);
  site.publish("/down", price(79));
  await eventually(async () => expect(await swarm.board.get(seq)).toMatchObject({ outdated: [seq] }));
});

test.concurrent("policy has it redone as often as the source changes, and no run is told of a mistake", async () => {
  await swarm.board.append("pages", { url: site.publish("/quoted", price(49)) });
  const standing = async () =>
    (await swarm.board.read({ topics: ["quotes"] })).entries.filter((quote) => quote.standing === "live");
  for (const dollars of [49, 79, 99]) {
    site.publish("/quoted", price(dollars));
    await eventually(async () => expect(await standing()).toMatchObject([{ body: { text: price(dollars) } }]));
    const [{ seq }] = await standing();
    await eventually(async () => expect(await latest(seq)).toMatchObject({ verdict: "supported" }));
  }
  expect(retries).toEqual([0, 0, 0]);
});

test.concurrent("a claim that goes out of date no longer disputes the one that followed it", async () => {
  const old = await claim(price(49), site.publish("/old", price(49)), "rivals");
  const fresh = await claim(price(79), site.publish("/new", price(79)), "rivals");
  await eventually(async () => expect(await swarm.board.get(fresh)).toMatchObject({ disputed: [old] }));
  site.publish("/old", price(79));
  await eventually(async () => expect(await swarm.board.get(fresh)).not.toHaveProperty("disputed"));
  await swarm.rule("dismiss", old);
  await eventually(async () => expect(await swarm.board.get(fresh)).toMatchObject({ disputed: [old] }));
});

test("a change made while review and the verifier are down is found once when they are back", async () => {
  const seq = await claim(price(49), site.publish("/crash", price(49)));
  for (const service of ["review", "verifier"])
    for (const replica of swarm.local.replicas(service)) await replica.kill();
  site.publish("/crash", price(79));
  for (const service of ["review", "verifier"]) swarm.local.start(service);
  await eventually(async () => expect(await swarm.board.get(seq)).toMatchObject({ outdated: [seq] }));
  await rechecks("/crash", 1);
  expect(await verdictsOn(seq)).toEqual(["supported", "outdated"]);
});
