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
import { searchBoard } from "./search.ts";
import type { AnyTopic } from "./topic.ts";

/** What is left out comes from the agent's `view` in `swarm.yaml`. */
export interface ViewOptions {
  /** The default is the topics that the agent reads. */
  topics?: readonly AnyTopic[] | undefined;
  /** In a handler the default is the trigger's task, and otherwise all tasks. Null is what is board-wide. */
  task?: string | null | undefined;
  /** Show the best matches of this text, best first, in place of the newest entries. */
  query?: string | undefined;
  filter?: ((entry: Entry) => boolean) | undefined;
  reduce?: Reducer | undefined;
  tokensMax?: number | undefined;
  /** The model's own tokenizer, in place of the estimate. */
  countTokens?: ((text: string) => number) | undefined;
  /** Show the board as it was at this position. */
  asOf?: number | undefined;
}

type ViewReading = Omit<Reading<unknown>, "reviewedThrough"> & Pick<View, "warning">;

type Read = (query: Query<unknown>) => Promise<ViewReading>;

const matchesMax = 30;

/** `role` is the agent whose declared view this is. `read` supplies the entries, and is given the usual way to. */
export async function readView(
  connection: Connection,
  role: string,
  options: ViewOptions,
  read = (query: Query<unknown>, usual: Read): Promise<ViewReading> => usual(query),
): Promise<View> {
  const { task, asOf, countTokens } = options;
  const charter = asOf === undefined ? connection.charter : connection.rulings.charterAt(asOf + 1);
  const agent = findAgent(charter, role);
  const declared = agent?.view ?? { reduce: "latest", tokensMax: 4000 };
  const tokensMax = options.tokensMax ?? declared.tokensMax;
  if (!(tokensMax > 0)) throw new BoardError("bad_argument", `"tokensMax" must be above 0; it is ${tokensMax}.`);
  const topics = options.topics ?? declared.topics ?? (agent?.reads.length ? agent.reads : undefined);
  const where = ({ topic }: Link): boolean => topics !== undefined || !isInbox(charter, topic);
  const filter = options.filter ?? declaredFilter(declared);
  const isRanked = options.query !== undefined;
  const usual: Read = (query) =>
    options.query === undefined ? connection.read(query) : readMatches(connection, options.query, query, filter);
  const { entries, skipped, position, warning } = await read({ topics, task, asOf, where }, usual);
  for (const { seq, code, reason } of skipped)
    connection.session.log.debug({ entry: seq, code, detail: reason }, "skipped");
  const shape = { filter, reduce: options.reduce ?? declared.reduce, isRanked };
  const notesHeld = agent?.rerunOnRelease;
  const view = buildView(entries as Entry[], position, { ...shape, tokensMax, countTokens, notesHeld });
  return warning ? { ...view, warning } : view;
}

/** The best matches that the filter lets through, and then the held ones, which a view counts and does not show. */
async function readMatches(
  connection: Connection,
  text: string,
  { topics, task, asOf }: Query<unknown>,
  filter: (entry: Entry) => boolean,
): Promise<ViewReading> {
  if (asOf !== undefined) throw new BoardError("bad_argument", 'A view takes "query" or "asOf", and not both.');
  const held = new Map<number, Entry<unknown>>();
  const { entries, position, warning } = await searchBoard<unknown>(connection, text, {
    topics,
    task,
    limit: matchesMax,
    filter: (entry) => filter(entry as Entry),
    onHeld: (entry) => held.set(entry.seq, entry),
  });
  return { entries: [...entries, ...held.values()], skipped: [], position, warning };
}
