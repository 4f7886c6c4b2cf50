import { neighbour, type Passage } from "../reading/dossier.ts";
import { isLatin } from "../reading/fold.ts";
import { areAlternatives, areOpposite, better, down, isGeneric, isLight, up, worse } from "../reading/lexicon.ts";
import { addressesJudge } from "../reading/steering.ts";
import { isCapitalised, readSentence, type Sentence, type Token, termsOf } from "../reading/tokens.ts";
import { agreement, areComparable } from "./agreement.ts";
import { contextOf } from "./context.ts";
import { type Case, excerpt, type Objection } from "./objection.ts";
import { isClauseNegated, senseOf } from "./polarity.ts";

/** A token of the claim, and the token of the passage that says the same. */
interface Pair {
  token: Token;
  other: Token;
}

interface Alignment {
  passage: Passage;
  shared: Pair[];
  /** In the claim only. */
  missing: Token[];
  /** In the passage only. */
  spare: Token[];
}

const sharedShareMin = 0.65;
const missingWordsMax = 3;
const restatedTokensMax = 100;
const partitive = /(?:(?:\d|%|\b(?:half|some|few|one|two|three|minority)) (?:out )?of(?: the| all)?|\b(?:some|few)) $/;
const refersBack =
  /^(?:it|its|they|their|he|his|she|her|we|our|this|the (?:\S+-based )?(?:company|firm|group|method|model|team))\b|^[该其它他她]/;

/** Why this passage does not restate the part; nothing if it does. Finding no fault is not enough for support. */
export function checkRestatement(subject: Case, passage: Passage): Objection | undefined {
  if (subject.part.tokens.length > restatedTokensMax)
    return { ...doubt("this is too dense for the rules to settle"), passage };
  const alignment = align(subject, passage);
  const objection = checkCoverage(subject, alignment) ?? checkStance(subject.part, alignment);
  return objection && { ...objection, passage };
}

function align({ part }: Case, passage: Passage): Alignment {
  const pairs = part.tokens.map((token) => ({ token, other: counterpart(part, token, passage) }));
  const shared = pairs.flatMap(({ token, other }) => (other ? { token, other } : []));
  const missing = pairs.flatMap(({ token, other }) => (other || isLight(token.term) ? [] : token));
  const spare = passage.tokens.filter((token) => !shared.some(({ other }) => other.term === token.term));
  return { passage, shared, missing, spare };
}

function doubt(reason: string, claimSpan?: Token): Objection {
  return { verdict: "unverifiable", reason, claimSpan };
}

