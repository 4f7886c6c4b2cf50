import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createModel } from "@swarmboard/agent";
import { startTestBed } from "@swarmboard/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { modelServer } from "../support/model-server.ts";

const path = join(import.meta.dirname, "../../examples/research");
const url = pathToFileURL(join(path, "sources/reranking.html")).href;

/** The services take the model from the environment that they inherit. */
async function research(env, timeoutMs) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  const swarm = await startTestBed({ path });
  onTestFinished(swarm.stop);
  await swarm.board.append("requests", { url });
  await swarm.idle({ timeoutMs });
  expect(await swarm.parked()).toEqual([]);
  const { entries } = await swarm.board.read({ topics: ["findings", "summaries", "recommendations"] });
  expect(entries.map(({ writer }) => writer)).toEqual(["retriever", "summarizer", "analyst"]);
  for (const { provenance } of entries) {
    expect(provenance.modelCalls).toMatchObject([{ model: env.SWARMBOARD_MODEL }]);
    expect(provenance.modelCalls[0].outputTokens).toBeGreaterThan(0);
    expect(await swarm.board.template(provenance.modelCalls[0].templateHash)).toContain("{{}}");
  }
  return { entries, verdicts: await swarm.verdicts() };
}

test("the research example runs on a configured model, and the model's wrong figure is flagged", async () => {
  const right = "Reranking improved accuracy by 4.2% over the baseline.";
  const wrong = "Reranking improved accuracy by 42%.";
  const answers = [right, wrong, JSON.stringify({ because: wrong, recommendation: "Adopt" })];
  // The example's judge is the same model.
  const server = await modelServer(({ messages }) => {
    const judged = /<answer-\w+>\n([^<]*)/.exec(messages.at(-1).content)?.[1];
    if (!judged) return answers.shift();
    const finding = judged.includes("42%") ? { verdict: "contradicted", risk: 95 } : { verdict: "supported", risk: 2 };
    return JSON.stringify({ sentences: [{ n: 1, quotes: [right], ...finding }] });
  });
  const { entries } = await research(server.env);
  expect(server.requests[0].messages[0].content).toContain(right);
  expect(entries).toMatchObject([
    { standing: "live", provenance: { sources: [{ uri: url, quote: right }] } },
    { standing: "flagged", body: { text: wrong } },
    { standing: "flagged", body: { recommendation: "Adopt" } },
  ]);
});

const { SWARMBOARD_TEST_MODEL_URL: realUrl, SWARMBOARD_TEST_MODEL: realName = "default" } = process.env;
const callMs = 900_000;
const real = { SWARMBOARD_MODEL_URL: realUrl, SWARMBOARD_MODEL: realName, SWARMBOARD_MODEL_TIMEOUT_MS: `${callMs}` };

test.runIf(realUrl)("a real model runs the research example", { timeout: 4 * callMs }, async () => {
  const { entries, verdicts } = await research(real, 3 * callMs);
  for (const { seq, writer, standing, body, provenance } of entries) {
    const { verdict, reason } = verdicts.findLast(({ entry }) => entry === seq) ?? {};
    const { inputTokens, outputTokens } = provenance.modelCalls[0];
    console.log(JSON.stringify({ writer, body, standing, verdict, reason, inputTokens, outputTokens }));
    expect(verdict).toBeDefined();
  }
  expect(entries[0].body.text).toContain("4.2");
});

// Only for a model whose chat template has tools.
test.runIf(realUrl && process.env.SWARMBOARD_TEST_MODEL_TOOLS)(
  "a real model calls a tool",
  { timeout: 2 * callMs },
  async () => {
    const trail = { modelCalls: [], toolCalls: [] };
    const inputSchema = z.object({ symbol: z.string() });
    const tools = { price: { description: "The price of a share", inputSchema, execute: () => ({ usd: 137 }) } };
    const model = createModel({ env: { ...process.env, ...real }, trail });
    const text = await model.text("Look up the price of ACME.", { tools, temperature: 0, stepsMax: 3, tokensMax: 100 });
    console.log(JSON.stringify({ text, ...trail }));
    expect(trail.toolCalls).toMatchObject([{ name: "price", arguments: { symbol: "ACME" } }]);
    expect(text).toContain("137");
  },
);
