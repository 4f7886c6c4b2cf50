// From answers and scores to a winner. Every node computes this itself, so a leader has nothing to choose.
import { digest, seededOrder } from "./digest.ts";
import type { Marks } from "./message.ts";
import type { Attempt, Count, Proposal, Ranked, Round, Task } from "./state.ts";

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

export function proposalsOf(task: Pick<Task, "choices">, attempt: Attempt): Proposal[] {
  return attempt.answers.filter(
    (answer): answer is Proposal =>
      attempt.workers.includes(answer.member) && isWellFormed(task, answer.final) && /\S/.test(answer.text),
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
  const proposed = proposalsOf(task, attempt).map(({ final }) => supports.get(answerKey(final)) ?? 0);
  const answers = [...supports].map(([answer, support]) => ({ answer, support })).sort((a, b) => b.support - a.support);
  const total = answers.reduce((sum, { support }) => sum + support, 0);
  const lead = answers[0]?.support ?? 0;
  return { answers, supportMin: Math.max(2 * lead > total ? lead : 0, ...proposed) };
}

/** Whether some proposal has the answer with the most support. */
export function isLeadProposed(task: Task, attempt: Attempt): boolean {
  const lead = task.count?.answers[0]?.support ?? 0;
  return proposalsOf(task, attempt).some(({ final }) => supportOf(task, final) === lead);
}

function supportOf(task: Task, final: string): number {
  return task.count?.answers.find(({ answer }) => answer === answerKey(final))?.support ?? 0;
}

/** Ranks the proposals and names the winner. Vetoes choose among texts; they can never promote a weaker answer. */
export function rank(task: Task, attempt: Attempt, round: Round): Pick<Round, "ranking" | "winner"> {
  const paper = task.rules.mode === "paper";
  const sheets = paper ? round.sheets.filter(({ miner }) => miner === round.leader) : round.sheets;
  const lots = seededOrder(`${task.seed}/tie`, attempt.workers);
  const ranking = proposalsOf(task, attempt).map(({ member, final }): Ranked => {
    const cards = sheets.flatMap((sheet) => sheet.cards.filter(({ worker }) => worker === member));
    return {
      worker: member,
      support: supportOf(task, final),
      ...medianMarks(cards),
      vetoed: !paper && 2 * cards.filter(({ veto }) => veto).length > cards.length,
    };
  });
  ranking.sort(
    (a, b) =>
      (paper ? 0 : b.support - a.support) ||
      Number(a.vetoed) - Number(b.vetoed) ||
      totalOf(b) - totalOf(a) ||
      lots.indexOf(a.worker) - lots.indexOf(b.worker),
  );
  const best = ranking[0];
  const wins = best && !best.vetoed && (paper || best.support >= (task.count?.supportMin ?? 0));
  return { ranking, winner: wins ? best.worker : null };
}

/** What the leader proposes and the miners vote on: everything from which the winner follows. */
export function draftHash(task: Task, attempt: Attempt, round: Round): string {
  const { number, leader, sheets, winner } = round;
  const answers = attempt.answers.map(({ signature }) => signature);
  return digest(["draft", task.board, task.name, attempt.number, number, leader, answers, task.count, sheets, winner]);
}

export function totalOf(marks: Marks): number {
  return marks.consistency + marks.redundancy + marks.relevance;
}

export function medianMarks(cards: readonly Marks[]): Marks {
  return {
    consistency: median(cards.map((card) => card.consistency)),
    redundancy: median(cards.map((card) => card.redundancy)),
    relevance: median(cards.map((card) => card.relevance)),
  };
}

/** The lower middle value, so always one that somebody gave. */
export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[(values.length - 1) >> 1] ?? 0;
}
