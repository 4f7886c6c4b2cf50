import { type UnscoredPart, worst } from "../finding.ts";
import type { Dossier, Passage } from "../reading/dossier.ts";
import { isLatin } from "../reading/fold.ts";
import { isForeign, languageOf } from "../reading/language.ts";
import type { Part } from "../reading/parts.ts";
import { readSentence, termsOf } from "../reading/tokens.ts";
import { checkFigures } from "./figures.ts";
import { checkNames } from "./names.ts";
import { checkNovelty, isEvaluative } from "./novelty.ts";
import type { Case, Objection } from "./objection.ts";
import { checkPolarity } from "./polarity.ts";
import { checkQuotations } from "./quotations.ts";
import { checkSchedule } from "./schedule.ts";
import { checkRestatement } from "./wording.ts";

/** Goes into every verdict. Raise it when the same claim and evidence can get another verdict. */
export const rulesName = "rules/1";

const passagesComparedMax = 8;
const restatementsTriedMax = 3;

export interface Outcome {
  finding: UnscoredPart;
  /** Whether a model may decide otherwise. A wrong or missing figure, name or quotation is never open. */
  open: boolean;
}

/** A part is supported when one passage restates it and no rule objects. */
export function applyRules(part: Part, dossier: Dossier): Outcome {
  if (dossier.sentenceCount === 0) {
    return {
      finding: { text: part.text, verdict: "unverifiable", reason: "there is no evidence to check against" },
      open: false,
    };
  }
  const passages = dossier.search(termsOf(part), passagesComparedMax);
  const subject: Case = { part, dossier, passages };
  const whole = part.sentence === part.text ? part : readSentence(part.sentence);
  const identical =
    (whole === part ? passages : dossier.search(termsOf(whole), passagesComparedMax)).find(
      (passage) => bare(passage.folded) === bare(whole.folded),
    ) ?? passages.find((passage) => bare(passage.folded) === bare(part.folded));
  if (identical) return supported(part, identical);

  const objections = checkFigures(subject);
  if (!part.opinion) {
    objections.push(...checkPolarity(subject), ...checkSchedule(subject));
    if (sharesLanguage(subject))
      objections.push(...checkQuotations(subject), ...checkNames(subject), ...checkNovelty(subject));
  }
  const doubts = passages.slice(0, restatementsTriedMax).map((passage) => checkRestatement(subject, passage));
  const restating = passages[doubts.indexOf(undefined)];
  if (restating && objections.length === 0) return supported(part, restating);

  if (part.opinion)
    objections.push({
      verdict: "unverifiable",
      reason: "this is a recommendation or an opinion, which no source settles",
    });
  else if (!restating && doubts[0]) objections.push(doubts[0]);
  const decisive = worst(objections) ?? { verdict: "unverifiable", reason: "the source shares no wording with this" };
  const open =
    !part.opinion && !isEvaluative(part) && objections.every(({ verdict, soft }) => soft || verdict === "unverifiable");
  return { finding: report(subject, decisive), open };
}

function supported({ text }: Part, { evidenceId, text: passage }: Passage): Outcome {
  return {
    finding: { text, verdict: "supported", reason: "the source says the same", evidenceId, passage },
    open: false,
  };
}

function report({ part, dossier, passages }: Case, objection: Objection): UnscoredPart {
  const { claimSpan, passageSpan, passage = passages[0] } = objection;
  const isUnproven = objection.verdict === "unsupported" && !dossier.complete;
  return {
    text: part.text,
    verdict: isUnproven ? "unverifiable" : objection.verdict,
    reason: isUnproven ? `${objection.reason}, but it was too long to read in full` : objection.reason,
    ...(passage && { evidenceId: passage.evidenceId, passage: passage.text }),
    ...(claimSpan && { claimSpan: { start: claimSpan.start, end: claimSpan.end } }),
    ...(passageSpan && { passageSpan: { start: passageSpan.start, end: passageSpan.end } }),
  };
}

function bare(folded: string): string {
  return folded.replace(/\s+/g, " ").replace(/[.。!]$/, "");
}

/** A translation shares figures with its source, but not words. */
function sharesLanguage({ part, dossier, passages: [best] }: Case): boolean {
  const samples = best ? [best.text] : dossier.sources.map(({ source }) => source.text.slice(0, 1000));
  return samples.some(
    (sample) => isLatin(sample) === isLatin(part.text) && isForeign(languageOf(sample)) === isForeign(part.language),
  );
}