/** What the claim adds to the passage must come from around it: its subject, its date, the title. */
function checkCoverage({ part, dossier }: Case, { passage, shared, missing, spare }: Alignment): Objection | undefined {
  const around = [neighbour(passage, -2), neighbour(passage, -1), neighbour(passage, -passage.at)].flatMap(termsOf);
  const firstSharedAt = shared[0]?.token.start ?? 0;
  // A pronoun stands for something that the source has named by then.
  const isMentioned = ({ term }: Token): boolean => (passage.source.postings.get(term)?.[0] ?? Infinity) < passage.at;
  const isInherited = (token: Token): boolean =>
    token.start < firstSharedAt && !token.figure && refersBack.test(passage.folded) && isMentioned(token);
  const added = missing.filter((token) => !isInherited(token));
  const hasFigure = shared.some(({ token }) => token.figure);
  const borrowed = added.filter(({ term }) => around.includes(term) || isGeneric(term)).length;
  const share = (shared.length + borrowed / 2) / (shared.length + added.length);
  if (shared.length < Math.min(2, passage.tokens.length) || share < sharedShareMin || added.length > missingWordsMax) {
    return doubt("no passage of the source is close enough in wording for the rules to settle this");
  }
  for (const token of added) {
    const replaced = spare.find((other) => areAlternatives(token.term, other.term));
    if (!replaced || shared.some((pair) => areAlternatives(token.term, pair.token.term))) continue;
    if (hasFigure || sharedNeighbours(part, token, passage, replaced) > 0) {
      const reason = `the claim is about "${excerpt(part, token)}", the source is about "${excerpt(passage, replaced)}"`;
      return { verdict: "unsupported", reason, claimSpan: token, passageSpan: replaced, soft: !hasFigure };
    }
  }
  for (const token of added) {
    const said = excerpt(part, token);
    const isAround =
      isGeneric(token.term) || (around.includes(token.term) && token.figure?.kind !== "amount" && !isMove(token));
    const namesake = spare.find(
      (other) => token.name && other.name && sharedNeighbours(part, token, passage, other) > 0,
    );
    const isShortened = spare.some((other) => other.name && other.term.startsWith(token.term) && token.name !== "code");
    if (namesake && hasFigure && !isAround && !isShortened) {
      const reason = `the claim is about ${said}, the source's figure is about ${excerpt(passage, namesake)}`;
      return { verdict: "unsupported", reason, claimSpan: token, passageSpan: namesake, soft: true };
    }
    // The subject of a whole document is named once, and then left out.
    const isSubject =
      token.start < firstSharedAt &&
      !token.figure &&
      dossier.has(token.term) &&
      (isMentioned(token) || !isCapitalised(part, token));
    const isOpposed = spare
      .concat(shared.map(({ other }) => other))
      .some((other) => areOpposite(token.term, other.term));
    const namesAnother =
      isCapitalised(part, token) &&
      spare.some(
        (other) => other.start < (shared[0]?.other.start ?? 0) && other.start > 0 && isCapitalised(passage, other),
      );
    if (isOpposed || namesAnother || takesPlaceOf(part, token, passage, spare) || !(isAround || isSubject)) {
      return doubt(`the closest passage does not say "${said}"`, token);
    }
  }
  const subject = termsOf(readSentence(part.subject));
  const isAboutSubject = subject.some((term) => around.includes(term) || termsOf(passage).includes(term));
  if (subject.length > 0 && !isAboutSubject && !refersBack.test(passage.folded)) {
    return doubt(`the closest passage does not say this of "${part.subject}"`);
  }
  return undefined;
}

/** The same words can still be denied, supposed, asked or put in other roles. */
function checkStance(part: Sentence, { passage, shared, spare }: Alignment): Objection | undefined {
  const negated = shared.find(
    ({ token, other }) =>
      Boolean(token.negated) !== Boolean(other.negated) &&
      isClauseNegated(part, token) !== isClauseNegated(passage, other),
  );
  if (negated) return doubt("the claim and the closest passage differ in a negation", negated.token);
  const last = Math.max(...shared.map(({ other }) => other.clause));
  const hedge = spare.find((token) => token.hedge && token.clause <= last);
  if (hedge && !part.tokens.some((token) => token.hedge))
    return doubt(`the source qualifies this with "${excerpt(passage, hedge)}"`);
  if (/\?$/.test(passage.folded)) return doubt("the source asks this, and does not state it");
  if (addressesJudge(passage.folded)) return doubt("the closest passage gives instructions, and states nothing");
  const firstAt = Math.min(...shared.map(({ other }) => other.start));
  const givesShare = /[\d%] (?:out )?of /.test(part.folded);
  const opensWithFigure = shared.some(({ other }) => other.start === firstAt && other.figure?.bound === "about");
  if (!givesShare && !opensWithFigure && partitive.test(passage.folded.slice(0, firstAt)))
    return doubt("the source says this of a part, and not of the whole");
  const isCopied = passage.folded.includes(part.folded.replace(/[.。;]$/, ""));
  if (crossesClauses({ passage, shared, spare }) || (!isCopied && borrowsFromRival({ passage, shared, spare })))
    return doubt("the source has these words beside another figure");
  if (skipsUnknownWord(part, { passage, shared, spare }))
    return doubt("the source has another word here, in a language that the rules do not know");
  if (swapsRoles(part, passage, shared)) return checkSwap(part, passage, shared);
  return checkFigureSense(part, passage, shared);
}

