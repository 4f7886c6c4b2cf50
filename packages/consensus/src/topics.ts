/** The topics that a `consensus:` section adds to a swarm. */
export const consensusTopics = {
  /** `{text, choices?}`, from the operator or any agent that lists the topic under `writes`. */
  questions: "consensus/questions",
  /** The members' signed messages. */
  protocol: "consensus/protocol",
  /** One entry for each task, under `decisionKey`. */
  decisions: "consensus/decisions",
} as const;

export const decisionKey = "decision";
