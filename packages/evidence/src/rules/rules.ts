import { conclude, type Evidence, evidenceKinds, type Finding, isSuspect, unsettled } from "../finding.ts";
import { type ClaimSentence, cellsOf, splitSentences } from "../reading/claim.ts";
import { EvidenceIndex } from "../reading/evidence-index.ts";
import { denials, directions, framingWords } from "../reading/lexicon.ts";
import { type Token, tokenize } from "../reading/tokens.ts";
import { overallRisk, risks } from "./risk.ts";
import { judgeSentence, type Ruling, ruling, type Sentence } from "./sentence.ts";
import { isSame } from "./token-match.ts";

/** Goes into every verdict. Raise it when the same claim and evidence can get another verdict. */
export const rulesName = "rules/2";

const claimCharsMax = 100_000;
const sentencesMax = 500;
/** A line of a list of sources, such as "[1] https://example.org". */
const sourceLine = /^[\s*-]*(?:\[\^?\d+\]:?|\d+\.)? ?<?https?:\/\/\S+$/;
/** The label of "**Key finding:** sales rose". */
const label = /^[^:：]{1,60}[:：](?!\d|\/)/;

/** One part for each of `splitSentences(claim)`, in order. Past the limits, the rest is one unsettled part. */
export function judgeByRules(claim: string, evidence: Evidence[]): Finding {
  const all = splitSentences(claim.slice(0, claimCharsMax));
  const sentences = all.slice(0, sentencesMax);
  const rulings = sentences.map((sentence) => judgeCited(read(sentence), sentence.citations, evidence));
  const index = new EvidenceIndex(evidence);
  const parts = rulings.map((one, at) => (isRemark(sentences, rulings, at, index) ? remark(one.text) : one));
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

const isFraming = ({ term }: Token): boolean => framingWords.has(term);

/** A heading or lead-in asserts nothing when it only frames the answer, or names what the next sentence is about. */
function isRemark(sentences: ClaimSentence[], rulings: Ruling[], at: number, index: EvidenceIndex): boolean {
  const { kind, text } = sentences[at] as ClaimSentence;
  if (rulings[at]?.verdict !== "unverifiable" && rulings[at]?.statement?.tokens.some(({ figure }) => figure))
    return false;
  if (isSuspect(rulings[at]?.verdict ?? "unverifiable")) return false;
  const tokens = tokenize(text);
  if (kind === "sentence" || kind === "row") return sourceLine.test(text);
  if (sentences[at + 1]?.kind === "row") return true;
  const isCount = ({ figure }: Token): boolean => figure?.kind === "amount" && !figure.unit && figure.value <= 10;
  const topic = tokens.filter((token) => !isFraming(token) && !isCount(token));
  if (topic.length === 0) return true;
  if (topic.length > 4 || topic.some(({ term }) => denials.has(term) || directions.has(term))) return false;
  const { statement } = rulings.find((_, next) => next > at && /sentence|row/.test(sentences[next]?.kind ?? "")) ?? {};
  if (!statement || /\b(?:is|are|was|were|has|have|had)\b/.test(text.replace(/^\W*(?:here|below|these) \w+/i, "")))
    return false;
  const theirs = [
    ...statement.tokens,
    ...statement.context,
    ...(statement.cells ?? []).flatMap(({ header }) => header),
  ];
  const others = topic.filter((token) => !theirs.some((stated) => isSame(token, stated)));
  // One new word is a title of the writer's own, unless the source has titles that it could be at odds with.
  const [only] = topic;
  const isTitle = topic.length === 1 && only && !only.figure && index.count(only.term) === 0;
  return others.length === 0 || Boolean(isTitle && statement.scope.length <= 1);
}

function remark(text: string): Ruling {
  const reason = "a heading or lead-in, which asserts nothing";
  return { text, verdict: "supported", risk: risks.supported, reason, remark: true, doubt: 0 };
}
