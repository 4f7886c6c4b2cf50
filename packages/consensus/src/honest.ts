// How an honest member behaves, given a thinker.
import { wellFormed } from "@swarmboard/core";
import type { Conduct } from "./member.ts";
import { type Answer, answerSchema, type Scores } from "./message.ts";
import { readingCounts } from "./rules.ts";
import { type HonestOptions, ownFinalOf, reasonOf, scoreProposals } from "./scoring.ts";
import { attemptOf, roundOf, type Task } from "./state.ts";
import { cardFor, totalOf, verdictOfSheet } from "./tally.ts";

const abstention: Answer = { final: null, text: "" };
/** In `paper` mode a miner accepts a winner whose total is this close to that of its own favourite. */
const paperMarksTolerated = 3;

export function honestConduct(options: HonestOptions): Conduct {
  return {
    answer: (task, signal) => answer(options, task, signal),
    score: (task, signal) => scoreProposals(options, task, signal),
    vote(task) {
      const objection = objectionTo(roundOf(task)?.winner ?? "", task, options);
      return { accept: objection === null, reason: reasonOf(objection ?? "") };
    },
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

/** Why this miner will not sign for the winner, or null if it will. */
function objectionTo(winner: string, task: Task, { name, checkTexts }: HonestOptions): string | null {
  const sheet = roundOf(task)?.sheets.find(({ miner }) => miner === name);
  const card = sheet && cardFor(sheet, winner);
  if (task.rules.mode === "paper") {
    const isClose = sheet && card && Math.max(...sheet.cards.map(totalOf)) - totalOf(card) <= paperMarksTolerated;
    return isClose ? null : "I scored another proposal well above this one";
  }
  if (card?.veto) return card.reason;
  if (readingCounts(task.rules)) return sheet ? objectionFromSheet(winner, task, sheet) : "I did not read it in time";
  return card ? null : (checkTexts(task, attemptOf(task)).find(({ worker }) => worker === winner)?.veto ?? null);
}

function objectionFromSheet(winner: string, task: Task, sheet: Scores): string | null {
  const attempt = attemptOf(task);
  const { allowed, upheld } = verdictOfSheet(task, attempt, sheet);
  if (!allowed.includes(winner)) return "as I group the answers, another has more votes";
  // Two liars can keep one committee from overruling a wrong plurality, so a second gets the chance.
  // After that the plurality stands, or honest miners who disagree would never decide.
  const isOverruled = upheld.length > 0 && cardFor(sheet, winner)?.finding === "wrong";
  return isOverruled && attempt.number === 1 && task.rules.attempts > 2
    ? "I find it wrong, and another proposal right"
    : null;
}
