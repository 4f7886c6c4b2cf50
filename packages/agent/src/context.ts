import {
  type Connection,
  currentBody,
  type Intent,
  type Logger,
  nameOf,
  ProvenanceRecorder,
  readView,
  requireBody,
  searchBoard,
} from "@swarmboard/board";
import { awaitsRelease, BoardError, checkBody, type Entry, limits, subtasksPerBatch } from "@swarmboard/core";
import type { SourceReader } from "@swarmboard/sources";
import type { Context } from "./definition.ts";
import { withGathered } from "./gather.ts";
import { type Job, noteSeen } from "./job.ts";
import type { Model, ModelScope } from "./model/model.ts";
import { asFetched, textsOf, vouchForEntry } from "./model/prompt.ts";
import { builtOnEarlierRuns } from "./repair.ts";
import { type Outputs, subtaskOf } from "./subtasks.ts";
import type { UsageReporter } from "./usage.ts";

export interface RunEnvironment {
  connection: Connection;
  sources(): Promise<SourceReader>;
  model(scope: Pick<ModelScope, "trail" | "known">): Model;
  usage: UsageReporter;
  retry: number;
  signal(): AbortSignal;
  log: Logger;
}

interface LazyParts {
  signal(): AbortSignal;
  model(): Model;
}

const lazyParts = Symbol("lazy parts");

/**
 * Every context shares these getters. V8 stores a getter in the old generation, so one made for each run would keep all
 * of the run's data until a full collection.
 */
const [signalGetter, modelGetter] = (["signal", "model"] as const).map((name) => ({
  enumerable: true,
  configurable: true,
  get(this: { [lazyParts]: LazyParts }) {
    return this[lazyParts][name]();
  },
})) as [PropertyDescriptor, PropertyDescriptor];

function withLazyParts(eager: Omit<Context<unknown>, keyof LazyParts>, parts: LazyParts): Context<unknown> {
  Object.assign(eager, { [lazyParts]: parts });
  Object.defineProperty(eager, "signal", signalGetter);
  return Object.defineProperty(eager, "model", modelGetter) as Context<unknown>;
}