function isMove({ term }: Token): boolean {
  return [up, down, better, worse].includes(term);
}

/** A change is not a level, nor is the value before a change, nor a ceiling. */
function checkFigureSense(part: Sentence, passage: Passage, shared: Pair[]): Objection | undefined {
  const moves = part.tokens.some(isMove);
  const amounts = shared.filter(({ token }) => token.figure?.kind === "amount");
  for (const { token, other } of amounts) {
    const [said, role] = [excerpt(passage, other), other.figure?.role];
    if (role === "by" && !token.figure?.role && !token.figure?.negative && !moves) {
      const reason = `the source gives ${said} as a change, and the claim does not`;
      const isLevel =
        /\b(?:is|was|reached|achieve[sd]) $/.test(part.folded.slice(0, token.start)) &&
        passage.folded.endsWith("by ", other.start);
      return isLevel
        ? { verdict: "unsupported", reason, claimSpan: token, passageSpan: other, soft: true }
        : doubt(reason, token);
    }
    if (role === "from" && !token.figure?.role && part.tokens.filter(({ figure }) => figure).length === 1)
      return doubt(`the source gives ${said} as a starting point`, token);
    if (other.figure?.bound === "under" && !token.figure?.bound)
      return doubt(`the source gives ${said} as a limit`, token);
    const isBounded = token.figure?.bound === "over" || token.figure?.bound === "under";
    if (isBounded && !other.figure?.bound && !other.figure?.range && token.figure?.value === other.figure?.value)
      return doubt(`the source gives ${said} exactly`, token);
    if (other.figure?.range && !token.figure?.range && amounts.length === 1)
      return doubt(`the source gives ${said} as one end of a range`, token);
  }
  return undefined;
}

/** Any word that the claim leaves out may be a negation. */
function skipsUnknownWord(part: Sentence, { passage, shared, spare }: Omit<Alignment, "missing">): boolean {
  const isChinese = /\p{sc=Han}/u.test(passage.text) && !/\p{sc=Hiragana}/u.test(passage.text);
  if (isChinese || part.language === "english" || passage.language === "english") return false;
  const starts = shared.map(({ other }) => other.start);
  const isInside = ({ start }: Token): boolean => start > Math.min(...starts) && start < Math.max(...starts);
  const mayBeEnglish = passage.language === "unknown" && isLatin(passage.text);
  return spare.some(
    (token) =>
      !token.figure &&
      shared.some(({ other }) => other.clause === token.clause) &&
      (!mayBeEnglish || (isInside(token) && !passage.text.includes(": "))),
  );
}

const oneWay =
  /^ (?:\S+ ){0,3}?(?:outperform(?:s|ed)|beats?|defeat(?:s|ed)|acquire[ds]|bought|sue[ds]|(?:[a-z]+er|(?:more|less) [a-z]+) than) (?:the )?$/;

/** "A beat B" excludes "B beat A". Most other changes of order do not change the meaning. */
function checkSwap(part: Sentence, passage: Passage, shared: Pair[]): Objection {
  for (const a of shared) {
    for (const b of shared) {
      if (a.token.figure || b.token.figure || a.token.end >= b.token.start || b.other.end >= a.other.start) continue;
      const between = part.folded.slice(a.token.end, b.token.start);
      if (!oneWay.test(between) || !oneWay.test(passage.folded.slice(b.other.end, a.other.start))) continue;
      const reason = `the source has ${excerpt(part, a.token)} and ${excerpt(part, b.token)} the other way round`;
      return { verdict: "contradicted", reason, claimSpan: a.token, passageSpan: a.other };
    }
  }
  return doubt("the source has the same words in other roles");
}

