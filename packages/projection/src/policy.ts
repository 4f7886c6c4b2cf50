import type { SwarmSettings } from "@swarmboard/config";
import type { Verdict } from "@swarmboard/core";

export type PolicyAction = "ignore" | "queue" | "flag" | "redo" | "release";

const defaults = {
  supported: "release",
  contradicted: "flag",
  unsupported: "flag",
  unverifiable: "queue",
  outdated: "flag",
} as const;

/** What to do about a verdict. Whatever leaves an entry held leaves it for a person. */
export function policyAction(
  swarm: SwarmSettings,
  topic: string,
  isHeld: boolean,
  { verdict, basis }: Pick<Verdict, "verdict" | "basis">,
): PolicyAction {
  const ofTopic = Object.hasOwn(swarm.topics, topic) ? swarm.topics[topic]?.policy[verdict] : undefined;
  const action = ofTopic ?? swarm.review.policy[verdict] ?? defaults[verdict];
  if (action === "release" && !isHeld) return "ignore";
  // A writer can make its own tool results say anything.
  if (action === "release" && basis !== "sources") return "queue";
  return swarm.review.automatic || action === "ignore" ? action : "queue";
}

/** Who settles a conflict on the topic. Every agent can read a question to the members, so a private claim is in none. */
export function conflictPolicy({ topics, review, consensus }: SwarmSettings, topic: string): "queue" | "consensus" {
  const settings = Object.hasOwn(topics, topic) ? topics[topic] : undefined;
  if (!review.automatic || !consensus || !settings?.conflicts || settings.readers) return "queue";
  return settings.policy.conflict ?? review.policy.conflict ?? "queue";
}
