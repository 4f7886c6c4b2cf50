// Rewards and stakes, in whole numbers so that every node gets the same result.

import { answerIn, countOf } from "./count.ts";
import type { Block, Equivocation, Stake, Task } from "./state.ts";
import { attemptOf } from "./state.ts";
import { totalOf } from "./tally.ts";

export const stakeStart = 500;
export const stakeMax = 1000;
const keptPercent = 90;
const rewardPerMark = 4;
const minerReward = 100;
const faultPenalty = 20;
/** Divides the reward of a member whose own answer lost. */
const outvotedDivisor = 4;

type Rewards = Block["rewards"];

export function rewardsOf(task: Task, winner: Block["winner"]): Rewards {
  return task.members.map((member) => {
    const faults = task.faults.filter((fault) => fault.member === member);
    const earned = winner ? earningsOf(task, member) : 0;
    if (task.rules.mode === "paper") return { member, reward: earned, penalty: 0 };
    // A refusal may be an honest veto, so it forfeits the reward but is not fined.
    const penalty = faults.some(({ code }) => code !== "refused") ? faultPenalty : 0;
    if (!winner || faults.length > 0) return { member, reward: 0, penalty };
    const divisor = task.attempts.length * (backed(task, member, winner.final) ? 1 : outvotedDivisor);
    return { member, reward: Math.floor(earned / divisor), penalty };
  });
}

/** Applies one block to the stakes as they stand when it joins the chain, not as they stood when it was asked. */
export function stakesAfter(
  before: ReadonlyMap<string, number>,
  block: Pick<Block, "mode" | "rewards"> & { equivocations: readonly Equivocation[] },
): Stake[] {
  return [...before].map(([member, held]) => {
    const { reward = 0, penalty = 0 } = block.rewards.find((row) => row.member === member) ?? {};
    if (block.mode === "paper") return { member, stake: held + reward };
    if (block.equivocations.some(({ first }) => first.member === member)) return { member, stake: 0 };
    const stake = Math.floor((held * keptPercent) / 100) + reward - penalty;
    return { member, stake: Math.max(0, Math.min(stakeMax, stake)) };
  });
}

function earningsOf(task: Task, member: string): number {
  const round = attemptOf(task).rounds.at(-1);
  if (!round) return 0;
  const ranked = round.ranking.find(({ worker }) => worker === member);
  if (ranked && attemptOf(task).workers.includes(member)) return rewardPerMark * totalOf(ranked);
  const accepted = round.votes.some(({ miner, accept }) => miner === member && accept);
  return accepted ? Math.floor(minerReward / round.number) : 0;
}

/** Judged on the member's first answer, since later ones are given with the others in view. */
function backed(task: Task, member: string, final: string): boolean {
  const first = task.attempts.flatMap(({ answers }) => answers).find((answer) => answer.member === member);
  const count = countOf(task);
  return typeof first?.final === "string" && answerIn(count, first.final) === answerIn(count, final);
}
