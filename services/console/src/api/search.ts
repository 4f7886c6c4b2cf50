import { rankPositions, warningOf } from "@swarmboard/board";
import { type Link, positionsMax } from "@swarmboard/core";
import { foldText, questionWords, SearchIndex, textsOf } from "@swarmboard/projection";
import pMap from "p-map";
import type { ConsoleContext } from "../context.ts";
import { cardOf, isWrittenBy, verdictOf } from "./cards.ts";
import { cut, type Excerpts } from "./excerpts.ts";
import type { Card, EntriesPage, EntriesQuery, Row } from "./shapes.ts";

/** A walk answers after about this long with what it has, and says where to go on. */
const walkMsMax = 500;

/** Reviewers find entries of any standing, and every copy. */
export async function searchEntries(
  context: ConsoleContext,
  excerpts: Excerpts,
  filter: EntriesQuery,
): Promise<EntriesPage> {
  const query = filter.query?.trim() ?? "";
  const isRanked = query !== "" && filter.order === "best";
  const { cards, ...rest } = isRanked ? await bestMatches(context, filter, query) : newest(context, filter, query);
  const words = questionWords(query);
  const entries = await pMap(await excerpts.rows(cards), (row) => showingWords(context, row, words), {
    concurrency: 8,
  });
  return { entries, ...rest };
}

type Found = Omit<EntriesPage, "entries"> & { cards: Card[] };

async function bestMatches(context: ConsoleContext, filter: EntriesQuery, query: string): Promise<Found> {
  const { topic, writer, before, limit } = filter;
  const task = filter.boardWide ? null : filter.task;
  const request = { query, task, writer, before, topics: topic === undefined ? undefined : [topic] };
  const answer = await rankPositions(context.connection, {
    ...request,
    standing: "any",
    copies: "all",
    limit: positionsMax,
  });
  // Another replica may have answered.
  const { projection } = context;
  if (projection.position < answer.position) await projection.exclusively(() => projection.catchUp());
  const cardAt = cardFinder(context, filter);
  const cards: Card[] = [];
  for (const seq of answer.seqs) if (cards.length < limit) cards.push(...cardAt(seq));
  return { cards, next: null, warning: warningOf(answer) };
}

/** Walks the board backwards, over the entries that have every word of the query. */
function newest(context: ConsoleContext, filter: EntriesQuery, query: string): Found {
  const { projection, state } = context;
  const index = projection.module(SearchIndex);
  const topics = (state.rulings.charter?.topics ?? []).map(({ name }) => ({ topic: name }));
  const matches = query === "" ? undefined : index.withEveryWord(query, index.scope({ topics })).members;
  const cardAt = cardFinder(context, filter);
  const deadlineMs = Date.now() + walkMsMax;
  const cards: Card[] = [];
  let before = Math.min(filter.before ?? Infinity, projection.position + 1);
  while (before > 1 && cards.length < filter.limit) {
    before--;
    if (matches && !matches[before]) continue;
    cards.push(...cardAt(before));
    if (Date.now() > deadlineMs) break;
  }
  return { cards, next: before > 1 ? before : null };
}

/** Gives an entry's card, or nothing if the filters leave it out. */
function cardFinder({ state }: ConsoleContext, filter: EntriesQuery): (seq: number) => Card[] {
  const standings = state.standings();
  const isWanted = (link: Link): boolean =>
    link.kind !== "receipt" &&
    (filter.topic ?? link.topic) === link.topic &&
    (filter.boardWide ? null : (filter.task ?? link.task)) === link.task &&
    isWrittenBy(state, link, filter.writer) &&
    (filter.key ?? link.key) === link.key &&
    (!filter.verdict || verdictOf(state, link) === filter.verdict) &&
    (!filter.standing || standings.of(link).standing === filter.standing);
  return (seq) => {
    const link = state.lineage.get(seq);
    return link && isWanted(link) ? [cardOf(state, standings, link)] : [];
  };
}

/** The usual excerpt if that shows one of the words, and otherwise the text around the first that the entry has. */
async function showingWords({ connection }: ConsoleContext, row: Row, words: string[]): Promise<Row> {
  if (words.length === 0 || words.some((word) => foldText(row.text).includes(word))) return row;
  const body = textsOf((await connection.stored(row.seq))?.body ?? null).join(" ");
  const folded = foldText(body);
  const at = words.map((word) => folded.indexOf(word)).find((found) => found >= 0);
  if (at === undefined) return row;
  const start = Math.max(0, Math.round((at * body.length) / folded.length) - 60);
  return { ...row, text: cut(`${start > 0 ? "…" : ""}${body.slice(start, start + 400)}`) };
}
