import type { Msg } from "@nats-io/transport-node";
import { Bell, type Connection, pause, type StoredParked } from "@swarmboard/board";
import type { Swarm } from "@swarmboard/config";
import { BoardError, messageOf, querySchemas } from "@swarmboard/core";
import { type Module, type Projection, SearchIndex, Tasks } from "@swarmboard/projection";
import { answerStatus, answerTasks } from "./answers.ts";
import { retractCancelled } from "./cancellations.ts";
import { costGauges } from "./gauges.ts";
import { Acknowledgements, QueueProgress } from "./queue-progress.ts";
import { parseRequest, respond, respondWithError } from "./replies.ts";
import { type EmbeddingModel, embeddingModelOf } from "./search/embedding-model.ts";
import { SearchService } from "./search/service.ts";
import { SlowStatuses } from "./slow-statuses.ts";
import { TaskStatuses } from "./task-statuses.ts";

export const queryModules: Module[] = [Tasks, Acknowledgements, SearchIndex];

interface Question {
  msg: Msg;
  askedAtMs: number;
}

const roundGapMs = 25;
const idleMs = 500;
/** Answers share a thread with review. A round stops after this long, and is followed by twice its length of rest. */
const roundMsMax = 200;
/** The asker has given up by then, and asked again. */
const questionMsMax = 5000;

/** Answers questions in rounds. Each answer reflects all that was stored before its question came. */
export class QueryService {
  private readonly connection: Connection;
  private readonly swarm: Swarm;
  /** It outlasts a rebuild of the projection, because a local model is slow to load. */
  private readonly embeddingModel: EmbeddingModel | undefined;
  private readonly bell = new Bell();
  private readonly questions = new Set<Question>();
  private slow = new SlowStatuses();
  private parked: { last: number; all: StoredParked[] } = { last: 0, all: [] };
  private tasks: Tasks | undefined;
  private queues: QueueProgress | undefined;
  /** Review waits for a delivery, so the queues are read even if nobody asks about a task. */
  private isAwaited = false;

  constructor(connection: Connection, swarm: Swarm) {
    this.connection = connection;
    this.swarm = swarm;
    this.embeddingModel = embeddingModelOf(swarm);
    connection.onErased(() => {
      this.parked = { last: 0, all: [] };
    });
    connection.session.meter?.addGauges(async () => (this.tasks ? costGauges(this.tasks.cost()) : []));
  }

  /** Whether an agent's queue is known to have finished a delivery. Call it inside `projection.exclusively`. */
  readonly hasFinished = (agent: string, topic: string, seq: number): boolean => {
    const isFinished = this.queues?.hasFinished(agent, topic, seq) ?? false;
    this.isAwaited ||= !isFinished;
    return isFinished;
  };

  /** Serves until `signal` aborts. `owed` names the tasks for which review has a release or rerun yet to issue. */
  async run(projection: Projection, owed: () => ReadonlySet<string>, signal: AbortSignal): Promise<void> {
    const search = new SearchService(this.connection, projection, this.embeddingModel);
    const failure = new AbortController();
    const stopping = AbortSignal.any([signal, failure.signal]);
    const parts = [search.run(stopping), this.serveTasks(projection, owed, stopping)];
    await Promise.all(parts).finally(() => failure.abort());
  }

  private async serveTasks(
    projection: Projection,
    owed: () => ReadonlySet<string>,
    signal: AbortSignal,
  ): Promise<void> {
    const { session, state } = this.connection;
    await projection.loaded;
    if (signal.aborted) return;
    const tasks = projection.module(Tasks);
    const queues = new QueueProgress(this.connection, projection.module(Acknowledgements));
    const onChange = (): void => (this.questions.size > 0 ? this.bell.ring() : undefined);
    const subscription = session.nc.subscribe(session.subjects.query(), {
      queue: "query",
      callback: (error, msg) => {
        if (!error) this.questions.add({ msg, askedAtMs: Date.now() });
        onChange();
      },
    });
    // Review records its progress in the state stream after every change to the board or the verdicts.
    const stops = [queues.listen(onChange), state.log.onStored(">", onChange), () => subscription.unsubscribe()];
    this.tasks = tasks;
    this.queues = queues;
    this.slow = new SlowStatuses();
    const answering = async (): Promise<void> => {
      for (; !signal.aborted; await this.bell.wait(idleMs, signal)) {
        if (this.questions.size === 0 && !queues.hasNews && !this.isAwaited) continue;
        this.isAwaited = false;
        try {
          await pause(Math.max(roundGapMs, 2 * (await this.round(projection, queues, owed))), signal);
        } catch (error) {
          if (signal.aborted) break;
          session.requireOpen();
          session.log.warn(`questions about tasks are waiting: ${messageOf(error)}`);
          await pause(idleMs, signal);
        }
      }
    };
    try {
      await Promise.all([answering(), retractCancelled(session, tasks, signal)]);
    } finally {
      this.tasks = undefined;
      this.queues = undefined;
      for (const stop of stops) stop();
    }
  }

  /**
   * Reads in the order opposite to that in which work moves: finished deliveries, what they parked and review's
   * progress, and then the streams. So work that has left one place is always found in the next. Returns how many
   * milliseconds the answers took.
   */
  private async round(projection: Projection, queues: QueueProgress, owed: () => ReadonlySet<string>): Promise<number> {
    for (const question of this.questions)
      if (Date.now() - question.askedAtMs > questionMsMax) this.questions.delete(question);
    const questions = [...this.questions];
    const applyFinished = await queues.read();
    const [parked, progress] = await Promise.all([this.readParked(), this.connection.state.progress()]);
    return projection.exclusively(async () => {
      await projection.catchUp();
      applyFinished();
      // On a cluster, the node that answered may have been behind.
      if (questions.length === 0 || projection.verdictsWithEntries < projection.verdictPosition) return 0;
      const startMs = performance.now();
      const snapshot = { queues, progress, parked, owed: owed() };
      const positions = [projection.position, projection.verdictPosition, progress?.through, progress?.verdicts];
      this.slow.advance(JSON.stringify([positions, this.parked.last, queues.changes, [...snapshot.owed]]));
      const statuses = new TaskStatuses(projection.state, projection.module(Tasks), this.swarm, snapshot);
      for (const question of questions) {
        this.questions.delete(question);
        // One that waits for a change goes to the back of the line.
        if (!this.answer(question, statuses)) this.questions.add(question);
        if (performance.now() - startMs < roundMsMax) continue;
        this.bell.ring();
        break;
      }
      return Math.min(roundMsMax, performance.now() - startMs);
    });
  }

  /** False if it is to wait for a change. */
  private answer({ msg, askedAtMs }: Question, statuses: TaskStatuses): boolean {
    try {
      const method = msg.subject.split(".").at(-1);
      if (method === "tasks") return respond(msg, answerTasks(statuses, parseRequest(querySchemas.tasks, msg)));
      if (method !== "status") throw new BoardError("bad_argument", `The query service has no method "${method}".`);
      const request = parseRequest(querySchemas.status, msg);
      const answer = answerStatus(statuses, this.slow, request);
      return (answer.version !== request.after || Date.now() - askedAtMs >= request.waitMs) && respond(msg, answer);
    } catch (error) {
      return respondWithError(msg, error);
    }
  }

  private async readParked(): Promise<StoredParked[]> {
    const { state, session } = this.connection;
    const last = (await state.log.last(session.subjects.parked()))?.seq ?? 0;
    if (last !== this.parked.last) this.parked = { last, all: await state.parked() };
    return this.parked.all;
  }
}
