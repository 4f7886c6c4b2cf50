export type Scored = [seq: number, score: number];

/** Highest score first, and among equals the newest. */
export function byScore(a: Scored, b: Scored): number {
  return b[1] - a[1] || b[0] - a[0];
}

/** The `count` best of the scores above 0, which are indexed by position. It never sorts more than twice that many. */
export function bestOf(scores: Float32Array, count: number): Scored[] {
  let best: Scored[] = [];
  let floor = 0;
  for (let seq = scores.length - 1; seq > 0; seq--) {
    const score = scores[seq] as number;
    if (score <= floor || best.push([seq, score]) < 2 * count) continue;
    best = best.sort(byScore).slice(0, count);
    floor = (best.at(-1) as Scored)[1];
  }
  return best.sort(byScore).slice(0, count);
}
