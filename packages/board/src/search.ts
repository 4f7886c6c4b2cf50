// The index only suggests positions. The entries, and whether they may be shown, come from the board.
import {
  awaitsRelease,
  BoardError,
  type Entry,
  isCurrent,
  type Json,
  positionsMax,
  type QueryInput,
  queryCharactersMax,
  requireName,
  type SearchAnswer,
  wellFormed,
} from "@swarmboard/core";
import { askQuery } from "./ask-query.ts";
import type { Connection } from "./connection.ts";
import { type AnyTopic, nameOf, parseBody, type TopicRef } from "./topic.ts";

export interface SearchOptions<Body = Json> {
  /** A task, with its subtasks. All tasks if left out; null for what is board-wide. */
  task?: string | null | undefined;
  /** All topics if left out. */
  topics?: readonly TopicRef<Body, unknown>[] | undefined;
  writer?: string | undefined;
  /** From 1 to 100. The default is 10. */
  limit?: number | undefined;
  signal?: AbortSignal | undefined;
}

export interface SearchResult<Body = Json> {
  /** Best first. Each is live or flagged, and near copies are shown once. */
  entries: Entry<Body>[];
  /** How far the board had got. */
  position: number;
  /** `hybrid` is by words and by meaning. */
  ranking: "words" | "hybrid";
  /** Set if the swarm has an embedding model, and this search did without all or part of it. */
  warning?: string | undefined;
}

/** What the package's own callers may ask besides. */
export interface SearchRequest<Body = Json> extends Omit<SearchOptions<Body>, "task"> {
  task?: QueryInput<"search">["task"];
  caller?: string | undefined;
  /** Is given only entries that stand. */
  filter?: ((entry: Entry<Body>) => boolean) | undefined;
  /** Is told of each match that is left out because it is held. */
  onHeld?: ((entry: Entry<Body>) => void) | undefined;
}

export const searchLimitMax = 100;
const indexWaitMsMax = 60_000;

const warnings = {
  model_down: "The embedding model did not answer, so this search went by words alone.",
  vectors_behind: "The embedding model has not read every entry yet. The rest were searched by words alone.",
};

export async function searchBoard<Body = Json>(
  connection: Connection,
  text: string,
  request: SearchRequest<Body> = {},
): Promise<SearchResult<Body>> {
  const { task, caller, writer, limit = 10, filter, onHeld, signal } = request;
  // Other reads take `topic`. Ignoring it here would search every topic.
  if ("topic" in request) throw new BoardError("bad_argument", 'A search takes "topics", a list, and not "topic".');
  if (!Number.isInteger(limit) || limit < 1 || limit > searchLimitMax)
    throw new BoardError("bad_argument", `"limit" must be a whole number from 1 to ${searchLimitMax}; it is ${limit}.`);
  for (const name of [task].flat()) if (name !== undefined && name !== null) requireName("task", name);
  if (request.topics !== undefined && !Array.isArray(request.topics))
    throw new BoardError("bad_argument", '"topics" must be a list.');
  const declared = request.topics && (await Promise.all(request.topics.map((ref) => connection.declared(ref))));
  const topics = declared?.map(({ name }) => name);
  const standing = onHeld ? "unreplaced" : "current";
  // The copy that the index would keep may be one that is held, or that the filter drops.
  const copies = filter || onHeld ? "few" : "once";
  for (let asked = 4 * limit; ; asked = positionsMax) {
    const question = { query: text, task, caller, topics, writer, standing, copies, limit: asked } as const;
    const answer = await rankPositions(connection, question, signal);
    const found = new Map<number | undefined, Entry<Body>>();
    for (let at = 0; at < answer.seqs.length && found.size < limit; at += limit) {
      for (const entry of await readEntries<Body>(connection, answer.seqs.slice(at, at + limit), request.topics)) {
        if (awaitsRelease(entry)) onHeld?.(entry);
        const original = answer.originals[answer.seqs.indexOf(entry.seq)];
        if (found.size === limit || found.has(original) || !isCurrent(entry)) continue;
        if (filter?.(entry) ?? true) found.set(original, entry);
      }
    }
    if (found.size < limit && answer.seqs.length === asked && asked < positionsMax) continue;
    const { position, ranking } = answer;
    const warning = warningOf(answer);
    return { entries: [...found.values()], position, ranking, ...(warning && { warning }) };
  }
}

/** Asks the index, and waits until it holds all that was acknowledged before the call, or `through` if that is given. */
export async function rankPositions(
  connection: Connection,
  request: QueryInput<"search">,
  signal?: AbortSignal,
): Promise<SearchAnswer> {
  if (typeof request.query !== "string" || request.query.trim() === "")
    throw new BoardError("bad_argument", "Give some text to search for.");
  const query = wellFormed(request.query.trim().slice(0, queryCharactersMax));
  const through = request.through ?? (await connection.log.position());
  for (const deadlineMs = Date.now() + indexWaitMsMax; ; ) {
    const answer = await askQuery(connection.session, "search", { ...request, query, through }, signal);
    if (answer.position >= through) return answer;
    if (Date.now() < deadlineMs) continue;
    const problem = `The search index has reached #${answer.position} of ${through}`;
    throw new BoardError("timeout", `${problem}. Review is rebuilding it or is overloaded: try again later.`);
  }
}

export function warningOf({ shortfall }: SearchAnswer): string | undefined {
  return shortfall && warnings[shortfall];
}

/**
 * In the order given, with their standing. A key's later versions are read here. Those of an entry with no key could
 * be anywhere in its topic, so for them alone the index is believed, which has read at least as far as this reader.
 */
async function readEntries<Body>(
  connection: Connection,
  seqs: readonly number[],
  topics: readonly AnyTopic[] | undefined,
): Promise<Entry<Body>[]> {
  const stored = await Promise.all(seqs.toSorted((a, b) => a - b).map((seq) => connection.log.get(seq)));
  const messages = stored.filter((message) => message !== undefined);
  const hasKey = ({ subject }: { subject: string }): boolean =>
    typeof connection.session.subjects.parseEntry(subject)?.key === "string";
  const [{ entries: unkeyed }, keyed] = await Promise.all([
    connection.resolve(messages.filter((message) => !hasKey(message))),
    Promise.all(messages.filter(hasKey).map(({ seq }) => connection.get(seq))),
  ]);
  const bySeq = new Map([...unkeyed, ...keyed].map((entry) => [entry?.seq, entry]));
  return seqs.flatMap((seq) => {
    const entry = bySeq.get(seq);
    const ref = topics?.find((item) => nameOf(item) === entry?.topic);
    const parsed = entry && parseBody(ref, entry.body);
    return entry && parsed?.ok ? { ...entry, body: parsed.body as Body } : [];
  });
}
