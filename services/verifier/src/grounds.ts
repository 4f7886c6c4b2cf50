import { dependenciesOf, type Source, type StoredEntry, textOf } from "@swarmboard/core";

export type FindEntry = (seq: number) => Promise<StoredEntry | undefined>;

export interface CitedSource extends Source {
  citedBy: number;
  /** Its place among the entry's own sources, from 1, which is how a marker such as `[2]` names it. */
  citation: number | undefined;
}

/** What an entry's claim can be checked against. */
export interface Grounds {
  sources: CitedSource[];
  /** Tool results, which are only a writer's word, and the entries that it relies on, which can only contradict it. */
  texts: { id: string; kind: "tool" | "entry"; text: string }[];
}

const ancestorsMax = 64;
const sourcesMax = 64;
const questionDepthMax = 16;
const questionCharsMax = 4000;

/**
 * An entry answers to its own sources, to those of the nearest entries above it that cite any, and to the
 * entries on the way there. `onText` may throw, to stop at a limit.
 */
export async function gatherGrounds(
  entry: StoredEntry,
  find: FindEntry,
  onText: (text: Grounds["texts"][number]) => void,
): Promise<Grounds> {
  const grounds: Grounds = { sources: [], texts: [] };
  const add = (id: string, kind: "tool" | "entry", value: unknown): void => {
    const item = { id, kind, text: textOf(value) };
    onText(item);
    grounds.texts.push(item);
  };
  const queued = new Set([entry.seq]);
  for (const seq of queued) {
    const isOwn = seq === entry.seq;
    const item = isOwn ? entry : await find(seq);
    if (item?.kind !== "entry") continue;
    const { sources, toolCalls } = item.provenance;
    if (!isOwn) add(`#${seq}`, "entry", item.body);
    for (const { name, result } of toolCalls) add(`tool:${name}`, "tool", result);
    for (const [at, source] of sources.entries()) {
      if (isOwn) grounds.sources.push({ ...source, citedBy: seq, citation: at + 1 });
      else if (grounds.sources.length < sourcesMax && !grounds.sources.some(({ uri }) => uri === source.uri)) {
        grounds.sources.push({ uri: source.uri, hash: source.hash, citedBy: seq, citation: undefined });
      }
    }
    if (sources.length > 0 && !isOwn) continue;
    for (const parent of dependenciesOf(item)) if (queued.size <= ancestorsMax) queued.add(parent);
  }
  return grounds;
}

/**
 * What the entry answers: its body's `question`, or else the entry that started its chain of runs and citations,
 * if that is short and makes no claim itself.
 */
export async function findQuestion(
  entry: StoredEntry,
  find: FindEntry,
  makesClaim: (entry: StoredEntry) => boolean,
): Promise<string | undefined> {
  const own = questionField(entry);
  if (own) return own.slice(0, questionCharsMax);
  let first = entry;
  for (let depth = 0; depth <= questionDepthMax; depth++) {
    const seq = first.run?.trigger ?? first.reliesOn[0];
    const parent = seq === undefined ? undefined : await find(seq);
    if (!parent) {
      if (first === entry || first.kind !== "entry" || makesClaim(first)) return undefined;
      const question = questionField(first) ?? textOf(first.body);
      return question.length <= questionCharsMax ? question : undefined;
    }
    first = parent;
  }
  return undefined;
}

function questionField({ body }: StoredEntry): string | undefined {
  const question = typeof body === "object" && body !== null && "question" in body ? body.question : undefined;
  return typeof question === "string" ? question : undefined;
}
