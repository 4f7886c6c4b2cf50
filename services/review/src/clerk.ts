import { EventEmitter } from "node:events";
import { Bell, type Connection, LogFold, pause, publish, VerdictLog } from "@swarmboard/board";
import type { SwarmSettings } from "@swarmboard/config";
import {
  type BoardRecord,
  messageOf,
  type Note,
  type Progress,
  pack,
  type RulingTarget,
  type StandingRuling,
  type StoredMessage,
  type StoredVerdict,
  sealRecord,
} from "@swarmboard/core";
import type { Due } from "./agenda.ts";
import { fitRulings, listedMax } from "./decision.ts";
import { Docket } from "./docket.ts";
import { MinuteWindow, policyAction } from "./policy.ts";

/** In the order stored. They start from the beginning each time the service does, so a listener can keep an index. */
export interface ClerkEvents {
  record: [BoardRecord];
  verdict: [StoredVerdict];
  note: [Note & { hash: string; seq: number; storedAt: string }];
}

/** A pause between rounds lets a busy board be read in batches, and bounds the writes of progress. */
const roundGapMs = 40;
const workPerRoundMax = 256;

/** Keeps the docket up with the streams, and issues the rulings that need no person. */
export class Clerk {
  readonly reader: Connection;
  readonly verdicts: VerdictLog;
  readonly docket: Docket;
  readonly events = new EventEmitter<ClerkEvents>();
  /** Replace it to change policy in a running service. */
  swarm: SwarmSettings;
  /** When a flag was last queued for a person instead, because too many came at once. */
  lastStormAt: string | undefined;
  private readonly fold: LogFold;
  private readonly bell = new Bell();
  private readonly flags = new MinuteWindow();
  private readonly reruns = new MinuteWindow();
  /** Entries whose latest verdict policy has yet to act on. */
  private readonly undecided = new Set<number>();
  private verdictPosition = 0;
  private reported: Progress | undefined;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(reader: Connection, swarm: SwarmSettings) {
    this.reader = reader;
    this.swarm = swarm;
    this.verdicts = new VerdictLog(reader.session);
    this.verdicts.log.mayBeStale = reader.log.mayBeStale;
    this.fold = new LogFold(reader.session, reader.log, true);
    this.docket = new Docket(this.fold.lineage);
  }

  /** Reads both streams from the beginning. */
  load(): Promise<void> {
    return this.exclusively(async () => {
      this.reported = await this.reader.state.progress();
      await this.catchUp();
      if (this.reported) this.docket.rulings.advance(this.reported);
    });
  }

  async run(signal: AbortSignal): Promise<void> {
    const { session } = this.reader;
    const listeners = [this.reader.log, this.verdicts.log].map((log) => log.onStored(">", this.bell.ring));
    while (!signal.aborted) {
      try {
        await this.exclusively(() => this.round());
        await pause(roundGapMs, signal);
      } catch (error) {
        session.requireOpen();
        session.log.error({ err: error }, `review is held up: ${messageOf(error)}`);
        await pause(1000, signal);
      }
      await this.bell.wait(1000, signal);
    }
    for (const stop of listeners) stop();
  }

  /** The docket does not change during `step`, but through `step` itself. */
  exclusively<Value>(step: () => Promise<Value>): Promise<Value> {
    const result = this.turn.then(step);
    this.turn = result.catch(() => {});
    return result;
  }

  /** Verdicts first, so that the entry of every verdict read is in the docket. */
  async catchUp(): Promise<void> {
    const isTail = this.docket.position > 0;
    for await (const batch of this.verdicts.log.scan(">", { from: this.verdictPosition + 1, isTail })) {
      for (const message of batch) this.takeFromVerdicts(message);
    }
    // A bounded read, or a busy board would keep the clerk reading and never ruling.
    const to = await this.reader.log.position();
    for await (const batch of this.reader.log.scan(">", { from: this.docket.position + 1, to, isTail: true })) {
      for (const message of batch) this.takeFromBoard(await this.fold.take(message));
    }
  }

  /**
   * Appends rulings made on the docket as it stands, with the late descendants of earlier ones. Undefined
   * if another review service ruled first; the docket then holds that ruling, and the caller decides again.
   */
  async rule(rulings: readonly StandingRuling[]): Promise<number | undefined> {
    const { docket, reader } = this;
    const { session } = reader;
    const { position } = docket;
    const { lastRuling: last } = docket.rulings;
    const spread = fitRulings(docket.spread(), rulings.length > 0 ? 0 : position);
    const all = [...spread, ...fitRulings(rulings, position)];
    if (all.length === 0) {
      docket.rulings.advance({ through: position, ruling: last });
      return last;
    }
    const subject = session.subjects.standing;
    const messages = all.map((ruling, index) => ({
      subject,
      data: sealRecord(session.seal(), "standing", pack(ruling)),
      expect: index === 0 ? { filter: subject, last } : undefined,
    }));
    const published = await publish(session, reader.log, messages);
    await this.catchUp();
    this.bell.ring();
    return published.ok ? published.seq + spread.length : undefined;
  }

