import { type Dossier, neighbour, type Passage } from "../reading/dossier.ts";
import { type Figure, magnitudeOf } from "../reading/figure.ts";
import { isForeign } from "../reading/language.ts";
import { down, isMeasure } from "../reading/lexicon.ts";
import type { Token } from "../reading/tokens.ts";
import { isMoney } from "../reading/units.ts";
import { type Agreement, agreement, areComparable } from "./agreement.ts";
import { takesOthersFigure } from "./attribution.ts";
import { affinity, type Context, contextOf, countedBy, maxBy, prefers } from "./context.ts";
import { type Case, excerpt, type Objection } from "./objection.ts";

/** A figure of the evidence, seen from one figure of the claim. */
interface Candidate {
  passage: Passage;
  token: Token;
  figure: Figure;
  context: Context;
  affinity: number;
  agreement: Agreement;
}

const passagesWithValueMax = 12;
const figuresScannedMax = 400;
const matchesComparedMax = 24;
const rivalsConsideredMax = 96;
const rivalsComparedMax = 6;
/** The affinity at which a different figure is taken to be about the same thing. */
const rivalAffinityMin = 0.75;

/** Each figure of the claim must be in the evidence, and be about the same thing there. */
export function checkFigures(subject: Case): Objection[] {
  return subject.part.tokens.flatMap((token) => (token.figure && checkFigure(subject, token, token.figure)) ?? []);
}

function checkFigure(subject: Case, token: Token, figure: Figure): Objection | undefined {
  const { part } = subject;
  const context = contextOf(part, token);
  const candidates = candidatesFor(subject, token, figure);
  // A date stands for its quarter only where the source names no quarter.
  const namesQuarter = figure.kind === "quarter" && candidates.some((c) => c.figure.kind === "quarter");
  const matches = candidates.filter(
    (c) => c.agreement === "same" || (c.agreement !== "none" && !namesQuarter && isRelevant(c, figure)),
  );
  const match = maxBy(matches, (c) => c.affinity + (c.agreement === "same" ? 0.3 : 0));
  const rivals = candidates
    .filter((c) => c.agreement === "none")
    .slice(0, rivalsComparedMax)
    .filter((c) => isRival(subject, token, figure, c));
  const rival = maxBy(rivals, (c) => c.affinity + (c.figure.role === figure.role ? 0.2 : 0));
  const said = excerpt(part, token);
  // A part copied out of a longer sentence keeps each figure in its place.
  const isCopied = matches.some((c) => c.passage.folded.includes(part.folded.replace(/[.。]$/, "")));
  const against = (other: Candidate, verdict: Objection["verdict"], reason: string): Objection => ({
    verdict,
    reason,
    claimSpan: token,
    passage: other.passage,
    passageSpan: other.token,
  });
  const stated = (other: Candidate): string => excerpt(other.passage, other.token);

  if (!match) {
    if (isDerived(subject, figure) || isConversion(subject, token, figure)) {
      return {
        verdict: "unverifiable",
        reason: `${said} is not in the source, but may be computed from it`,
        claimSpan: token,
      };
    }
    if (rival && rival.affinity >= rivalAffinityMin * (isWeak(figure) ? 2 : 1) && !isPlan(subject, figure)) {
      const [ours, theirs] =
        rival.figure.value === figure.value && figure.bound
          ? [`${figure.bound} `, `${rival.figure.bound ?? ""} `]
          : ["", ""];
      return against(
        rival,
        "contradicted",
        `the claim says ${ours}${said}, the source says ${theirs.trimStart()}${stated(rival)}`,
      );
    }
    const verdict = isWeak(figure) || figure.isScale || isPlan(subject, figure) ? "unverifiable" : "unsupported";
    return { verdict, reason: `the source does not mention ${said}`, claimSpan: token };
  }
  const owner = isCopied || isWeak(figure) ? undefined : ownerOf(subject, figure, context, matches, rivals);
  if (owner) {
    const reason = `the claim says ${said}, the source says ${stated(owner)}; its ${stated(match)} is about something else`;
    return against(owner, "contradicted", reason);
  }
  if (matches.every((c) => changesRole(figure, c.figure))) {
    const reason = `the claim says ${figure.role} ${said}, the source says ${match.figure.role} ${stated(match)}`;
    return against(match, "contradicted", reason);
  }
  if (matches.every((c) => figure.perSeconds && c.figure.perSeconds && figure.perSeconds !== c.figure.perSeconds)) {
    return against(match, "contradicted", `the source gives ${stated(match)} for another period of time`);
  }
  if (matches.every((c) => changesSign(figure, context, c))) {
    return against(match, "contradicted", `the claim says ${said}, the source says ${stated(match)}`);
  }
  if (
    isOfNamedThing(figure, context) &&
    !isWeak(figure) &&
    !isPlan(subject, figure) &&
    matches.every((c) => isUnrelated(subject, context, c))
  ) {
    return against(match, "unsupported", `the source has ${stated(match)}, but about something else`);
  }
  if (match.agreement === "loose") {
    return against(
      match,
      "unverifiable",
      `the claim says ${said}, the source says ${stated(match)}, which may be the same`,
    );
  }
  return undefined;
}

