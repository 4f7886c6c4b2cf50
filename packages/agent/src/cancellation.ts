import type { Connection } from "@swarmboard/board";
import { BoardError, type Entry, requestKey } from "@swarmboard/core";

const checkEveryMs = 500;

/** Aborts `run` if the trigger's task is cancelled. Returns the way to stop watching. A quick handler asks nothing. */
export function abortOnCancel(connection: Connection, trigger: Entry<unknown>, run: AbortController): () => void {
  let checkedRuling = 0;
  let isChecking = false;
  const check = async (): Promise<void> => {
    await connection.sync();
    const { lastRuling } = connection.rulings;
    if (lastRuling === checkedRuling) return;
    // Cancelling retracts the task's request, and so taints all that descends from it.
    for (const seq of (await connection.get(trigger.seq))?.retractions ?? [])
      if ((await connection.stored(seq))?.key === requestKey)
        run.abort(new BoardError("task_cancelled", "The task was cancelled."));
    checkedRuling = lastRuling;
  };
  const timer = setInterval(async () => {
    if (isChecking || run.signal.aborted) return;
    isChecking = true;
    // After an outage the next check succeeds.
    await check().catch(() => undefined);
    isChecking = false;
  }, checkEveryMs).unref();
  return () => clearInterval(timer);
}
