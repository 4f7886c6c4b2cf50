import { existsSync } from "node:fs";
import { parseText } from "@swarmboard/sources";
import { expect, test } from "vitest";
import { createJudge } from "../index.ts";
import { entailmentJudge } from "./nli.ts";

const filler = Array.from({ length: 2000 }, (_, at) => `Crate ${at} left the harbour on time.`).join(" ");
const page = (text) => [{ id: "page", kind: "source", document: parseText(text) }];
const evidence = page(`${filler} The bridge was shut to traffic all winter. ${filler}`);
const openClaim = "Cars could not cross the bridge during winter.";

function judgeScoring(score) {
  const asked = [];
  const classify = async (premise, hypothesis) => {
    asked.push({ premise, hypothesis });
    return score;
  };
  return {
    asked,
    judge: entailmentJudge({ model: "fixed", multilingual: false, classify, close: async () => {} }),
  };
}

test.each([
  [{ entailment: 0.97, contradiction: 0.01 }, "supported"],
  [{ entailment: 0.6, contradiction: 0.1 }, "unverifiable"],
  [{ entailment: 0.01, contradiction: 0.02 }, "unsupported"],
  [{ entailment: 0.01, contradiction: 0.97 }, "contradicted"],
])("%j is %s, from the best passages of a long source", async (score, verdict) => {
  const { judge, asked } = judgeScoring(score);
  const passage = "The bridge was shut to traffic all winter.";
  expect(await judge.check(openClaim, evidence)).toMatchObject({ verdict, parts: [{ passage }] });
  expect(asked[0]).toEqual({ premise: expect.stringContaining(passage), hypothesis: openClaim });
  expect(Math.max(...asked.map(({ premise }) => premise.length))).toBeLessThan(2000);
});

test("the model cannot clear a missing figure, and an English one is not asked about Chinese", async () => {
  const { judge, asked } = judgeScoring({ entailment: 1, contradiction: 0 });
  expect((await judge.check("The bridge was shut for 9,000 days.", evidence)).verdict).toBe("unsupported");
  expect((await judge.check("大桥冬天无法通车。", page("大桥整个冬季封闭。"))).verdict).toBe("unverifiable");
  expect(asked).toEqual([]);
});

const hasRuntime = existsSync(new URL("../../../../node_modules/@huggingface/transformers", import.meta.url));

test.skipIf(hasRuntime)("without the runtime, the error says how to install it", async () => {
  await expect(createJudge({ kind: "nli" })).rejects.toMatchObject({
    code: "runtime_missing",
    message: expect.stringContaining("npm install --ignore-scripts @huggingface/transformers"),
  });
});

test.runIf(process.env.SWARMBOARD_TEST_NLI_MODEL)("a real model settles paraphrases", async () => {
  const judge = await createJudge({ kind: "nli", model: process.env.SWARMBOARD_TEST_NLI_MODEL });
  expect((await judge.check(openClaim, evidence)).verdict).toBe("supported");
  expect((await judge.check("Cars drove over the bridge throughout the winter.", evidence)).suspect).toBe(true);
  await judge.close();
});
