import type {
  AnyTopic,
  Head,
  Logger,
  Query,
  Reading,
  SearchOptions,
  SearchResult,
  Topic,
  TopicRef,
  UpdateOptions,
  ViewOptions,
  WriteOptions,
} from "@swarmboard/board";
import type { Entry, Json, Subtask, View } from "@swarmboard/core";
import type { Model, SdkModel } from "./model/model.ts";
import type { FetchedSource } from "./model/prompt.ts";

/** The body type of a topic, or of any in a list. */
export type BodyOf<On> = On extends readonly (infer Item)[]
  ? BodyOf<Item>
  : On extends Topic<infer Body, infer _Input>
    ? Body
    : Json;

export type Topics = AnyTopic | readonly AnyTopic[];

export interface Agent<On extends Topics = Topics, Gather extends Topics = On> {
  /** The topics whose entries trigger it. `swarm.yaml` must list them under the agent's `reads`. */
  on: On;
  /**
   * Run once per task, when its entries on those topics meet this condition, instead of once per entry.
   * `"all"` waits for an entry on every one of them.
   */
  when?: "all" | Condition<BodyOf<On>> | undefined;
  /**
   * Run on a trigger only when the subtasks of its task have settled, with their entries on these topics as `inputs`.
   * `swarm.yaml` must list them under the agent's `reads` too.
   */
  gather?: Gather | undefined;
  /** Run anyway, with `timedOut` set, this long after the task's first input (`when`) or the trigger (`gather`). */
  deadlineMs?: number | undefined;
  /** An AI SDK model, in place of the endpoint that `swarm.yaml` or the environment names. */
  model?: SdkModel | undefined;
  /** May run more than once for a trigger. What it writes lands once, all or none, after it returns. */
  handle(trigger: Entry<BodyOf<On>>, context: Context<BodyOf<Gather>>): void | Promise<void>;
}

// Taken from a method, so that an agent with typed topics can stand where any agent is wanted.
type Condition<Body> = { holds(inputs: Entry<Body>[]): boolean }["holds"];

/** What a handler works with. All that it reads, fetches and asks a model is recorded on what it writes next. */
export interface Context<Body = Json> {
  /** The entries that stand: with `when` the task's, with `gather` its subtasks', else the trigger. Outputs rely on all. */
  inputs: Entry<Body>[];
  /** With `gather`, how each subtask ended, in the order in which they were started. */
  subtasks: Subtask[];
  timedOut: boolean;
  /** 0 at first; 1 if the last run on this trigger wrote something that was found wrong; 2 if the last two did. */
  retry: number;
  /** With `cite`, outputs rely on every entry shown; without it they only saw them. */
  view(options?: ViewOptions & { cite?: boolean }): Promise<View>;
  /** Searches every task, unless one is named. With `cite`, outputs rely on the entries found; without it they saw them. */
  search<Read = Json>(text: string, options?: SearchOptions<Read> & { cite?: boolean }): Promise<SearchResult<Read>>;
  /** The trigger's task, unless the query names another. */
  read<Read = Json>(query?: Query<Read>): Promise<Reading<Read>>;
  head<Read = Json>(
    topic: TopicRef<Read, unknown>,
    key: string,
    options?: { task?: string | null },
  ): Promise<Head<Read>>;
  /** Fetches a page or file as text. Outputs cite it, unless they list `sources` of their own. */
  fetchSource(uri: string): Promise<FetchedSource>;
  model: Model;
  write<Input>(topic: TopicRef<unknown, Input>, body: Input, options?: Omit<WriteOptions, "saw">): void;
  /** Starts a subtask of the trigger's task, with this entry as its first. */
  subtask<Input>(
    topic: TopicRef<unknown, Input>,
    body: Input,
    options?: Pick<WriteOptions, "cites" | "sources" | "modelCalls" | "toolCalls">,
  ): void;
  /** `change` runs when the outputs land, and again if the key moved meanwhile. */
  update<Read = Json, Input = Read>(
    topic: TopicRef<Read, Input>,
    key: string,
    change: (current: Read | undefined) => Input | Promise<Input>,
    options?: Omit<UpdateOptions, "saw">,
  ): void;
  /** Aborts when the task is cancelled, or the replica must stop and cannot wait for the handler any longer. */
  signal: AbortSignal;
  log: Logger;
}

/** Gives an agent its types, for keeping it apart from the call that runs it. */
export function defineAgent<const On extends Topics, const Gather extends Topics = On>(
  agent: Agent<On, Gather>,
): Agent<On, Gather> {
  return agent;
}

export function topicsOf({ on }: Agent): readonly AnyTopic[] {
  return [on].flat();
}

export function gatheredBy({ gather = [] }: Agent): readonly AnyTopic[] {
  return [gather].flat();
}
