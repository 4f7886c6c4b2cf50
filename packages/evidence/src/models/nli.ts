import { conclude, type Judge, type PartFinding } from "../finding.ts";
import { isLatin } from "../reading/fold.ts";
import { risks } from "../rules/risk.ts";
import { rulesName } from "../rules/rules.ts";
import { type RunStep, runInline } from "../steps.ts";
import type { Premises } from "./nli-premises.ts";

/** Probabilities; the remainder is "neutral". */
export interface Entailment {
  entailment: number;
  contradiction: number;
}

export interface Classifier {
  model: string;
  multilingual: boolean;
  classify(premise: string, hypothesis: string): Promise<Entailment>;
  close(): Promise<void>;
}

const supportedMin = 0.9;
const suspectBelow = 0.05;
const contradictedMin = 0.9;
const sentencesAskedMax = 32;

/** The rules, and then an entailment model for the sentences that they leave unsettled. */
export function entailmentJudge(classifier: Classifier, runStep: RunStep = runInline): Judge {
  const name = `${rulesName}+nli/2:${classifier.model}`;
  return {
    name,
    async check(claim, evidence, { signal } = {}) {
      const { parts, risk } = await runStep("judgeByRules", [claim, evidence], signal);
      // A part that names no evidence shares no word with it, or stands for all that was past the rules' limits.
      const open = parts.flatMap(({ verdict, evidenceId }, at) => (verdict === "unverifiable" && evidenceId ? at : []));
      const asked = await runStep("premisesFor", [claim, evidence, open.slice(0, sentencesAskedMax)], signal);
      for (const premises of asked) {
        const part = parts[premises.at] as PartFinding;
        parts[premises.at] = (await decide(classifier, part.text, premises, signal)) ?? part;
      }
      return conclude(parts, name, asked.length > 0 ? undefined : risk);
    },
    close: () => classifier.close(),
  };
}

async function decide(
  classifier: Classifier,
  text: string,
  { texts, evidenceId, passage, isIncomplete }: Premises,
  signal: AbortSignal | undefined,
): Promise<PartFinding | undefined> {
  const score = { entailment: 0, contradiction: 1 };
  for (const premise of texts) {
    if (!classifier.multilingual && !(isLatin(text) && isLatin(premise))) return undefined;
    signal?.throwIfAborted();
    const { entailment, contradiction } = await classifier.classify(premise, text);
    score.entailment = Math.max(score.entailment, entailment);
    score.contradiction = Math.min(score.contradiction, contradiction);
    if (entailment >= supportedMin) break;
  }
  const answer = interpret(score);
  return answer.verdict === "unsupported" && isIncomplete ? undefined : { text, ...answer, evidenceId, passage };
}

function interpret({ entailment, contradiction }: Entailment): Pick<PartFinding, "verdict" | "reason" | "risk"> {
  const says = (what: string): string => `the entailment model ${what} (entailment ${entailment.toFixed(2)})`;
  if (entailment >= supportedMin) {
    return { verdict: "supported", risk: 0.2, reason: says("finds that this follows from the source") };
  }
  if (entailment >= suspectBelow) {
    const risk = risks.unsettledMax - (risks.unsettledMax - risks.unsettledMin) * entailment;
    return { verdict: "unverifiable", risk, reason: says("is unsure") };
  }
  if (contradiction >= contradictedMin) {
    return { verdict: "contradicted", risk: 0.8, reason: says("finds that the source says otherwise") };
  }
  return { verdict: "unsupported", risk: 0.75, reason: says("finds no passage that this follows from") };
}
