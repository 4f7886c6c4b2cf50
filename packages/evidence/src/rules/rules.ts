import { type PartFinding, worst } from "../finding.ts";
import type { Dossier } from "../reading/dossier.ts";
import type { Part } from "../reading/parts.ts";
import { checkFigures } from "./figures.ts";
import { checkNames } from "./names.ts";
import type { Case, Objection } from "./objection.ts";
import { checkPolarity } from "./polarity.ts";
import { checkQuotations } from "./quotations.ts";
import { checkNovelty, checkRestatement } from "./wording.ts";

/** Goes into every verdict. Raise it when the same claim and evidence can get another verdict. */
export const rulesName = "rules/1";

const passagesComparedMax = 8;
const restatementsTriedMax = 3;

/** A part is supported when one passage restates it and no rule objects. */
export function applyRules(part: Part, dossier: Dossier): PartFinding {
  const { text } = part;
  if (dossier.sentenceCount === 0)
    return { text, verdict: "unverifiable", reason: "there is no evidence to check against" };
  const passages = dossier.search(
    part.tokens.map(({ term }) => term),
    passagesComparedMax,
  );
  const subject: Case = { part, dossier, passages };
  const supportedBy = ({ evidenceId, text: passage }: (typeof passages)[number]): PartFinding => ({
    text,
    verdict: "supported",
    reason: "the source says the same",
    evidenceId,
    passage,
  });

  const identical = passages.find((passage) => bare(passage.folded) === bare(part.folded));
  if (identical) return supportedBy(identical);

  const objections = checkFigures(subject);
  if (!part.opinion) {
    objections.push(...checkPolarity(subject), ...checkQuotations(subject));
    if (sharesScript(subject)) objections.push(...checkNames(subject), ...checkNovelty(subject));
  }
  const doubts = passages.slice(0, restatementsTriedMax).map((passage) => checkRestatement(subject, passage));
  const restating = passages[doubts.indexOf(undefined)];
  if (restating && objections.length === 0) return supportedBy(restating);

  if (part.opinion)
    objections.push({
      verdict: "unverifiable",
      reason: "this is a recommendation or an opinion, which no source settles",
    });
  else if (!restating && doubts[0]) objections.push(doubts[0]);
  return report(
    subject,
    worst(objections) ?? { verdict: "unverifiable", reason: "the source shares no wording with this" },
  );
}

function report({ part, dossier, passages }: Case, objection: Objection): PartFinding {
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
function sharesScript({ part, dossier }: Case): boolean {
  const isLatin = (text: string): boolean =>
    (text.match(/[a-z]/gi)?.length ?? 0) > 2 * (text.match(/[^\P{L}a-zA-Z]/gu)?.length ?? 0);
  return dossier.sources.some(({ source }) => isLatin(source.text.slice(0, 1000)) === isLatin(part.text));
}
