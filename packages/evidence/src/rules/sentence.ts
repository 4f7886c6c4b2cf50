// The verdict on one sentence against one body of evidence.
import type { PartFinding, Span } from "../finding.ts";
import type { EvidenceIndex, Hit } from "../reading/evidence-index.ts";
import { type Figure, isDate } from "../reading/figure.ts";
import { negation } from "../reading/lexicon.ts";
import type { Statement } from "../reading/statement.ts";
import type { Token } from "../reading/tokens.ts";
import { type Change, findChange } from "./changes.ts";
import { findMissing, isDerived } from "./missing-figures.ts";
import { missingQuotations } from "./quotations.ts";
import { type Restatement, restate } from "./restatement.ts";
import { doubts, novelty, riskOf, risks } from "./risk.ts";
import { isSame } from "./token-match.ts";

export interface Sentence {
  text: string;
  tokens: Token[];
  /** A heading or lead-in, which may count what the answer goes on to say. */
  isTitle: boolean;
}

export interface Ruling extends PartFinding {
  doubt: number;
  /** The statement that supports it. */
  statement?: Statement | undefined;
}

const passagesComparedMax = 12;
/** Comparing figures in place takes time by the square of their number. Beyond this, they are only looked up. */
const figuresComparedMax = 48;
const passageCharsMax = 700;
const advice =
  /^\W*(?:(?:we|i) )?(?:recommend|suggest|propose|consider|next steps?)|\bwe (?:should|could|might)\b|建议/i;

export function judgeSentence(sentence: Sentence, index: EvidenceIndex): Ruling {
  const { text, tokens } = sentence;
  if (index.size === 0) return ruling(text, "unverifiable", index.gap ?? "there is no evidence to check against");
  const hits = isListOfFigures(tokens) ? [] : search(tokens, index);
  const misquoted = missingQuotations(text, index)[0];
  const restatements = hits.flatMap((hit) => restate(text, tokens, hit) ?? []);
  const support = misquoted ? undefined : findSupport(sentence, restatements, index);
  if (support) {
    return { ...ruling(text, "supported", "the source says the same", support.hit), statement: support.statement };
  }

  const figures = tokens.flatMap(({ figure }) => figure ?? []);
  const absent = findMissing(text, figures, index);
  const missing = absent.filter((figure) => !isWritersOwn(sentence, figure, figures, absent, hits));
  const doubt = novelty(text, tokens, index) + absent.length * doubts.figure;
  const change = findChange(tokens, hits, restatements, missing);
  if (change) return { ...contradiction(text, change), doubt };

  const [figure] = missing;
  const lack = figure ?? misquoted;
  if (lack) {
    const lacking = text.slice(lack.start, lack.end);
    const reason = `the source does not have ${figure ? "" : "the quotation "}${lacking}`;
    const claimSpan = { start: lack.start, end: lack.end };
    if (index.gap) return { ...ruling(text, "unverifiable", `${reason}, but ${index.gap}`, hits[0], doubt), claimSpan };
    return { ...ruling(text, "unsupported", reason, hits[0], doubt), claimSpan };
  }
  const [reason, weight] = weakerDoubt(sentence, restatements, hits, absent);
  return ruling(text, "unverifiable", reason, restatements[0]?.hit ?? hits[0], doubt + weight);
}

export function ruling(text: string, verdict: Ruling["verdict"], reason: string, hit?: Hit, doubt = 0): Ruling {
  const risk = verdict === "unverifiable" ? riskOf(doubt) : risks[verdict];
  const found = hit && { evidenceId: hit.evidence.id, passage: hit.text.slice(0, passageCharsMax) };
  return { text, verdict, risk, reason, doubt, ...found };
}

const isListOfFigures = (tokens: Token[]): boolean => tokens.filter(({ figure }) => figure).length > figuresComparedMax;

/** The best passages for the whole sentence, and for its words alone, since its figures may be the wrong ones. */
function search(tokens: Token[], index: EvidenceIndex): Hit[] {
  const best = (some: Token[]): Hit[] =>
    index
      .search(
        some.map(({ term }) => term),
        passagesComparedMax,
      )
      .filter((hit) => !isListOfFigures(hit.index.statement(hit.at)?.tokens ?? []));
  const hits = best(tokens);
  const words = tokens.filter(({ figure }) => figure?.kind !== "amount");
  if (words.length === tokens.length) return hits;
  return [...hits, ...best(words).filter(({ index, at }) => !hits.some((hit) => hit.index === index && hit.at === at))];
}

