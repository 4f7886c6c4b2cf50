// From final answers to a count of votes, and from that to a count in which equivalent answers are one.
import type { Scores } from "./message.ts";
import { readingCounts } from "./rules.ts";
import type { Attempt, Count, Proposal, Task } from "./state.ts";

/** Two finals are one answer when they differ only in case, spacing, a closing stop or the spelling of a number. */
export function answerKey(final: string): string {
  const plain = final
    .normalize("NFC")
    .trim()
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/(?<=.)[.。]$/u, "");
  if (!/^-?(\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?$/.test(plain)) return plain;
  const number = plain.replaceAll(",", "");
  return number.includes(".") ? number.replace(/\.?0*$/, "") : number;
}

export function isWellFormed(task: Pick<Task, "choices">, final: string | null): final is string {
  if (final === null) return false;
  return task.choices === null || task.choices.some((choice) => answerKey(choice) === answerKey(final));
}

export function proposersOf({ workers, miners, minersPropose }: Attempt): string[] {
  return minersPropose ? [...workers, ...miners] : workers;
}

export function proposalsOf(task: Pick<Task, "choices">, attempt: Attempt): Proposal[] {
  const proposers = proposersOf(attempt);
  return attempt.answers.filter(
    (answer): answer is Proposal =>
      proposers.includes(answer.member) && isWellFormed(task, answer.final) && /\S/.test(answer.text),
  );
}

/**
 * One vote a member, and half a vote for one whose stake is under half the median. Wealth buys nothing, and since no
 * weight is below a half, members who agree always outweigh a group of less than a third.
 */
export function countAnswers(task: Task, attempt: Attempt): Count {
  const typical = median([...task.stakes.values()]);
  const supports = new Map<string, number>();
  for (const { member, final } of attempt.answers) {
    if (!isWellFormed(task, final)) continue;
    const weight = 2 * (task.stakes.get(member) ?? 0) < typical ? 0.5 : 1;
    supports.set(answerKey(final), (supports.get(answerKey(final)) ?? 0) + weight);
  }
  const proposed = proposalsOf(task, attempt).map(({ final }) => answerKey(final));
  const count = sortedCount(
    [...supports].map(([answer, support]) => ({ answer, support })),
    proposed,
  );
  return readingCounts(task.rules) ? { ...count, proposed } : count;
}

/** The answers that a miner groups: those counted and those now proposed, in an order that tells nothing of votes. */
export function wordingsOf(task: Task, attempt: Attempt): string[] {
  const counted = task.count?.answers.map(({ answer }) => answer) ?? [];
  return [...new Set([...counted, ...proposalsOf(task, attempt).map(({ final }) => answerKey(final))])].sort();
}

/**
 * A wording joins a group if most of the sheets put it with each wording that is there already. A minority can
 * therefore neither join two answers nor keep two apart. Choices are never grouped.
 */
export function groupedCount(task: Task, attempt: Attempt, sheets: readonly Scores[]): Count {
  const wordings = wordingsOf(task, attempt);
  const areOne = (a: string, b: string): boolean => {
    const agreeing = sheets.filter(
      ({ groups }) => groups && groups[wordings.indexOf(a)] === groups[wordings.indexOf(b)],
    );
    return task.choices === null && 2 * agreeing.length > sheets.length;
  };
  const votes = (wording: string): number => votesFor(task.count, wording);
  const groups: { answer: string; support: number; wordings: string[] }[] = [];
  for (const wording of wordings.toSorted((a, b) => votes(b) - votes(a))) {
    const group = groups.find((known) => known.wordings.every((other) => areOne(wording, other)));
    if (group) {
      group.wordings.push(wording);
      group.support += votes(wording);
    } else {
      groups.push({ answer: wording, support: votes(wording), wordings: [wording] });
    }
  }
  return sortedCount(groups, task.count?.proposed ?? []);
}

/** The task's latest count: the last one that miners grouped, or else the plain one. */
export function countOf(task: Task): Count | null {
  return task.attempts.flatMap(({ rounds }) => rounds).findLast(({ count }) => count)?.count ?? task.count;
}

/** The answer under which a count lists a final. */
export function answerIn(count: Pick<Count, "answers"> | null, final: string): string {
  const key = answerKey(final);
  return count?.answers.find(({ wordings }) => wordings?.includes(key))?.answer ?? key;
}

export function supportOf(count: Count | null, final: string): number {
  return votesFor(count, answerKey(final));
}

/** Whether some proposal has the answer with the most support. */
export function isLeadProposed(task: Task, attempt: Attempt): boolean {
  const lead = task.count?.answers[0]?.support ?? 0;
  return proposalsOf(task, attempt).some(({ final }) => supportOf(task.count, final) === lead);
}

function votesFor(count: Pick<Count, "answers"> | null, key: string): number {
  return count?.answers.find(({ answer, wordings }) => answer === key || wordings?.includes(key))?.support ?? 0;
}

function sortedCount(answers: Count["answers"], proposed: readonly string[]): Count {
  answers.sort((a, b) => b.support - a.support);
  const total = answers.reduce((sum, { support }) => sum + support, 0);
  const lead = answers[0]?.support ?? 0;
  return {
    answers,
    supportMin: Math.max(2 * lead > total ? lead : 0, ...proposed.map((key) => votesFor({ answers }, key))),
  };
}

/** The lower middle value, so always one that somebody gave. */
export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[(values.length - 1) >> 1] ?? 0;
}
