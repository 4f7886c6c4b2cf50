// Filters and paging are LangGraph's own, and so is ranking by the store's `index`: each query runs on an InMemoryStore
// of the items that stand.
import { InMemoryStore, type ListNamespacesOperation, type SearchOperation } from "@langchain/langgraph";
import { type Board, connectionOf } from "@swarmboard/board";
import { sha256 } from "@swarmboard/core";
import { LRUCache } from "lru-cache";
import { type Match, rankOnBoard } from "./board-ranking.ts";
import type { StoredItem } from "./items.ts";

export type IndexConfig = NonNullable<NonNullable<ConstructorParameters<typeof InMemoryStore>[0]>["index"]>;

/** By the hash of the text. */
type Vectors = LRUCache<string, number[]>;

const vectorsMax = 10_000;
/** By board and then by store, so that the board's listener keeps no store alive. */
const remembered = new WeakMap<Board, WeakMap<object, Vectors>>();

export async function searchItems(
  board: Board,
  items: readonly StoredItem[],
  search: SearchOperation,
  index: IndexConfig | undefined,
): Promise<Match[]> {
  const run = async (among: readonly StoredItem[], operation: SearchOperation, config?: IndexConfig) => {
    const [found] = await (await load(among, config)).batch([operation] as [SearchOperation]);
    return found.map(({ key, score }) => ({ item: among[Number(key)] as StoredItem, score }));
  };
  const { query, offset = 0, limit = 10 } = search;
  if (!query || (!index && !query.trim())) return run(items, search);
  // Filtered first, so that only candidates are ranked.
  const candidates = (await run(items, { ...search, offset: 0, limit: Infinity })).map(({ item }) => item);
  if (index) return run(candidates, search, index);
  return (await rankOnBoard(board, candidates, query)).slice(offset, offset + limit);
}

export async function listNamespaces(items: readonly StoredItem[], list: ListNamespacesOperation): Promise<string[][]> {
  const operation = { ...list, matchConditions: list.matchConditions };
  return (await (await load(items)).batch([operation] as [ListNamespacesOperation]))[0];
}

/** Vectors are not stored on the board, so a process embeds each text once and remembers it until an erasure. */
export function withVectorCache(board: Board, index: IndexConfig): IndexConfig {
  const embeddings: Pick<IndexConfig["embeddings"], "embedQuery" | "embedDocuments"> = {
    embedQuery: (text) => index.embeddings.embedQuery(text),
    async embedDocuments(texts) {
      const cache = vectorsOf(board, embeddings);
      const vectors = new Map(texts.map((text) => [text, cache.get(sha256(text))]));
      const missing = texts.filter((text) => !vectors.get(text));
      const made = missing.length > 0 ? await index.embeddings.embedDocuments(missing) : [];
      for (const [at, text] of missing.entries()) {
        vectors.set(text, made[at]);
        cache.set(sha256(text), made[at]);
      }
      return texts.map((text) => vectors.get(text) as number[]);
    },
  };
  return { ...index, embeddings: embeddings as IndexConfig["embeddings"] };
}

function vectorsOf(board: Board, owner: object): Vectors {
  if (!remembered.has(board)) connectionOf(board).onErased(() => remembered.set(board, new WeakMap()));
  const byOwner = remembered.get(board) ?? new WeakMap<object, Vectors>();
  const vectors = byOwner.get(owner) ?? new LRUCache<string, number[]>({ max: vectorsMax });
  remembered.set(board, byOwner.set(owner, vectors));
  return vectors;
}

/** Each item is keyed by its place in the list. */
async function load(items: readonly StoredItem[], config?: IndexConfig): Promise<InMemoryStore> {
  const store = new InMemoryStore(config && { index: config });
  await store.batch(items.map(({ namespace, value, index }, at) => ({ namespace, key: String(at), value, index })));
  return store;
}
