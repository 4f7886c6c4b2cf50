// Finds the claims that a new one is compared with. The search index gives positions, and the entries are read here.
import { type Connection, rankPositions } from "@swarmboard/board";
import { BoardError, claimOf, entryHash, findTopic, keyId, rootTask, type StoredEntry } from "@swarmboard/core";
import { Deferred } from "./interruptions.ts";

export interface Neighbour {
  entry: StoredEntry;
  entryHash: string;
  claim: string;
}

export interface Neighbourhood {
  /** Only the entry's root task, with all its subtasks. */
  isWithinTask: boolean;
  /** A new claim looks only back, so that each pair is compared once. One that is verified again looks both ways. */
  includesLater: boolean;
}

const neighboursMax = 8;
/** Some of these will be copies of the claim, or other versions of its key. */
const candidatesMax = 48;

/** Held entries are included, since they may be released later. Throws `Deferred` while the index cannot answer. */
export async function findNearest(
  connection: Connection,
  entry: StoredEntry,
  claim: string,
  { isWithinTask, includesLater }: Neighbourhood,
  signal: AbortSignal,
): Promise<Neighbour[]> {
  const request = {
    query: claim,
    topics: [entry.topic],
    ...(isWithinTask && { task: entry.task && rootTask(entry.task) }),
    ...(!includesLater && { before: entry.seq, through: entry.seq }),
    limit: candidatesMax,
    standing: "unreplaced",
    // Two claims that differ in one word are near copies, and are what is being looked for.
    copies: "all",
  } satisfies Parameters<typeof rankPositions>[1];
  const { seqs } = await rankPositions(connection, request, signal).catch((error: unknown) => {
    if (!(error instanceof BoardError) || error.code === "broker_unreachable") throw error;
    throw new Deferred("search", error.message);
  });
  const found: Neighbour[] = [];
  for (const seq of seqs) {
    if (found.length === neighboursMax) break;
    const message = seq === entry.seq ? undefined : await connection.log.get(seq);
    const [record] = message ? await connection.decoder.decode([message]) : [];
    if (record?.type !== "entry" || isVersionOf(entry, record.entry)) continue;
    const other = claimOf(record.entry, findTopic(connection.charter, entry.topic));
    if (other !== "" && other !== claim)
      found.push({ entry: record.entry, entryHash: entryHash(record), claim: other });
  }
  return found;
}

function isVersionOf(entry: StoredEntry, other: StoredEntry): boolean {
  return (
    entry.supersedes?.seq === other.seq ||
    other.supersedes?.seq === entry.seq ||
    (entry.key !== null && keyId(entry) === keyId(other))
  );
}
