import type { VerifierStatus } from "@swarmboard/core";
import type { SwarmSettings } from "./schema.ts";

const limits = {
  rules:
    "It flags a changed or invented figure, date or quotation. It cannot confirm a paraphrase or catch an invention " +
    'in words; "judge: auto" with a model can.',
  nli: "It reads one sentence against a short passage, so it cannot follow a calculation or a claim spread over a source.",
  llm: "It sends each claim and its sources to that model, and can be wrong where the model misreads a real quotation.",
  module: "Its findings are taken as given: their quotations are not checked.",
};

/** The judge that the verifier runs in this environment, and what it cannot do. */
export function chooseJudge(
  swarm: Pick<SwarmSettings, "verifier" | "model">,
  env: Readonly<Record<string, string | undefined>>,
): Omit<VerifierStatus, "deferred"> {
  const { judge, nliModel, model = swarm.model } = swarm.verifier;
  const hasModel = Boolean(model ?? env.SWARMBOARD_MODEL_URL?.trim());
  if (judge === "llm" || (judge === "auto" && hasModel)) {
    return { judge: "llm", model: model?.name ?? env.SWARMBOARD_MODEL, limits: limits.llm };
  }
  if (judge === "nli") return { judge, model: nliModel, limits: limits.nli };
  if (judge === "rules" || judge === "auto") return { judge: "rules", limits: limits.rules };
  return { judge: "module", model: judge, limits: limits.module };
}