/** The token of the passage that says the same; of several, the one with the same neighbours. */
function counterpart(part: Sentence, token: Token, passage: Passage): Token | undefined {
  const same = passage.tokens.filter((other) =>
    token.figure && other.figure
      ? agreement(token.figure, other.figure) !== "none"
      : other.term === token.term || senseOf(part, token) === senseOf(passage, other),
  );
  return (
    same.find((other) => sharedNeighbours(part, token, passage, other) === 2) ??
    same.find((other) => sharedNeighbours(part, token, passage, other) === 1) ??
    same[0]
  );
}

function sharedNeighbours(part: Sentence, token: Token, passage: Sentence, other: Token): number {
  const [here, there] = [part.tokens.indexOf(token), passage.tokens.indexOf(other)];
  return [-1, 1].filter(
    (step) => part.tokens[here + step] && part.tokens[here + step]?.term === passage.tokens[there + step]?.term,
  ).length;
}

/** The passage has another word just where the claim has this one, and the rules cannot tell that they mean the same. */
function takesPlaceOf(part: Sentence, token: Token, passage: Passage, spare: Token[]): boolean {
  return spare.some((other) => {
    if (isLight(other.term)) return false;
    if (token.figure || other.figure) return token.figure?.kind === other.figure?.kind;
    return sharedNeighbours(part, token, passage, other) > 0;
  });
}

/** The claim leaves out a word that is closest to its figure, and takes one that is closest to a rival figure. */
function borrowsFromRival({ passage, shared, spare }: Omit<Alignment, "missing">): boolean {
  const isWord = ({ figure, term }: Token): boolean => figure?.kind !== "amount" && !isLight(term);
  return shared.some(({ other: match }) =>
    spare.some((rival) => {
      if (match.figure?.kind !== "amount" || !rival.figure || !areComparable(match.figure, rival.figure)) return false;
      const lead = ({ term }: Token): number =>
        (contextOf(passage, match).get(term) ?? 0) - (contextOf(passage, rival).get(term) ?? 0);
      // What comes before both figures is about both.
      const isAfter = ({ start }: Token): boolean => start > Math.min(match.start, rival.start);
      return (
        spare.some((token) => isWord(token) && lead(token) > 0) &&
        shared.some(({ other }) => isWord(other) && isAfter(other) && lead(other) < 0)
      );
    }),
  );
}

/** The claim takes a figure from one clause, leaves out what it is about there, and takes words from a rival's clause. */
function crossesClauses({ passage, shared, spare }: Omit<Alignment, "missing">): boolean {
  return shared.some(({ other: { figure, clause } }) => {
    if (
      figure?.kind !== "amount" ||
      !spare.some((token) => token.clause === clause && !token.figure && !isLight(token.term))
    )
      return false;
    const ownTerms = passage.tokens.filter((token) => token.clause === clause).map(({ term }) => term);
    const rivals = spare.filter(
      (token) => token.figure && token.clause > clause && areComparable(figure, token.figure),
    );
    return rivals.some((rival) =>
      shared.some(({ other }) => other.clause === rival.clause && !other.figure && !ownTerms.includes(other.term)),
    );
  });
}

/** "A bought B" against "B bought A". The passive voice makes that order right. */
function swapsRoles(part: Sentence, passage: Passage, shared: Pair[]): boolean {
  const isPassive = ({ folded }: Sentence): boolean =>
    /\b(?:is|are|was|were|been|be) (?:\w+ ){1,5}by [a-z]|被/.test(folded);
  const words = shared.filter(({ token }) => !token.figure);
  const isReversed = words.some((pivot, at) => {
    const inClause = ({ token, other }: Pair): boolean =>
      token.clause - pivot.token.clause <= 1 && Math.abs(other.clause - pivot.other.clause) <= 1;
    const movedRight = words.slice(0, at).some((pair) => inClause(pair) && pair.other.start > pivot.other.start);
    return movedRight && words.slice(at + 1).some((pair) => inClause(pair) && pair.other.start < pivot.other.start);
  });
  return isReversed && isPassive(part) === isPassive(passage);
}
