// One member as a service. It folds the log, sends the messages that are due from it, and keeps no state that a restart would need.
import { type RunOptions, runService } from "@swarmboard/agent";
import { announcePresence, BoardWriter, type Connection, pause } from "@swarmboard/board";
import {
  type Block,
  checkTexts,
  consensusTopics,
  currentSealers,
  type Duty,
  dutyOf,
  entrySealsOf,
  forgetBlocks,
  honestConduct,
  IndexCache,
  isCertified,
  type Ledger,
  type Member,
  memoryBlocks,
  perform,
  type Rules,
  readingCounts,
  type Snapshot,
  type Task,
  type Thinker,
} from "@swarmboard/consensus";
import { BoardError, type ModelCall, messageOf } from "@swarmboard/core";
import { announce, isAnnouncementOwed } from "./announcement.ts";
import { followLedger, openLedger } from "./follower.ts";
import { withTimeLimits } from "./time-limits.ts";

/** Makes the thinker for one piece of thinking. The calls that it adds go into the provenance of the message. */
export type ThinkerSource = (modelCalls: ModelCall[], rules: Rules) => Thinker;

/** Members tick one after another, so that one tick usually does. */
const tickStaggerMs = 250;
const retryDelayMs = 500;
const kinds: readonly Duty["kind"][] = ["commit", "answer", "scores", "draft", "vote", "seal"];

/** Runs one consensus member that answers, and if you like scores, by your functions. Resolves when it is stopped. */
export async function runMember(thinker: Thinker, options: RunOptions = {}): Promise<void> {
  if (typeof thinker?.answer !== "function")
    throw new BoardError("bad_argument", 'A member needs an "answer" function.');
  await runService(options, (connection, signal) => serveMember(connection, () => thinker, signal));
}

export async function serveMember(connection: Connection, thinkers: ThinkerSource, signal: AbortSignal): Promise<void> {
  const { session } = connection;
  if (!connection.charter.consensus?.members.includes(session.identity)) {
    const advice = 'List it under "consensus.members" in swarm.yaml.';
    throw new BoardError("bad_config", `${JSON.stringify(session.identity)} is not a consensus member. ${advice}`);
  }
  const node = new RunningMember(connection, await openLedger(connection, memoryBlocks), thinkers, signal);
  announcePresence(session, signal);
  let isReady = false;
  for await (const _ of followLedger(connection, node.ledger, signal)) {
    if (!isReady) session.log.info({ blocks: node.ledger.chain.height }, "ready");
    isReady = true;
    node.syncJobs();
  }
}

class RunningMember {
  readonly ledger: Ledger;
  private readonly connection: Connection;
  private readonly writer: BoardWriter;
  private readonly thinkers: ThinkerSource;
  private readonly stopping: AbortSignal;
  private readonly name: string;
  /** Work under way, by what it is for. It is aborted once the log no longer calls for it. */
  private readonly jobs = new Map<string, AbortController>();
  /** The calls behind each commitment, until it is revealed. After a restart only the commit entry has them. */
  private readonly calls = new WeakMap<Task, ModelCall[]>();
  private readonly indexes = new IndexCache();

  constructor(connection: Connection, ledger: Ledger, thinkers: ThinkerSource, stopping: AbortSignal) {
    this.connection = connection;
    this.writer = new BoardWriter(connection);
    this.thinkers = thinkers;
    this.stopping = stopping;
    this.name = connection.session.identity;
    this.ledger = ledger;
    stopping.addEventListener("abort", () => this.keepOnly(new Map()));
  }

  /** Starts what the log now calls for, and stops the rest. */
  syncJobs(): void {
    forgetBlocks(this.ledger, memoryBlocks);
    const sealers = currentSealers(this.ledger);
    const wanted = new Map<string, (signal: AbortSignal) => Promise<void>>();
    for (const task of this.ledger.chain.tasks.values()) {
      if (!task.members.includes(this.name)) continue;
      const duty = dutyOf(task, this.name);
      const known = this.ledger.announcements.get(task.name);
      if (duty) wanted.set(`${task.asked}/${stepOf(duty)}`, (signal) => this.sendMessage(task, duty, signal));
      if (!task.result) wanted.set(`${task.asked}/tick/${task.deadlineMs}`, (signal) => this.watchClock(task, signal));
      else if (isCertified(task.result) && isAnnouncementOwed(known, this.name)) {
        const seals = sealers.length > 0 ? entrySealsOf(task, sealers) : undefined;
        if (seals || sealers.length === 0)
          wanted.set(`${task.asked}/announce/${known?.version}`, async (signal) => {
            await pause(this.turnOf(task) * tickStaggerMs, signal);
            await this.retry(signal, () => announce(this.writer, task, known, seals));
          });
      }
      const { snapshot } = task;
      if (snapshot && !snapshot.voters.has(this.name)) {
        wanted.set(`${task.asked}/snapshot`, (signal) => this.retry(signal, () => this.voteFor(snapshot.state)));
      }
    }
    if (!this.stopping.aborted) this.keepOnly(wanted);
  }

