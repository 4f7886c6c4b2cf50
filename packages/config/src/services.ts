import { builtIn } from "@swarmboard/core";
import { agentsOf } from "./charter.ts";
import { isMember } from "./consensus.ts";
import { gatewayIdentity, hasGateway } from "./gateway.ts";
import type { ModelSettings, SwarmSettings } from "./schema.ts";

/** One service of a swarm, however it is deployed. */
export interface Service {
  identity: string;
  /** The user's command. Undefined for Swarmboard's own services, which all run as `swarmboard serve`. */
  run: string | readonly string[] | undefined;
  image: string | undefined;
  replicas: number;
  env: Record<string, string>;
}

/** An agent with no command, image or prompt is only an identity, for a program that runs elsewhere. */
export function servicesOf(swarm: SwarmSettings): Service[] {
  const own = (identity: string, replicas: number, env = {}): Service => ({
    identity,
    run: undefined,
    image: undefined,
    replicas,
    env,
  });
  const { userAgent } = swarm.verifier.sources;
  const agents = Object.entries(swarm.agents)
    .filter(([identity, { run, image, prompt }]) => run ?? image ?? prompt ?? isMember(swarm, identity))
    .map(([identity, { run, image, replicas, env, model }]) => ({
      identity,
      run,
      image,
      replicas,
      env: { ...modelEnv(model ?? swarm.model), ...(userAgent && { SWARMBOARD_USER_AGENT: userAgent }), ...env },
    }));
  const hasCoordinator = agentsOf(swarm).some(({ name }) => name === builtIn.coordinator);
  return [
    own(builtIn.review, swarm.review.replicas, modelEnv(swarm.search.model)),
    own(builtIn.verifier, swarm.verifier.replicas, modelEnv(swarm.verifier.model ?? swarm.model)),
    ...(hasCoordinator ? [own(builtIn.coordinator, 2)] : []),
    ...agents,
    ...(hasGateway(swarm) ? [own(gatewayIdentity, 1)] : []),
  ];
}

function modelEnv(model: ModelSettings | undefined): Record<string, string> {
  if (!model) return {};
  const keyEnv: Record<string, string> = model.keyEnv === undefined ? {} : { SWARMBOARD_MODEL_KEY_ENV: model.keyEnv };
  return { SWARMBOARD_MODEL_URL: model.url, SWARMBOARD_MODEL: model.name, ...keyEnv };
}
