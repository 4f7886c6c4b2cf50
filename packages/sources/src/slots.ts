/** Lets a bounded number of jobs run at once under each key, in order of arrival. */
export class Slots {
  readonly #jobsMax: number;
  readonly #queues = new Map<string, { running: number; waiting: Set<() => void> }>();

  constructor(jobsMax: number) {
    this.#jobsMax = jobsMax;
  }

  async run<T>(key: string, signal: AbortSignal, job: () => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    const queue = this.#queues.get(key) ?? { running: 0, waiting: new Set() };
    this.#queues.set(key, queue);
    if (queue.running < this.#jobsMax) queue.running++;
    else {
      await new Promise<void>((resolve, reject) => {
        const leave = (): void => {
          queue.waiting.delete(start);
          reject(signal.reason);
        };
        const start = (): void => {
          queue.waiting.delete(start);
          signal.removeEventListener("abort", leave);
          resolve();
        };
        queue.waiting.add(start);
        signal.addEventListener("abort", leave, { once: true });
      });
    }
    try {
      return await job();
    } finally {
      const [next] = queue.waiting;
      if (next) next();
      else if (--queue.running === 0) this.#queues.delete(key);
    }
  }
}

/** Settles as `work` does, or rejects with the signal's reason as soon as it aborts. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
