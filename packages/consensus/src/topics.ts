import { decisionsTopic } from "@swarmboard/core";

/** The topics that a `consensus:` section adds to a swarm. */
export const consensusTopics = {
  /** `{text, choices?}`, from the operator or any agent that lists the topic under `writes`. */
  questions: "consensus/questions",
  /** The members' signed messages, and with no task their votes for snapshots. */
  protocol: "consensus/protocol",
  /** One entry for each task, under `decisionKey`. */
  decisions: decisionsTopic,
} as const;