/** `finish` returns what the handler wrote; a write after it is refused rather than lost. */
export function createContext(
  job: Job,
  { connection, sources, model, usage, retry, signal, log }: RunEnvironment,
): { context: Context<unknown>; finish(): Outputs } {
  const { task } = job.trigger;
  const { identity } = connection.session;
  const recorder = new ProvenanceRecorder();
  const outputs: Outputs = { intents: [], overflow: [], subtasks: 0 };
  /** What the handler was given, and so may have put into a prompt. */
  const given: unknown[] = [task, ...job.inputs.map(({ body }) => body)];
  let isFinished = false;
  let opened: Model | undefined;
  job.inputs.forEach(vouchForEntry);
  recorder.rely(job.inputs);
  usage.track(() => [
    recorder.modelCalls,
    ...[...outputs.intents, ...outputs.overflow].map(({ modelCalls = [] }) => modelCalls),
  ]);

  const see = (entries: readonly Entry<unknown>[], position?: number): void => {
    entries.forEach(vouchForEntry);
    recorder.see(entries, position);
    noteSeen(job, entries);
  };

  // A release on the trigger's topic starts a run of its own, unless the agent runs once per task.
  const isMissed = (entry: Entry<unknown>): boolean =>
    awaitsRelease(entry) && entry.writer !== identity && (job.origin === 0 || entry.topic !== job.trigger.topic);

  const add = (intent: Intent, intents = outputs.intents): void => {
    if (isFinished) throw new BoardError("bad_argument", "The handler has returned already. Await all that writes.");
    if (intents === outputs.intents && intents.length === limits.outputsMax) {
      throw new BoardError("limit_exceeded", `A handler may write ${limits.outputsMax} entries. Split the work.`);
    }
    // What supersedes an entry takes that entry's task.
    const inherits = intent.task === undefined && intent.supersedes === undefined;
    intents.push(recorder.stamp(inherits ? Object.assign({}, intent, { task }) : intent));
  };

  const eager: Omit<Context<unknown>, "signal" | "model"> = {
    inputs: job.gathered?.inputs ?? job.inputs,
    subtasks: job.gathered?.subtasks ?? [],
    timedOut: job.timedOut,
    retry,
    log,
    async view(options = {}) {
      const leftOut = await builtOnEarlierRuns(connection, job);
      const view = await readView(connection, identity, { task, ...options }, async (query, usual) => {
        const isGathered = options.task === undefined && options.asOf === undefined && options.query === undefined;
        const reading =
          isGathered && job.gathered ? await withGathered(connection, job.gathered, query) : await usual(query);
        const entries = reading.entries.filter(({ seq }) => !leftOut.has(seq));
        for (const entry of entries) if (isMissed(entry)) job.missed?.add(entry.seq);
        return { ...reading, entries };
      });
      see(view.entries, view.position);
      given.push(view.text, ...view.entries.map(({ body }) => body));
      if (options.cite) recorder.rely(view.entries);
      return view;
    },
    async search(text, options = {}) {
      const leftOut = await builtOnEarlierRuns(connection, job);
      const result = await searchBoard(connection, text, {
        signal: signal(),
        ...options,
        filter: ({ seq }) => seq !== job.trigger.seq && !leftOut.has(seq),
        onHeld: (entry) => isMissed(entry) && entry.task === task && job.missed?.add(entry.seq),
      });
      see(result.entries, result.position);
      for (const { body } of result.entries) given.push(body);
      if (options.cite) recorder.rely(result.entries);
      return result;
    },
    async read(query = {}) {
      const reading = await connection.read({ task, ...query });
      see(reading.entries, reading.position);
      for (const { body } of reading.entries) given.push(body);
      return reading;
    },
    async head(topic, key, options = {}) {
      const { version, entry } = await connection.head(
        nameOf(topic),
        options.task === undefined ? task : options.task,
        key,
      );
      see(entry ? [entry] : []);
      given.push(entry?.body);
      return { version, entry: entry && { ...entry, body: currentBody(topic, entry) as never } };
    },
    async fetchSource(uri) {
      const read = await (await sources()).read(uri, { signal: signal(), fresh: true });
      if (!read.ok) throw new BoardError("source_failed", `Cannot read ${uri}: ${read.reason}`);
      recorder.sources.set(uri, { uri, hash: read.hash });
      given.push(uri, read.text);
      return asFetched({ uri, text: read.text, hash: read.hash, document: read.document });
    },
    write(topic, body, options) {
      requireBody(topic, body);
      // A copy, so that changing the object afterwards does not change the entry.
      add(Object.assign({}, options, { topic, body: checkBody(body) }));
    },
    subtask(topic, body, { cites, sources, modelCalls, toolCalls } = {}) {
      requireBody(topic, body);
      const name = subtaskOf(identity, job, outputs.subtasks + 1);
      const intent = { cites, sources, modelCalls, toolCalls, topic, task: name, body: checkBody(body) };
      add(intent, outputs.subtasks < subtasksPerBatch ? outputs.intents : outputs.overflow);
      outputs.subtasks++;
    },
    update(topic, key, change, options) {
      const changeEntry = (entry: Entry | undefined): unknown => {
        noteSeen(job, entry ? [entry] : []);
        return change(currentBody(topic, entry) as never);
      };
      add({ ...options, topic, key, change: changeEntry });
    },
  };
  const openModel = (): Model => {
    opened ??= model({ trail: recorder, known: () => given.flatMap(textsOf) });
    return opened;
  };
  const context = withLazyParts(eager, { signal, model: openModel });
  const finish = (): Outputs => {
    isFinished = true;
    return outputs;
  };
  return { context, finish };
}