  async issue({ ruling, topic }: Due): Promise<void> {
    const { session, log } = this.reader;
    const subject =
      ruling.agent === undefined ? session.subjects.release(topic) : session.subjects.rerun(ruling.agent, topic);
    await publish(session, log, [{ subject, data: sealRecord(session.seal(), "work", pack(ruling)) }]);
  }

  private async round(): Promise<void> {
    const { docket } = this;
    await this.catchUp();
    const verdicts = this.verdictPosition;
    // On a cluster the board may be read from a node that is behind the verdicts.
    const judged = [...this.undecided].filter((seq) => seq <= docket.position);
    for (const seq of judged) this.undecided.delete(seq);
    let ruled: number | undefined;
    try {
      ruled = await this.rule(this.byPolicy(judged));
    } finally {
      if (ruled === undefined) for (const seq of judged) this.undecided.add(seq);
    }
    if (ruled === undefined) return;
    const allowance = this.swarm.review.rerunsPerMinuteMax - this.reruns.count(Date.now());
    const due = docket.agenda.due(docket.standings(), workPerRoundMax, Math.min(allowance, workPerRoundMax));
    await Promise.all(due.map((item) => this.issue(item)));
    const progress = {
      through: docket.rulings.through,
      ruling: docket.rulings.lastRuling,
      verdicts,
      pending: docket.agenda.size,
    };
    if (JSON.stringify(progress) !== JSON.stringify(this.reported)) await this.reader.state.setProgress(progress);
    this.reported = progress;
  }

  private byPolicy(judged: readonly number[]): StandingRuling[] {
    const { docket, swarm } = this;
    const chosen = { flag: [] as RulingTarget[], release: [] as RulingTarget[] };
    let listed = 0;
    const flagsLeft = swarm.review.flagsPerMinuteMax - this.flags.count(Date.now());
    for (const seq of judged) {
      const link = docket.lineage.get(seq);
      const verdict = docket.verdicts.get(seq);
      if (!link || !verdict || docket.rulings.roots.has(seq)) continue;
      const action = policyAction(swarm, link.topic, docket.rulings.isHeld(link), verdict);
      if (action === "release") chosen.release.push({ seq, reach: [], exposed: [] });
      if (action !== "flag" || docket.rulings.isDismissed(seq)) continue;
      const target = chosen.flag.length < flagsLeft && listed < listedMax && docket.descendants.reach(seq);
      if (target) listed += target.reach.length;
      if (target) chosen.flag.push({ ...target, exposed: [] });
      else this.lastStormAt = new Date().toISOString();
    }
    return (["flag", "release"] as const)
      .filter((action) => chosen[action].length > 0)
      .map((action) => ({
        action,
        by: "policy",
        targets: chosen[action],
        through: 0,
      }));
  }

  private takeFromVerdicts(message: StoredMessage): void {
    this.verdictPosition = message.seq;
    if (message.subject === this.reader.session.subjects.note) {
      const note = this.verdicts.readNote(message);
      if (note) this.events.emit("note", { ...note, seq: message.seq, storedAt: message.storedAt });
      return;
    }
    const verdict = this.verdicts.readVerdict(message);
    if (!verdict) return;
    this.docket.applyVerdict(verdict);
    if (message.seq > (this.reported?.verdicts ?? 0)) this.undecided.add(verdict.entry);
    this.events.emit("verdict", verdict);
  }

  private takeFromBoard(record: BoardRecord): void {
    this.docket.apply(record);
    if (record.type === "standing" && record.ruling.action === "flag" && record.ruling.by === "policy") {
      this.flags.add(Date.parse(record.storedAt), record.ruling.targets.length);
    }
    if (record.type === "work" && record.ruling.action === "rerun") this.reruns.add(Date.parse(record.storedAt));
    if (record.type === "junk" && record.seq > (this.reported?.through ?? 0)) {
      const { code, reason, subject } = record.junk;
      this.reader.session.log.warn({ entry: record.seq, code, subject }, `skipped: ${reason}`);
    }
    this.events.emit("record", record);
  }
}
