import type { StoredEntry, Verdict } from "@swarmboard/core";
import type { Judge } from "@swarmboard/evidence";
import type { SourceDocument, SourceReader } from "@swarmboard/sources";
import { gatherGrounds } from "./grounds.ts";
import { holdsQuote } from "./quote.ts";
import { weigh } from "./weighing.ts";

/** All that examining needs, which is nothing that writes. */
export interface Means {
  find(seq: number): Promise<StoredEntry | undefined>;
  sources: SourceReader;
  judge: Judge;
}

export interface Examination {
  verdict: Verdict;
  documents: SourceDocument[];
  /** Set when a passing failure stood in the way: how long to wait, at least, before trying again. */
  retryAfterMs: number | undefined;
}

const partsMax = 200;
const partCharactersMax = 4000;

export async function examine(
  entry: StoredEntry,
  claim: string,
  means: Means,
  options: { fresh: boolean; signal: AbortSignal },
): Promise<Examination> {
  const { sources: cited, toolResults, entries } = await gatherGrounds(entry, means.find);
  const reads = await Promise.all(
    cited.map(async (source) => ({
      source,
      read: await means.sources.read(source.uri, { ...options, expectedHash: source.hash }),
    })),
  );
  const documents = reads.flatMap(({ read }) => (read.ok ? [read] : []));
  const failures = reads.flatMap(({ read }) => (read.ok ? [] : [read]));
  const exhibits = {
    sources: documents.map(({ uri, document }) => ({ id: uri, kind: "source" as const, document })),
    problems: failures.map(({ uri, reason }) => `Cannot read ${uri}: ${reason.replace(/\.?$/, ".")}`),
    toolResults,
    entries,
  };
  let { retryable, ...weighed } = await weigh(exhibits, (evidence) =>
    means.judge.check(claim, evidence, { signal: options.signal }),
  );

  const misquoted = reads.find(
    ({ source, read }) => source.citedBy === entry.seq && read.ok && !holdsQuote(read.text, source.quote),
  );
  if (misquoted && weighed.verdict !== "contradicted") {
    weighed = {
      ...weighed,
      verdict: "unsupported",
      basis: "sources",
      reason: `Its quote is not in ${misquoted.source.uri}.`,
    };
  }
  const sources = reads.map(({ source: { uri, citedBy, hash }, read }) =>
    read.ok
      ? { uri, citedBy, hash: read.hash, changed: hash !== undefined && hash !== read.hash }
      : { uri, citedBy, problem: read.reason },
  );
  const changed = sources.filter((source) => source.changed).map(({ uri }) => uri);
  const notice = changed.length > 0 ? ` The source changed after the writer read it: ${changed.join(", ")}.` : "";
  const { seq, topic, writer, task } = entry;
  const reason = `${weighed.reason.slice(0, partCharactersMax).replace(/\.?$/, ".")}${notice}`;
  const verdict = { entry: seq, topic, writer, task, ...weighed, reason, parts: bounded(weighed.parts), sources };
  const passing = weighed.verdict === "unverifiable" ? failures.filter((failure) => failure.retryable) : [];
  const retryAfterMs =
    retryable || passing.length > 0 ? Math.max(0, ...passing.map((failure) => failure.retryAfterMs ?? 0)) : undefined;
  return { verdict, documents, retryAfterMs };
}

/** A claim can be 4 MiB, and its verdict must fit in a message. Doubtful parts are kept first. */
function bounded(parts: Verdict["parts"]): Verdict["parts"] {
  const rank = (part: Verdict["parts"][number]): number =>
    ["contradicted", "unsupported", "unverifiable", "supported"].indexOf(part.verdict);
  const kept = parts.length > partsMax ? parts.toSorted((a, b) => rank(a) - rank(b)).slice(0, partsMax) : parts;
  const cut = (text: string): string => text.slice(0, partCharactersMax);
  return kept.map((part) => ({
    ...part,
    text: cut(part.text),
    reason: cut(part.reason),
    passage: part.passage && cut(part.passage),
  }));
}
