import {
  BaseStore,
  InMemoryStore,
  type Item,
  type Operation,
  type OperationResults,
  type PutOperation,
} from "@langchain/langgraph";
import { type Board, type EntryRef, ProvenanceRecorder, type Reading, type WriteOptions } from "@swarmboard/board";
import { BoardError, checkBody, hasCode, type Json, requireName, type Source } from "@swarmboard/core";
import { boardKey, foldItems, requireNamespace, type StoredItem } from "./items.ts";
import { type IndexConfig, listNamespaces, searchItems, withVectorCache } from "./queries.ts";

export interface BoardStoreOptions {
  /** A topic that this identity writes. Items are its board-wide keys. */
  topic: string;
  /** Ranks by your own embeddings, as `InMemoryStore` does, in place of the swarm's search index. */
  index?: IndexConfig | undefined;
  /** The pages or files that an item cites, for the verifier to check its claims against. */
  sources?: ((item: Pick<Item, "namespace" | "key" | "value">) => readonly (string | Source)[] | undefined) | undefined;
}

export interface RunStoreOptions {
  /** With `cite`, writes rely on every item read before them; without it they only saw them. */
  cite?: boolean | undefined;
  /** What every write of the run relies on besides, such as the entry that started it. */
  cites?: readonly EntryRef[] | undefined;
}

type Parents = Pick<WriteOptions, "cites" | "saw">;

/** A LangGraph store on a board's topic. It returns only items that stand, and every version stays on the board. */
export class BoardStore extends BaseStore {
  readonly #board: Board;
  readonly #options: BoardStoreOptions;
  #index: IndexConfig | undefined;
  /** Set on a store for one run. */
  #recorder: ProvenanceRecorder | undefined;
  #citesReads = false;

  constructor(board: Board, options: BoardStoreOptions) {
    super();
    requireName("topic", options?.topic);
    this.#board = board;
    this.#options = options;
    this.#index = options.index && withVectorCache(board, options.index);
  }

  /**
   * The same items, for one run of a graph: what the run has read becomes the parents of what it writes next.
   * It is by run and not by node, because a node hands what it read to the next one in the graph's state.
   */
  forRun(options: RunStoreOptions = {}): BoardStore {
    const store = new BoardStore(this.#board, { ...this.#options, index: undefined });
    store.#index = this.#index;
    store.#recorder = new ProvenanceRecorder();
    store.#recorder.rely(options.cites ?? []);
    store.#citesReads = Boolean(options.cite);
    return store;
  }

  /** Reads come first, and of several writes to an item only the last is made. Writes land one by one. */
  async batch<Operations extends Operation[]>(operations: Operations): Promise<OperationResults<Operations>> {
    const parents = this.#recorder?.parents() ?? {};
    const puts = new Map<string, PutOperation>();
    for (const operation of operations) {
      if (!("key" in operation)) continue;
      if (typeof operation.key !== "string") throw new BoardError("bad_argument", "An item's key must be a string.");
      if (!Array.isArray(operation.namespace)) requireNamespace(operation.namespace);
      if ("value" in operation) puts.set(boardKey(operation.namespace, operation.key), checked(operation));
    }
    // LangGraph's own check of the namespaces, so that it throws its own error.
    await new InMemoryStore().batch(operations);
    for (const operation of operations) if ("key" in operation) requireNamespace(operation.namespace);
    let whole: Promise<StoredItem[]> | undefined;
    const all = (): Promise<StoredItem[]> => (whole ??= this.#items(undefined));
    const results = await Promise.all(operations.map((operation) => this.#answer(operation, all)));
    for (const [key, put] of puts)
      await (put.value === null ? this.#delete(key, parents) : this.#put(key, put, parents));
    return results as OperationResults<Operations>;
  }

  async #answer(operation: Operation, all: () => Promise<StoredItem[]>): Promise<unknown> {
    if ("value" in operation) return null;
    if ("key" in operation) {
      const [item] = await this.#items(boardKey(operation.namespace, operation.key));
      return item ? this.#handOver(item) : null;
    }
    if (!("namespacePrefix" in operation)) return listNamespaces(await all(), operation);
    const found = await searchItems(this.#board, await all(), operation, this.#index);
    return found.map(({ item, score }) => ({ ...this.#handOver(item), score }));
  }

  async #items(key: string | undefined): Promise<StoredItem[]> {
    const { entries, position }: Reading = await this.#board.read({ topics: [this.#options.topic], task: null, key });
    this.#recorder?.see([], position);
    return foldItems(entries);
  }

  #handOver({ namespace, key, value, createdAt, entry: { seq, topic, storedAt } }: StoredItem): Item {
    // With its topic, the writer takes a reference on trust and does not look it up.
    const read = [{ seq, topic }];
    this.#recorder?.see(read);
    if (this.#citesReads) this.#recorder?.rely(read);
    return { value, key, namespace, createdAt: new Date(createdAt), updatedAt: new Date(storedAt) };
  }

  async #put(key: string, put: PutOperation, parents: Parents): Promise<void> {
    const { namespace, value, index } = put;
    const sources = this.#options.sources?.({ namespace, key: put.key, value: value ?? {} });
    const body = { namespace, key: put.key, value, index } as Json;
    await this.#board.append(this.#options.topic, body, { ...parents, task: null, key, sources });
  }

  async #delete(key: string, parents: Parents): Promise<void> {
    let lost: unknown;
    for (let tried = -1; ; ) {
      const { version, entry } = await this.#board.head(this.#options.topic, key);
      if (!entry) return;
      // Only a key that has moved is worth another try.
      if (version === tried) throw lost;
      tried = version;
      try {
        await this.#board.withdraw(entry, parents);
        return;
      } catch (error) {
        if (!hasCode(error, "conflict")) throw error;
        lost = error;
      }
    }
  }
}

/** A copy, made before any write of the batch, so that a value that cannot be stored fails all of them. */
function checked(put: PutOperation): PutOperation {
  const { namespace, key, value, index } = put;
  if (value === undefined) throw new BoardError("bad_body", "An item needs a value. Use delete() to remove one.");
  return value === null ? put : (checkBody({ namespace, key, value, index }) as unknown as PutOperation);
}
