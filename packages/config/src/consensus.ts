// The `consensus:` section of swarm.yaml. It stands for some topics and agents, so the rest of a swarm's
// machinery (keys, accounts, processes, compose) treats members like any other agent.
import { consensusTopics } from "@swarmboard/consensus";
import type { Mistake } from "./mistake.ts";
import { agentSchema, type SwarmSettings, topicSchema } from "./schema.ts";

const { questions, protocol, decisions } = consensusTopics;

/** What the file declares itself for these topics and members is kept. */
export function withConsensus(swarm: SwarmSettings): SwarmSettings {
  if (!swarm.consensus) return swarm;
  const { members, run, image } = swarm.consensus;
  const topics = { ...swarm.topics };
  for (const name of [questions, protocol, decisions]) {
    const topic = topics[name] ?? topicSchema.parse({});
    const claims = name === questions || topic.claims.length > 0 ? topic.claims : ["text"];
    // Most questions put to a vote have no source, and each would otherwise fill the review queue.
    topics[name] = {
      ...topic,
      claims,
      output: topic.output || name === decisions,
      policy: { ...(!topic.held && { unverifiable: "ignore" }), ...topic.policy },
    };
  }
  const agents = new Map(Object.entries(swarm.agents));
  for (const name of members) {
    const agent = agents.get(name) ?? agentSchema.parse({});
    const program = (agent.run ?? agent.image) ? {} : { run, image };
    agents.set(name, { ...agent, ...program, writes: [...new Set([...agent.writes, protocol, decisions])] });
  }
  return { ...swarm, topics, agents: Object.fromEntries(agents) };
}

export function isMember(swarm: SwarmSettings, identity: string): boolean {
  return swarm.consensus?.members.includes(identity) ?? false;
}

export function findConsensusMistakes(swarm: SwarmSettings): Mistake[] {
  if (!swarm.consensus) return [];
  const { members, miners } = swarm.consensus;
  const mistakes: Mistake[] = [];
  const note = (path: PropertyKey[], message: string | false): void => {
    if (message) mistakes.push({ path, message });
  };
  note(["consensus", "members"], new Set(members).size < members.length && "A member is listed twice.");
  note(
    ["consensus", "miners"],
    miners >= members.length && `${miners} miners among ${members.length} members leave no worker. Lower it.`,
  );
  for (const name of [questions, protocol, decisions]) {
    const { contention, held } = swarm.topics[name] ?? {};
    note(["topics", name, "contention"], contention !== "open" && "A consensus topic is always open.");
    note(["topics", name, "held"], held === true && name !== decisions && `Only "${decisions}" can be held.`);
  }
  for (const [name, { writes, prompt }] of Object.entries(swarm.agents)) {
    const at = ["agents", name];
    if (isMember(swarm, name)) {
      note([...at, "writes"], writes.includes(questions) && "A member may not ask: it could farm stake that way.");
      note([...at, "prompt"], prompt !== undefined && 'A member has a "model" or a program to run, not a prompt.');
    } else {
      const reserved = writes.find((topic) => topic === protocol || topic === decisions);
      note([...at, "writes"], reserved !== undefined && `Only the members of "consensus" write "${reserved}".`);
    }
  }
  return mistakes;
}
