// Decides what the model is shown for one claim. Pure, and the only step of the model judge that reads whole sources.
import { isSuspect } from "@swarmboard/core";
import { type Evidence, type EvidenceKind, evidenceKinds, type PartFinding, unsettled } from "../finding.ts";
import { splitSentences } from "../reading/claim.ts";
import type { Figure } from "../reading/figure.ts";
import { narrowTables } from "../reading/long-tables.ts";
import { missingFigures } from "../rules/missing-figures.ts";
import { claimCharsMax, judgeByRules, sentencesMax } from "../rules/rules.ts";
import { ExcerptChooser } from "./excerpts.ts";
import type { AskedSentence, Excerpt } from "./prompt.ts";

export interface PlannedSentence extends AskedSentence {
  /** For each kind of evidence, the sentence's figures that neither it nor any more trusted kind has. */
  missing: Record<EvidenceKind, Figure[]>;
}

export interface ReadingPlan {
  requests: { sentences: PlannedSentence[]; excerpts: Excerpt[] }[];
  /** If `requests` hold only excerpts: all of the evidence in parts, to search for what those lack. */
  followUps: Excerpt[][];
  /** Why something that the model does not find may be in the evidence all the same. */
  gap: string | undefined;
  /** What no request covers. */
  unchecked: PartFinding[];
}

const sentencesPerRequestMax = 100;
const followUpsMax = 4;

export function planReading(claim: string, given: Evidence[], evidenceTokensMax: number): ReadingPlan {
  const evidence = narrowTables(claim, given);
  const byRules = judgeByRules(claim, evidence).parts;
  const sentences = splitSentences(claim.slice(0, claimCharsMax))
    .slice(0, sentencesMax)
    .map(({ text, citations }, at): PlannedSentence => {
      const missing = missingByKind(text, evidence);
      const known = citations.filter((number) => evidence.some(({ citation }) => citation === number));
      return { n: at + 1, text, citations: known, missing, hints: hintsOn(missing.source, byRules[at]) };
    });
  const pastLimits = byRules.slice(sentences.length);
  const chooser = new ExcerptChooser(evidence);
  const [unread] = evidence.flatMap(({ document }) => document.unread.map(({ reason }) => reason));
  if (chooser.tokens === 0) {
    const unchecked = sentences.map(({ text }) => unsettled(text, unread ?? "there is no evidence to check against"));
    return { requests: [], followUps: [], gap: undefined, unchecked: [...unchecked, ...pastLimits] };
  }

  const fits = chooser.tokens <= evidenceTokensMax;
  const isSearchable = chooser.tokens <= evidenceTokensMax * followUpsMax;
  const requests: ReadingPlan["requests"] = [];
  for (let from = 0; from < sentences.length; from += sentencesPerRequestMax) {
    const asked = sentences.slice(from, from + sentencesPerRequestMax);
    const texts = asked.map(({ text }) => text);
    requests.push({ sentences: asked, excerpts: fits ? chooser.whole() : chooser.retrieve(texts, evidenceTokensMax) });
  }
  let gap = unread && `part of the evidence was not read: ${unread}`;
  if (!isSearchable) gap = "the evidence is too long for the model to read in full";
  const followUps = !fits && isSearchable ? chooser.split(evidenceTokensMax) : [];
  return { requests, followUps, gap, unchecked: pastLimits };
}

/** The passages of the sources alone that are nearest to each text. */
export function sourceExcerpts(texts: string[], evidence: Evidence[], evidenceTokensMax: number): Excerpt[] {
  const sources = narrowTables(texts.join("\n"), evidence).filter(({ kind }) => kind === "source");
  return new ExcerptChooser(sources).retrieve(texts, evidenceTokensMax);
}

function missingByKind(sentence: string, evidence: Evidence[]): PlannedSentence["missing"] {
  const through = (least: EvidenceKind, before?: Figure[]): Figure[] => {
    // Only more evidence, and a figure that is still missing, call for another search.
    if (before && (before.length === 0 || !evidence.some(({ kind }) => kind === least))) return before;
    const trusted = evidence.filter(({ kind }) => evidenceKinds.indexOf(kind) <= evidenceKinds.indexOf(least));
    return missingFigures(sentence, trusted);
  };
  const source = through("source");
  const tool = through("tool", source);
  return { source, tool, entry: through("entry", tool) };
}

function hintsOn(missing: Figure[], byRules: PartFinding | undefined): string[] {
  const figures = [...new Set(missing.map(({ text }) => text))];
  const isWorthSaying = byRules && isSuspect(byRules.verdict) && (figures.length === 0 || byRules.passageSpan);
  return [
    ...(figures.length > 0 ? [`figures not found in a source: ${figures.join("; ")}`] : []),
    ...(isWorthSaying ? [byRules.reason] : []),
  ];
}
