/** Resolves after the delay, or at once when the signal aborts. It never rejects. */
export function pause(delayMs: number, signal?: AbortSignal): Promise<void> {
  return new Bell().wait(delayMs, signal);
}

/** Doubles with each attempt, and is jittered so that contenders spread out. */
export function backoffMs(attempt: number, firstMs: number, maxMs: number): number {
  return Math.min(maxMs, firstMs * 2 ** (attempt - 1)) * (0.5 + Math.random() / 2);
}

/** Wakes one waiter. A ring with nobody waiting is kept for the next wait. */
export class Bell {
  private rung = false;
  private wake: (() => void) | undefined;

  readonly ring = (): void => {
    this.rung = true;
    this.wake?.();
  };

  async wait(timeoutMs: number, signal?: AbortSignal): Promise<void> {
    if (!this.rung && !signal?.aborted) {
      await new Promise<void>((resolve) => {
        const wake = (): void => {
          clearTimeout(timer);
          waiters?.delete(wake);
          this.wake = undefined;
          resolve();
        };
        const timer = setTimeout(wake, timeoutMs);
        const waiters = signal && waitersOn(signal).add(wake);
        this.wake = wake;
      });
    }
    this.rung = false;
  }
}

const waitersBySignal = new WeakMap<AbortSignal, Set<() => void>>();

/** Every run in a replica may wait on the same signal, so they share one listener. */
function waitersOn(signal: AbortSignal): Set<() => void> {
  const known = waitersBySignal.get(signal);
  if (known) return known;
  const waiters = new Set<() => void>();
  waitersBySignal.set(signal, waiters);
  signal.addEventListener("abort", () => waiters.forEach((wake) => void wake()), { once: true });
  return waiters;
}

/** Runs `step` one at a time. Every call is answered by a run that began after it, shared with other callers. */
export function coalesce(step: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined;
  let queued: Promise<void> | undefined;
  const start = (): Promise<void> => {
    queued = undefined;
    running = step().finally(() => {
      running = undefined;
    });
    return running;
  };
  return () => {
    if (queued) return queued;
    if (!running) return start();
    queued = running.then(start, start);
    return queued;
  };
}

/** Aborts on the first SIGTERM or SIGINT. Call `release` to give the signals back. */
export function onShutdown(): { signal: AbortSignal; release(): void } {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  process.on("SIGTERM", abort).on("SIGINT", abort);
  return { signal: controller.signal, release: () => void process.off("SIGTERM", abort).off("SIGINT", abort) };
}
