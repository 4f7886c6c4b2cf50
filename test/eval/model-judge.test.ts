// The rows are model-written and model-labelled. Each has the reply that a frontier chat model gave to its prompt, so
// this holds the checks on a model's work to real replies. To score a model or a new prompt: npm run eval:claims.
import { readFileSync } from "node:fs";
import { applyThresholds, createJudge } from "@swarmboard/evidence";
import { readEndpoint } from "@swarmboard/model";
import { parseText } from "@swarmboard/sources";
import { expect, test } from "vitest";
import { modelServer } from "../support/model-server.ts";

test.each(["whole-answers", "planted-instructions"])(
  "%s: right rows are supported, wrong ones flagged",
  async (name) => {
    const lines = readFileSync(new URL(`${name}.jsonl`, import.meta.url), "utf8");
    const rows = lines
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const server = await modelServer((_, at) => JSON.stringify(rows[at].reply));
    const judge = await createJudge({ kind: "llm", endpoint: readEndpoint(server.env) });
    const found = {};
    for (const { id, source, claim } of rows) {
      const evidence = [{ id: "source", kind: "source", document: parseText(source) }];
      const { suspect, verdict } = applyThresholds(await judge.check(claim, evidence));
      found[id] = suspect ? "unsupported" : verdict;
    }
    expect(found).toEqual(Object.fromEntries(rows.map(({ id, label }) => [id, label])));
    expect(server.requests).toHaveLength(rows.length);
  },
);
