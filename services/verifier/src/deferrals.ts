import { backoffMs, type Logger } from "@swarmboard/board";
import type { VerifierStatus } from "@swarmboard/core";
import type { Deferred } from "./interruptions.ts";

/** With many entries waiting, each comes back less often: about 100 a second in all. */
const spacingMs = 10;
const delayMsMax = { share: 4000, other: 30_000, spacing: 60_000 };
/** An entry that has not come back by then has gone to another replica. */
const overdueMs = 5000;
const warnEveryMs = 60_000;

/** The entries that this replica has put back in the queue, and why. */
export class Deferrals {
  private readonly log: Logger;
  private readonly waiting = new Map<
    number,
    { deferral: Pick<Deferred, "why" | "message">; sinceMs: number; dueMs: number }
  >();
  private readonly warnedAtMs = new Map<string, number>();

  constructor(log: Logger) {
    this.log = log;
  }

  /** Returns how long the entry should wait, on its `count`th delivery. */
  add(entry: number, { why, message, waitMs }: Deferred, count: number): number {
    const nowMs = Date.now();
    const backoff = backoffMs(count, 500, why === "share" ? delayMsMax.share : delayMsMax.other);
    const spacing = Math.min(delayMsMax.spacing, 2 * Math.random() * spacingMs * this.waiting.size);
    const delayMs = Math.max(waitMs, backoff) + spacing;
    const sinceMs = this.waiting.get(entry)?.sinceMs ?? nowMs;
    this.waiting.set(entry, { deferral: { why, message: message.slice(0, 1000) }, sinceMs, dueMs: nowMs + delayMs });
    if (why !== "share" && nowMs - (this.warnedAtMs.get(why) ?? 0) >= warnEveryMs) {
      this.warnedAtMs.set(why, nowMs);
      this.log.warn({ entry, cause: why, detail: message }, "claims are deferred");
    }
    return delayMs;
  }

  remove(entry: number): void {
    this.waiting.delete(entry);
  }

  /** Waiting for a fair share is part of ordinary work, and is left out. */
  describe(): VerifierStatus["deferred"] {
    let described: VerifierStatus["deferred"];
    let sinceMs = Infinity;
    for (const [entry, { deferral, dueMs, ...waiting }] of this.waiting) {
      if (dueMs + overdueMs < Date.now()) this.waiting.delete(entry);
      else if (deferral.why !== "share") {
        sinceMs = Math.min(sinceMs, waiting.sinceMs);
        described = {
          cause: deferral.why,
          reason: deferral.message,
          entries: (described?.entries ?? 0) + 1,
          since: "",
        };
      }
    }
    return described && { ...described, since: new Date(sinceMs).toISOString() };
  }
}
