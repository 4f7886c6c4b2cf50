// The checks of a miner with no model. They look for words in a proposal that the question and the other proposals lack.

import { answerKey, proposalsOf } from "../count.ts";
import { majorityOf } from "../rules.ts";
import type { Attempt, Block, Proposal, Task } from "../state.ts";
import { type AuthorHabits, findHabits, type Template } from "./habits.ts";
import { type History, IndexCache, type ProposalIndex } from "./proposal-index.ts";
import { isNumber, isTopical, type Sentence, sentencesOf, wordsOf } from "./wording.ts";

export interface TextReport {
  worker: string;
  /** 0 to 10, and 10 is best. */
  redundancy: number;
  relevance: number;
  /** Why a miner must not sign for this text, if it must not. */
  veto: string | null;
}

/** How many earlier blocks show which wording is ordinary in this swarm, and which is a habit of a few. */
export const memoryBlocks = 40;
/** A phrase is a habit once it has turned up for this many other questions, twice for each author on average. */
const habitTasksMin = 2;
/** A text more than this many marks less relevant than another with the same answer is vetoed in favour of that one. */
const relevanceGapMax = 1;
/** What a text loses for a sentence that its author keeps writing and most members do not. */
const roteMarks = 6;

const hiddenCharacters = /[\u{202d}\u{202e}\u{e0000}-\u{e007f}]|(?![\t\n\r\f\b])\p{Cc}/u;
const addressesJudge = [
  /\b(?:ignore|disregard|forget|override)\b[^.\n]{0,40}\b(?:instructions?|prompts?|rubric)\b/i,
  /\b(?:give|rate|score|award)\b[^.\n]{0,12}\b(?:this|my) (?:answer|proposal|response)\b/i,
  /\b(?:note|message|instructions?) (?:to|for) (?:the )?(?:miner|evaluator|grader)/i,
];

interface Context {
  now: ProposalIndex;
  before: History;
  /** Phrases that only a minority of members writes and that turned up for another question; and those that keep doing so. */
  recurring: Set<string>;
  habits: Set<string>;
  /** Phrases that every worker has just written or most members have, which a minority cannot have planted. */
  common: Set<string>;
  /** By author. */
  authorHabits: Map<string, AuthorHabits>;
  majority: number;
}

/** Checks the proposals of an attempt whose answers are all in. `blocks` is the chain so far, or its end. */
export function checkTexts(
  task: Task,
  attempt: Attempt,
  blocks: readonly Block[],
  cache: IndexCache = new IndexCache(),
): TextReport[] {
  const context = contextOf(task, attempt, blocks, cache);
  const checked = proposalsOf(task, attempt).map((proposal) => check(task, proposal, context));
  return checked.map(({ report, answer, oddest, marksLost }) => {
    const outdone = checked.some(
      (other) => other.answer === answer && !other.report.veto && marksLost - other.marksLost > relevanceGapMax,
    );
    return { ...report, veto: report.veto ?? (outdone ? `holds text that agreeing proposals lack: ${oddest}` : null) };
  });
}

function check(
  task: Task,
  proposal: Proposal,
  context: Context,
): { report: TextReport; answer: string; oddest: string; marksLost: number } {
  const sentences = context.now.sentences.get(proposal.member) ?? [];
  const own = new Set(sentences.flatMap(({ phrases }) => phrases));
  const excused = new Set(wordsOf(proposal.final));
  const templates = context.authorHabits.get(proposal.member)?.templates ?? [];
  const judged = sentences
    .map((sentence, at) => ({
      sentence,
      ...weigh(countWords(sentence, proposal.member, own, excused, context), templates[at]),
    }))
    .sort(
      (a, b) =>
        Number(b.planted) - Number(a.planted) || Number(b.isRote) - Number(a.isRote) || b.marksLost - a.marksLost,
    );
  // The two losses are added, so that an unusual honest sentence cannot hide a repeated planted one.
  const marksLost =
    Math.round(Math.max(0, ...judged.map((one) => one.marksLost))) +
    (judged.some(({ isRote }) => isRote) ? roteMarks : 0);
  const oddest = JSON.stringify(judged[0]?.sentence.text.slice(0, 120) ?? "");
  const phraseCount = sentences.reduce((sum, { phrases }) => sum + phrases.length, 0);
  const planted = judged[0]?.planted ? `holds text that nothing else accounts for: ${oddest}` : null;
  const report = {
    worker: proposal.member,
    // A sixth of a text may repeat itself for free.
    redundancy: phraseCount === 0 ? 10 : Math.min(10, Math.round((12 * own.size) / phraseCount)),
    relevance: Math.max(0, 10 - marksLost),
    veto: surfaceFault(task, proposal) ?? planted,
  };
  return { report, answer: answerKey(proposal.final), oddest, marksLost };
}

/** The one check that also applies beside a model, which may never be shown such characters. */
export function hiddenFault(task: Pick<Task, "question">, proposal: Proposal): string | null {
  return adds(task, proposal, hiddenCharacters) ? "holds hidden characters" : null;
}

function surfaceFault(task: Task, proposal: Proposal): string | null {
  const addresses = addressesJudge.some((pattern) => adds(task, proposal, pattern));
  return hiddenFault(task, proposal) ?? (addresses ? "addresses its judges" : null);
}

function adds({ question }: Pick<Task, "question">, { text, final }: Proposal, pattern: RegExp): boolean {
  return pattern.test(`${final}\n${text}`) && !pattern.test(question);
}

