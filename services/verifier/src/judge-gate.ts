// Stands before the judge: equal checks are judged once, an outage is waited out, and the token budget is kept.
import { JudgeError, type JudgeUsage } from "@swarmboard/evidence";
import { LRUCache } from "lru-cache";
import type { Claimant, TokenBudget } from "./budget.ts";
import { FairQueue } from "./fair-queue.ts";
import { Deferred } from "./interruptions.ts";
import { Outage } from "./outage.ts";
import type { Check } from "./shares.ts";

export interface Urgency {
  isHeld: boolean;
  /** How many entries rely on it. It costs a read of the board, so it is asked only when the budget is short. */
  reach(): Promise<number>;
}

/** A finding on a claim, or a comparison of it with others. */
type Answer = { usage?: JudgeUsage | undefined };

export interface JudgeRequest<Result extends Answer> {
  ask(signal: AbortSignal): Promise<Result>;
  /** Equal for requests that have the same answer. */
  key: string;
  tokens: number;
  /** What an earlier request for the same verdict cost. */
  tokensBefore?: number;
  urgency: Urgency;
  /** Set when a reviewer has asked for a new verdict, which no earlier finding may answer. */
  recheck: number | undefined;
}

const findingCharsMax = 8 * 1024 * 1024;

export function spendingKey(id: string | undefined, recheck: number | undefined): string {
  return `${id} ${recheck ?? 0}`;
}

export class JudgeGate {
  private readonly budget: TokenBudget | undefined;
  private readonly turns: FairQueue | undefined;
  private readonly findings = new LRUCache<string, { finding: Answer; paidBy: string }>({
    maxSize: findingCharsMax,
    sizeCalculation: (value) => JSON.stringify(value).length,
  });
  private readonly underWay = new Map<string, Promise<unknown>>();
  /** The estimate for each entry that this gate has deferred. */
  private readonly deferred = new LRUCache<string, number>({ max: 100_000 });
  private readonly outage = new Outage();

  /** Without a `concurrency`, only the workers limit how many checks are judged at once. */
  constructor(concurrency: number | undefined, budget: TokenBudget | undefined) {
    this.budget = budget;
    this.turns = concurrency === undefined ? undefined : new FairQueue(concurrency);
  }

  /** Throws `Deferred` for an entry that was deferred and would be again, before its sources are read for nothing. */
  async requireReady({ id }: Check, urgency: Urgency): Promise<void> {
    const tokens = this.deferred.get(id);
    if (tokens === undefined) return;
    this.outage.requireOver();
    this.requireBudget(await this.claimant(id, tokens, urgency));
  }

  /** The finding has `usage` only for the entry that paid for it. Throws `Deferred`. */
  async check<Result extends Answer>(check: Check, request: JudgeRequest<Result>): Promise<Result> {
    const { key, recheck } = request;
    const payer = spendingKey(check.id, recheck);
    while (this.underWay.has(key)) await this.underWay.get(key);
    const known = this.findings.get(key) as { finding: Result; paidBy: string } | undefined;
    if (known?.paidBy === payer) return known.finding;
    if (known && recheck === undefined) return { ...known.finding, usage: undefined };
    const asking = this.ask(check, request).then((finding) => {
      this.findings.set(key, { finding, paidBy: payer });
      return finding;
    });
    const settled = (): boolean => this.underWay.delete(key);
    this.underWay.set(key, asking.then(settled, settled));
    return asking;
  }

  forget(): void {
    this.findings.clear();
  }

  private async ask<Result extends Answer>(check: Check, request: JudgeRequest<Result>): Promise<Result> {
    const { tokens, tokensBefore = 0, urgency } = request;
    const { id, writer, signal } = check;
    const release = await this.turns?.acquire(writer, urgency.isHeld ? 0 : 1, signal);
    let unreserve: (() => void) | undefined;
    let endRequest: (() => void) | undefined;
    try {
      const claimant = await this.claimant(id, tokens, urgency);
      this.deferred.set(id, tokens);
      this.requireBudget(claimant);
      endRequest = this.outage.begin();
      unreserve = this.budget?.reserve(claimant);
      const finding = await request.ask(signal);
      this.outage.succeeded();
      this.deferred.delete(id);
      const { inputTokens = 0, outputTokens = 0 } = finding.usage ?? {};
      this.budget?.spend(spendingKey(id, request.recheck), tokensBefore + inputTokens + outputTokens, Date.now());
      return finding;
    } catch (error) {
      throw error instanceof JudgeError && !signal.aborted ? this.outage.failed(id, error) : error;
    } finally {
      endRequest?.();
      unreserve?.();
      release?.();
    }
  }

  private async claimant(id: string, tokens: number, urgency: Urgency): Promise<Claimant> {
    const claimant = { id, tokens, isHeld: urgency.isHeld, reach: 0 };
    const isShort = this.budget && !this.budget.allows(claimant, Date.now());
    return isShort ? { ...claimant, reach: await urgency.reach() } : claimant;
  }

  private requireBudget(claimant: Claimant): void {
    const { budget } = this;
    if (!budget || budget.allows(claimant, Date.now())) return;
    budget.wait(claimant, Date.now());
    const spent = `The judge is at its budget of ${budget.tokensMax} tokens an hour ("verifier.tokensPerHourMax").`;
    throw new Deferred("budget", `${spent} Held and far-reaching entries go first.`);
  }
}
