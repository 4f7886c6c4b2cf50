import { type Board, connectionOf, rankPositions } from "@swarmboard/board";
import { positionsMax } from "@swarmboard/core";
import type { StoredItem } from "./items.ts";

export interface Match {
  item: StoredItem;
  score: number | undefined;
}

/**
 * Orders items by the swarm's search index. The index gives no scores, so the nth match scores 1/n. Items that do not
 * match follow with no score, as those that `InMemoryStore` has no vector for do.
 */
export async function rankOnBoard(board: Board, items: readonly StoredItem[], query: string): Promise<Match[]> {
  const indexed = new Map(items.filter(({ index }) => index !== false).map((item) => [item.entry.seq, item]));
  const among = [...indexed.keys()];
  const request = { query, among, limit: positionsMax, standing: "any", copies: "all" } as const;
  const seqs = among.length > 0 ? (await rankPositions(connectionOf(board), request)).seqs : [];
  const matches = new Set(seqs.flatMap((seq) => indexed.get(seq) ?? []));
  return [
    ...[...matches].map((item, at) => ({ item, score: 1 / (at + 1) })),
    ...items.filter((item) => !matches.has(item)).map((item) => ({ item, score: undefined })),
  ];
}
