// When an agent that runs once per task must run. Replicas need agree on nothing but the board: the entry that makes
// the condition true starts the run, and the task's first entry keeps the deadline by being delivered again.
import type { Run, StoredEntry } from "./entry.ts";
import type { JoinEntries } from "./join-entries.ts";
import type { WorkRuling } from "./ruling.ts";
import { type Entry, isCurrent } from "./standing.ts";

type Input = Entry<unknown>;

/** A delivery, and what the agent has done on its task so far. */
export interface JoinDelivery {
  /** The entry that was delivered, or the one that the delivered ruling names. */
  entry: Pick<StoredEntry, "seq" | "storedAt">;
  /** The first form of that entry, before corrections and repairs. */
  origin: number;
  ruling: WorkRuling | undefined;
  /** `generation` counts its repairs. `outputs` are needed only for a ruling, or for an entry after its trigger. */
  lastRun: (Pick<Run, "trigger" | "cause"> & { generation: number; outputs: readonly Entry[] }) | undefined;
}

export interface JoinAgent {
  /** Whether these inputs are enough. */
  when(inputs: Input[]): boolean;
  deadlineMs: number | undefined;
}

export type JoinPlan =
  | { action: "none" }
  | { action: "wait"; delayMs: number }
  /** To withdraw is to call no handler, and take back the last run's outputs. */
  | { action: "run" | "withdraw"; inputs: Input[]; timedOut: boolean };

const recheckMsMin = 200;
const recheckMsMax = 30_000;

/** False if the last run stands whatever the task holds now, so that the caller need not read the task. */
export function isJoinOpen({ entry, origin, ruling, lastRun }: JoinDelivery): boolean {
  if (!lastRun) return true;
  const { trigger, cause, generation, outputs } = lastRun;
  if (ruling?.action === "rerun" && origin <= trigger) return cause < ruling.since;
  if (entry.seq <= trigger) return false;
  // A later input changes nothing, unless it can take the place of one that was retracted or corrected.
  return (outputs.length > 0 || generation > 0) && outputs.every(({ standing }) => standing === "tainted");
}

/** For a delivery that `isJoinOpen` lets through. */
export function planJoin(agent: JoinAgent, delivery: JoinDelivery, entries: JoinEntries, nowMs: number): JoinPlan {
  const { entry, ruling, lastRun } = delivery;
  const { visible } = entries;
  const holds = (inputs: Input[]): boolean => inputs.length > 0 && agent.when(inputs);
  const now = entries.inputsAt(Infinity);
  const then = entries.inputsAt(entry.seq);
  // After a ruling, the order in which entries landed no longer says which one completes the task.
  const isOutOfOrder =
    ruling !== undefined || lastRun !== undefined || entries.hasRetraction || !entries.isVisible(entry.seq);
  const completes = isOutOfOrder ? holds(now) : holds(then) && !holds(entries.inputsAt(entry.seq - 1));
  if (completes) return { action: "run", inputs: holds(now) ? now : then, timedOut: false };

  const [first] = visible;
  if (agent.deadlineMs === undefined || !first || now.length === 0) {
    // The condition held once and holds no longer. What is tainted is hidden already, and can be restored.
    const hasLiveOutput = ruling !== undefined && lastRun?.outputs.some(isCurrent);
    return first && hasLiveOutput
      ? { action: "withdraw", inputs: visible.slice(-1), timedOut: true }
      : { action: "none" };
  }
  if (!isOutOfOrder && first.seq !== entry.seq) return { action: "none" };
  const waitedMs = nowMs - Math.min(Date.parse(first.storedAt), Date.parse(entry.storedAt));
  if (waitedMs >= agent.deadlineMs) return { action: "run", inputs: now, timedOut: true };
  const recheckMs = Math.max(recheckMsMin, Math.min(waitedMs, recheckMsMax));
  return { action: "wait", delayMs: Math.min(agent.deadlineMs - waitedMs, recheckMs) };
}
