import { findClashes } from "./conflicts/by-rules.ts";
import { chooseSentences } from "./conflicts/choose-sentences.ts";
import { planReading, sourceExcerpts } from "./llm/plan.ts";
import { premisesFor } from "./models/nli-premises.ts";
import { judgeByRules } from "./rules/rules.ts";

/** The judges' steps that take CPU time. Each is pure, and takes and returns plain data, so a worker can run it. */
export const judgeSteps = { judgeByRules, planReading, sourceExcerpts, premisesFor, findClashes, chooseSentences };

type Steps = typeof judgeSteps;

export type RunStep = <N extends keyof Steps>(
  name: N,
  args: Parameters<Steps[N]>,
  signal?: AbortSignal,
) => Promise<ReturnType<Steps[N]>>;

export const runInline: RunStep = async (name, args, signal) => {
  signal?.throwIfAborted();
  return Reflect.apply(judgeSteps[name], undefined, args);
};
