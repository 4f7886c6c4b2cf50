import type { SwarmSettings } from "@swarmboard/config";
import type { VerdictSummary } from "./docket.ts";

export type PolicyAction = "ignore" | "queue" | "flag" | "release";

const defaults = { supported: "release", contradicted: "flag", unsupported: "flag", unverifiable: "queue" } as const;

/** What to do about a verdict. Whatever leaves an entry held leaves it for a person. */
export function policyAction(
  swarm: SwarmSettings,
  topic: string,
  isHeld: boolean,
  { verdict, basis }: VerdictSummary,
): PolicyAction {
  const ofTopic = Object.hasOwn(swarm.topics, topic) ? swarm.topics[topic]?.policy[verdict] : undefined;
  const action = ofTopic ?? swarm.review.policy[verdict] ?? defaults[verdict];
  if (action === "release" && !isHeld) return "ignore";
  // A writer can make its own tool results say anything.
  if (action === "release" && basis !== "sources") return "queue";
  return swarm.review.automatic || action === "ignore" ? action : "queue";
}

/** Counts events over the last minute. */
export class MinuteWindow {
  private readonly timesMs: number[] = [];

  add(timeMs: number, count = 1): void {
    for (let index = 0; index < count; index++) this.timesMs.push(timeMs);
    this.count(timeMs);
  }

  count(nowMs: number): number {
    while ((this.timesMs[0] ?? Infinity) <= nowMs - 60_000) this.timesMs.shift();
    return this.timesMs.length;
  }
}
