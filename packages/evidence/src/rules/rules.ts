import { isSuspect } from "@swarmboard/core";
import { conclude, type Evidence, evidenceKinds, type Finding, unsettled } from "../finding.ts";
import { type ClaimSentence, cellsOf, splitSentences } from "../reading/claim.ts";
import { EvidenceIndex } from "../reading/evidence-index.ts";
import { narrowTables } from "../reading/long-tables.ts";
import { type Token, tokenize } from "../reading/tokens.ts";
import { overallRisk } from "./risk.ts";
import { judgeSentence, type Ruling, ruling, type Sentence } from "./sentence.ts";
import { isFraming, reviseTitles } from "./titles.ts";

/** Goes into every verdict. Raise it when the same claim and evidence can get another verdict. */
export const rulesName = "rules/2";

export const claimCharsMax = 100_000;
export const sentencesMax = 500;
/** The label of "**Key finding:** sales rose". */
const label = /^[^:：]{1,60}[:：](?!\d|\/)/;

/** One part for each of `splitSentences(claim)`, in order. Past the limits, the rest is one unsettled part. */
export function judgeByRules(claim: string, given: Evidence[]): Finding {
  const evidence = narrowTables(claim, given);
  const all = splitSentences(claim.slice(0, claimCharsMax));
  const sentences = all.slice(0, sentencesMax);
  const rulings = sentences.map((sentence) => judgeCited(read(sentence), sentence.citations, evidence));
  const parts = reviseTitles(sentences, rulings, new EvidenceIndex(evidence));
  if (all.length > sentencesMax || claim.length > claimCharsMax) {
    const from = all[sentencesMax]?.start ?? claimCharsMax;
    const limit = all.length > sentencesMax ? `${sentencesMax} sentences` : `${claimCharsMax} characters`;
    const reason = `the claim has over ${limit}, and the rest was not checked`;
    parts.push({ ...unsettled(claim.slice(from, from + 200), reason), doubt: 0 });
  }
  return conclude(
    parts.map(({ doubt: _, statement: __, ...part }) => part),
    rulesName,
    overallRisk(parts),
  );
}

function read({ text, kind, columns }: ClaimSentence): Sentence {
  let tokens = tokenize(text);
  const labelEnd = kind === "sentence" ? (label.exec(text)?.[0].length ?? 0) : 0;
  const inLabel = tokens.filter(({ end }) => end <= labelEnd);
  if (tokens.length > inLabel.length + 2 && inLabel.every(isFraming)) tokens = tokens.slice(inLabel.length);
  if (columns) tokens = withHeaders(text, tokens, columns);
  return { text, tokens, isTitle: kind === "heading" || kind === "lead-in" };
}

/** A row's values after the first are read with their headers. A header's tokens point at its cell. */
function withHeaders(row: string, tokens: Token[], columns: string[]): Token[] {
  let end = 0;
  return cellsOf(row).flatMap((cell, column) => {
    const start = row.indexOf(cell, end);
    end = start + cell.length;
    const header = column > 0 && cell ? tokenize(columns[column] ?? "") : [];
    return [
      ...header.map((token) => ({ ...token, start, end, figure: token.figure && { ...token.figure, start, end } })),
      ...tokens.filter((token) => token.start >= start && token.start < end),
    ];
  });
}

/** A marker such as `[2]` ties its sentence to that source. One that names no source ties nothing. */
function judgeCited(sentence: Sentence, citations: number[], evidence: Evidence[]): Ruling {
  const cited = evidence.filter(({ citation }) => citation !== undefined && citations.includes(citation));
  if (cited.length === 0) return judgeByTrust(sentence, evidence);
  const index = new EvidenceIndex(cited);
  const own = judgeSentence(sentence, index);
  const others = evidence.filter((one) => one.kind === "source" && !cited.includes(one));
  if (own.verdict === "supported" || others.length === 0) return own;
  const elsewhere = judgeSentence(sentence, new EvidenceIndex(others));
  const hasWhatIsMissing =
    own.verdict === "unsupported" && !isSuspect(elsewhere.verdict) && elsewhere.doubt < own.doubt;
  const other = others.find(({ id }) => id === elsewhere.evidenceId);
  if (!other || (elsewhere.verdict !== "supported" && !hasWhatIsMissing)) return own;
  const name = ({ citation, id }: Evidence): string => (citation === undefined ? id : `[${citation}]`);
  const reason = `it cites the wrong source: ${name(other)} has this, and ${cited.map(name).join(", ")} does not`;
  // The cited source may say it in other words, unless it lacks a figure or most of the words.
  const shared = sentence.tokens.filter(({ term }) => index.count(term) > 0);
  const isSure = isSuspect(own.verdict) || (!index.gap && index.size > 0 && shared.length < sentence.tokens.length / 2);
  if (!isSure) return { ...own, reason: `${name(other)} says this, and the source that it cites may not` };
  return { ...ruling(sentence.text, "unsupported", reason), evidenceId: other.id, passage: elsewhere.passage };
}

/** Less trusted evidence is added only while the sentence is neither supported nor contradicted. */
function judgeByTrust(sentence: Sentence, evidence: Evidence[]): Ruling {
  let trusted: Evidence[] = [];
  let result: Ruling | undefined;
  for (const kind of evidenceKinds) {
    const added = evidence.filter((one) => one.kind === kind);
    if (added.length === 0) continue;
    trusted = [...trusted, ...added];
    const next = judgeSentence(sentence, new EvidenceIndex(trusted));
    if (next.verdict === "supported" || next.verdict === "contradicted") return next;
    if (next.verdict !== result?.verdict) result = next;
  }
  return result ?? judgeSentence(sentence, new EvidenceIndex([]));
}
