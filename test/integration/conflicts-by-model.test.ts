import { VerdictLog } from "@swarmboard/board";
import { startTestBed } from "@swarmboard/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { modelServer } from "../support/model-server.ts";
import { startSite } from "../support/site.ts";

const texts = ["Acme has its head office in Leeds.", "Porto is where Acme is headquartered."];

test("a model judge compares claims in other words, waits out an outage, and its cost is in the verdict", async () => {
  let comparisons = 0;
  const model = await modelServer(({ messages }) => {
    const asked = JSON.stringify(messages);
    if (!asked.includes("You compare a new claim")) {
      const quotes = texts.filter((text) => asked.includes(text));
      return JSON.stringify({ sentences: [{ n: 1, quotes, verdict: "supported", risk: 0 }] });
    }
    if (++comparisons === 1) return { status: 503, headers: { "retry-after": "1" } };
    return JSON.stringify({ claims: [{ n: 1, why: "", conflict: true, kind: "name" }] });
  });
  for (const [name, value] of Object.entries(model.env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const site = await startSite();
  onTestFinished(site.stop);
  const swarm = await startTestBed({
    yaml: `
board: compared
topics:
  facts: { claims: text, conflicts: true }
verifier: { judge: llm, sources: { hosts: "${site.host}" } }`,
  });
  onTestFinished(() => swarm.stop());

  const seqs: number[] = [];
  for (const [at, text] of texts.entries())
    seqs.push((await swarm.board.append("facts", { text }, { sources: [site.publish(`/${at}`, text)] })).seq);
  await expect.poll(() => swarm.board.get(seqs[0])).toMatchObject({ standing: "live", disputed: [seqs[1]] });
  const [first, second] = await Promise.all(seqs.map((seq) => new VerdictLog(swarm.operator.session).latest(seq)));
  expect(second).toMatchObject({
    verdict: "supported",
    conflicts: [{ entry: seqs[0], kind: "name", judge: "conflict-llm/1:tiny" }],
    usage: { inputTokens: (first.usage?.inputTokens ?? 0) + 10 },
  });
  expect(comparisons).toBe(2);
});
