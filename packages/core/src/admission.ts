import type { Link, StoredEntry } from "./entry.ts";
import { type Rejection, reject } from "./envelope.ts";
import { builtIn } from "./names.ts";

const questionsTopic = "consensus/questions";

/** What the board held before an entry, as far as judging that entry needs. */
export interface Precedents {
  /** For a keyed entry, whether `previous` is really what was last stored under its key, junk included. */
  followsPrevious: boolean;
  /** The entry that it claims to supersede, if that is one. */
  superseded: Link | undefined;
}

/** Undefined if the entry counts. The broker has vouched for the writer and its right to the topic. */
export function admissionProblem(entry: StoredEntry, precedents: Precedents): Rejection | undefined {
  if (entry.key !== null && !precedents.followsPrevious) {
    return reject("stale_version", `it was written over version ${entry.previous} of its key, which was not the last`);
  }
  const isQuestion = entry.topic === questionsTopic && entry.key === null && !entry.supersedes;
  if (entry.writer === builtIn.review && entry.supersedes?.reason !== "correction" && !isQuestion) {
    return reject(
      "unauthorised_supersession",
      "the review service writes only corrections, and questions to the members",
    );
  }
  // A repair outlasts its own retraction, so it may replace only its writer's own output.
  if (entry.supersedes?.reason === "repair" && !(entry.run && precedents.superseded?.writer === entry.writer)) {
    return reject("unauthorised_supersession", "only a run of the same writer repairs an entry");
  }
  const problem = entry.supersedes && supersessionProblem(entry, entry.supersedes.seq, precedents.superseded);
  return problem ? reject("unauthorised_supersession", problem) : undefined;
}

/** A key belongs to all of its topic's writers. An entry without one is its writer's, or a person's, to replace. */
export function supersessionProblem(
  entry: Pick<Link, "topic" | "task" | "key" | "writer">,
  seq: number,
  target: Link | undefined,
): string | undefined {
  if (!target || target.kind === "receipt") return `#${seq} is not an entry`;
  if (target.topic !== entry.topic || target.task !== entry.task || target.key !== entry.key) {
    return `#${seq} has another topic, task or key`;
  }
  const isPerson = entry.writer === builtIn.operator || entry.writer === builtIn.review;
  if (entry.key === null && target.writer !== entry.writer && !isPerson) {
    return `#${seq} was written by ${JSON.stringify(target.writer)}, and only its writer or a person may replace it`;
  }
  return undefined;
}
