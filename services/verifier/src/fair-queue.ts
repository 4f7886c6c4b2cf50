export type Release = () => void;

interface Waiter {
  rank: number;
  start(): void;
}

/** A semaphore whose owners take turns. Of one owner's waiters, the one with the lowest rank goes first. */
export class FairQueue {
  private readonly size: number;
  private running = 0;
  /** In the order of their turns. */
  private readonly owners = new Map<string, Set<Waiter>>();

  constructor(size: number) {
    this.size = size;
  }

  get isIdle(): boolean {
    return this.running === 0;
  }

  hasWaiterBelow(rank: number): boolean {
    return [...this.owners.values()].some((waiters) => [...waiters].some((waiter) => waiter.rank < rank));
  }

  tryAcquire(): Release | undefined {
    if (this.running === this.size) return undefined;
    this.running++;
    let isReleased = false;
    return () => {
      if (isReleased) return;
      isReleased = true;
      this.running--;
      this.startNext();
    };
  }

  /** Rejects with the signal's reason if it aborts first. */
  async acquire(owner: string, rank: number, signal: AbortSignal): Promise<Release> {
    signal.throwIfAborted();
    return (
      this.tryAcquire() ??
      new Promise((resolve, reject) => {
        const waiters = this.owners.get(owner) ?? new Set();
        const leave = (): void => {
          signal.removeEventListener("abort", abort);
          waiters.delete(waiter);
          if (waiters.size === 0) this.owners.delete(owner);
        };
        const abort = (): void => {
          leave();
          reject(signal.reason);
        };
        const start = (): void => {
          leave();
          resolve(this.tryAcquire() as Release);
        };
        const waiter = { rank, start };
        this.owners.set(owner, waiters.add(waiter));
        signal.addEventListener("abort", abort);
      })
    );
  }

  private startNext(): void {
    const [next] = this.owners;
    if (!next) return;
    const [owner, waiters] = next;
    this.owners.delete(owner);
    this.owners.set(owner, waiters);
    [...waiters].reduce((best, waiter) => (waiter.rank < best.rank ? waiter : best)).start();
  }
}
