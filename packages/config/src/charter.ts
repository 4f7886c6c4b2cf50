import { type AgentCharter, builtIn, type Charter, type TopicCharter } from "@swarmboard/core";
import { gatewayIdentity, gatewayWrites, hasGateway } from "./gateway.ts";
import type { AgentSettings, SwarmSettings } from "./schema.ts";

/** The topic that takes what others write to a sequential topic. */
export function submissionsOf(topic: string): string {
  return `${topic}/submissions`;
}

/** Everyone who needs a key. */
export function identitiesOf(swarm: SwarmSettings): string[] {
  const { admin, system, operator, review, verifier } = builtIn;
  const gateway = hasGateway(swarm) ? [gatewayIdentity] : [];
  return [admin, system, operator, review, verifier, ...gateway, ...agentsOf(swarm).map(({ name }) => name)];
}

export function charterOf(swarm: SwarmSettings, publicKeys: (identity: string) => string[]): Charter {
  const requires = [
    // A client that cannot check a decision's seals would act on a forged one.
    ...(swarm.consensus?.version === 2 ? ["consensus-2"] : []),
    ...(Object.values(swarm.topics).some(({ conflicts }) => conflicts) ? ["conflicts"] : []),
    ...(swarm.erasable ? ["erasable"] : []),
  ];
  return {
    name: swarm.board,
    replicas: swarm.broker.replicas,
    topics: topicsOf(swarm),
    agents: agentsOf(swarm),
    identities: identitiesOf(swarm).map((name) => ({ name, publicKeys: publicKeys(name) })),
    limits: swarm.limits,
    ...(swarm.consensus && { consensus: consensusOf(swarm.consensus) }),
    ...(requires.length > 0 && { requires }),
  };
}

function consensusOf(settings: NonNullable<SwarmSettings["consensus"]>): Charter["consensus"] {
  const { members, version, mode, miners, rounds, attempts, thinkMs, replyMs } = settings;
  return { members, rules: { ...(version === 2 && { version }), mode, miners, rounds, attempts, thinkMs, replyMs } };
}

export function topicsOf(swarm: SwarmSettings): TopicCharter[] {
  return Object.entries(swarm.topics).flatMap(
    ([name, { claims, held, output, contention, readers, policy }]): TopicCharter[] => {
      const agents = Object.entries(swarm.agents).filter(([, { writes }]) => writes.includes(name));
      const writers = [...agents.map(([agent]) => agent), ...(contention === "owned" ? [] : [builtIn.operator])];
      if (gatewayWrites(swarm).includes(name)) writers.push(gatewayIdentity);
      const redo = (policy.exposed ?? swarm.review.policy.exposed) === "redo" && { redoExposed: true };
      if (contention !== "sequential")
        return [{ name, writers, claims, held, output, contention, ...(readers && { readers }), ...redo }];
      const submissions = submissionsOf(name);
      const privacy = readers && { readers: [...readers, builtIn.coordinator] };
      return [
        { name, writers: [builtIn.coordinator], claims, held, output, contention, submissions, ...privacy },
        { name: submissions, writers, claims: [], held: false, output: false, contention: "open", ...privacy },
      ];
    },
  );
}

export function agentsOf(swarm: SwarmSettings): AgentCharter[] {
  const agents = Object.entries(swarm.agents).map(([name, agent]) => agentOf(name, agent));
  const reads = topicsOf(swarm).flatMap(({ submissions }) => submissions ?? []);
  if (reads.length === 0) return agents;
  // One submission at a time across all replicas. A short wait is what lets a standby take over soon.
  const queue = { ordered: true, ownEntries: false, concurrency: reads.length, ackWaitMs: 5000 };
  const view = { reduce: "latest", tokensMax: 4000 } as const;
  return [...agents, { name: builtIn.coordinator, reads, ...queue, attemptsMax: 3, retryDelayMs: 500, view }];
}

function agentOf(name: string, agent: AgentSettings): AgentCharter {
  const { version, ordered, ownEntries, concurrency, attemptsMax, retryDelayMs, ackWaitMs, focus } = agent;
  const where = agent.view.where && Object.entries(agent.view.where).map(([path, values]) => ({ path, values }));
  const queue = { ordered, ownEntries, concurrency, attemptsMax, retryDelayMs, ackWaitMs };
  const rerun = agent.rerunOnRelease && { rerunOnRelease: true };
  return { name, version, reads: [...new Set(agent.reads)], ...queue, ...rerun, focus, view: { ...agent.view, where } };
}
