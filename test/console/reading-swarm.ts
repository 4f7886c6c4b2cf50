// A board with something on every page, for the browser tests and the README's picture. The study is made up.
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { startTestBed } from "@swarmboard/testing";

const report = `# Reranking in support search

## Method

The trial ran for six weeks on the help centre. Each question was sent to one of three rankers at random.
Two people marked every answer, and a third settled their disagreements.

## Results

Reranking improved accuracy by 4.2% over the baseline. Short questions gained the least.

| Ranker | Accuracy | Latency |
| --- | --- | --- |
| Baseline | 81.3% | 42 ms |
| Heron | 84.7% | 118 ms |
| Kestrel | 83.9% | 71 ms |

## Limits

All questions were in English. The trial did not measure cost.
`;

const answer = `## Should we turn on reranking?

The trial ran for **six weeks** on the help centre. Reranking improved accuracy by 42% over the baseline. Short questions gained the least.

- Heron has a latency of 118 ms.
- Kestrel has an accuracy of 83.9%.
- Customers were happier with the new results.

All questions were in English.`;

export async function readingSwarm() {
  const folder = await mkdtemp(join(tmpdir(), "swarmboard-sources-"));
  const yaml = `
board: research
erasable: true
topics:
  questions:
  findings: { claims: text }
  summaries: { claims: text, output: true }
  logs: { output: true }
  notes:
  plan: { contention: sequential }
agents:
  retriever: { reads: questions, writes: [findings, plan, notes] }
  summarizer: { reads: findings, writes: summaries }
verifier: { sources: { folders: [${JSON.stringify(folder)}] } }
review: { reviewers: [ada] }`;
  const publish = async (name: string, text: string) => {
    await writeFile(join(folder, name), text);
    return pathToFileURL(join(folder, name)).href;
  };
  const source = await publish("reranking-trial.md", report);
  const modelCalls = [{ model: "small-model", inputTokens: 1840, outputTokens: 212 }];
  const agents = {
    retriever: {
      on: "questions",
      handle: ({ body }, { write }) => {
        const text = body.isEasy ? "All questions were in English." : answer;
        write("findings", { text }, { sources: [source], modelCalls });
      },
    },
    summarizer: {
      on: "findings",
      handle: ({ body, task }, { write }) => {
        if (task) write("summaries", { text: /Reranking improved.*?baseline\./.exec(body.text)?.[0] ?? body.text });
      },
    },
  };
  const swarm = await startTestBed({ yaml, agents });
  await swarm.board.submit("questions", { text: "Should we turn on reranking?" }, { task: "reranking" });
  await swarm.idle();
  const [finding] = (await swarm.board.read({ topics: ["findings"], task: "reranking" })).entries;
  return {
    ...swarm,
    publish,
    finding: finding.seq,
    async stop() {
      await swarm.stop();
      await rm(folder, { recursive: true });
    },
  };
}
