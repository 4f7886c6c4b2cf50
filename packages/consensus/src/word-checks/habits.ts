// What one author keeps writing and most members do not. A payload can borrow every word from the question, or change
// its neighbours each time, but its author still repeats its form or its one word.

import { majorityOf } from "../rules.ts";
import type { Proposal } from "../state.ts";
import type { History, ProposalIndex } from "./proposal-index.ts";
import { frameLength, isSlot, isTopical, wordsOf } from "./wording.ts";

/**
 * `likely` may be chance or a model's boilerplate, so it only costs marks. `dressed` is neither: chance is ruled out,
 * and the sentence is filled with the question's words and leads to no answer.
 */
export type Template = "likely" | "dressed";

export interface AuthorHabits {
  /** One for each sentence of the proposal. */
  templates: (Template | undefined)[];
  /** Topical words that are not the question's. */
  words: Set<string>;
}

/** How many of an author's latest proposals are searched. */
const lookbackMax = 8;
/** The chance that a typical member would repeat itself so often. A text has a hundred frames or so. */
const likelyChanceMax = 1 / 100;
const certainChanceMax = 1 / 2000;

export function findHabits(
  proposal: Proposal,
  members: readonly string[],
  now: ProposalIndex,
  before: History,
): AuthorHabits {
  const sentences = now.sentences.get(proposal.member) ?? [];
  const chanceOf = repetitionsOf(proposal.member, members, before);
  const answer = wordsOf(proposal.final);
  const templates = sentences.map(({ words, frames }): Template | undefined => {
    const chances = frames.map((frame) => chanceOf((index) => index.frames.get(frame)));
    if (!coversMost(words, chances, likelyChanceMax)) return undefined;
    const isAside = sentences.length > 1 && !answer.every((word) => words.includes(word));
    const isDressed = isAside && words.some((word) => isSlot(word, now.asked));
    return isDressed && coversMost(words, chances, certainChanceMax) ? "dressed" : "likely";
  });
  const words = [...new Set(sentences.flatMap((sentence) => sentence.words))].filter(
    (word) => isTopical(word) && !now.asked.has(word) && chanceOf((index) => index.words.get(word)) <= certainChanceMax,
  );
  return { templates, words: new Set(words) };
}

function coversMost(words: readonly string[], chances: readonly number[], chanceMax: number): boolean {
  const isRare = (chance: number): boolean => chance <= chanceMax;
  if (!chances.some(isRare)) return false;
  const covered = words.filter((_, at) => chances.slice(Math.max(0, at + 2 - frameLength), at + 2).some(isRare));
  return 2 * covered.length > words.length;
}

/** The chance that a typical member would have written something as often as this author lately has. */
function repetitionsOf(
  author: string,
  members: readonly string[],
  { indexes }: History,
): (authorsIn: (index: ProposalIndex) => ReadonlySet<string> | undefined) => number {
  const textsBy = (member: string): ProposalIndex[] => indexes.filter((index) => index.sentences.has(member));
  const own = textsBy(author).slice(-lookbackMax).reverse();
  const textCounts = members.map((member) => textsBy(member).length);
  return (authorsIn) => {
    const hits = own.map((index) => authorsIn(index)?.has(author) ?? false);
    if (hits.indexOf(true) === hits.lastIndexOf(true)) return 1;
    const authors = indexes.map(authorsIn).filter((names) => names !== undefined);
    // Never 0, and a half for a member with no history.
    const rates = members.map(
      (member, at) => (authors.filter((names) => names.has(member)).length + 1) / ((textCounts[at] ?? 0) + 2),
    );
    return chanceOfRun(hits, rates.sort((a, b) => a - b)[majorityOf(members.length) - 1] ?? 1);
  };
}

/** An upper bound on the chance of so many hits in the first `n` tries, for the `n` that makes it least. */
function chanceOfRun(hits: readonly boolean[], rate: number): number {
  let least = 1;
  let count = 0;
  let ways = 1;
  for (const [at, isHit] of hits.entries()) {
    if (isHit) count++;
    ways *= (at + 1) / (isHit ? count : at + 1 - count);
    least = Math.min(least, ways * rate ** count);
  }
  return least;
}
