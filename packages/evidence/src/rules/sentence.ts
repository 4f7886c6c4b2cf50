// The verdict on one sentence against one body of evidence.
import type { PartFinding, Span } from "../finding.ts";
import type { EvidenceIndex, Hit } from "../reading/evidence-index.ts";
import type { Figure } from "../reading/figure.ts";
import { negation } from "../reading/lexicon.ts";
import type { Statement } from "../reading/statement.ts";
import type { Token } from "../reading/tokens.ts";
import { agreement, areComparable } from "./agreement.ts";
import { findMissing, isDerived } from "./missing-figures.ts";
import { missingQuotations } from "./quotations.ts";
import { type Restatement, restate } from "./restatement.ts";
import { doubts, novelty, riskOf, risks } from "./risk.ts";
import { type Difference, isSame } from "./token-match.ts";

export interface Sentence {
  text: string;
  tokens: Token[];
  /** It counts or numbers what the answer itself goes on to say, or gives advice. */
  setsOwnFigures: boolean;
}

export interface Ruling extends PartFinding {
  doubt: number;
  /** The statement that supports it. */
  statement?: Statement | undefined;
}

const passagesComparedMax = 12;
const passageCharsMax = 700;

export function judgeSentence(sentence: Sentence, index: EvidenceIndex): Ruling {
  const { text, tokens } = sentence;
  if (index.size === 0) return ruling(text, "unverifiable", index.gap ?? "there is no evidence to check against");
  const hits = search(tokens, index);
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
  const change = findChange(tokens, restatements, hits, missing);
  if (change) return { ...contradiction(text, change.hit, change), doubt };

  const [figure] = missing;
  const lack = figure ?? misquoted;
  if (lack) {
    const lacking = text.slice(lack.start, lack.end);
    const reason = `the source does not have ${figure ? "" : "the quotation "}${lacking}`;
    const claimSpan = { start: lack.start, end: lack.end };
    if (index.gap) return { ...ruling(text, "unverifiable", `${reason}, but ${index.gap}`, hits[0], doubt), claimSpan };
    const rival = figure && hits[0] && findRival(tokens, figure, hits[0]);
    if (rival && hits[0]) return { ...contradiction(text, hits[0], rival), doubt };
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

/** The best passages for the whole sentence, and for its words alone, since its figures may be the wrong ones. */
function search(tokens: Token[], index: EvidenceIndex): Hit[] {
  const best = (some: Token[]): Hit[] =>
    index.search(
      some.map(({ term }) => term),
      passagesComparedMax,
    );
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
  const isMeasured = figure.kind === "amount" && figure.unit && figure.unit.dimension !== "duration";
  if (sentence.setsOwnFigures && !isMeasured) return true;
  const stated = hits[0]?.index.statement(hits[0].at)?.tokens.flatMap((token) => token.figure ?? []) ?? [];
  const given = figures.filter((other) => !absent.includes(other));
  return [stated, given].some((others) => others.length <= 6 && isDerived(figure, others));
}

/** A passage that says the same with another figure, or another direction for the same figure. */
function findChange(
  tokens: Token[],
  restatements: Restatement[],
  hits: Hit[],
  missing: Figure[],
): (Difference & { hit: Hit }) | undefined {
  if (restatements.some(({ differences }) => differences.length === 0)) return undefined;
  const closestFirst = restatements.toSorted((a, b) => a.differences.length - b.differences.length);
  for (const { differences, isPartial, hit } of closestFirst) {
    const sure = differences.find(({ claimed: { figure }, stated }) => {
      if (figure && stated.figure && agreement(figure, stated.figure) !== "none") return false;
      if (figure && missing.includes(figure) && !hit.index.gap) return true;
      if (figure ? figure.spelled : !tokens.some((token) => token.figure?.kind === "amount")) return false;
      if (isPartial && figure) return false;
      // Another sentence with all of these words and figures may say it in a way that the rules cannot follow.
      const hasAll = (other: Hit): boolean => {
        const { tokens: theirs = [], context = [] } = other.index.statement(other.at) ?? {};
        return tokens.every((ours) => [...theirs, ...context].some((token) => isSame(ours, token)));
      };
      return (
        !(hit.index.gap && differences.some((d) => d.claimed.figure?.kind !== "amount")) &&
        !hits.some((other) => other !== hit && !other.fields && hasAll(other))
      );
    });
    if (sure) return { ...sure, hit };
  }
  return undefined;
}

/** The figure that a missing one took the place of: of its kind, beside the same word, in a passage much like it. */
function findRival(tokens: Token[], figure: Figure, hit: Hit): Difference | undefined {
  const theirs = hit.fields ? [] : (hit.index.statement(hit.at)?.tokens ?? []);
  const shared = tokens.filter((ours) => theirs.some((token) => isSame(ours, token)));
  const at = tokens.findIndex((token) => token.figure === figure);
  const claimed = tokens[at];
  const stated = theirs.find((token, place) => {
    if (!token.figure || !areComparable(figure, token.figure) || tokens.some((ours) => isSame(ours, token)))
      return false;
    return [-1, 1].some((side) => tokens[at + side] && tokens[at + side]?.term === theirs[place + side]?.term);
  });
  return claimed && stated && shared.length >= tokens.length / 2 ? { claimed, stated } : undefined;
}

function contradiction(text: string, hit: Hit, { claimed, stated }: Difference): Ruling {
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
  if (found.some(({ differences }) => differences.length === 0)) {
    return ["the source gives several figures for this, and the claim does not say which it means", doubts.figure];
  }
  if (found.length > 0) return ["the source says this with another figure or direction", doubts.reversal];
  const [best] = hits;
  if (!best) return ["the source shares no wording with this", 0];
  const { tokens: theirs = [], cells = [] } = best.index.statement(best.at) ?? {};
  const terms = new Set([...theirs, ...cells.flatMap(({ header }) => header)].map(({ term }) => term));
  const isClose = tokens.every(({ term }) => term === negation || terms.has(term));
  if (isClose && !best.fields && terms.has(negation) !== tokens.some(({ term }) => term === negation)) {
    return ["the source has these words, but only one of the two has a negation", doubts.reversal];
  }
  if (isClose) return ["the source has these words, but does not plainly assert this", doubts.figure];
  return ["no passage says this in the same words, and the rules cannot judge a paraphrase", 0];
}
