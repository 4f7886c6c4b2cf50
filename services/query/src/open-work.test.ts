import { parseSwarm } from "@swarmboard/config";
import { Lineage } from "@swarmboard/core";
import { expect, test } from "vitest";
import { OpenWork } from "./open-work.ts";

const swarm = parseSwarm("board: work\ntopics: { questions: }\nagents: { writer: { reads: questions } }", "swarm.yaml");

test.each([
  ["another trigger", 1, 1],
  ["its trigger", 2, 0],
  ["the whole task", 0, 0],
])("a rerun whose position is the cause of a run on %s", (_, origin, open) => {
  const lineage = new Lineage();
  for (const seq of [1, 2]) lineage.add({ seq, topic: "questions", task: "t", key: null });
  const rulings = { charter: { agents: [{ name: "writer", reads: ["questions"] }] } };
  const queues = { hasFinished: () => false, isServed: () => true };
  const rerun = { task: "t", seq: 9, trigger: 2, agent: "writer" };
  const output = { seq: 10, task: "t", writer: "writer", run: { cause: 9, origin } };
  expect(new OpenWork({ lineage, rulings }, swarm, { queues }).deliveries([rerun], [output])).toHaveLength(open);
});
