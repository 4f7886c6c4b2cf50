import type { Swarm } from "@swarmboard/config";
import { BoardError, builtIn, messageOf } from "@swarmboard/core";
import { servicesOf } from "@swarmboard/deploy";
import { readEndpoint } from "@swarmboard/model";

/** Fails before anything starts if the `llm` judge, or an agent that is only a prompt, would have no model to ask. */
export function requireModels(swarm: Swarm): void {
  for (const { identity, replicas, env } of servicesOf(swarm)) {
    const isJudge = identity === builtIn.verifier && swarm.verifier.judge === "llm";
    if (replicas === 0 || !(isJudge || swarm.agents[identity]?.prompt !== undefined)) continue;
    try {
      readEndpoint({ ...process.env, ...env });
    } catch (cause) {
      const who = isJudge ? 'The judge is "llm"' : `The agent ${JSON.stringify(identity)} is a prompt`;
      const problem = `${who}, so it needs a model.`;
      throw new BoardError("bad_config", `${problem} ${messageOf(cause)}`, { cause });
    }
  }
}
