import type { Judge } from "./finding.ts";
import { JudgeError } from "./judge-error.ts";
import type { LlmConfig } from "./llm/llm-judge.ts";
import { entailmentJudge } from "./models/nli.ts";
import { loadClassifier } from "./models/nli-runtime.ts";
import { loadJudge } from "./module-judge.ts";
import { rulesName } from "./rules/rules.ts";
import { type RunStep, runInline } from "./steps.ts";

export type JudgeConfig =
  | { kind: "rules" }
  | { kind: "module"; path: string }
  | { kind: "nli"; model?: string }
  | ({ kind: "llm" } & LlmConfig);

export interface JudgeOptions {
  /** Runs the steps that take CPU time, for example in a worker. By default they run on the caller's thread. */
  runStep?: RunStep;
}

/** Throws `JudgeError`. */
export async function createJudge(config: JudgeConfig, { runStep = runInline }: JudgeOptions = {}): Promise<Judge> {
  switch (config.kind) {
    case "rules":
      return {
        name: rulesName,
        check: (claim, evidence, { signal } = {}) => runStep("judgeByRules", [claim, evidence], signal),
        close: async () => {},
      };
    case "module":
      return loadJudge(config.path);
    case "nli":
      return entailmentJudge(await loadClassifier(config.model), runStep);
    case "llm":
      // Loaded here, so that a worker that only runs steps does without the model client.
      return (await import("./llm/llm-judge.ts")).createLlmJudge(config, runStep);
    default:
      throw new JudgeError("bad_config", "The judge's kind must be rules, nli, llm or module.");
  }
}
