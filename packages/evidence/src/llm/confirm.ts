// Checks the model's work. Its word counts only with quotations that are in the evidence and sums that come out.
import { type EvidenceKind, evidenceKinds, leastTrusted, type PartFinding, type Span, unsettled } from "../finding.ts";
import { QuotableText } from "../quotation.ts";
import type { Figure } from "../reading/figure.ts";
import { derives } from "./calculation.ts";
import type { PlannedSentence } from "./plan.ts";
import type { Answer, Excerpt } from "./prompt.ts";

export interface ConfirmedPart extends PartFinding {
  /** It is doubted only because the excerpts that were shown lack it. */
  isAbsent?: boolean;
}

interface Quotation {
  evidenceId: string;
  kind: EvidenceKind;
  citation: number | undefined;
  /** As the evidence has it. */
  text: string;
  /** The lines around it, and its place in them. */
  passage: string;
  span: Span;
}

type Searchable = Excerpt & { quotable: QuotableText };

const quotationsMax = 24;
const contextCharacters = 200;
const whyCharactersMax = 300;
/** The risk of a true fact under the wrong marker. */
const miscitedRisk = 0.75;
/** "In about 100 words:" describes the answer, and not its subject. */
const lengthOfAnswer = /^[\s-]*(?:words?|sentences?|paragraphs?|bullet|key points?|字)/i;

/** One part for each sentence, in order. */
export function confirmAnswers(sentences: PlannedSentence[], answers: Answer[], excerpts: Excerpt[]): ConfirmedPart[] {
  const searchable = excerpts.map((excerpt) => ({ ...excerpt, quotable: new QuotableText(excerpt.text) }));
  return sentences.map((sentence) => {
    const [answer, another] = answers.filter(({ n }) => n === sentence.n);
    if (answer && !another) return confirm(sentence, answer, searchable);
    return unsettled(sentence.text, "the model gave no single answer on this sentence");
  });
}

function confirm(sentence: PlannedSentence, answer: Answer, excerpts: Searchable[]): ConfirmedPart {
  const { text } = sentence;
  const located = (answer.quotes ?? [])
    .slice(0, quotationsMax)
    .map((quote) => locate(quote, excerpts, sentence.citations));
  const quotations = located.filter((quotation) => quotation !== undefined);
  const risk = Math.round(answer.risk) / 100;
  const shown = { text, risk, ...evidenceFor(quotations), ...doubtfulWords(text, answer.words) };
  const why = answer.why?.trim().slice(0, whyCharactersMax).replace(/\.$/, "");
  const open = (reason: string): ConfirmedPart => ({ ...shown, ...unsettled(text, reason) });

  if (answer.verdict === "unsure") return open(why || "the model cannot tell");
  if (answer.verdict === "unsupported") {
    return { ...shown, verdict: "unsupported", reason: why || "the source does not say this", isAbsent: true };
  }
  if (answer.verdict === "remark") {
    const figure = sentence.missing.entry.find(({ end }) => !lengthOfAnswer.test(text.slice(end)));
    if (figure && !isCalculated(figure, answer, quotations))
      return { ...open(lacks(figure)), claimSpan: spanOf(figure) };
    return { text, risk, verdict: "supported", remark: true, reason: "it states no fact of its own" };
  }
  const says = `the model says ${answer.verdict}`;
  if (answer.verdict === "contradicted") {
    if (quotations.length === 0) return open(`${says}, but quotes nothing that is in the source`);
    return { ...shown, verdict: "contradicted", reason: why || "the source says otherwise" };
  }

  const weakest = leastTrusted(quotations);
  if (quotations.length < located.length) return open(`${says}, but a quotation of its is not in the source`);
  if (!weakest || !isSubstantial(quotations, text)) return open(`${says}, but quotes no passage for it`);
  const figure = sentence.missing[weakest.kind].find((one) => !isCalculated(one, answer, quotations));
  if (figure) return { ...open(lacks(figure)), claimSpan: spanOf(figure) };
  const isCited = ({ citation }: Quotation): boolean => citation !== undefined && sentence.citations.includes(citation);
  const stray = quotations.find((quotation) => quotation.kind === "source" && !isCited(quotation));
  if (sentence.citations.length > 0 && stray && (answer.verdict === "miscited" || !quotations.some(isCited))) {
    return { ...shown, ...evidenceFor([stray]), ...miscited(sentence, stray), isAbsent: true };
  }
  if (answer.verdict === "miscited") return open(why || "it may cite the wrong source");
  return { ...shown, verdict: "supported", reason: "the quoted passage supports this" };
}

