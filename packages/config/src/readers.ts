import { consensusTopics } from "@swarmboard/consensus";
import { identitiesOf } from "./charter.ts";
import type { Mistake } from "./mistake.ts";
import type { SwarmSettings } from "./schema.ts";

/** The mistakes in who may read a private topic, and in when a topic is erased. */
export function findReaderMistakes(swarm: SwarmSettings): Mistake[] {
  const mistakes: Mistake[] = [];
  const note = (path: PropertyKey[], message: string | false): void => {
    if (message) mistakes.push({ path, message });
  };
  const identities = identitiesOf(swarm);
  const ofConsensus: string[] = swarm.consensus ? Object.values(consensusTopics) : [];
  for (const [topic, { readers, eraseAfter }] of Object.entries(swarm.topics)) {
    if (eraseAfter !== undefined) {
      const at = ["topics", topic, "eraseAfter"];
      note(at, !swarm.erasable && 'Only an erasable board can erase. Add "erasable: true" at the top of the file.');
      note(at, ofConsensus.includes(topic) && "A consensus topic cannot expire: the members replay all of it.");
    }
    if (!readers) continue;
    const at = ["topics", topic, "readers"];
    note(at, !swarm.erasable && 'A private topic is encrypted. Add "erasable: true" at the top of the file.');
    note(at, ofConsensus.includes(topic) && "A consensus topic cannot be private: every reader checks its decisions.");
    for (const [index, reader] of readers.entries()) {
      note([...at, index], !identities.includes(reader) && `${JSON.stringify(reader)} is not declared under "agents".`);
    }
    for (const [agent, { reads, view, focus }] of Object.entries(swarm.agents)) {
      if (readers.includes(agent)) continue;
      const problem = `The topic ${JSON.stringify(topic)} is private. Add ${JSON.stringify(agent)} to its "readers", or take it out here.`;
      note(["agents", agent, "reads"], reads.includes(topic) && problem);
      note(["agents", agent, "view", "topics"], view.topics?.includes(topic) === true && problem);
      note(["agents", agent, "focus"], focus === topic && problem);
    }
  }
  return mistakes;
}
