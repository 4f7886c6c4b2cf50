// Proposals, indexed for the text checks.

import { proposalsOf } from "../count.ts";
import type { Attempt, Block, Proposal, Task } from "../state.ts";
import { framesOf, isNumber, isTopical, type Sentence, sentencesOf, wordsOf } from "./wording.ts";

/** One question's proposals, at most one by each author. */
export interface ProposalIndex {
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
export interface History {
  /** Oldest first. */
  indexes: readonly ProposalIndex[];
  withPhrase: Map<string, ProposalIndex[]>;
}

type Asked = Pick<Task, "question" | "choices">;

/** Indexes each proposal once. A member keeps one of these for as long as it runs. */
export class IndexCache {
  private readonly indexes = new WeakMap<Attempt | Block, ProposalIndex>();
  private readonly history: History = { indexes: [], withPhrase: new Map() };

  ofAttempt(task: Asked, attempt: Attempt): ProposalIndex {
    const index = this.indexes.get(attempt) ?? indexProposals(task, proposalsOf(task, attempt));
    this.indexes.set(attempt, index);
    return index;
  }

  /** Valid until the next call. One question's history differs from the last by a block or two, so only those are added. */
  ofBlocks(blocks: readonly Block[]): History {
    const wanted = blocks.map((block) => this.ofBlock(block));
    const { indexes: held, withPhrase } = this.history;
    for (const index of held.filter((one) => !wanted.includes(one))) {
      for (const phrase of index.phrases.keys()) {
        const holders = withPhrase.get(phrase) ?? [];
        if (holders.length > 1) holders.splice(holders.indexOf(index), 1);
        else withPhrase.delete(phrase);
      }
    }
    for (const index of wanted.filter((one) => !held.includes(one))) {
      for (const phrase of index.phrases.keys()) append(withPhrase, phrase, index);
    }
    this.history.indexes = wanted;
    return this.history;
  }

  /** Each member's first proposal in any attempt, so that one who stalls as a miner and then proposes is remembered too. */
  private ofBlock(block: Block): ProposalIndex {
    const [first, second] = block.attempts;
    if (first && !second) return this.ofAttempt(block, first);
    const known = this.indexes.get(block);
    if (known) return known;
    const all = block.attempts.flatMap((attempt) => proposalsOf(block, attempt));
    const firsts = all.filter((proposal) => all.find(({ member }) => member === proposal.member) === proposal);
    const index = indexProposals(block, firsts);
    this.indexes.set(block, index);
    return index;
  }
}

function indexProposals(task: Asked, proposals: readonly Proposal[]): ProposalIndex {
  const asked = new Set(wordsOf([task.question, ...(task.choices ?? [])].join(" ")));
  const index: ProposalIndex = {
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
    const credit = (authorsOf: Map<string, Set<string>>, key: string): boolean => {
      const authors = authorsOf.get(key);
      if (authors?.has(author)) return false;
      authorsOf.set(key, authors ? new Set(authors).add(author) : alone);
      return true;
    };
    const sentences = sentencesOf(text).map((sentence) => ({ ...sentence, frames: framesOf(sentence.words, asked) }));
    index.sentences.set(author, sentences);
    for (const { words, phrases, frames } of sentences) {
      for (const frame of frames) credit(index.frames, frame);
      for (const [at, word] of words.entries()) {
        const phrase = phrases[at] ?? "";
        credit(index.words, word);
        if (credit(index.phrases, phrase) && (isTopical(word) || isNumber(word)))
          append(index.uses, word, { author, phrase });
      }
    }
  }
  return index;
}

function append<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
