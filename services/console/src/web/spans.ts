// Stretches of a text.

/** UTF-16 offsets, the end excluded. */
export interface Span {
  start: number;
  end: number;
}

/** `whole`, cut wherever one of the spans starts or ends. */
export function cutAt(whole: Span, spans: readonly Span[]): Span[] {
  const inside = spans.flatMap(({ start, end }) => [start, end]).filter((at) => at > whole.start && at < whole.end);
  const edges = [...new Set([whole.start, ...inside, whole.end])].sort((a, b) => a - b);
  return edges.slice(1).map((end, index) => ({ start: edges[index] as number, end }));
}

export function covers(span: Span, offset: number): boolean {
  return span.start <= offset && offset < span.end;
}

/** Consecutive pieces of at most `charactersMax`, which end at a blank line, a line's end or a space if one is near. */
export function splitText(text: string, charactersMax: number): Span[] {
  const pieces: Span[] = [];
  let start = 0;
  while (text.length - start > charactersMax) {
    const window = text.slice(start, start + charactersMax);
    const pauses = ["\n\n", "\n", ". ", "。", " "].map((mark) => window.lastIndexOf(mark) + mark.length);
    const length =
      pauses.find((at) => at > charactersMax / 2) ?? charactersMax - Number(/[\ud800-\udbff]$/.test(window));
    pieces.push({ start, end: start + length });
    start += length;
  }
  return [...pieces, { start, end: text.length }];
}
