import type { Mistake } from "./mistake.ts";
import type { SwarmSettings } from "./schema.ts";

/** Not reserved: a swarm with no callers may have an agent of this name. */
export const gatewayIdentity = "gateway";

const tokenLengthMin = 16;

export function hasGateway(swarm: SwarmSettings): boolean {
  return Object.keys(swarm.gateway.callers).length > 0;
}

/** The topics that any caller may write. */
export function gatewayWrites(swarm: SwarmSettings): string[] {
  return Object.values(swarm.gateway.callers).flatMap(({ writes }) => writes);
}

/** The tokens that can be used, by caller, and what is wrong with the others. */
export function readCallerTokens(
  swarm: SwarmSettings,
  env: Record<string, string | undefined>,
): { tokens: Map<string, string>; problems: string[] } {
  const given = Object.entries(swarm.gateway.callers).map(([name, { tokenEnv }]) => ({
    name,
    tokenEnv,
    token: env[tokenEnv]?.trim() ?? "",
  }));
  const tokens = new Map<string, string>();
  const problems: string[] = [];
  for (const { name, tokenEnv, token } of given) {
    let problem: string | undefined;
    if (token === "") problem = "is not set";
    else if (token.length < tokenLengthMin) problem = `is under ${tokenLengthMin} characters`;
    else if (!/^[!-~]+$/.test(token)) problem = "holds a space, or a character that is not ASCII";
    else if (given.some((other) => other.name !== name && other.token === token)) problem = "is another caller's too";
    const advice = `Make one with: export ${tokenEnv}=$(openssl rand -hex 20)`;
    if (problem) problems.push(`The token of the caller "${name}", ${tokenEnv}, ${problem}. ${advice}`);
    else tokens.set(name, token);
  }
  return { tokens, problems };
}

export function findGatewayMistakes(swarm: SwarmSettings): Mistake[] {
  if (!hasGateway(swarm)) return [];
  const mistakes: Mistake[] = [];
  const note = (path: PropertyKey[], message: string | false): void => {
    if (message) mistakes.push({ path, message });
  };
  const { port, callers } = swarm.gateway;
  const isTaken = Object.hasOwn(swarm.agents, gatewayIdentity);
  note(["agents", gatewayIdentity], isTaken && "In a swarm with callers this is the gateway's name. Choose another.");
  note(["gateway"], [swarm.broker.port, swarm.review.port].includes(port) && `The broker or review has port ${port}.`);
  for (const [name, { writes }] of Object.entries(callers)) {
    const at = ["gateway", "callers", name];
    const advice = "A caller's name goes into addresses: use up to 40 ASCII letters, digits, - and _.";
    note(at, !/^[\w-]{1,40}$/.test(name) && advice);
    note(at, writes.length === 0 && 'List under "writes" the topics that this caller submits to.');
    for (const [index, topic] of writes.entries()) {
      const [place, quoted] = [[...at, "writes", index], JSON.stringify(topic)];
      note(place, !Object.hasOwn(swarm.topics, topic) && `The topic ${quoted} is not declared under "topics".`);
      note(place, swarm.topics[topic]?.contention === "owned" && `Only the agent that owns ${quoted} may write it.`);
    }
  }
  return mistakes;
}
