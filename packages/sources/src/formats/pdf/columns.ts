import type { Piece } from "./pieces.ts";

const guttersTriedMax = 8;

/** Splits a page into the regions that are read one after another. Columns of prose part at their gutter, while the
 *  columns of a table stay together. */
export function regionsOf(pieces: Piece[], depth = 0): Piece[][] {
  if (pieces.length === 0) return [];
  const sorted = pieces.toSorted((a, b) => a.y - b.y);
  for (const gutter of depth < 12 ? gutters(sorted) : []) {
    for (const band of bands(sorted, gutter)) {
      const left = band.filter((piece) => piece.left < gutter);
      const right = band.filter((piece) => piece.left >= gutter);
      if (!areColumns(left, right)) continue;
      const [start, end] = [sorted.indexOf(band[0] as Piece), sorted.indexOf(band.at(-1) as Piece) + 1];
      return [sorted.slice(0, start), left, right, sorted.slice(end)].flatMap((part) => regionsOf(part, depth + 1));
    }
  }
  return [sorted];
}

/** Where a column may start: just left of an edge that much text starts at. */
function gutters(pieces: Piece[]): number[] {
  const margin = pieces.reduce((least, { left }) => Math.min(least, left), Number.POSITIVE_INFINITY);
  const charsByEdge = new Map<number, number>();
  for (const { left, size, text } of pieces) {
    if (left > margin + 7 * size)
      charsByEdge.set(Math.round(left), (charsByEdge.get(Math.round(left)) ?? 0) + text.length);
  }
  const busiest = [...charsByEdge].sort((a, b) => b[1] - a[1]).slice(0, guttersTriedMax);
  return busiest.map(([edge]) => edge - 3).sort((a, b) => a - b);
}

/** The stretches of the page where nothing crosses the gutter, less any table set off above or below the prose. */
function bands(sorted: Piece[], gutter: number): Piece[][] {
  const crossing = sorted.filter(({ left, right }) => left < gutter && right > gutter);
  const stretches: Piece[][][] = [[]];
  let [y, next] = [Number.NEGATIVE_INFINITY, 0];
  for (const piece of sorted) {
    while ((crossing[next]?.y ?? Number.POSITIVE_INFINITY) < piece.y - 1) next++;
    if (Math.abs((crossing[next]?.y ?? Number.POSITIVE_INFINITY) - piece.y) <= 1) stretches.push([]);
    else {
      const groups = stretches.at(-1) ?? [];
      if (groups.length === 0 || piece.y - y > 2.2 * piece.size) groups.push([]);
      groups.at(-1)?.push(piece);
    }
    y = piece.y;
  }
  const isText = (group: Piece[]): boolean => share(group, isProse) > 0.3 || group.length <= 2;
  return stretches.map((groups) =>
    groups.slice(Math.max(groups.findIndex(isText), 0), groups.findLastIndex(isText) + 1).flat(),
  );
}

function areColumns(left: Piece[], right: Piece[]): boolean {
  if (left.length < 2 || right.length < 1) return false;
  const isText = (side: Piece[]): boolean => share(side, isProse) > 0.5;
  const flows = (side: Piece[], least: number): boolean =>
    share(side.filter(isProse), ({ text }) => /^[\p{Ll}\p{Lo}]|^[\d,.]+ \p{Ll}.* .* /u.test(text)) >= least;
  if (isText(left) && isText(right) && right.length > 1) {
    const hasSentences = (side: Piece[]): boolean => share(side, ({ text }) => /[.。]$/.test(text)) > 0.5;
    return (
      (flows(left, 0.25) && flows(right, 0.25)) ||
      [left, right].every((side) => flows(side, 0.25) || hasSentences(side))
    );
  }
  // Prose beside a table or a figure. A table's own column of prose starts anew at each of its rows.
  return [
    [left, right],
    [right, left],
  ].some(([prose = [], other = []]) => {
    const startsRow = (piece: Piece): boolean =>
      prose.some(({ y, text }) => Math.abs(y - piece.y) < 1 && !/^\p{Ll}/u.test(text));
    return (
      prose.filter(isProse).length >= 5 &&
      share(prose, isProse) > 0.75 &&
      flows(prose, 0.5) &&
      share(other, startsRow) < 0.5
    );
  });
}

function isProse({ text, left, right, size }: Piece): boolean {
  return right - left > 8 * size && (text.split(" ").length >= 4 || /\p{Lo}{8}/u.test(text));
}

function share(pieces: Piece[], test: (piece: Piece) => boolean): number {
  return pieces.filter(test).length / Math.max(pieces.length, 1);
}
