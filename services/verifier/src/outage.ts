import { backoffMs } from "@swarmboard/board";
import type { JudgeError } from "@swarmboard/evidence";
import { LRUCache } from "lru-cache";
import { Deferred } from "./interruptions.ts";

/** Fewer may be the fault of those entries, as when a server refuses one request, and must not hold up the rest. */
const failingEntriesMin = 3;
const pauseMsMax = 10_000;

/** Pauses all requests to the judge when its server asks for that, or when one entry after another fails. */
export class Outage {
  private readonly everFailed = new LRUCache<string, true>({ max: 100_000 });
  /** Since the last success, how many entries have failed for the first time. */
  private failingEntries = 0;
  private pause: { error: JudgeError; untilMs: number; count: number } | undefined;
  private isProbing = false;

  /** Throws `Deferred` during a pause. */
  requireOver(): void {
    const { pause } = this;
    if (pause && (this.isProbing || pause.untilMs > Date.now())) throw deferral(pause.error, pause.untilMs);
  }

  /** After a pause, one request at a time finds out whether the judge is back. Call the result when it ends. */
  begin(): () => void {
    this.requireOver();
    if (!this.pause) return () => {};
    this.isProbing = true;
    return () => {
      this.isProbing = false;
    };
  }

  succeeded(): void {
    this.failingEntries = 0;
    // A request from before the pause does not end it.
    if (this.pause && this.pause.untilMs <= Date.now()) this.pause = undefined;
  }

  failed(id: string, error: JudgeError): Deferred {
    if (!this.everFailed.has(id)) this.failingEntries++;
    this.everFailed.set(id, true);
    if (!error.retryAfterMs && this.failingEntries < failingEntriesMin) return deferral(error, 0);
    const { count: before = 0, untilMs: pausedUntilMs = 0 } = this.pause ?? {};
    const count = pausedUntilMs > Date.now() ? before : before + 1;
    const waitMs = Math.max(error.retryAfterMs ?? 0, backoffMs(count, 1000, pauseMsMax));
    this.pause = { error, count, untilMs: Math.max(pausedUntilMs, Date.now() + waitMs) };
    return deferral(error, this.pause.untilMs);
  }
}

function deferral({ code, message }: JudgeError, untilMs: number): Deferred {
  const waitMs = Math.max(0, untilMs - Date.now());
  return new Deferred(code === "model_unavailable" ? "outage" : "misconfigured", message, waitMs);
}
