import type { TaskStatus } from "@swarmboard/core";

const slowMs = 200;
/** Working a status out also notes which queues to ask about, so it must be repeated now and then. */
const keptTimesItsCost = 10;

/**
 * Keeps a status that was slow to work out, while nothing has changed. Its asker may have given up meanwhile and asked
 * again, and would otherwise never be answered in time.
 */
export class SlowStatuses {
  private readonly kept = new Map<string, { status: TaskStatus | undefined; untilMs: number }>();
  private readonly nowMs: () => number;
  private moment = "";

  constructor(nowMs = (): number => performance.now()) {
    this.nowMs = nowMs;
  }

  /** `moment` differs whenever any status might. */
  advance(moment: string): void {
    if (moment !== this.moment) this.kept.clear();
    this.moment = moment;
  }

  get(key: string, workOut: () => TaskStatus | undefined): TaskStatus | undefined {
    const startMs = this.nowMs();
    const known = this.kept.get(key);
    if (known && startMs < known.untilMs) return known.status;
    const status = workOut();
    const costMs = this.nowMs() - startMs;
    if (costMs >= slowMs) this.kept.set(key, { status, untilMs: startMs + keptTimesItsCost * costMs });
    return status;
  }
}
