import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { VerdictLog } from "@swarmboard/board";
import { startTestBed } from "@swarmboard/testing";
import { calibrate } from "@swarmboard/verifier";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../support/cli.ts";
import { modelServer } from "../support/model-server.ts";

const source = "Caching cut the median response time by 18%.";
const cite = { sources: ["file:page.txt"] };

async function start(verifier, files = {}) {
  const path = await scratchFolder();
  const yaml = `
board: judging
topics:
  questions:
  claims: { claims: text }
  held: { claims: text, held: true }
  strict: { claims: text, thresholds: { flag: 0.2, release: 0.1 } }
verifier: ${JSON.stringify({ sources: { folders: ["."] }, ...verifier })}`;
  for (const [name, text] of Object.entries({ "swarm.yaml": yaml, "page.txt": source, ...files })) {
    await writeFile(join(path, name), text);
  }
  const swarm = await startTestBed({ path });
  onTestFinished(swarm.stop);
  const verdicts = new VerdictLog(swarm.operator.session);
  const post = (text, topic = "claims", options = {}) => swarm.board.append(topic, { text }, { ...cite, ...options });
  const verdictOn = async ({ seq }) => {
    await expect.poll(() => verdicts.latest(seq)).toBeDefined();
    return verdicts.latest(seq);
  };
  const deferredFor = (cause) => expect.poll(() => swarm.output.join("\n")).toContain(`"cause":"${cause}"`);
  return { swarm, verdicts, post, verdictOn, deferredFor };
}

function supports(tokens) {
  const content = JSON.stringify({ sentences: [{ n: 1, verdict: "supported", quotes: [source], risk: 25 }] });
  const choices = [{ message: { role: "assistant", content }, finish_reason: "stop" }];
  return { json: { choices, usage: { prompt_tokens: tokens, completion_tokens: 0 } } };
}

function withWarnings() {
  const level = process.env.SWARMBOARD_LOG_LEVEL;
  process.env.SWARMBOARD_LOG_LEVEL = "warn";
  onTestFinished(() => void Object.assign(process.env, { SWARMBOARD_LOG_LEVEL: level }));
}

test("the model judge gets the question, is asked once for equal claims, and its failures are never verdicts", async () => {
  withWarnings();
  let reply = () => supports(500);
  const model = await modelServer((request) => reply(request));
  const { swarm, verdicts, post, verdictOn, deferredFor } = await start({
    judge: "auto",
    model: { url: model.url, name: "tiny" },
  });

  const question = await swarm.board.append("questions", { text: "Did caching help?" });
  const answers = await Promise.all(
    ["claims", "claims", "held", "strict"].map((topic) =>
      post("Caching made responses quicker.", topic, { cites: [question] }),
    ),
  );
  const found = await Promise.all(answers.map(verdictOn));
  expect(found.map(({ verdict, risk }) => `${verdict} ${risk}`)).toEqual([
    ...Array(3).fill("supported 0.25"),
    "unsupported 0.25",
  ]);
  expect(found.filter(({ usage }) => usage)).toMatchObject([{ usage: { requests: 1, inputTokens: 500 } }]);
  expect(model.requests).toHaveLength(1);
  expect(JSON.stringify(model.requests[0].messages)).toMatch(/<question-\w+>\\nDid caching help\?/);

  reply = (request) => (JSON.stringify(request.messages).includes("Refused") ? { status: 400 } : supports(500));
  const refused = await post("Refused, it was quicker.", "held");
  await deferredFor("misconfigured");
  expect(await verdictOn(await post("Responses got quicker."))).toMatchObject({ verdict: "supported" });
  reply = () => ({ status: 429, headers: { "retry-after": "6" } });
  const limited = await post("Responses were quicker.", "held");
  await deferredFor("outage");
  for (const { seq } of [refused, limited]) expect(await verdicts.latest(seq)).toBeUndefined();
  reply = () => supports(500);
  for (const written of [refused, limited]) expect(await verdictOn(written)).toMatchObject({ verdict: "supported" });
});

test("the token budget defers ordinary claims first, and outlives a restart", async () => {
  withWarnings();
  const model = await modelServer(() => supports(2000));
  const settings = { judge: "llm", model: { url: model.url, name: "tiny" }, tokensPerHourMax: 4400 };
  const { swarm, verdicts, post, verdictOn, deferredFor } = await start(settings);
  await verdictOn(await post("Caching helped."));
  await swarm.local.replicas("verifier")[0].kill();
  swarm.local.start("verifier");
  const ordinary = await post("Caching was useful.");
  await deferredFor("budget");
  await verdictOn(await post("Caching paid off.", "held"));
  const far = await post("Caching worked.");
  for (let count = 0; count < 3; count++) await swarm.board.append("questions", count, { cites: [far] });
  await verdictOn(far);
  expect(await verdicts.latest(ordinary.seq)).toBeUndefined();
  expect(model.requests).toHaveLength(3);
});

test.each([
  ["entryMemoryMax", "64MiB"],
  ["entryMsMax", 1000],
])("an entry past %s is unverifiable with the reason, and the next one is judged", async (cap, value) => {
  const { post, verdictOn } = await start({ [cap]: value }, { "dense.csv": `a,b\n${"1,2\n".repeat(800_000)}` });
  expect(await verdictOn(await post(source, "held", { sources: ["file:dense.csv"] }))).toMatchObject({
    verdict: "unverifiable",
    unchecked: "over_cap",
    reason: expect.stringContaining(`verifier.${cap}`),
  });
  expect(await verdictOn(await post(source))).toMatchObject({ verdict: "supported" });
});

test("a module can be the judge, and calibrate scores it without writing", async () => {
  const judge = `export default { name: "figures", check(claim, [{ id, text }]) {
    const isRight = (claim.match(/\\d+/g) ?? []).every((figure) => text.includes(figure));
    return { verdict: isRight ? "supported" : "contradicted", reason: "by its figures", evidenceId: id };
  } };`;
  const { swarm, post, verdictOn } = await start({ judge: "./judge.mjs" }, { "judge.mjs": judge });
  expect(await verdictOn(await post(source))).toMatchObject({ verdict: "supported", judge: "module:figures", risk: 0 });
  const [, dismissed] = [await post("It fell by 81%."), await post("It fell by 0.18 of itself.")];
  await swarm.idle();
  await swarm.rule("dismiss", dismissed.seq);
  await swarm.idle();
  const ends = async () => [await swarm.operator.log.position(), (await swarm.verdicts()).length];
  const before = await ends();
  expect(await calibrate(swarm.operator, swarm.local.swarm, { entriesMax: 10 })).toMatchObject({
    unchanged: { judged: 2, flagged: 1 },
    planted: { figure: { judged: 1, flagged: 1 }, invention: { judged: 1, flagged: 0, supported: 1 } },
    catchRate: 0.5,
    reviewed: [{ judge: "module:figures", flags: 2, dismissed: 1, dismissedShare: 0.5 }],
  });
  expect(await ends()).toEqual(before);
});
