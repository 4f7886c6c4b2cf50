import {
  type Abandonment,
  backoffMs,
  type Connection,
  type Delivery,
  type DeliveryResult,
  type Intent,
  inTraceOf,
  type Logger,
  nameOf,
  pause,
  timed,
} from "@swarmboard/board";
import { type AgentCharter, BoardError, decodeRecord, hasCode, isErasable, messageOf } from "@swarmboard/core";
import { ModelError } from "@swarmboard/model";
import type { SourceReader } from "@swarmboard/sources";
import { requireBudget } from "./budget.ts";
import { abortOnCancel } from "./cancellation.ts";
import { createContext, type RunEnvironment } from "./context.ts";
import { type Agent, topicsOf } from "./definition.ts";
import { triageGather } from "./gather.ts";
import { entriesRead, findLastRun, type Job, outputsOf } from "./job.ts";
import { Joins } from "./join.ts";
import { isTaken } from "./landing.ts";
import { openModels } from "./model/model.ts";
import type { Prompt } from "./model/prompt.ts";
import { TemplateShelf } from "./model/templates.ts";
import { PermanentFailure } from "./permanent-failure.ts";
import { countRetries } from "./repair.ts";
import { landOutputs, type Outputs } from "./subtasks.ts";
import { type DecodedDelivery, triageEach } from "./triage.ts";
import { UsageReporter } from "./usage.ts";

/** Deliveries beyond an agent's attempts that may be lost to crashes before the trigger is blamed for them. */
const crashesMax = 10;
const retryDelayMsMax = 60_000;

export interface WorkerOptions {
  agent: Agent;
  settings: AgentCharter;
  /** Aborts when the replica starts to drain. */
  stopping: AbortSignal;
  /** Lets one of Swarmboard's own agents set what a handler cannot. */
  amend?: ((intent: Intent, job: Job) => Intent) | undefined;
}

/** Takes one delivery from "received" to "acknowledge it" or "again later". */
export class Worker {
  private readonly connection: Connection;
  private readonly options: WorkerOptions;
  /** An agent that joins or gathers waits by redelivery, so it cannot count failures by deliveries. */
  private readonly waits: boolean;
  private readonly joinFailures = new Map<number, number>();
  private readonly joins: Joins;
  private readonly models: ReturnType<typeof openModels>;
  private readonly templates: TemplateShelf;
  private sources: Promise<SourceReader> | undefined;

  constructor(connection: Connection, options: WorkerOptions) {
    this.connection = connection;
    this.options = options;
    this.waits = Boolean(options.agent.when || options.agent.gather);
    this.joins = new Joins(connection, options.agent, options.settings);
    this.models = openModels({ model: options.agent.model });
    this.templates = new TemplateShelf((template, entries) => connection.state.keepTemplate(template, entries));
  }

  async handle(delivery: Delivery, abandoned: Abandonment): Promise<DeliveryResult> {
    const { connection } = this;
    const { agent, settings } = this.options;
    const topic = topicsOf(agent).find((ref) => nameOf(ref) === delivery.lane);
    const call = topic && (await this.decode(delivery));
    if (!topic || !call || (call.entry.writer === settings.name && !settings.ownEntries)) return "done";
    const log = connection.session.log.child({ task: call.entry.task, entry: call.entry.seq });
    let job: Job | undefined;
    const givenToWhen: number[] = [];
    try {
      let triaged = agent.when ? await this.joins.triage(call, givenToWhen) : await triageEach(connection, topic, call);
      if (agent.gather && typeof triaged === "object" && "trigger" in triaged)
        triaged = await triageGather(connection, agent, delivery, triaged);
      if (typeof triaged === "string" || "againInMs" in triaged) return triaged;
      job = triaged;
      if (settings.rerunOnRelease) job.missed ??= new Set();
      if (!this.waits && delivery.count > settings.attemptsMax + crashesMax) {
        throw new PermanentFailure("crash_loop", "Every replica that took it stopped before it was done.");
      }
      const usage = new UsageReporter(connection, job.trigger.task, log);
      const prompts: Prompt[] = [];
      const outputs = await this.run(job, abandoned, usage, prompts, log);
      const hasLanded = outputs === "cancelled" || (await this.landPatiently(job, outputs, usage, log));
      this.joinFailures.delete(delivery.message.seq);
      if (hasLanded) await this.keepTemplates(prompts, job, log);
      // Whether the run that won has done this ruling's work is decided afresh.
      return hasLanded || !call.ruling ? "done" : { againInMs: 1 };
    } catch (error) {
      if (isOutage(error) || abandoned.aborted) throw error;
      if (job && (await isTaken(connection, job))) return call.ruling ? { againInMs: 1 } : "done";
      return this.fail(call, error, job ? entriesRead(job) : givenToWhen, log);
    }
  }

  /** Call it after an erasure. */
  forget(): void {
    this.joins.forget();
    this.templates.forget();
    this.sources?.then((reader) => reader.clearCache?.()).catch(() => {});
  }

  async close(): Promise<void> {
    await (await this.sources)?.close();
  }

  private async decode(delivery: Delivery): Promise<DecodedDelivery | undefined> {
    const { subjects, boardId, log } = this.connection.session;
    const record = decodeRecord(delivery.message, subjects, boardId);
    if (record.type === "junk")
      log.warn({ entry: record.seq, code: record.junk.code, detail: record.junk.reason }, "skipped");
    if (record.type === "entry") return { delivery, record, entry: record.entry, ruling: undefined };
    if (record.type !== "work") return undefined;
    const entry = await this.connection.stored(record.ruling.trigger);
    return entry && { delivery, record, entry, ruling: record.ruling };
  }

