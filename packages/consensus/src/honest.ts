// How an honest member behaves, given a thinker: the part that thinks, be it a model or a function.
import { wellFormed } from "@swarmboard/core";
import type { Conduct } from "./member.ts";
import { type Answer, answerSchema, type Card, type Marks, marksSchema } from "./message.ts";
import { reasonCharsMax } from "./rules.ts";
import { type Attempt, attemptOf, roundOf, type Task } from "./state.ts";
import { answerKey, medianMarks, proposalsOf, totalOf } from "./tally.ts";
import type { TextReport } from "./word-checks/checks.ts";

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
  debate: (Marks & { miner: string; reason: string })[];
}

export interface Thinker {
  answer(question: Question): Answer | Promise<Answer>;
  /** Sees one proposal at a time, so no text can sway the marks of another. Without it, the text checks give the marks. */
  score?(scoring: Scoring): (Marks & { reason?: string }) | Promise<Marks & { reason?: string }>;
}

export interface HonestOptions {
  name: string;
  thinker: Thinker;
  checkTexts(task: Task, attempt: Attempt): TextReport[];
  /** Told when the thinker throws or breaks the schema. The member then abstains, or marks by the text checks. */
  onThinkerError?(error: unknown): void;
}

const abstention: Answer = { final: null, text: "" };
/** In `paper` mode a miner accepts a winner whose total is this close to that of its own favourite. */
const paperMarksTolerated = 3;

export function honestConduct(options: HonestOptions): Conduct {
  return {
    answer: (task, signal) => answer(options, task, signal),
    score: (task, signal) => score(options, task, signal),
    vote: (task) => vote(options, task),
  };
}

async function answer(
  { name, thinker, onThinkerError }: HonestOptions,
  task: Task,
  signal?: AbortSignal,
): Promise<Answer> {
  const isMiner = attemptOf(task).miners.includes(name);
  const isNeeded = task.count === null || ownFinalOf(task, name) === null;
  if (isMiner && !isNeeded) return abstention;
  try {
    const given = await thinker.answer({ question: task.question, choices: task.choices, signal });
    const { final, text } = answerSchema.parse({ final: given.final, text: given.text });
    return { final: final === null ? null : wellFormed(final), text: wellFormed(text) };
  } catch (error) {
    signal?.throwIfAborted();
    onThinkerError?.(error);
    return abstention;
  }
}

async function score(options: HonestOptions, task: Task, signal?: AbortSignal): Promise<Card[]> {
  const { name, thinker, onThinkerError } = options;
  const attempt = attemptOf(task);
  const earlier = attempt.rounds.at(-2)?.sheets ?? [];
  const reports = options.checkTexts(task, attempt);
  const ownFinal = ownFinalOf(task, name);
  const cards: Card[] = [];
  for (const { member: worker, final, text } of proposalsOf(task, attempt)) {
    const report = reports.find((checked) => checked.worker === worker);
    if (!report) throw new Error("every proposal has a text report");
    const debate = earlier
      .filter(({ miner }) => miner !== name)
      .flatMap(({ miner, cards: given }) =>
        given
          .filter((card) => card.worker === worker)
          .map((card) => ({ ...marksSchema.parse(card), miner, reason: card.reason })),
      );
    const scoring = {
      question: task.question,
      choices: task.choices,
      proposal: { final, text },
      ownFinal,
      debate,
      signal,
    };
    let judged = plainMarks(scoring, report);
    try {
      const given = await thinker.score?.(scoring);
      if (thinker.score) judged = { ...marksSchema.parse(given), reason: String(given?.reason ?? "") };
    } catch (error) {
      signal?.throwIfAborted();
      onThinkerError?.(error);
    }
    // The veto comes from the text checks alone: nothing that a proposal tells a model can lift it or cast it.
    const veto = task.rules.mode === "pot" ? report.veto : null;
    cards.push({ worker, ...judged, veto: veto !== null, reason: reasonOf(veto ?? judged.reason) });
  }
  return cards;
}

function plainMarks({ proposal, ownFinal, debate }: Scoring, report: TextReport): Marks & { reason: string } {
  const agrees = ownFinal !== null && answerKey(ownFinal) === answerKey(proposal.final);
  const own = ownFinal === null ? 5 : agrees ? 10 : 2;
  const consistency = debate.length === 0 ? own : Math.round((own + 2 * medianMarks(debate).consistency) / 3);
  const reason =
    ownFinal === null ? "I have no answer of my own" : `my own answer is ${agrees ? "the same" : ownFinal}`;
  return { consistency, redundancy: report.redundancy, relevance: report.relevance, reason };
}

function vote({ name, checkTexts }: HonestOptions, task: Task): { accept: boolean; reason: string } {
  const round = roundOf(task);
  const cards = round?.sheets.find(({ miner }) => miner === name)?.cards ?? [];
  const card = cards.find(({ worker }) => worker === round?.winner);
  if (task.rules.mode === "paper") {
    const accept = card !== undefined && Math.max(...cards.map(totalOf)) - totalOf(card) <= paperMarksTolerated;
    return { accept, reason: accept ? "" : "I scored another proposal well above this one" };
  }
  if (card) return { accept: !card.veto, reason: card.veto ? card.reason : "" };
  const veto = checkTexts(task, attemptOf(task)).find(({ worker }) => worker === round?.winner)?.veto;
  return { accept: !veto, reason: reasonOf(veto ?? "") };
}

function ownFinalOf(task: Task, name: string): string | null {
  const own = task.attempts.flatMap(({ answers }) => answers).filter(({ member }) => member === name);
  return own.find(({ final }) => final !== null)?.final ?? null;
}

function reasonOf(text: string): string {
  return wellFormed(text.slice(0, reasonCharsMax));
}