  private keepOnly(wanted: ReadonlyMap<string, (signal: AbortSignal) => Promise<void>>): void {
    for (const [id, job] of this.jobs) {
      if (wanted.has(id)) continue;
      job.abort();
      this.jobs.delete(id);
    }
    for (const [id, run] of wanted) {
      if (this.jobs.has(id)) continue;
      const job = new AbortController();
      this.jobs.set(id, job);
      run(job.signal).catch((err: unknown) => {
        if (!job.signal.aborted) this.connection.session.log.error({ err }, `a step failed: ${messageOf(err)}`);
      });
    }
  }

  private async sendMessage(task: Task, duty: Duty, signal: AbortSignal): Promise<void> {
    const isReveal = duty.kind === "answer" || duty.kind === "scores";
    const modelCalls = (isReveal && this.calls.get(task)) || [];
    if (duty.kind === "commit") this.calls.set(task, modelCalls);
    const body = await perform(task, duty, this.memberFor(task, modelCalls), signal);
    if (!body) return;
    await this.retry(signal, async () => {
      const cites = duty.kind === "answer" ? await this.citationsFor(task) : [];
      const intent = { topic: consensusTopics.protocol, task: task.name, body, cites, modelCalls };
      // The broker stores one message for each member and step. Neither a restart with a write in flight nor a
      // second replica can then make an honest member equivocate.
      await this.writer.send([{ ...(await this.writer.prepare(intent)), once: `${task.asked}-${stepOf(duty)}` }]);
    });
  }

  private async voteFor(snapshot: Snapshot): Promise<void> {
    const intent = { topic: consensusTopics.protocol, task: null, body: { kind: "snapshot", snapshot } };
    await this.writer.send([{ ...(await this.writer.prepare(intent)), once: `${snapshot.position}` }]);
  }

  /**
   * An answer relies on the question if that leads the verifier to evidence. A bare question asserts nothing, and
   * checked against it alone every new fact would be unsupported.
   */
  private async citationsFor({ asked }: Task): Promise<number[]> {
    const question = await this.connection.stored(asked);
    return question && question.provenance.sources.length + question.reliesOn.length > 0 ? [asked] : [];
  }

  /** Sends a tick when a deadline has passed. Deadlines are judged by the tick's broker timestamp, so a wrong local clock only costs time. */
  private async watchClock(task: Task, signal: AbortSignal): Promise<void> {
    const { thinkMs, replyMs } = task.rules;
    const dueInMs = Math.min(task.deadlineMs - Date.now(), task.phase === "commit" ? thinkMs : replyMs);
    await pause(Math.max(0, dueInMs) + 5 + this.turnOf(task) * tickStaggerMs, signal);
    for (let waitMs = 1000; !signal.aborted; waitMs *= 2) {
      const body = await perform(task, { kind: "tick", attempt: 0, round: 0 }, this.memberFor(task, []));
      await this.retry(signal, () => this.writer.write({ topic: consensusTopics.protocol, task: task.name, body }));
      await pause(Math.min(waitMs, thinkMs), signal);
    }
  }

  /** This member's place in a queue that starts at another member for each task, and leaves out the absent. */
  private turnOf(task: Task): number {
    const present = task.members.filter((member) => member === this.name || !task.absent.has(member));
    return (present.indexOf(this.name) + task.asked) % present.length;
  }

  private async retry(signal: AbortSignal, write: () => Promise<unknown>): Promise<void> {
    for (let waitMs = retryDelayMs; !signal.aborted; waitMs = Math.min(2 * waitMs, 30_000)) {
      try {
        await write();
        return;
      } catch (error) {
        if (!(error instanceof BoardError)) throw error;
        if (!signal.aborted) this.connection.session.log.warn({ code: error.code }, `will try again: ${error.message}`);
        await pause(waitMs, signal);
      }
    }
  }

  private memberFor(task: Task, modelCalls: ModelCall[]): Member {
    const { signer, log } = this.connection.session;
    const recent = (): Block[] => this.ledger.chain.blocks.slice(-memoryBlocks).map(({ block }) => block);
    const thinker = this.thinkers(modelCalls, task.rules);
    const conduct = honestConduct({
      name: this.name,
      thinker: readingCounts(task.rules) ? withTimeLimits(thinker, task.rules.thinkMs) : thinker,
      checkTexts: (open, attempt) => checkTexts(open, attempt, recent(), this.indexes),
      onThinkerError: (error) =>
        log.warn({ entry: task.asked, err: error }, `no usable answer or score: ${messageOf(error)}`),
    });
    return { name: this.name, sign: (bytes) => signer.sign(bytes), conduct };
  }
}

function stepOf({ attempt, round, kind }: Duty): number {
  return 1 + attempt * 10_000 + round * 100 + kinds.indexOf(kind);
}
