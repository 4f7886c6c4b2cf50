// What a verdict says of the sources that were read for it. Pure.
import { sha256, type Verdict } from "@swarmboard/core";
import type { SourceDocument } from "@swarmboard/sources";
import type { Read } from "./entry-sources.ts";
import type { Weighed } from "./weighing.ts";

/** Each once, though an entry may cite a source several times. */
export function documentsOf(reads: Read[]): SourceDocument[] {
  return [...new Set(reads.flatMap(({ read }) => (read.ok ? [read] : [])))];
}

export function describeUnread(reads: Read[]): string[] {
  const sentences = reads.flatMap(({ read }) => {
    if (!read.ok) return `Cannot read ${read.uri}: ${sentence(read.reason)}`;
    const parts = read.document.unread.slice(0, 5).map(({ reason }) => reason);
    return parts.length > 0 ? `Part of ${read.uri} was not read: ${sentence(parts.join("; "))}` : [];
  });
  return [...new Set(sentences)];
}

/** What tells one version of a source from the next. */
export function versionOf({
  hash,
  text,
  validators,
}: SourceDocument): Pick<SourceDocument, "hash" | "validators"> & { textHash: string } {
  return { hash, textHash: sha256(text), validators };
}

/** Adds to a finding what was read of each source. `retryAfterMs` is set if a source failed in a way that may pass. */
export function report<Result extends Weighed>(
  weighed: Result,
  reads: Read[],
  isWatched = false,
): { result: Result & Pick<Verdict, "sources">; documents: SourceDocument[]; retryAfterMs: number | undefined } {
  const sources: Verdict["sources"] = reads.map(({ source: { uri, citedBy, hash }, read }) =>
    read.ok
      ? {
          uri,
          citedBy,
          hash: read.hash,
          changed: hash !== undefined && hash !== read.hash,
          ...(isWatched && versionOf(read)),
        }
      : { uri, citedBy, problem: read.reason },
  );
  const changed = sources.filter((source) => source.changed).map(({ uri }) => uri);
  const notice = changed.length > 0 ? ` The source changed after the writer read it: ${changed.join(", ")}.` : "";
  const waits = reads.flatMap(({ read }) => (!read.ok && read.retryable ? (read.retryAfterMs ?? 0) : []));
  return {
    result: { ...weighed, reason: `${sentence(weighed.reason)}${notice}`, sources },
    documents: documentsOf(reads),
    retryAfterMs: weighed.verdict === "unverifiable" && waits.length > 0 ? Math.max(...waits) : undefined,
  };
}

function sentence(text: string): string {
  return text.endsWith(".") ? text : `${text}.`;
}
