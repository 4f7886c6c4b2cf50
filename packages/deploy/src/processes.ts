import { gatewayIdentity, type SwarmSettings, servicesOf } from "@swarmboard/config";
import { builtIn } from "@swarmboard/core";
import type { Keyring } from "./keyring.ts";

/** What one identity's processes should be. */
export interface ProcessPlan {
  replicas: number;
  /** The key and settings that they read when they start, as text. When it changes, they are restarted. */
  setup: string;
}

/** The services that run as local processes. A revoked identity has none. */
export function planProcesses(swarm: SwarmSettings, keyring: Keyring): Map<string, ProcessPlan> {
  const { agents, broker: _, verifier, review, gateway, ...shared } = swarm;
  const plans = new Map<string, ProcessPlan>();
  for (const { identity, replicas, run, image, env } of servicesOf(swarm)) {
    const key = keyring.credentials.get(identity)?.seed;
    if (!key || (image && !run)) continue;
    let settings: object = shared;
    if (identity === builtIn.review) settings = { ...shared, review };
    else if (identity === builtIn.verifier) settings = { ...shared, verifier: { ...verifier, replicas: 0 } };
    else if (Object.hasOwn(agents, identity)) settings = [{ ...agents[identity], replicas: 0 }, swarm.consensus];
    else if (identity === gatewayIdentity) settings = gateway;
    plans.set(identity, { replicas, setup: JSON.stringify([key, env, settings]) });
  }
  return plans;
}
