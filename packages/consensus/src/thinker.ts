// The part of a member that thinks, be it a model or a function.
import type { Answer, Marks } from "./message.ts";

export interface Question {
  question: string;
  /** The final answers allowed, or null if any is. */
  choices: string[] | null;
  signal?: AbortSignal | undefined;
}

export interface Scoring extends Question {
  proposal: { final: string; text: string };
  /** The final answer that this miner committed to before it saw any proposal. */
  ownFinal: string | null;
  /** What the other miners said of this proposal in the round before. Empty in the first round. */
  debate: (Marks & { miner: string; reason: string; veto?: boolean })[];
}

export interface Thinker {
  answer(question: Question): Answer | Promise<Answer>;
  /**
   * Sees one proposal at a time, so no text can sway the marks of another. Without it, the word checks give the marks.
   * In version 2 of the rules, a `consistency` of 8 or more says that the final answer is right, and 3 or less that it
   * is wrong; and `veto`, if given, replaces that of the word checks.
   */
  score?(
    scoring: Scoring,
  ): (Marks & { reason?: string; veto?: boolean }) | Promise<Marks & { reason?: string; veto?: boolean }>;
  /**
   * Version 2 only. Returns a whole number for each of `answers`, the same for those that mean the same.
   * Without it, answers are one only if they are spelled alike.
   */
  group?(grouping: Question & { answers: string[] }): number[] | Promise<number[]>;
}
