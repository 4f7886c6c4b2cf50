import { readEndpoint } from "@swarmboard/agent";
import { BoardError, messageOf } from "@swarmboard/core";
import { type Swarm, servicesOf } from "@swarmboard/swarm";

/** Fails before anything starts if an agent that is only a prompt would have no model to ask. */
export function requireModels(swarm: Swarm): void {
  for (const { identity, replicas, env } of servicesOf(swarm)) {
    if (replicas === 0 || swarm.agents[identity]?.prompt === undefined) continue;
    try {
      readEndpoint({ ...process.env, ...env });
    } catch (cause) {
      const problem = `The agent ${JSON.stringify(identity)} is a prompt, so it needs a model.`;
      throw new BoardError("bad_config", `${problem} ${messageOf(cause)}`, { cause });
    }
  }
}
