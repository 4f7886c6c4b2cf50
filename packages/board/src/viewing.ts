import {
  BoardError,
  buildView,
  declaredFilter,
  type Entry,
  findAgent,
  isInbox,
  type Link,
  type Reducer,
  type View,
} from "@swarmboard/core";
import type { Connection } from "./connection.ts";
import type { Query, Reading } from "./reader.ts";
import type { AnyTopic } from "./topic.ts";

/** What is left out comes from the agent's `view` in `swarm.yaml`. */
export interface ViewOptions {
  /** The default is the topics that the agent reads. */
  topics?: readonly AnyTopic[] | undefined;
  /** In a handler the default is the trigger's task, and otherwise all tasks. Null is what is board-wide. */
  task?: string | null | undefined;
  filter?: ((entry: Entry) => boolean) | undefined;
  reduce?: Reducer | undefined;
  tokensMax?: number | undefined;
  /** The model's own tokenizer, in place of the estimate. */
  countTokens?: ((text: string) => number) | undefined;
  /** Show the board as it was at this position. */
  asOf?: number | undefined;
}

type ViewReading = Omit<Reading<unknown>, "reviewedThrough">;

/** `role` is the agent whose declared view this is. `read` supplies the entries. */
export async function readView(
  connection: Connection,
  role: string,
  options: ViewOptions,
  read: (query: Query<unknown>) => Promise<ViewReading> = (query) => connection.read(query),
): Promise<View> {
  const { task, asOf, countTokens } = options;
  const charter = asOf === undefined ? connection.charter : connection.rulings.charterAt(asOf + 1);
  const agent = findAgent(charter, role);
  const declared = agent?.view ?? { reduce: "latest", tokensMax: 4000 };
  const tokensMax = options.tokensMax ?? declared.tokensMax;
  if (!(tokensMax > 0)) throw new BoardError("bad_argument", `"tokensMax" must be above 0; it is ${tokensMax}.`);
  const topics = options.topics ?? declared.topics ?? (agent?.reads.length ? agent.reads : undefined);
  const where = ({ topic }: Link): boolean => topics !== undefined || !isInbox(charter, topic);
  const { entries, skipped, position } = await read({ topics, task, asOf, where });
  for (const { seq, code, reason } of skipped)
    connection.session.log.debug({ entry: seq, code, detail: reason }, "skipped");
  const shape = { filter: options.filter ?? declaredFilter(declared), reduce: options.reduce ?? declared.reduce };
  const notesHeld = agent?.rerunOnRelease;
  return buildView(entries as Entry[], position, { ...shape, tokensMax, countTokens, notesHeld });
}
