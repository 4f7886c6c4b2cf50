import { pause, type Session } from "@swarmboard/board";
import { hasCode, messageOf } from "@swarmboard/core";
import { askReview } from "@swarmboard/operator";
import type { Tasks } from "@swarmboard/projection";

const lookEveryMs = 100;
const retryMs = 1000;

/** Has review retract the request of each cancelled task. Agents of every release skip what descends from that. */
export async function retractCancelled(session: Session, tasks: Tasks, signal: AbortSignal): Promise<void> {
  for (; !signal.aborted; await pause(lookEveryMs, signal)) {
    if (tasks.cancelling.size === 0) continue;
    const waiting = tasks.cancelling.after(0, 1000);
    const reviewer = waiting[0]?.[1] as string;
    const seqs = waiting.flatMap(([seq, canceller]) => (canceller === reviewer ? seq : []));
    try {
      const reason = "The task was cancelled.";
      await askReview(session, "decide", { action: "retract", selector: { seqs }, reviewer, reason });
    } catch (error) {
      // Another replica has asked first.
      if (hasCode(error, "ruling_conflict") || signal.aborted) continue;
      session.log.warn({ entries: seqs }, `a cancellation is waiting: ${messageOf(error)}`);
      await pause(retryMs, signal);
    }
  }
}
