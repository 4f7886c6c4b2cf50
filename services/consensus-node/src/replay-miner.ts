import { createModel } from "@swarmboard/agent";
import type { Thinker } from "@swarmboard/consensus";
import { type Environment, readEndpoint } from "@swarmboard/model";
import { modelThinker } from "./model-thinker.ts";

/** Miners for `consensus replay`, on the model that the environment names. Equal requests share one reply. */
export function replayMiner(env: Environment): Required<Pick<Thinker, "score" | "group">> {
  readEndpoint(env);
  const model = createModel({ env });
  const replies = new Map<string, Promise<never>>();
  return modelThinker({
    object(schema, asked, options) {
      const key = `${options?.system}\n${asked}`;
      const reply = replies.get(key) ?? (model.object(schema, asked, options) as Promise<never>);
      replies.set(key, reply);
      return reply;
    },
  });
}
