import {
  awaitsRelease,
  type Entry,
  isCurrent,
  type Link,
  type QueryRequest,
  type SearchAnswer,
} from "@swarmboard/core";
import {
  type BoardState,
  bestOf,
  byScore,
  type Scored,
  type SearchIndex,
  type SearchScope,
} from "@swarmboard/projection";

/** An answer often lies beside the entry that names its subject, so an entry gains this share of a neighbour's score. */
const neighbourShare = 0.4;
/** How many matches are considered at first, and at most. More are needed only if most are hidden or copies. */
const candidatesMin = 200;
const candidatesMax = 50_000;
/** A scope of up to this many entries is compared with the question's vector in full. */
const comparedMin = 1000;
const copiesMax = { once: 1, few: 5, all: Infinity };

type Ranked = Pick<SearchAnswer, "seqs" | "originals">;

/** The best positions for a request. `vector` is the question's embedding, if there is one. */
export function rank(
  index: SearchIndex,
  state: BoardState,
  request: QueryRequest<"search">,
  { scope, vector }: { scope: SearchScope; vector: readonly number[] | undefined },
): Ranked {
  const wordScores = index.score(request.query, scope);
  const isWanted = standingFilter(state, request.standing);
  for (let count = Math.max(candidatesMin, 2 * request.limit); ; count = Math.min(8 * count, candidatesMax)) {
    let best = bestOf(wordScores, count);
    let scoreOf = (seq: number): number | undefined => wordScores[seq] || undefined;
    if (vector) {
      const near = index.vectors.nearest(vector, scope.members, Math.max(comparedMin, count));
      const pool = [...new Set([...best.map(([seq]) => seq), ...near])];
      const blended = blend(pool, wordScores, index.vectors.cosines(vector, pool));
      best = [...blended].sort(byScore).slice(0, count);
      scoreOf = (seq) => blended.get(seq);
    }
    const picked = pick(index, withNeighbours(index, best, scoreOf), request, isWanted);
    if (picked.seqs.length === request.limit || best.length < count || count === candidatesMax) return picked;
  }
}

/** Adds each entry's two scores, after giving both the same mean and spread. One with no vector yet counts as average. */
function blend(pool: number[], wordScores: Float32Array, cosines: ReadonlyMap<number, number>): Map<number, number> {
  const byWords = standardizer(pool.map((seq) => wordScores[seq] as number));
  const byMeaning = standardizer([...cosines.values()]);
  return new Map(
    pool.map((seq) => {
      const cosine = cosines.get(seq);
      return [seq, byWords(wordScores[seq] as number) + (cosine === undefined ? 0 : byMeaning(cosine))];
    }),
  );
}

function standardizer(values: readonly number[]): (value: number) => number {
  const meanOf = (items: readonly number[]): number => items.reduce((sum, item) => sum + item, 0) / items.length;
  const mean = meanOf(values);
  const deviation = Math.sqrt(meanOf(values.map((value) => (value - mean) ** 2)));
  return (value) => (deviation > 1e-6 ? (value - mean) / deviation : 0);
}

/** A neighbour that does not match by itself is never added. */
function withNeighbours(index: SearchIndex, best: Scored[], scoreOf: (seq: number) => number | undefined): Scored[] {
  const gains = new Map(best.map(([seq]) => [seq, 0]));
  const offer = (seq: number, score: number): unknown => gains.set(seq, Math.max(gains.get(seq) ?? 0, score));
  for (const { seq, neighbours } of index.describe([...gains.keys()])) {
    for (const neighbour of neighbours) {
      const score = scoreOf(neighbour);
      if (score === undefined) continue;
      offer(seq, score);
      offer(neighbour, scoreOf(seq) as number);
    }
  }
  return Array.from(gains, ([seq, gain]): Scored => [seq, (scoreOf(seq) as number) + neighbourShare * gain]).sort(
    byScore,
  );
}

function pick(
  index: SearchIndex,
  ranked: Scored[],
  { limit, copies }: QueryRequest<"search">,
  isWanted: (seq: number) => boolean,
): Ranked {
  const picked: Ranked = { seqs: [], originals: [] };
  const byWording = new Map<number, number[]>();
  for (const { seq, wording } of index.describe(ranked.map(([seq]) => seq))) {
    const same = byWording.get(wording) ?? [];
    if (same.length === copiesMax[copies] || !isWanted(seq)) continue;
    byWording.set(wording, [...same, seq]);
    picked.originals.push(same[0] ?? seq);
    if (picked.seqs.push(seq) === limit) break;
  }
  return picked;
}

function standingFilter(state: BoardState, wanted: QueryRequest<"search">["standing"]): (seq: number) => boolean {
  const standings = state.standings();
  return (seq) => {
    if (wanted === "any") return true;
    const detail = { kind: "entry", ...standings.of(state.lineage.get(seq) as Link) } as Entry;
    return isCurrent(detail) || (wanted === "unreplaced" && awaitsRelease(detail));
  };
}