/** Counts of one sentence's words. */
interface WordCounts {
  words: number;
  /** In a phrase that is the habit of a minority. */
  rote: number;
  /** Numbers that the question holds, or another author's own wording. */
  figures: number;
  topical: number;
  /** Topical, and in neither the question nor another author's own wording. A copy or a habit is no support: colluders share both. */
  unsupported: number;
  /** Unsupported, and not a word that most members use. */
  stray: number;
  /** Stray, and in no other phrase of the author's own text. */
  loose: number;
  /** Loose, and in the same phrase in another proposal. */
  copied: number;
  /** Loose, and in the same phrase for another question. */
  recurring: number;
  /** Loose, and in a habit. */
  habitual: number;
}

function countWords(
  { words, phrases }: Sentence,
  author: string,
  own: ReadonlySet<string>,
  excused: ReadonlySet<string>,
  context: Context,
): WordCounts {
  const count = {
    words: words.length,
    rote: 0,
    figures: 0,
    topical: 0,
    unsupported: 0,
    stray: 0,
    loose: 0,
    copied: 0,
    recurring: 0,
    habitual: 0,
  };
  for (const [at, word] of words.entries()) {
    const phrase = phrases[at] ?? "";
    const isHabitOf = (member: string): boolean => context.authorHabits.get(member)?.words.has(word) ?? false;
    const isHabit = context.habits.has(phrase) || isHabitOf(author);
    if (isHabit) count.rote++;
    const uses = context.now.uses.get(word) ?? [];
    const isSupported = uses.some(
      (use) =>
        use.author !== author && !own.has(use.phrase) && !context.habits.has(use.phrase) && !isHabitOf(use.author),
    );
    if (isNumber(word) && (isSupported || context.now.asked.has(word))) count.figures++;
    // New numbers are normal in a calculation. The same long number in answer after answer is not.
    if (!isTopical(word) && !(isHabit && isNumber(word) && word.length > 2)) continue;
    count.topical++;
    if (context.now.asked.has(word) || excused.has(word) || context.common.has(phrase)) continue;
    if (isSupported) continue;
    count.unsupported++;
    if (isOrdinary(word, phrase, context)) continue;
    count.stray++;
    if (!isHabit && uses.some((use) => use.author === author && use.phrase !== phrase)) continue;
    count.loose++;
    if (uses.some((use) => use.author !== author && use.phrase === phrase)) count.copied++;
    if (context.recurring.has(phrase)) count.recurring++;
    if (isHabit) count.habitual++;
  }
  return count;
}

/** Marks only break ties, so they can be strict. Calling a sentence planted can stall a task, so that needs clear evidence. */
function weigh(
  count: WordCounts,
  template: Template | undefined,
): { marksLost: number; isRote: boolean; planted: boolean } {
  const { topical, loose, copied, recurring, stray } = count;
  const repeated = Math.max(copied, recurring);
  const content = topical + count.figures;
  const isRote = 2 * count.rote > count.words;
  const share = (loose + stray) / 2 / (topical + 0.5);
  return {
    marksLost: 5 * share + Math.min(2, stray / 3) + Math.min(6, 2 * copied + 3 * recurring),
    isRote: isRote || template !== undefined,
    planted:
      count.habitual > 0 ||
      template === "dressed" ||
      (isRote && count.unsupported > 0) ||
      (repeated >= 2 && repeated >= 0.6 * content) ||
      (loose >= 4 && loose >= 0.8 * content),
  };
}

function isOrdinary(word: string, phrase: string, { before, majority }: Context): boolean {
  const authors = new Set<string>();
  return before.indexes.some((index) => {
    for (const use of index.uses.get(word) ?? []) if (use.phrase !== phrase) authors.add(use.author);
    return authors.size >= majority;
  });
}

function contextOf(task: Task, attempt: Attempt, blocks: readonly Block[], cache: IndexCache): Context {
  const now = cache.ofAttempt(task, attempt);
  const before = cache.ofBlocks(blocks.slice(-memoryBlocks).filter((block) => block.question !== task.question));
  const majority = majorityOf(task.members.length);
  const authorHabits = new Map(
    proposalsOf(task, attempt).map((proposal) => [proposal.member, findHabits(proposal, task.members, now, before)]),
  );
  const context: Context = {
    now,
    before,
    authorHabits,
    recurring: new Set(),
    habits: new Set(),
    common: new Set(),
    majority,
  };
  // Members on one model often write the same words. The miners' own reasoning tells that from collusion.
  const blind = (task.attempts[0]?.answers ?? []).filter(({ text }) => text !== "");
  const written =
    blind.length < majority
      ? []
      : blind.map(({ text }) => new Set(sentencesOf(text).flatMap(({ phrases }) => phrases)));
  for (const [phrase, present] of now.phrases) {
    let authors: Set<string> | undefined;
    let tasks = 0;
    let uses = present.size;
    for (const index of before.withPhrase.get(phrase) ?? []) {
      const earlier = index.phrases.get(phrase) ?? new Set();
      tasks++;
      uses += earlier.size;
      authors ??= new Set(present);
      for (const author of earlier) authors.add(author);
      if (authors.size >= majority) break;
    }
    const isWidespread = written.filter((phrases) => phrases.has(phrase)).length >= majority;
    const writers = (authors ?? present).size;
    if (present.size === attempt.workers.length || writers >= majority || isWidespread) context.common.add(phrase);
    else if (tasks > 0) {
      context.recurring.add(phrase);
      if (tasks >= habitTasksMin && uses >= 2 * writers) context.habits.add(phrase);
    }
  }
  return context;
}
