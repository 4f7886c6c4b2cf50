import type { Conflict } from "@swarmboard/core";
import type { JudgeUsage } from "../finding.ts";

export interface Claim {
  text: string;
  /** What it answers, which may say who "the company" is. */
  question?: string | undefined;
}

/** Two sentences that cannot both be true. `other` is an index into the claims compared with. */
export type Clash = Pick<Conflict, "kind" | "span" | "otherSpan"> & { other: number };

export interface Comparison {
  /** At most one for each of the others. */
  clashes: Clash[];
  judge: string;
  usage?: JudgeUsage;
}

export interface Comparer {
  /** Rejects when `signal` aborts, and with a `JudgeError` when the model does not answer. */
  compare(claim: Claim, others: Claim[], signal?: AbortSignal): Promise<Comparison>;
}