/** One passage that restates the sentence, or each of its independent clauses. */
function findSupport({ text, tokens }: Sentence, found: Restatement[], index: EvidenceIndex): Restatement | undefined {
  const whole = undisputed(tokens, found);
  if (whole) return whole;
  const starts = [...text.matchAll(/; |, (?:and|but|while) /g)].map((match) => match.index);
  const clauses = [0, ...starts].map((from, at) =>
    tokens.filter(({ start }) => start >= from && start < (starts[at] ?? text.length)),
  );
  if (clauses.length === 1 || clauses.some((clause) => clause.length < 3)) return undefined;
  // A clause without a subject of its own, or under a date or scope that opens the sentence, cannot be checked alone.
  if (/, (?:and|but|while) (?:it|they|is|was|are|were|has|have|had)\b|; (?:it|they)\b/.test(text)) return undefined;
  if (/^\W*(?:in|on|for|at|during)\b/i.test(text)) return undefined;
  let first: Restatement | undefined;
  for (const clause of clauses) {
    const restatements = search(clause, index).flatMap((hit) => restate(text, clause, hit) ?? []);
    const support = undisputed(clause, restatements);
    if (!support || (first && support.hit.evidence.kind !== first.hit.evidence.kind)) return undefined;
    first ??= support;
  }
  return first;
}

/** Where the same words go with different figures, as under two headings, the claim must say which it means. */
function undisputed(tokens: Token[], restatements: Restatement[]): Restatement | undefined {
  const named = ({ statement }: Restatement): Token[] =>
    tokens.filter((ours) => statement.context.some((above) => isSame(ours, above)));
  const rivals = restatements.filter(({ differences }) => differences.length > 0);
  return restatements.find(
    (one) =>
      one.differences.length === 0 &&
      !one.differsInGrammar &&
      rivals.every(
        (rival) =>
          rival.hit.evidence !== one.hit.evidence ||
          // Another date or label is another fact, and a plain statement outranks a narrower one.
          rival.differences.some(({ claimed }) => claimed.figure?.kind !== "amount") ||
          (rival.isPartial && !one.isPartial) ||
          named(one).some((token) => !named(rival).includes(token)),
      ),
  );
}

/** A figure that the writer may have worked out, or chosen. */
function isWritersOwn(sentence: Sentence, figure: Figure, figures: Figure[], absent: Figure[], hits: Hit[]): boolean {
  const isCount =
    figure.kind !== "year" &&
    !figure.unit &&
    (figure.value <= 20 || /^[ -]words?\b/.test(sentence.text.slice(figure.end)));
  if (sentence.isTitle && isCount) return true;
  if (advice.test(sentence.text) && (isCount || isDate(figure) || figure.unit?.dimension === "duration")) return true;
  const stated = hits[0]?.index.statement(hits[0].at)?.tokens.flatMap((token) => token.figure ?? []) ?? [];
  const given = figures.filter((other) => !absent.includes(other));
  return [stated, given].some((others) => others.length <= 6 && isDerived(figure, others));
}

function contradiction(text: string, { claimed, stated, hit }: Change): Ruling {
  const spanOf = ({ start, end }: Span): Span => ({ start, end });
  const [ours, theirs] = [text.slice(claimed.start, claimed.end), hit.text.slice(stated.start, stated.end)];
  return {
    ...ruling(text, "contradicted", `the claim says ${ours}, the source says ${theirs}`, hit),
    claimSpan: spanOf(claimed),
    ...(stated.end <= passageCharsMax && { passageSpan: spanOf(stated) }),
  };
}

function weakerDoubt({ tokens }: Sentence, found: Restatement[], hits: Hit[], absent: Figure[]): [string, number] {
  if (absent[0]) return [`the source does not have ${absent[0].text}, which may be the writer's own figure`, 0];
  const alike = found.filter(({ differences }) => differences.length === 0);
  if (alike[0]?.differsInGrammar)
    return ["the source has these words, but in another tense or relation", doubts.figure];
  if (alike.length > 0) {
    return ["the source gives several figures for this, and the claim does not say which it means", doubts.figure];
  }
  if (found.length > 0) return ["the source says this with another figure or direction", doubts.reversal];
  const [best] = hits;
  if (!best) return ["no passage of the source is like this", 0];
  const { tokens: theirs = [], cells = [] } = best.index.statement(best.at) ?? {};
  const terms = new Set([...theirs, ...cells.flatMap(({ header }) => header)].map(({ term }) => term));
  const isClose = tokens.every(({ term }) => term === negation || terms.has(term));
  if (isClose && !best.fields && terms.has(negation) !== tokens.some(({ term }) => term === negation)) {
    return ["the source has these words, but only one of the two has a negation", doubts.reversal];
  }
  if (isClose) return ["the source has these words, but does not plainly assert this", doubts.figure];
  return ["no passage says this in the same words, and the rules cannot judge a paraphrase", 0];
}