/** The figure that the source gives for what the claim is about, when every match is about something else. */
function ownerOf(
  { part }: Case,
  figure: Figure,
  context: Context,
  matches: Candidate[],
  rivals: Candidate[],
): Candidate | undefined {
  // In "rose by 4 to 75", the claim that it is 75 is not about the 4.
  const isItsChange = (rival: Candidate, match: Candidate): boolean =>
    rival.figure.role === "by" &&
    figure.role !== "by" &&
    rival.passage.text === match.passage.text &&
    (match.figure.role === "to" || match.figure.role === "from");
  // A date and the quantity beside it go together, wherever the sentence has its other words.
  const isItsDate = (rival: Candidate, match: Candidate): boolean =>
    rival.passage.text === match.passage.text &&
    part.tokens.some(
      (t) =>
        t.figure &&
        (t.figure.kind === "amount") !== (figure.kind === "amount") &&
        (match.context.get(t.term) ?? 0) > (rival.context.get(t.term) ?? 0),
    );
  const covered = ({ passage }: Candidate): number =>
    part.tokens.filter(
      (t) => t.figure?.kind !== "amount" && t.figure !== figure && passage.tokens.some(({ term }) => term === t.term),
    ).length;
  return rivals
    .filter((rival) => rival.affinity >= rivalAffinityMin && rival.figure.unit?.dimension === figure.unit?.dimension)
    .filter(
      (rival) => !figure.bound || rival.figure.bound || matches.every((match) => match.figure.bound !== figure.bound),
    )
    .filter((rival) =>
      matches.every(
        (match) => covered(rival) >= covered(match) && !isItsChange(rival, match) && !isItsDate(rival, match),
      ),
    )
    .find((rival) =>
      matches.every(
        (match) =>
          prefers(context, rival.context, match.context) ||
          (rival.figure.kind === "amount" &&
            isComparableInFit(rival, match) &&
            takesOthersFigure(part, context, match, rival)),
      ),
    );
}

/** Within one sentence the later figure borrows the earlier one's words, so it always fits less well. */
function isComparableInFit(rival: Candidate, match: Candidate): boolean {
  return rival.passage.tokens === match.passage.tokens || rival.affinity >= match.affinity * 0.95;
}

