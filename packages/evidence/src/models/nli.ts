import type { UnscoredPart } from "../finding.ts";
import type { Passage } from "../reading/dossier.ts";
import { isLatin } from "../reading/fold.ts";
import { chooseExcerpts, inReadingOrder } from "./excerpts.ts";
import type { ModelJudge } from "./model-judge.ts";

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

/** A short premise is quick and sharp. The long one is tried next, for a claim that draws on several passages. */
const premiseChars = [500, 1400];
const supportedMin = 0.9;
const suspectBelow = 0.05;
const contradictedMin = 0.9;

export function entailmentJudge(classifier: Classifier): ModelJudge {
  return {
    name: `nli/1:${classifier.model}`,
    async decide(part, dossier, signal) {
      const scores: (Entailment & { best: Passage })[] = [];
      let previous = "";
      for (const charsMax of premiseChars) {
        const excerpts = chooseExcerpts(part, dossier, charsMax);
        const premise = inReadingOrder(excerpts)
          .map(({ text }) => text)
          .join(" ");
        const [best] = excerpts;
        if (!best || premise === previous) continue;
        if (!classifier.multilingual && !(isLatin(part.text) && isLatin(premise))) return undefined;
        previous = premise;
        signal?.throwIfAborted();
        const score = await classifier.classify(
          premise,
          `${part.subject} ${part.text.replace(/^(?:and|but|while|whereas) /, "")}`.trim(),
        );
        scores.push({ ...score, best });
        if (score.entailment >= supportedMin) break;
      }
      const last = scores.at(-1);
      if (!last) return undefined;
      const entailment = Math.max(...scores.map((score) => score.entailment));
      const contradiction = Math.min(...scores.map((score) => score.contradiction));
      return {
        text: part.text,
        ...interpret({ entailment, contradiction }),
        evidenceId: last.best.evidenceId,
        passage: last.best.text,
      };
    },
    close: () => classifier.close(),
  };
}

function interpret({ entailment, contradiction }: Entailment): Pick<UnscoredPart, "verdict" | "reason"> {
  const says = (what: string): string => `the entailment model ${what} (entailment ${entailment.toFixed(2)})`;
  if (entailment >= supportedMin)
    return { verdict: "supported", reason: says("finds that this follows from the source") };
  if (entailment >= suspectBelow) return { verdict: "unverifiable", reason: says("is unsure") };
  if (contradiction >= contradictedMin)
    return { verdict: "contradicted", reason: says("finds that the source says otherwise") };
  return { verdict: "unsupported", reason: says("finds no passage that this follows from") };
}
