// Tokens leave out auxiliaries, prepositions and word endings. This finds where those change what two sentences say.
import { stemmer } from "stemmer";
import type { Token } from "../reading/tokens.ts";
import type { Difference } from "./token-match.ts";

interface Wording {
  word: string;
  auxiliary: string | undefined;
  preposition: string | undefined;
}

const irregularPast = `agreed became began bought broke brought built came chose drew drove fell flew found gave grew held
  kept led lost made met paid ran rose sank sent sold spent stood struck taught took went won wrote`;
const pastForm = new RegExp(String.raw`^(?:\w{2,}[^e]ed|${irregularPast.split(/\s+/).join("|")})$`);
const auxiliaryBefore = /\b(is|are|am|was|were|been|has|have|had|does|do|did)(?: (?:an?|the|also|its|their))* $/;
const prepositionBefore = /\b(in|on|at|for|of|as)(?: (?:an?|the|its|their))? $/;
const be = /^(?:is|are|am|was|were|been)$/;
const have = /^ha(?:s|ve|d)$/;

export const isPastForm = (word: string): boolean => pastForm.test(word);

/** Both texts are folded. */
export function differInGrammar(pairs: Difference[], claim: string, passage: string): boolean {
  return pairs.some(({ claimed, stated }) => {
    const [ours, theirs] = [wordingOf(claimed, claim), wordingOf(stated, passage)];
    if (turnsPastToPresent(ours, theirs)) return true;
    if (claimed.figure) return false;
    const isOtherRelation = ours.preposition && theirs.preposition && ours.preposition !== theirs.preposition;
    return isOtherRelation || differInVoice(ours, theirs) || shareOnlyAStem(ours.word, theirs.word);
  });
}

function wordingOf({ start, end }: Token, text: string): Wording {
  const before = text.slice(Math.max(0, start - 24), start);
  return {
    word: text.slice(start, end),
    auxiliary: auxiliaryBefore.exec(before)?.[1],
    preposition: prepositionBefore.exec(before)?.[1],
  };
}

/** "Was mayor" does not say "is mayor". The other way round is how a writer reports what a source says. */
function turnsPastToPresent(ours: Wording, theirs: Wording): boolean {
  if (/^(?:is|are|am|does|do)$/.test(theirs.auxiliary ?? "")) return false;
  const isPast = /^(?:was|were|had|did)$/.test(theirs.auxiliary ?? "") || isPastForm(theirs.word);
  if (!isPast) return false;
  if (/^(?:is|are|am|does|do)$/.test(ours.auxiliary ?? "")) return true;
  if (isPastForm(ours.word)) return false;
  if (ours.auxiliary) return theirs.auxiliary === "had" && /^ha(?:s|ve)$/.test(ours.auxiliary);
  return ours.word !== theirs.word && isPastForm(theirs.word) && !/(?:ing|th|ion)$/.test(ours.word);
}

/** "Was acquired" is not "acquired", and "is a doctor" is not "has a doctor". */
function differInVoice(ours: Wording, theirs: Wording): boolean {
  const [weAre, theyAre] = [be.test(ours.auxiliary ?? ""), be.test(theirs.auxiliary ?? "")];
  if (weAre === theyAre) return false;
  const [withBe, other] = weAre ? [ours, theirs] : [theirs, ours];
  return have.test(other.auxiliary ?? "") || (isPastForm(withBe.word) && isPastForm(other.word));
}

/** As "universe" and "university" do. */
function shareOnlyAStem(a: string, b: string): boolean {
  const uninflected = (word: string): string => word.replace(/(?:ie[sd]|ing|e[sd]|[sey])$/, "").replace(/(.)\1$/, "$1");
  return a !== b && stemmer(a) === stemmer(b) && uninflected(a) !== uninflected(b);
}
