import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { chooseJudge, type Swarm } from "@swarmboard/config";
import { BoardError, builtIn, messageOf } from "@swarmboard/core";
import { servicesOf } from "@swarmboard/deploy";
import { readEndpoint } from "@swarmboard/model";

/** Fails before anything starts if the judge, or an agent that is only a prompt, would have no model or module. */
export function requireModels(swarm: Swarm): void {
  const { judge } = chooseJudge(swarm, process.env);
  const path = resolve(swarm.folder, swarm.verifier.judge);
  if (judge === "module" && swarm.verifier.replicas > 0 && !existsSync(path)) {
    throw new BoardError("bad_config", `"verifier.judge" names a module, and there is no ${path}.`);
  }
  for (const { identity, replicas, env } of servicesOf(swarm)) {
    const isJudge = identity === builtIn.verifier && judge === "llm";
    if (replicas === 0 || !(isJudge || swarm.agents[identity]?.prompt !== undefined)) continue;
    try {
      readEndpoint({ ...process.env, ...env });
    } catch (cause) {
      const who = isJudge
        ? `The judge is "${swarm.verifier.judge}"`
        : `The agent ${JSON.stringify(identity)} is a prompt`;
      const problem = `${who}, so it needs a model.`;
      throw new BoardError("bad_config", `${problem} ${messageOf(cause)}`, { cause });
    }
  }
}
