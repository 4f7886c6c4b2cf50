import { type Connection, type Outgoing, publish } from "@swarmboard/board";
import type { SwarmSettings } from "@swarmboard/config";
import { limits, pack, type StandingRuling, signRecord } from "@swarmboard/core";
import type { Projection } from "@swarmboard/projection";
import { Disputes } from "./disputes.ts";
import { FailedRedos, type HasFinished } from "./failed-redos.ts";
import type { Term } from "./leadership.ts";
import { type Due, PendingWork } from "./pending-work.ts";
import { fitRulings, spreadRulings } from "./plan.ts";
import { policyRulings } from "./policy-rulings.ts";
import { Rates } from "./rates.ts";
import { RerunDelay } from "./rerun-delay.ts";

const workPerRoundMax = 256;
const verdictsPerRoundMax = 5000;
const redoLookEveryMs = 500;

/**
 * Writes rulings during one term as the leader, and decides those that need no person. Call its methods inside
 * `projection.exclusively`.
 *
 * Every write is stored only if the board's last ruling is still the last that the projection has. So a replica
 * that was frozen between deciding and writing cannot overrule or repeat what another has written meanwhile.
 */
export class RulingEngine {
  readonly connection: Connection;
  readonly projection: Projection;
  readonly swarm: SwarmSettings;
  readonly term: Term;
  private readonly delay: RerunDelay;
  private readonly hasFinished: HasFinished;
  private nextRedoLookMs = 0;
  /** The position in the verdict stream through which policy has been applied. Unknown until the first round. */
  private decidedThrough: number | undefined;
  private stormAt: string | undefined;

  constructor(
    connection: Connection,
    projection: Projection,
    swarm: SwarmSettings,
    term: Term,
    hasFinished: HasFinished,
  ) {
    this.connection = connection;
    this.projection = projection;
    this.swarm = swarm;
    this.term = term;
    this.hasFinished = hasFinished;
    this.delay = new RerunDelay(swarm.review.rerunDelayMs);
    this.stormAt = term.progress.stormAt;
  }

  get payloadBytesMax(): number {
    return this.connection.session.nc.info?.max_payload ?? limits.messageBytesMax;
  }

  /** Applies policy to new verdicts, marks disputes, lists late descendants, issues due work, and reports progress. */
  async round(): Promise<void> {
    const { projection, term } = this;
    const { state } = projection;
    await term.confirm();
    this.decidedThrough ??= this.resume();
    const waiting = state.judged.after(this.decidedThrough, verdictsPerRoundMax);
    const judged = waiting.filter(([position]) => position <= projection.verdictsWithEntries);
    const isAll = judged.length < verdictsPerRoundMax;
    const verdicts = isAll ? projection.verdictsWithEntries : (judged.at(-1)?.[0] ?? 0);
    if (!isAll) projection.wake();
    if ((await this.rule(this.byPolicy(judged.map(([, entry]) => entry)))) === undefined) return;
    const isCurrent = projection.verdictsWithEntries === projection.verdictPosition;
    const disputes = isCurrent ? projection.module(Disputes).dueRulings(this.swarm) : [];
    if (disputes.length > 0 && (await this.rule(disputes)) === undefined) return;
    this.decidedThrough = Math.max(this.decidedThrough, verdicts);
    const failedRedos = isCurrent ? this.failedRedos() : [];
    if (failedRedos.length > 0 && (await this.rule(failedRedos)) === undefined) return;

    const { due, count } = this.dueWork();
    const { through, lastRuling: ruling } = state.rulings;
    if (due.length > 0) await this.issue(due);
    await term.record({ through, ruling, verdicts: this.decidedThrough, pending: count, stormAt: this.stormAt });
  }

  /**
   * Appends rulings, all or none, with the late descendants of earlier ones. Returns the number of the first that
   * was given, or undefined if the board had a newer ruling. The projection then has it, and the caller decides again.
   */
  async rule(rulings: readonly StandingRuling[]): Promise<number | undefined> {
    const { state, position } = this.projection;
    const { session } = this.connection;
    const spread = fitRulings(spreadRulings(state, position), rulings.length > 0 ? 0 : position, this.payloadBytesMax);
    const all = [...spread, ...fitRulings(rulings, position, this.payloadBytesMax)];
    if (all.length === 0) {
      state.rulings.advance({ through: position, ruling: state.rulings.lastRuling });
      return state.rulings.lastRuling;
    }
    const subject = session.subjects.standing;
    const first = await this.append(
      all.map((ruling) => ({ subject, data: signRecord(session.signing(), "standing", pack(ruling)) })),
    );
    return first === undefined ? undefined : first + spread.length;
  }

  /** Appends releases and reruns, all or none. False if the board had a newer ruling. */
  async issue(due: readonly Due[]): Promise<boolean> {
    const { session } = this.connection;
    const { subjects } = session;
    const messages = due.map(({ ruling, topic }) => ({
      subject: ruling.agent === undefined ? subjects.release(topic) : subjects.rerun(ruling.agent, topic),
      data: signRecord(session.signing(), "work", pack(ruling)),
    }));
    return (await this.append(messages)) !== undefined;
  }

  private async append(messages: readonly Outgoing[]): Promise<number | undefined> {
    const { projection } = this;
    const { session, log } = this.connection;
    const expect = { filter: `ruling.${session.subjects.board}.>`, last: projection.lastRulingOrCharter };
    await this.term.confirm();
    await projection.requireSameStreams();
    const published = await publish(
      session,
      log,
      messages.map((message, index) => (index === 0 ? { ...message, expect } : message)),
    );
    await projection.catchUp();
    projection.wake();
    return published.ok ? published.seq : undefined;
  }

  /** Progress that is ahead of a stream is from before that stream lost its tail, and says nothing of it now. */
  private resume(): number {
    const { projection } = this;
    const { progress } = this.term;
    if (progress.through <= projection.position) projection.state.rulings.advance(progress);
    return progress.verdicts <= projection.verdictPosition ? progress.verdicts : 0;
  }

  private byPolicy(judged: readonly number[]): StandingRuling[] {
    const { projection, swarm } = this;
    const flagsLeft = swarm.review.flagsPerMinuteMax - projection.module(Rates).inLastMinute("flags", Date.now());
    const { rulings, isStorm } = policyRulings(projection.state, swarm, judged, flagsLeft);
    if (isStorm) this.stormAt = new Date().toISOString();
    return rulings;
  }

  private failedRedos(): StandingRuling[] {
    const { projection } = this;
    if (performance.now() < this.nextRedoLookMs) return [];
    this.nextRedoLookMs = performance.now() + redoLookEveryMs;
    return projection.module(FailedRedos).dueRulings(projection.module(PendingWork), this.hasFinished);
  }

  /** The work to issue now, and how much is owed in all. */
  private dueWork(): { due: Due[]; count: number } {
    const { projection, delay } = this;
    const { rerunsPerMinuteMax, rerunDelayMs } = this.swarm.review;
    const allowance = rerunsPerMinuteMax - projection.module(Rates).inLastMinute("reruns", Date.now());
    const nowMs = performance.now();
    const hasAdvanced = delay.advance(projection.position, nowMs);
    const rerunsMax = Math.max(0, Math.min(allowance, workPerRoundMax));
    const work = projection
      .module(PendingWork)
      .due(workPerRoundMax, rerunsMax, delay.readiness(projection.state, nowMs));
    if (hasAdvanced && work.count > work.due.length) setTimeout(() => projection.wake(), rerunDelayMs + 1).unref();
    return work;
  }
}
