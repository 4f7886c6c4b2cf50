import { seededOrder } from "./digest.ts";
import type { Attempt, Task } from "./state.ts";

/**
 * The first committee is the members with the highest stake. The second is drawn from those who have not served: of
 * two disjoint committees, one holds at most half of the faulty members. Later ones are drawn by lot, and members
 * with faults in this task come last.
 */
export function chooseMiners(task: Task): string[] {
  const number = task.attempts.length + 1;
  const byStake = (a: string, b: string): number => (task.stakes.get(b) ?? 0) - (task.stakes.get(a) ?? 0);
  const served = (member: string): number => Number(task.attempts[0]?.miners.includes(member));
  const faults = (member: string): number => task.faults.filter((fault) => fault.member === member).length;
  const order = seededOrder(`${task.seed}/committee/${number}`, task.members);
  if (number === 1 || task.rules.mode === "paper") order.sort(byStake);
  else if (number === 2) order.sort((a, b) => served(a) - served(b) || faults(a) - faults(b) || byStake(a, b));
  else order.sort((a, b) => faults(a) - faults(b));
  return order.slice(0, task.rules.miners);
}

/** Among the miners whose scores stand: the next in a seeded order, or in `paper` mode the first to finish. */
export function chooseLeader(task: Task, attempt: Attempt, scored: readonly string[]): string | null {
  const order =
    task.rules.mode === "paper"
      ? [...task.commits.keys()]
      : seededOrder(`${task.seed}/leader/${attempt.number}`, attempt.miners);
  const turns = (miner: string): number => attempt.rounds.filter(({ leader }) => leader === miner).length;
  return order.filter((miner) => scored.includes(miner)).sort((a, b) => turns(a) - turns(b))[0] ?? null;
}
