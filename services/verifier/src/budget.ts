// The hourly token budget. It is pure: callers give the time.

export interface Claimant {
  /** The entry's hash. */
  id: string;
  /** About what judging it will cost. */
  tokens: number;
  isHeld: boolean;
  /** How many entries rely on it, at any depth. */
  reach: number;
}

const hourMs = 3_600_000;
/** The rest is kept for held and far-reaching entries. */
const ordinaryShare = 0.8;
const farReach = 3;
/** A deferred entry comes back well within this. If it does not, another replica has judged it. */
const waitingMs = 120_000;

export class TokenBudget {
  readonly tokensMax: number;
  private readonly spent = new Map<string, { tokens: number; atMs: number }>();
  private readonly reserved = new Map<string, number>();
  private readonly waiting = new Map<string, Claimant & { atMs: number }>();

  constructor(tokensMax: number) {
    this.tokensMax = tokensMax;
  }

  /** The same `key` counts once, at its highest, as when a replica reads back its own verdict. */
  spend(key: string, tokens: number, atMs: number): void {
    if (tokens > (this.spent.get(key)?.tokens ?? -1)) this.spent.set(key, { tokens, atMs });
  }

  /** Leaves room for the deferred entries that come before it: held ones first, then by reach. */
  allows({ id, tokens, isHeld, reach }: Claimant, nowMs: number): boolean {
    let used = 0;
    for (const [key, spent] of this.spent) {
      if (spent.atMs <= nowMs - hourMs) this.spent.delete(key);
      else used += spent.tokens;
    }
    for (const reserved of this.reserved.values()) used += reserved;
    for (const other of this.waiting.values()) {
      const isAhead = other.isHeld === isHeld ? other.reach > reach : other.isHeld;
      if (other.atMs <= nowMs - waitingMs) this.waiting.delete(other.id);
      else if (isAhead && other.id !== id) used += other.tokens;
    }
    if (isHeld || reach >= farReach) return used < this.tokensMax;
    return used === 0 || used + tokens <= this.tokensMax * ordinaryShare;
  }

  wait(claimant: Claimant, nowMs: number): void {
    if (claimant.isHeld || claimant.reach > 0) this.waiting.set(claimant.id, { ...claimant, atMs: nowMs });
  }

  /** Counts the estimate as spent until the returned function is called. */
  reserve({ id, tokens }: Claimant): () => void {
    this.waiting.delete(id);
    this.reserved.set(id, tokens);
    return () => void this.reserved.delete(id);
  }
}
