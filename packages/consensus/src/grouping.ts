// How an honest miner groups the answers that mean the same.
import { z } from "zod";
import { supportOf, wordingsOf } from "./count.ts";
import { readingCounts } from "./rules.ts";
import type { Attempt, Task } from "./state.ts";
import type { Thinker } from "./thinker.ts";

/**
 * For each wording, the place of the first that means the same; or undefined if there is nothing to group.
 * One member's wording can make a model fail. So after a failure each is tried alone, and those that fail again stand
 * apart. It throws if they have a third of the votes, which is an outage and not a minority's doing.
 */
export async function groupAnswers(
  thinker: Thinker,
  task: Task,
  attempt: Attempt,
  signal?: AbortSignal,
): Promise<number[] | undefined> {
  if (!thinker.group || !readingCounts(task.rules) || task.choices) return undefined;
  const { question, count, members } = task;
  const wordings = wordingsOf(task, attempt);
  // Whole numbers and option letters that are spelled differently are different.
  if (wordings.length < 2 || wordings.every((answer) => /^(-?[1-9]\d*|0|[a-z])$/.test(answer))) return undefined;
  const group = async (answers: string[]): Promise<number[]> => {
    const given = await thinker.group?.({ question, choices: null, answers, signal });
    const labels = z.array(z.int()).length(answers.length).parse(given);
    const firsts = new Map(answers.map((answer, at) => [answer, answers[labels.indexOf(labels[at] as number)]]));
    return wordings.map((wording) => wordings.indexOf(firsts.get(wording) ?? wording));
  };
  try {
    return await group(wordings);
  } catch (error) {
    signal?.throwIfAborted();
    const alone = await Promise.allSettled(wordings.map((wording) => group([wording])));
    const failing = wordings.filter((_, at) => alone[at]?.status === "rejected");
    const votes = failing.reduce((sum, wording) => sum + supportOf(count, wording), 0);
    if (3 * votes >= members.length) throw error;
    return group(wordings.filter((wording) => !failing.includes(wording)));
  }
}
