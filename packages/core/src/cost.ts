// Tokens by agent and model, with each call counted once.
import type { StoredEntry } from "./entry.ts";
import { builtIn } from "./names.ts";
import type { ModelCall } from "./provenance.ts";
import { isOverflowSubtask, parentTask } from "./task-names.ts";
import type { Verdict } from "./verdict.ts";

export interface Tokens {
  calls: number;
  inputTokens: number;
  outputTokens: number;
}

/** The judge's calls have `verifier` as their agent. */
export type Usage = Tokens & { agent: string; model: string };

export interface Cost extends Tokens {
  /** The most tokens first. */
  by: Usage[];
}

/** The calls of one run that have been counted. */
export interface CountedRun {
  id: string;
  calls: ModelCall[];
}

type Spender = Pick<StoredEntry<unknown>, "seq" | "writer" | "task" | "run" | "provenance">;

/**
 * The calls that an entry adds. Each output of a run lists the calls made before it, so those that an earlier output
 * listed are left out. A run's entries are consecutive: pass the `counted` that the entry before this one gave.
 */
export function usageOfEntry(entry: Spender, before: CountedRun | undefined): { usage: Usage[]; counted: CountedRun } {
  const { seq, writer, run, provenance } = entry;
  const id = run ? `${writer} ${run.trigger} ${run.cause}` : `${seq}`;
  const earlier = before?.id === id ? before.calls : [];
  // These repeat calls that are counted elsewhere: with the submission, or with the plan's own run.
  const isRepeat = writer === builtIn.coordinator || isOverflowSubtask(entry);
  const added = isRepeat ? [] : distinctCalls([provenance.modelCalls], earlier);
  const usage = added.map(({ model, inputTokens = 0, outputTokens = 0 }) => {
    return { agent: writer, model, calls: 1, inputTokens, outputTokens };
  });
  return { usage, counted: { id, calls: [...earlier, ...added] } };
}

/** The calls in overlapping lists, less those in `known`. Two equal calls are distinct only if one list has both. */
export function distinctCalls(lists: readonly (readonly ModelCall[])[], known: readonly ModelCall[] = []): ModelCall[] {
  const most = new Map<string, number>();
  const beyondMost = (list: readonly ModelCall[]): ModelCall[] => {
    const counts = new Map<string, number>();
    return list.filter(({ model, promptHash, inputTokens = 0, outputTokens = 0 }) => {
      const key = JSON.stringify([model, promptHash, inputTokens, outputTokens]);
      const count = (counts.get(key) ?? 0) + 1;
      counts.set(key, count);
      const isNew = count > (most.get(key) ?? 0);
      if (isNew) most.set(key, count);
      return isNew;
    });
  };
  beyondMost(known);
  return lists.flatMap(beyondMost);
}

export function usageOfVerdict({ usage, judge }: Pick<Verdict, "usage" | "judge">): Usage[] {
  if (!usage) return [];
  const { requests: calls, inputTokens, outputTokens } = usage;
  // The judge is named by its kind, its version and its model, as in "llm/2:qwen3".
  return [{ agent: builtIn.verifier, model: judge.replace(/^llm\/\d+:/, ""), calls, inputTokens, outputTokens }];
}

export function costOf(usage: readonly Usage[]): Cost {
  const total = { calls: 0, inputTokens: 0, outputTokens: 0 };
  const by = new Map<string, Usage>();
  for (const item of usage) {
    const key = JSON.stringify([item.agent, item.model]);
    const sum = by.get(key) ?? { ...item, calls: 0, inputTokens: 0, outputTokens: 0 };
    by.set(key, sum);
    for (const field of ["calls", "inputTokens", "outputTokens"] as const) {
      sum[field] += item[field];
      total[field] += item[field];
    }
  }
  const sorted = [...by].sort(([a, one], [b, other]) => totalTokens(other) - totalTokens(one) || (a < b ? -1 : 1));
  return { ...total, by: sorted.map(([, sum]) => sum) };
}

export function totalTokens({ inputTokens, outputTokens }: Tokens): number {
  return inputTokens + outputTokens;
}

export interface BoardCost extends Cost {
  /** Each with its subtasks, the most tokens first. What is board-wide has the task null. */
  byTask: (Cost & { task: string | null })[];
}

/** Adds up a board's entries, given in board order, and its verdicts. */
export class CostFold {
  private readonly byTask = new Map<string | null, Usage[]>();
  private counted: CountedRun | undefined;

  addEntry(entry: Spender): void {
    if (entry.provenance.modelCalls.length === 0) return;
    const { usage, counted } = usageOfEntry(entry, this.counted);
    this.counted = counted;
    this.add(entry.task, usage);
  }

  addVerdict(verdict: Pick<Verdict, "usage" | "judge" | "task">): void {
    this.add(verdict.task, usageOfVerdict(verdict));
  }

  cost(): BoardCost {
    const byTask = [...this.byTask].map(([task, usage]) => ({ task, ...costOf(usage) }));
    byTask.sort((a, b) => totalTokens(b) - totalTokens(a));
    return { ...costOf(byTask.flatMap(({ by }) => by)), byTask };
  }

  private add(task: string | null, usage: readonly Usage[]): void {
    if (usage.length === 0) return;
    const parent = task === null ? undefined : parentTask(task);
    if (parent === undefined) this.byTask.set(task, costOf([...(this.byTask.get(task) ?? []), ...usage]).by);
    else this.add(parent, usage);
  }
}
