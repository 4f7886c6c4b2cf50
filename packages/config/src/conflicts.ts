// The settings for conflicts and rechecks in swarm.yaml.
import { overseers } from "@swarmboard/core";
import { topicsOf } from "./charter.ts";
import type { Mistake } from "./mistake.ts";
import type { SwarmSettings } from "./schema.ts";

export function findConflictMistakes(swarm: SwarmSettings): Mistake[] {
  const mistakes: Mistake[] = [];
  const note = (path: PropertyKey[], message: string | false): void => {
    if (message) mistakes.push({ path, message });
  };
  const noMembers = !swarm.consensus && 'There are no members to settle a conflict. Add a "consensus:" section.';
  if (swarm.review.policy.conflict === "consensus") note(["review", "policy", "conflict"], noMembers);
  for (const [name, topic] of Object.entries(swarm.topics)) {
    const at = ["topics", name];
    for (const setting of ["conflicts", "recheck"] as const) {
      if (!topic[setting]) continue;
      note([...at, setting], topic.claims.length === 0 && `"${setting}" works on claims. Add "claims" to the topic.`);
      note([...at, "sample"], topic.sample < 1 && `"${setting}" needs every claim checked. Remove "sample".`);
    }
    const { conflict, outdated } = topic.policy;
    if (conflict === "consensus") note([...at, "policy", "conflict"], noMembers);
    if (conflict === "consensus" && topic.readers)
      note(
        [...at, "policy", "conflict"],
        "Every agent can read what the members are asked, and this topic is private.",
      );
    if (conflict) note([...at, "policy", "conflict"], !topic.conflicts && 'Add "conflicts: true" to the topic.');
    if (outdated)
      note([...at, "policy", "outdated"], !topic.recheck && 'Add "recheck: 1d", or the like, to the topic.');
  }
  const topics = topicsOf(swarm);
  for (const { name, readers, writers, submissions } of topics) {
    if (!readers || !swarm.topics[name]?.conflicts) continue;
    const submitters = topics.find((topic) => topic.name === submissions)?.writers;
    const outsider = (submitters ?? writers).find((writer) => ![...readers, ...overseers].includes(writer));
    const risk = `By writing guesses and seeing which are disputed, "${outsider}" could learn what others wrote.`;
    note(["topics", name, "conflicts"], outsider !== undefined && `${risk} Add it to "readers".`);
  }
  return mistakes;
}
