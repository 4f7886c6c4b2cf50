// From the count and the scores to a winner. Every node computes this itself, so a leader has nothing to choose.
import { answerIn, groupedCount, median, proposalsOf, proposersOf, supportOf } from "./count.ts";
import { digest, seededOrder } from "./digest.ts";
import type { Card, Marks, Scores } from "./message.ts";
import { quorumOf, readingCounts } from "./rules.ts";
import type { Attempt, Count, Ranked, Round, Task } from "./state.ts";

/** Ranks the proposals and names the winner. Vetoes choose among texts, and never promote a weaker answer. */
export function rank(task: Task, attempt: Attempt, round: Round): Pick<Round, "count" | "ranking" | "winner"> {
  const paper = task.rules.mode === "paper";
  const sheets = paper ? round.sheets.filter(({ miner }) => miner === round.leader) : round.sheets;
  const { count, ranking } = rankBy(task, attempt, sheets, quorumOf(task.rules));
  const best = ranking[0];
  const winner = best && (paper || mayWin(best, ranking, count)) ? best.worker : null;
  return { ...(count && readingCounts(task.rules) && { count }), ranking, winner };
}

/**
 * What follows from one miner's own sheet: the workers whose proposals could win, and those that it upholds.
 * An honest miner signs for no other winner, so any decision has the backing of at least one honest miner's reading.
 */
export function verdictOfSheet(task: Task, attempt: Attempt, sheet: Scores): { allowed: string[]; upheld: string[] } {
  const { count, ranking } = rankBy(task, attempt, [sheet], 1);
  return {
    allowed: ranking.filter((ranked) => mayWin(ranked, ranking, count)).map(({ worker }) => worker),
    upheld: ranking.filter(({ upheld }) => upheld).map(({ worker }) => worker),
  };
}

/** Whether most miners read the best proposal and found it wrong or vetoed it. */
export function isBestRejected({ ranking, sheets }: Round): boolean {
  const against = sheets.filter((sheet) => {
    const card = cardFor(sheet, ranking[0]?.worker);
    return card?.finding !== undefined && (card.finding === "wrong" || card.veto);
  });
  return 2 * against.length > sheets.length;
}

export function cardFor({ cards }: Scores, worker: string | null | undefined): Card | undefined {
  return cards.find((card) => card.worker === worker);
}

function rankBy(
  task: Task,
  attempt: Attempt,
  sheets: readonly Scores[],
  quorum: number,
): { count: Count | null; ranking: Ranked[] } {
  const paper = task.rules.mode === "paper";
  const count = readingCounts(task.rules) ? groupedCount(task, attempt, sheets) : task.count;
  const lots = seededOrder(`${task.seed}/tie`, proposersOf(attempt));
  const proposals = proposalsOf(task, attempt).map(({ member, final }) => ({
    worker: member,
    answer: answerIn(count, final),
    support: supportOf(count, final),
  }));
  const ranking = proposals.map(({ worker, support }): Ranked => {
    const cards = sheets.flatMap((sheet) => cardFor(sheet, worker) ?? []);
    const stronger = proposals.filter((other) => other.support > support);
    const upholding = sheets.filter((sheet) => upholds(sheet, worker, stronger));
    return {
      worker,
      support,
      ...medianMarks(cards),
      vetoed: !paper && 2 * cards.filter(({ veto }) => veto).length > cards.length,
      ...(readingCounts(task.rules) && { upheld: upholding.length >= quorum }),
    };
  });
  ranking.sort((a, b) => compareMerit(task, a, b) || lots.indexOf(a.worker) - lots.indexOf(b.worker));
  return { count, ranking };
}

/** Negative if `a` ranks first, and 0 if only a lot can part them. */
export function compareMerit({ rules }: Pick<Task, "rules">, a: Ranked, b: Ranked): number {
  return (
    Number(b.upheld ?? false) - Number(a.upheld ?? false) ||
    (rules.mode === "paper" ? 0 : b.support - a.support) ||
    Number(a.vetoed) - Number(b.vetoed) ||
    totalOf(b) - totalOf(a)
  );
}

/** A vetoed text cannot shield an answer that the miner found wrong in another text. */
function upholds(sheet: Scores, worker: string, stronger: readonly { worker: string; answer: string }[]): boolean {
  const card = cardFor(sheet, worker);
  const rivals = stronger.map(({ worker, answer }) => ({ answer, ...cardFor(sheet, worker) }));
  const wrong = new Set(rivals.filter(({ finding }) => finding === "wrong").map(({ answer }) => answer));
  const areRefuted = rivals.every(
    ({ answer, finding, veto }) => finding === "wrong" || (veto && finding !== "right" && wrong.has(answer)),
  );
  return card?.finding === "right" && !card.veto && areRefuted;
}

function mayWin({ upheld, vetoed, support }: Ranked, ranking: readonly Ranked[], count: Count | null): boolean {
  const leads = support >= Math.max(count?.supportMin ?? 0, ...ranking.map((other) => other.support));
  return upheld === true || (leads && !vetoed);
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
