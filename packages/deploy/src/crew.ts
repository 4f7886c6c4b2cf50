import type { SwarmSettings } from "@swarmboard/config";
import { builtIn } from "@swarmboard/core";
import type { Keyring } from "./keyring.ts";
import { servicesOf } from "./programs.ts";

/** What one identity's processes should be. */
export interface Staffing {
  replicas: number;
  /** Stands for all that they read when they start. If it changes, they must start again. */
  setup: string;
}

/** The services that run as local processes. A revoked identity has none. */
export function crewOf(swarm: SwarmSettings, keyring: Keyring): Map<string, Staffing> {
  const { agents, broker: _, verifier, review, ...shared } = swarm;
  const crew = new Map<string, Staffing>();
  for (const { identity, replicas, run, image, env } of servicesOf(swarm)) {
    const key = keyring.credentials.get(identity)?.seed;
    if (!key || (image && !run)) continue;
    let settings: object = shared;
    if (identity === builtIn.review) settings = { ...shared, review };
    else if (identity === builtIn.verifier) settings = { ...shared, verifier: { ...verifier, replicas: 0 } };
    else if (Object.hasOwn(agents, identity)) settings = [{ ...agents[identity], replicas: 0 }, swarm.consensus];
    crew.set(identity, { replicas, setup: JSON.stringify([key, env, settings]) });
  }
  return crew;
}