  private async run(
    job: Job,
    abandoned: Abandonment,
    usage: UsageReporter,
    prompts: Prompt[],
    log: Logger,
  ): Promise<Outputs | "cancelled"> {
    if (job.withdraws) return { intents: [], overflow: [], subtasks: 0 };
    await requireBudget(this.connection, job);
    const sources = (): Promise<SourceReader> => {
      this.sources ??= import("@swarmboard/sources").then(({ createSourceReader }) =>
        createSourceReader("unrestricted"),
      );
      return this.sources;
    };
    const cancel = new AbortController();
    let either: AbortSignal | undefined;
    // Made when first asked for: in Node 20 a signal costs as much as decoding an entry.
    const signal = (): AbortSignal => {
      either ??= AbortSignal.any([abandoned.signal, cancel.signal]);
      return either;
    };
    const model: RunEnvironment["model"] = ({ trail, known }) =>
      this.models({
        trail,
        known,
        signal: signal(),
        keep: async (prompt) => {
          await usage.reportLate();
          // On an erasable board the template is bound to the outputs, so it waits for them to land.
          if (isErasable(this.connection.charter)) prompts.push(prompt);
          else await this.keepTemplates([prompt], job, log);
        },
      });
    const retry = await countRetries(this.connection, job);
    const { connection } = this;
    const { context, finish } = createContext(job, { connection, sources, model, usage, retry, signal, log });
    if (abandoned.aborted) throw abandoned.signal.reason;
    const stopWatching = abortOnCancel(connection, job.trigger, cancel);
    try {
      return await inTraceOf(this.connection.session, "handle", job.trigger, async (stamp) => {
        await timed(this.connection.session.meter, job.trigger.topic, () =>
          this.options.agent.handle(job.trigger, context),
        );
        const { intents, overflow, subtasks } = finish();
        const stamped = (given: Intent): Intent => {
          const intent = Object.assign({}, given, { stamp });
          return this.options.amend?.(intent, job) ?? intent;
        };
        return { intents: intents.map(stamped), overflow: overflow.map(stamped), subtasks };
      });
    } catch (error) {
      await usage.reportBeyond([]);
      if (hasCode(signal().reason, "task_cancelled")) return "cancelled";
      throw error;
    } finally {
      stopWatching();
      finish();
    }
  }

  /** An answer that has been paid for is not lost over this. The next call stores the template. */
  private async keepTemplates(prompts: readonly Prompt[], job: Job, log: Logger): Promise<void> {
    const { connection } = this;
    const entries = async (): Promise<number[]> => {
      if (!isErasable(connection.charter)) return [];
      const outputs = await outputsOf(connection, await findLastRun(connection, job.trigger.task, job.origin));
      return [...entriesRead(job), ...outputs.map(({ seq }) => seq)];
    };
    for (const prompt of prompts) {
      await this.templates
        .offer(prompt, job.trigger.seq, entries)
        .catch((error: unknown) => log.warn({ err: error }, `the template was not stored: ${messageOf(error)}`));
    }
  }

  /** Outputs may have cost a model call, so they wait out an outage or a full board instead of being made again. */
  private async landPatiently(job: Job, outputs: Outputs, usage: UsageReporter, log: Logger): Promise<boolean> {
    const { stopping } = this.options;
    // First, so that a task that is done has its whole cost.
    await usage.reportBeyond(outputs.intents);
    let mayHaveLanded = false;
    try {
      for (let attempt = 1; ; attempt++) {
        try {
          const hasLanded = await landOutputs(this.connection, job, outputs);
          log.debug({ outputs: outputs.intents.length }, hasLanded ? "done" : "another replica was first");
          mayHaveLanded ||= hasLanded;
          return hasLanded;
        } catch (error) {
          mayHaveLanded ||= hasCode(error, "outcome_unknown");
          if (!isOutage(error) || stopping.aborted || this.connection.session.nc.isClosed()) throw error;
          log.warn({ code: error.code }, `outputs are waiting: ${error.message}`);
          await pause(backoffMs(attempt, 250, 5000), stopping);
        }
      }
    } finally {
      if (!mayHaveLanded) await usage.reportBeyond([]);
    }
  }

  private async fail(
    { delivery, entry }: DecodedDelivery,
    error: unknown,
    read: number[],
    log: Logger,
  ): Promise<DeliveryResult> {
    const { settings } = this.options;
    const { seq } = delivery.message;
    const attempts = this.waits ? (this.joinFailures.get(seq) ?? 0) + 1 : delivery.count;
    if (this.waits) this.joinFailures.set(seq, attempts);
    if (!(error instanceof PermanentFailure) && attempts < settings.attemptsMax) {
      log.warn({ err: error, attempts }, `the handler failed and will run again: ${messageOf(error)}`);
      const askedMs = error instanceof ModelError ? (error.retryAfterMs ?? 0) : 0;
      return { againInMs: Math.max(askedMs, backoffMs(attempts, settings.retryDelayMs, retryDelayMsMax)) };
    }
    const code = error instanceof PermanentFailure ? error.code : "handler_failed";
    const message = error instanceof BoardError ? `${error.code}: ${error.message}` : messageOf(error);
    await this.connection.state.park(
      {
        agent: settings.name,
        topic: entry.topic,
        trigger: entry.seq,
        task: entry.task,
        attempts,
        since: seq,
        code,
        message,
      },
      read,
    );
    this.joinFailures.delete(seq);
    log.error({ code, attempts, detail: message }, "parked");
    return "done";
  }
}

/** No fault of the trigger's, so it never parks one. */
function isOutage(error: unknown): error is BoardError {
  return hasCode(error, "broker_unreachable", "outcome_unknown", "board_full", "board_truncated", "unknown_format");
}
