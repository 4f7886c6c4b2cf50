// What is asked of the search index, and its answer. The answer holds positions and enums, and no text.
import { z } from "zod";
import { seqSchema } from "./entry.ts";

/** The rest of a longer query is ignored. */
export const queryCharactersMax = 2000;
export const positionsMax = 1000;

export const searchSchema = z.object({
  query: z.string().max(queryCharactersMax),
  /** One task or several, each with its subtasks. Null is what is board-wide. */
  task: z.union([z.string().nullable(), z.array(z.string().nullable())]).optional(),
  /** Only tasks named `<caller>:…`, as the gateway names them. */
  caller: z.string().optional(),
  topics: z.array(z.string()).optional(),
  writer: z.string().optional(),
  /** Only these entries. */
  among: z.array(seqSchema).optional(),
  /** Only earlier entries. */
  before: seqSchema.optional(),
  /** The answer is empty unless the index has reached this position. */
  through: z.int().nonnegative().default(0),
  limit: z.int().min(1).max(positionsMax).default(10),
  /** Saves the reader from fetching what it would drop. `unreplaced` is what is current or held. */
  standing: z.enum(["current", "unreplaced", "any"]).default("current"),
  /** How many of a set of near copies to give. `few` is for a reader that may drop the best. */
  copies: z.enum(["once", "few", "all"]).default("once"),
});

export interface SearchAnswer {
  /** Best first. */
  seqs: number[];
  /** For each of those, the first of its near copies in the list, which may be itself. */
  originals: number[];
  /** How far the index has got. */
  position: number;
  ranking: "words" | "hybrid";
  /** Set if the swarm has an embedding model, and it failed or has not yet read every entry. */
  shortfall?: "model_down" | "vectors_behind" | undefined;
}
