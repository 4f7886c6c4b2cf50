// The headings and lead-ins of a claim: which assert nothing, and which put a fact under the wrong subject.
import { isSuspect } from "@swarmboard/core";
import type { ClaimSentence } from "../reading/claim.ts";
import type { EvidenceIndex } from "../reading/evidence-index.ts";
import { denials, directions, framingWords } from "../reading/lexicon.ts";
import type { Statement } from "../reading/statement.ts";
import { type Token, tokenize } from "../reading/tokens.ts";
import { doubts, risks } from "./risk.ts";
import { type Ruling, ruling } from "./sentence.ts";
import { isSame } from "./token-match.ts";

/** A line of a list of sources, such as "[1] https://example.org". */
const sourceLine = /^[\s*-]*(?:\[\^?\d+\]:?|\d+\.)? ?<?https?:\/\/\S+$/;

/** Revises the rulings on headings and lead-ins by what stands under them. */
export function reviseTitles(sentences: ClaimSentence[], rulings: Ruling[], index: EvidenceIndex): Ruling[] {
  return rulings.map((one, at) => {
    if (!isSuspect(one.verdict) && misplaces(sentences, rulings, at, index)) {
      const reason = "the source says what follows, but not under this heading";
      return ruling(one.text, "unverifiable", reason, undefined, doubts.reversal);
    }
    return isRemark(sentences, rulings, at, index) ? remark(one.text) : one;
  });
}

const isHeadingOrLeadIn = ({ kind }: ClaimSentence): boolean => kind === "heading" || kind === "lead-in";
const levelOf = ({ text, kind }: ClaimSentence): number => /^#+/.exec(text)?.[0].length ?? (kind === "heading" ? 7 : 8);

/** As "Children:" does, above a dose that the source gives under "Adults". */
function misplaces(sentences: ClaimSentence[], rulings: Ruling[], at: number, index: EvidenceIndex): boolean {
  const title = sentences[at] as ClaimSentence;
  if (!isHeadingOrLeadIn(title) || title.text.includes("|")) return false;
  const subjects = tokenize(title.text).filter((token) => !isFraming(token) && index.isInAScope(token.term));
  const end = sentences.findIndex(
    (next, to) => to > at + 1 && isHeadingOrLeadIn(next) && levelOf(next) <= levelOf(title),
  );
  return rulings
    .slice(at + 1, end < 0 ? undefined : end)
    .some(({ statement }) => statement && subjects.some((token) => !mentions(statement, token)));
}

function mentions({ tokens, context, cells = [] }: Statement, token: Token): boolean {
  return [...tokens, ...context, ...cells.flatMap(({ header }) => header)].some((stated) => isSame(token, stated));
}

export const isFraming = ({ term }: Token): boolean => framingWords.has(term);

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
  const others = topic.filter((token) => !mentions(statement, token));
  // One new word is a title of the writer's own, unless the source has titles that it could be at odds with.
  const [only] = topic;
  const isTitle = topic.length === 1 && only && !only.figure && index.count(only.term) === 0;
  return others.length === 0 || Boolean(isTitle && statement.scope.length <= 1);
}

function remark(text: string): Ruling {
  const reason = "a heading or lead-in, which asserts nothing";
  return { text, verdict: "supported", risk: risks.supported, reason, remark: true, doubt: 0 };
}