function candidatesFor({ part, dossier, passages }: Case, token: Token, figure: Figure): Candidate[] {
  const context = contextOf(part, token);
  const terms = figure.alternative
    ? [token.term, token.term.replace(/[\d.]+$/, String(figure.alternative))]
    : [token.term];
  const scale = figure.kind === "amount" && figure.value >= 1000 ? declaredScale(dossier) : 1;
  const elsewhere = dossier
    .search([...terms, magnitudeOf(figure) ?? token.term], passagesWithValueMax)
    .filter((p) => !passages.some((q) => q.source === p.source && q.at === p.at));
  const candidates: Candidate[] = [];
  const room = { agreeing: matchesComparedMax, differing: rivalsConsideredMax, figures: figuresScannedMax };
  for (const passage of [...passages, ...elsewhere]) {
    for (const other of passage.tokens) {
      if (!other.figure) continue;
      if (room.figures-- <= 0) break;
      const stated = scale > 1 ? atScale(other.figure, scale, figure) : other.figure;
      const agrees = agreement(figure, stated);
      if (agrees === "none" ? !areComparable(figure, other.figure) || room.differing-- <= 0 : room.agreeing-- <= 0)
        continue;
      const around = contextOf(passage, other);
      candidates.push({
        passage,
        token: other,
        figure: stated,
        context: around,
        affinity: affinity(context, around),
        agreement: agrees,
      });
    }
  }
  return candidates.sort((a, b) => b.affinity - a.affinity);
}

const captions: [RegExp, number][] = [
  [/\bin thousands\b(?! of (?!dollars|euros))/i, 1e3],
  [/单位[:：] ?万/, 1e4],
  [/\bin millions\b(?! of (?!dollars|euros))/i, 1e6],
  [/单位[:：] ?亿/, 1e8],
  [/\bin billions\b(?! of (?!dollars|euros))/i, 1e9],
];

/** Accounts say "in millions" once, above the table. */
function declaredScale(dossier: Dossier): number {
  return captions.find(([caption]) => dossier.matches(caption))?.[1] ?? 1;
}

/** The caption may be another table's, so a figure that agrees as it stands is left alone. */
function atScale(stated: Figure, scale: number, claimed: Figure): Figure {
  const mayScale = stated.kind === "amount" && !stated.scaled && (!stated.unit || isMoney(stated.unit));
  if (!mayScale || agreement(claimed, stated) !== "none") return stated;
  return { ...stated, value: Number((stated.value * scale).toPrecision(15)), alternative: undefined };
}

/** A near value counts only when it is about the same thing: some figure is always "over 100". */
function isRelevant(candidate: Candidate, figure: Figure): boolean {
  if (figure.kind !== "amount" || candidate.figure.alternative === figure.value) return true;
  if (candidate.figure.value !== figure.value) {
    const isNear = candidate.agreement === "fair" || candidate.figure.kind === "year";
    return candidate.affinity >= (isNear ? 0.2 : 1);
  }
  if (candidate.agreement !== "loose") return true;
  if (figure.range && figure.unit && !candidate.figure.range) return false;
  // "42 patients" is not "42%", whatever is around it.
  const isMarked = figure.unit?.dimension === "percent" || isMoney(figure.unit);
  const countsSomething = !candidate.figure.unit && countedBy(candidate.context) !== undefined;
  return isMarked ? candidate.affinity >= 0.2 && !countsSomething : candidate.affinity > 0 || !countsSomething;
}

/** A source figure that the claim also states, in a place that suits it as well, is accounted for. */
function isRival({ part, passages }: Case, token: Token, figure: Figure, candidate: Candidate): boolean {
  if (candidate.figure.range?.includes(figure.value) || changesRole(figure, candidate.figure)) return false;
  // One shared word, in a passage about something else, is a coincidence. Rows of a table share few words.
  if (candidate.passage !== passages[0] && candidate.affinity < 1.5 && !candidate.passage.text.includes("; "))
    return false;
  const context = contextOf(part, token);
  const [ours, theirs] = [countedBy(context), countedBy(candidate.context)];
  const countsOtherThings = ours && theirs && !context.has(theirs) && !candidate.context.has(ours);
  if (
    ours !== theirs &&
    (isWeak(figure) || isWeak(candidate.figure) || (countsOtherThings && candidate.affinity < 1.5))
  )
    return false;
  if (isWeak(candidate.figure) && !figure.spelled && candidate.figure.value === 1) return false;
  return !part.tokens.some(
    (other) =>
      other !== token &&
      other.figure &&
      agreement(other.figure, candidate.figure) !== "none" &&
      (other.figure.range !== undefined ||
        (figure.role === "from" && other.figure.role === "to" && !candidate.figure.role) ||
        affinity(contextOf(part, other), candidate.context) >= candidate.affinity * 0.95),
  );
}

