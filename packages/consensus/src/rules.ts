import { z } from "zod";

export const membersMax = 31;
export const roundsMax = 10;
export const questionCharsMax = 20_000;
export const finalCharsMax = 200;
export const textCharsMax = 20_000;
export const reasonCharsMax = 300;

export const rulesSchema = z.strictObject({
  /** 1 if absent. In 2 the miners' reading counts, decisions carry their seals, and the chain has snapshots. */
  version: z.literal([1, 2]).optional(),
  mode: z.enum(["pot", "paper"]).default("pot"),
  miners: z.int().min(1).default(5),
  /** Debate rounds that one committee gets. */
  rounds: z.int().min(1).max(roundsMax).default(2),
  /** Committees that one task gets before it ends in "no decision". */
  attempts: z.int().min(1).max(10).default(4),
  /** How long a step that needs a model (answering, scoring) stays open. */
  thinkMs: z.int().min(1).max(86_400_000).default(60_000),
  /** How long any other step stays open. */
  replyMs: z.int().min(1).max(86_400_000).default(5_000),
});
export type Rules = z.infer<typeof rulesSchema>;

/** Whether miners' findings and their grouping of answers count in the tally. */
export function readingCounts(rules: Pick<Rules, "version" | "mode">): boolean {
  return rules.version === 2 && rules.mode === "pot";
}

export function majorityOf(count: number): number {
  return Math.floor(count / 2) + 1;
}

/** Members whose answers must be in before they are counted: all but a minority of under a third. */
export function turnoutOf(members: number): number {
  return members - Math.floor((members - 1) / 3);
}

/** Votes that pass a draft. In `pot`, more than two thirds: any two quorums share over a third of the committee. */
export function quorumOf(rules: Pick<Rules, "mode" | "miners">): number {
  return rules.mode === "paper" ? majorityOf(rules.miners) : Math.floor((2 * rules.miners) / 3) + 1;
}
