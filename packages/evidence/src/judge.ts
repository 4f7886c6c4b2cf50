import { setImmediate } from "node:timers/promises";
import { renderDocument } from "@swarmboard/sources";
import { conclude, type Judge, type UnscoredPart } from "./finding.ts";
import { JudgeError } from "./judge-error.ts";
import { connectLlm } from "./models/llm.ts";
import { ModelFailure, type ModelJudge } from "./models/model-judge.ts";
import { entailmentJudge } from "./models/nli.ts";
import { loadClassifier } from "./models/nli-runtime.ts";
import { loadJudge } from "./module-judge.ts";
import { Library } from "./reading/library.ts";
import { splitClaim } from "./reading/parts.ts";
import { applyRules, rulesName } from "./rules/rules.ts";

export type JudgeConfig =
  | { kind: "rules" }
  | { kind: "module"; path: string }
  | { kind: "nli"; model?: string }
  | { kind: "llm"; url: string; model: string; apiKey?: string };

const claimCharsMax = 100_000;
const claimTokensMax = 3000;
const partsMax = 500;
const modelPartsMax = 32;

/** Every judge runs the rules first; a model sees only the parts that they leave open. Throws `JudgeError`. */
export async function createJudge(config: JudgeConfig): Promise<Judge> {
  switch (config.kind) {
    case "rules":
      return assembleJudge(undefined);
    case "module":
      return loadJudge(config.path);
    case "nli":
      return assembleJudge(entailmentJudge(await loadClassifier(config.model)));
    case "llm":
      return assembleJudge(connectLlm(config));
    default:
      throw new JudgeError("bad_config", "The judge's kind must be rules, nli or llm.");
  }
}

export function assembleJudge(model: ModelJudge | undefined): Judge {
  const library = new Library();
  const name = model ? `${rulesName}+${model.name}` : rulesName;
  return {
    name,
    async check(claim, evidence, { signal } = {}) {
      const texts = evidence.map((item) => ({
        id: item.id,
        text: "text" in item ? String(item.text) : renderDocument(item.document),
      }));
      const dossier = await library.open(texts, signal);
      const findings: UnscoredPart[] = [];
      let asked = 0;
      let tokens = 0;
      let failure: ModelFailure | undefined;
      for (const part of splitClaim(claim.slice(0, claimCharsMax))) {
        tokens += part.tokens.length;
        if (tokens > claimTokensMax || findings.length === partsMax) {
          findings.push(
            unchecked(part.text, tokens > claimTokensMax ? `${claimTokensMax} words and figures` : `${partsMax} parts`),
          );
          break;
        }
        const { finding, open } = applyRules(part, dossier);
        let answer: UnscoredPart | undefined;
        if (model && open && !failure && asked++ < modelPartsMax) {
          try {
            answer = await model.decide(part, dossier, signal);
          } catch (error) {
            signal?.throwIfAborted();
            if (!(error instanceof ModelFailure)) throw error;
            failure = error;
          }
        }
        if (open && failure && finding.verdict === "unverifiable") answer = { ...finding, reason: failure.message };
        findings.push(merge(finding, answer, dossier.complete));
        if (findings.length > 1) await setImmediate(undefined, { signal });
      }
      if (claim.length > claimCharsMax) {
        findings.push(unchecked(claim.slice(claimCharsMax, claimCharsMax + 200), `${claimCharsMax} characters`));
      }
      if (failure) throw new JudgeError("model_unavailable", failure.message);
      const risks = { supported: 0, unverifiable: 0.5, unsupported: 0.8, contradicted: 0.9 };
      return conclude(
        findings.map((part) => ({ ...part, risk: risks[part.verdict] })),
        name,
      );
    },
    close: async () => model?.close(),
  };
}

/** A model that cannot tell does not clear what the rules found suspect. */
function merge(ruled: UnscoredPart, answer: UnscoredPart | undefined, isEvidenceComplete: boolean): UnscoredPart {
  if (!answer || (answer.verdict === "unsupported" && !isEvidenceComplete)) return ruled;
  return answer.verdict === "supported" || ruled.verdict === "unverifiable" ? answer : ruled;
}

function unchecked(text: string, limit: string): UnscoredPart {
  return { text, verdict: "unverifiable", reason: `the claim has over ${limit}, and the rest was not checked` };
}
