import type { Verdict } from "@swarmboard/core";

type Part = Verdict["parts"][number];

const sizes = [
  { partsMax: 200, charsMax: 4000 },
  { partsMax: 50, charsMax: 1000 },
  { partsMax: 10, charsMax: 200 },
];
const doubtfulFirst = ["contradicted", "unsupported", "unverifiable", "supported"];

/** A claim can be 4 MiB, and its verdict must fit in one message. Doubtful parts are kept first. */
export function fitVerdict(verdict: Verdict, bytesMax: number): Verdict {
  let fitted = verdict;
  for (const { partsMax, charsMax } of sizes) {
    const cut = (text: string): string => text.slice(0, charsMax);
    const rank = (part: Part): number => doubtfulFirst.indexOf(part.verdict);
    const { parts, sources, reason } = fitted;
    const kept = parts.length > partsMax ? parts.toSorted((a, b) => rank(a) - rank(b)).slice(0, partsMax) : parts;
    fitted = {
      ...verdict,
      reason: cut(reason),
      sources: sources.map((source) => ({
        ...source,
        uri: source.uri.slice(0, 2 * charsMax + 200),
        validators: charsMax < 1000 ? undefined : source.validators,
        problem: source.problem && cut(source.problem),
      })),
      parts: kept.map((part) => ({
        ...part,
        text: cut(part.text),
        reason: cut(part.reason),
        evidenceId: part.evidenceId?.slice(0, 2 * charsMax + 200),
        passage: part.passage && cut(part.passage),
        quotations: charsMax < 1000 ? undefined : part.quotations?.map((item) => ({ ...item, text: cut(item.text) })),
      })),
    };
    if (Buffer.byteLength(JSON.stringify(fitted)) <= bytesMax) break;
  }
  return fitted;
}
