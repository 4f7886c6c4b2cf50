import { dependenciesOf, type Source, type StoredEntry, textOf } from "@swarmboard/core";
import type { Evidence } from "@swarmboard/evidence";
import { parseText } from "@swarmboard/sources";

/** What an entry's claim can be checked against. */
export interface Grounds {
  sources: (Source & { citedBy: number })[];
  /** Cannot be fetched again, so they are only a writer's word. */
  toolResults: Evidence[];
  /** The entries that it relies on. They can contradict it, but agreeing with them proves nothing. */
  entries: Evidence[];
}

const ancestorsMax = 64;
const sourcesMax = 64;

/**
 * An entry answers to its own sources, to those of the nearest entries above it that cite any, and to the
 * entries on the way there.
 */
export async function gatherGrounds(
  entry: StoredEntry,
  find: (seq: number) => Promise<StoredEntry | undefined>,
): Promise<Grounds> {
  const grounds: Grounds = { sources: [], toolResults: [], entries: [] };
  const queue = [entry];
  const queued = new Set([entry.seq]);
  for (const item of queue) {
    const { sources, toolCalls } = item.provenance;
    if (item !== entry)
      grounds.entries.push({ id: `#${item.seq}`, kind: "entry", document: parseText(textOf(item.body)) });
    grounds.toolResults.push(
      ...toolCalls.map(({ name, result }) => ({
        id: `tool:${name}`,
        kind: "tool" as const,
        document: parseText(textOf(result)),
      })),
    );
    for (const source of sources) {
      const isKnown = item !== entry && grounds.sources.some(({ uri }) => uri === source.uri);
      if (!isKnown && grounds.sources.length < sourcesMax) grounds.sources.push({ ...source, citedBy: item.seq });
    }
    if (sources.length > 0 && item !== entry) continue;
    for (const seq of dependenciesOf(item)) {
      if (queued.has(seq) || queued.size > ancestorsMax) continue;
      queued.add(seq);
      const parent = await find(seq);
      if (parent?.kind === "entry") queue.push(parent);
    }
  }
  return grounds;
}
