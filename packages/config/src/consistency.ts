import { builtIn, nameProblem } from "@swarmboard/core";
import { agentsOf, submissionsOf } from "./charter.ts";
import { findConflictMistakes } from "./conflicts.ts";
import { findConsensusMistakes } from "./consensus.ts";
import { findGatewayMistakes } from "./gateway.ts";
import type { Mistake } from "./mistake.ts";
import { findReaderMistakes } from "./readers.ts";
import type { AgentSettings, SwarmSettings } from "./schema.ts";
import { queuesMax } from "./streams.ts";

export type { Mistake };

/** The mistakes that span several parts of a swarm.yaml whose parts are each well formed. */
export function findMistakes(swarm: SwarmSettings): Mistake[] {
  const mistakes = [
    ...findConsensusMistakes(swarm),
    ...findGatewayMistakes(swarm),
    ...findReaderMistakes(swarm),
    ...findConflictMistakes(swarm),
  ];
  const note = (path: PropertyKey[], message: string | undefined | false): void => {
    if (message) mistakes.push({ path, message });
  };
  note(["board"], nameProblem("board", swarm.board));
  note(["topics"], Object.keys(swarm.topics).length === 0 && "Declare at least one topic.");
  const queues = agentsOf(swarm).reduce((total, { reads }) => total + reads.length, 0);
  const tooMany = `The agents need ${queues} queues, one for each topic that each reads, and a board has at most ${queuesMax}.`;
  note(["agents"], queues > queuesMax && `${tooMany} Read fewer topics, or split the swarm over several boards.`);
  const { port, reviewers, viewers } = swarm.review;
  for (const [index, name] of viewers.entries()) {
    const mayRule = name === builtIn.operator || reviewers.includes(name);
    note(
      ["review", "viewers", index],
      mayRule && `${JSON.stringify(name)} is a reviewer, and cannot also be a viewer.`,
    );
  }
  note(["review", "port"], port !== undefined && port === swarm.broker.port && "The broker has this port.");
  note(["verifier", "thresholds"], thresholdsProblem(swarm.verifier.thresholds));
  for (const [name, topic] of Object.entries(swarm.topics)) {
    const at = ["topics", name];
    if (Object.keys(topic.thresholds).length > 0) {
      note([...at, "thresholds"], thresholdsProblem({ ...swarm.verifier.thresholds, ...topic.thresholds }));
    }
    const writers = Object.values(swarm.agents).filter(({ writes }) => writes.includes(name)).length;
    note(at, nameProblem("topic", topic.contention === "sequential" ? submissionsOf(name) : name));
    if (topic.contention === "owned" && writers !== 1) {
      note([...at, "contention"], `An owned topic needs exactly one agent that writes it; ${writers} do.`);
    }
    if (topic.contention === "sequential" && Object.hasOwn(swarm.topics, submissionsOf(name))) {
      note(["topics", submissionsOf(name)], `This name is taken by the submissions to "${name}". Rename it.`);
    }
    if (topic.contention === "optimistic" && topic.held) {
      note([...at, "held"], "An optimistic topic cannot be held: its writers must see the latest version.");
    }
  }
  for (const [name, agent] of Object.entries(swarm.agents)) {
    const at = ["agents", name];
    note(at, nameProblem("agent", name));
    note(at, Object.hasOwn(builtIn, name) && `"${name}" is one of Swarmboard's own identities. Choose another name.`);
    for (const [path, topic] of topicsNamedBy(agent)) {
      const isDeclared = Object.hasOwn(swarm.topics, topic);
      const advice = /[,，、]/.test(topic) ? " Write several as a list, with plain commas: [a, b]." : "";
      const problem = `The topic ${JSON.stringify(topic)} is not declared under "topics".${advice}`;
      note([...at, ...path], !isDeclared && problem);
    }
    for (const [index, writer] of (agent.view.writers ?? []).entries()) {
      const isKnown = Object.hasOwn(swarm.agents, writer) || Object.hasOwn(builtIn, writer);
      note([...at, "view", "writers", index], !isKnown && `${JSON.stringify(writer)} is not declared under "agents".`);
    }
    const searchAdvice = 'Only an agent with a "prompt" takes this. A program calls search() itself.';
    note([...at, "search"], agent.search && agent.prompt === undefined && searchAdvice);
    if (agent.prompt !== undefined) {
      note([...at, "prompt"], (agent.run ?? agent.image) && 'An agent has a "prompt" or a program to run, not both.');
      note([...at, "writes"], agent.writes.length !== 1 && "An agent that is only a prompt writes exactly one topic.");
      note([...at, "reads"], agent.reads.length === 0 && "An agent that is only a prompt must read a topic.");
      const needsKeys = agent.writes.some((topic) => swarm.topics[topic]?.contention === "optimistic");
      note([...at, "writes"], needsKeys && "An agent that is only a prompt writes no keys, so no optimistic topic.");
    }
  }
  return mistakes;
}

function thresholdsProblem({ flag, release }: SwarmSettings["verifier"]["thresholds"]): string | false {
  const isCrossed = flag !== undefined && release !== undefined && release >= flag;
  return isCrossed && `"release" (${release}) must be below "flag" (${flag}).`;
}

function topicsNamedBy(agent: AgentSettings): [PropertyKey[], string][] {
  const listed = (path: string[], topics: string[] = []): [PropertyKey[], string][] =>
    topics.map((topic, index) => [[...path, index], topic]);
  return [
    ...listed(["reads"], agent.reads),
    ...listed(["writes"], agent.writes),
    ...listed(["view", "topics"], agent.view.topics),
    ...listed(["focus"], agent.focus === undefined ? [] : [agent.focus]),
  ];
}