function miscited({ citations }: PlannedSentence, found: Quotation): Pick<PartFinding, "verdict" | "reason" | "risk"> {
  const [cited, right] = [citations.map((number) => `[${number}]`).join(", "), found.citation];
  const reason = `it cites the wrong source: ${right ? `[${right}]` : found.evidenceId} has this, and ${cited} does not`;
  return { verdict: "unsupported", risk: miscitedRisk, reason };
}

function lacks(figure: Figure): string {
  return `the source does not state ${figure.text}, and no calculation over quoted figures gives it`;
}

/** Cited sources are tried first, and then the most trusted evidence. */
function locate(quote: string, excerpts: Searchable[], citations: number[]): Quotation | undefined {
  const rank = ({ citation, kind }: Excerpt): number =>
    citation !== undefined && citations.includes(citation) ? -1 : evidenceKinds.indexOf(kind);
  for (const { evidenceId, kind, citation, text, quotable } of excerpts.toSorted((a, b) => rank(a) - rank(b))) {
    const spans = quotable.find(quote) ?? [];
    const [first, last] = [spans[0], spans.at(-1)];
    if (!first || !last) continue;
    const end = last.end - first.start <= quote.length + contextCharacters ? last.end : first.end;
    const { start: from, end: to } = surroundings(text, { start: first.start, end });
    const passage = text.slice(from, to);
    const quoted = spans.map((span) => withSign(text, span)).join(" … ");
    return { evidenceId, kind, citation, text: quoted, passage, span: { start: first.start - from, end: end - from } };
  }
  return undefined;
}

/** Up to the ends of its lines, or if those are far off, to a space between words. */
function surroundings(text: string, { start, end }: Span): Span {
  const before = text.slice(Math.max(0, start - contextCharacters), start);
  const after = text.slice(end, end + contextCharacters);
  const keptBefore = before.includes("\n") || before.length === start ? /[^\n]*$/ : /(?<= ).*$/;
  const keptAfter = after.includes("\n") || end + after.length === text.length ? /^[^\n]*/ : /^.*(?= )/;
  return {
    start: start - (keptBefore.exec(before)?.[0].length ?? 0),
    end: end + (keptAfter.exec(after)?.[0].length ?? 0),
  };
}

/** A quotation's span runs from word to word, which would leave out the "$" or minus of a first figure. */
function withSign(text: string, { start, end }: Span): string {
  return text.slice(/[\p{Sc}−-]/u.test(text[start - 1] ?? "") ? start - 1 : start, end);
}

/** A word or two can be found in any source. A sentence that is as short needs no more. */
function isSubstantial(quotations: Quotation[], sentence: string): boolean {
  const bytes = (text: string): number => Buffer.byteLength(text.replace(/[^\p{L}\p{N}]/gu, ""));
  return bytes(quotations.map(({ text }) => text).join("")) >= Math.min(8, bytes(sentence) / 4);
}

function isCalculated(figure: Figure, { calculations = [] }: Answer, quotations: Quotation[]): boolean {
  const texts = quotations.map(({ text }) => text);
  return calculations.some((expression) => derives(expression, texts, figure));
}

function evidenceFor(quotations: Quotation[]): Partial<PartFinding> {
  const weakest = leastTrusted(quotations);
  if (!weakest) return {};
  const { evidenceId, passage, span: passageSpan } = weakest;
  return {
    evidenceId,
    passage,
    passageSpan,
    quotations: quotations.map(({ evidenceId, text }) => ({ evidenceId, text })),
  };
}

function doubtfulWords(sentence: string, words: string | undefined): Pick<PartFinding, "claimSpan"> {
  const [claimSpan] = (words && new QuotableText(sentence).find(words)) || [];
  return claimSpan ? { claimSpan } : {};
}

function spanOf({ start, end }: Span): Span {
  return { start, end };
}