/** Small numbers in words are often the writer's own count ("three reasons") or a figure of speech ("one of"). */
function isWeak({ spelled, unit, value, kind }: Figure): boolean {
  return spelled === true && (kind !== "amount" || value <= 1 || (!unit && value <= 10));
}

/** A recommendation may set its own dates, durations and small counts. */
function isPlan({ part }: Case, figure: Figure): boolean {
  const isSmallCount = !figure.unit && Number.isInteger(figure.value) && figure.value <= 20;
  return part.opinion && (figure.kind !== "amount" || figure.unit?.dimension === "duration" || isSmallCount);
}

function changesRole(claimed: Figure, stated: Figure): boolean {
  return Boolean(claimed.role && stated.role && claimed.role !== stated.role);
}

/** "Fell 5%" and "-5%" agree. */
function changesSign(figure: Figure, context: Context, other: Candidate): boolean {
  if (Boolean(figure.negative) === Boolean(other.figure.negative)) return false;
  const unsigned = figure.negative ? other.context : context;
  return !unsigned.has(down) && !unsigned.has("loss") && !unsigned.has("lose");
}

/** A unit such as years or milligrams already says what a figure is about, however the rest is worded. */
function isOfNamedThing({ kind, unit }: Figure, context: Context): boolean {
  if (kind !== "amount") return false;
  if (unit?.dimension === "percent" || isMoney(unit) || countedBy(context)) return true;
  return [...context.keys()].some(isMeasure);
}

function isUnrelated({ part }: Case, context: Context, { passage }: Candidate): boolean {
  if (context.size < 2 || /\p{sc=Han}/u.test(part.text) !== /\p{sc=Han}/u.test(passage.text)) return false;
  if (isForeign(part.language) !== isForeign(passage.language)) return false;
  const nearby = [-1, 0, 1].flatMap((offset) => neighbour(passage, offset).tokens);
  return !nearby.some(({ term }) => context.has(term));
}

/** In "165°F (74°C)", the second figure stands or falls with the first. */
function isConversion({ part }: Case, token: Token, figure: Figure): boolean {
  return part.tokens.some(
    ({ start, figure: other }) =>
      start < token.start &&
      other?.unit &&
      figure.unit &&
      other.unit.factor !== figure.unit.factor &&
      agreement({ ...figure, bound: "about" }, other) !== "none",
  );
}

/** Whether the figure is the sum, difference, ratio or change of two figures in the best passage. */
function isDerived({ passages, part }: Case, figure: Figure): boolean {
  if (figure.kind !== "amount") return false;
  const times = { multiple: figure.value, percent: 1 + figure.value / 100 }[figure.unit?.dimension ?? ""];
  const verb = { 2: /\bdouble[ds]\b|翻[倍番]/, 3: /\btriple[ds]\b/ }[times ?? 0];
  if (verb?.test(passages[0]?.folded ?? "")) return true;
  const stated = (passages[0]?.tokens ?? []).flatMap((t) =>
    t.figure?.kind === "amount" && !t.figure.range ? t.figure : [],
  );
  if (stated.length > 6 || part.tokens.length < 2) return false;
  const fits = (value: number): boolean =>
    Math.abs(value - figure.value) <= Math.min((figure.step ?? 1) / 2, figure.value * 0.02);
  return stated.some((a) =>
    stated.some((b) => {
      if (a === b || !areComparable(a, b)) return false;
      if (areComparable(a, figure) && (fits(a.value - b.value) || fits(a.value + b.value))) return true;
      if (figure.unit?.dimension === "multiple") return fits(a.value / b.value);
      const isShare = !a.unit && fits((a.value / b.value) * 100);
      return figure.unit?.dimension === "percent" && (isShare || fits(Math.abs(a.value / b.value - 1) * 100));
    }),
  );
}
