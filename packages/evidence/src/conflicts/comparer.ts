import type { JudgeConfig, JudgeOptions } from "../judge.ts";
import { runInline } from "../steps.ts";
import type { Comparer } from "./clash.ts";

/** A chat model compares claims if it is the judge. With any other judge the rules do. */
export async function createComparer(
  config: JudgeConfig,
  { runStep = runInline }: JudgeOptions = {},
): Promise<Comparer> {
  const byRules: Comparer = {
    async compare(claim, others, signal) {
      const texts = others.map(({ text }) => text);
      return { clashes: await runStep("findClashes", [claim.text, texts], signal), judge: "conflict-rules/1" };
    },
  };
  // Loaded here, so that a worker that only runs steps does without the model client.
  return config.kind === "llm" ? (await import("./by-model.ts")).modelComparer(config, runStep, byRules) : byRules;
}
