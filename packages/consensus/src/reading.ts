// Proposals, indexed for the text checks.
import type { Attempt, Block, Proposal, Task } from "./state.ts";
import { proposalsOf } from "./tally.ts";
import { framesOf, isNumber, isTopical, type Sentence, sentencesOf, wordsOf } from "./wording.ts";

/** One question's proposals, at most one by each author. */
export interface Reading {
  /** The words of the question and its choices. */
  asked: Set<string>;
  /** By author. */
  sentences: Map<string, (Sentence & { frames: string[] })[]>;
  /** Every use of each topical word and number. */
  uses: Map<string, { author: string; phrase: string }[]>;
  /** The authors of each word, phrase and frame. */
  words: Map<string, Set<string>>;
  phrases: Map<string, Set<string>>;
  frames: Map<string, Set<string>>;
}

/** Earlier questions' proposals. */
export interface Memory {
  /** Oldest first. */
  readings: readonly Reading[];
  withPhrase: Map<string, Reading[]>;
}

type Asked = Pick<Task, "question" | "choices">;

const readings = new WeakMap<Attempt, Reading>();
const restartedReadings = new WeakMap<Block, Reading>();

export function readingOf(task: Asked, attempt: Attempt): Reading {
  const reading = readings.get(attempt) ?? read(task, proposalsOf(task, attempt));
  readings.set(attempt, reading);
  return reading;
}

/** Each member's first proposal, in whichever attempt. Else those who stall as miners, and then propose, leave no trace. */
export function readingOfBlock(block: Block): Reading {
  const [first, second] = block.attempts;
  if (first && !second) return readingOf(block, first);
  const known = restartedReadings.get(block);
  if (known) return known;
  const all = block.attempts.flatMap((attempt) => proposalsOf(block, attempt));
  const firsts = all.filter((proposal) => all.find(({ member }) => member === proposal.member) === proposal);
  const reading = read(block, firsts);
  restartedReadings.set(block, reading);
  return reading;
}

function read(task: Asked, proposals: readonly Proposal[]): Reading {
  const asked = new Set(wordsOf([task.question, ...(task.choices ?? [])].join(" ")));
  const reading: Reading = {
    asked,
    sentences: new Map(),
    uses: new Map(),
    words: new Map(),
    phrases: new Map(),
    frames: new Map(),
  };
  for (const { member: author, text } of proposals) {
    const alone = new Set([author]);
    // Most wording has one author, so its sets are shared and never changed.
    const credit = (index: Map<string, Set<string>>, key: string): boolean => {
      const authors = index.get(key);
      if (authors?.has(author)) return false;
      index.set(key, authors ? new Set(authors).add(author) : alone);
      return true;
    };
    const sentences = sentencesOf(text).map((sentence) => ({ ...sentence, frames: framesOf(sentence.words, asked) }));
    reading.sentences.set(author, sentences);
    for (const { words, phrases, frames } of sentences) {
      for (const frame of frames) credit(reading.frames, frame);
      for (const [at, word] of words.entries()) {
        const phrase = phrases[at] ?? "";
        credit(reading.words, word);
        if (credit(reading.phrases, phrase) && (isTopical(word) || isNumber(word)))
          append(reading.uses, word, { author, phrase });
      }
    }
  }
  return reading;
}

const latest: Memory = { readings: [], withPhrase: new Map() };

/** Good until the next call. One question's memory differs from the last by a block or two, so only those are indexed. */
export function memoryOf(wanted: readonly Reading[]): Memory {
  const { readings: held, withPhrase } = latest;
  for (const reading of held.filter((one) => !wanted.includes(one))) {
    for (const phrase of reading.phrases.keys()) {
      const holders = withPhrase.get(phrase) ?? [];
      if (holders.length > 1) holders.splice(holders.indexOf(reading), 1);
      else withPhrase.delete(phrase);
    }
  }
  for (const reading of wanted.filter((one) => !held.includes(one))) {
    for (const phrase of reading.phrases.keys()) append(withPhrase, phrase, reading);
  }
  latest.readings = wanted;
  return latest;
}

function append<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
