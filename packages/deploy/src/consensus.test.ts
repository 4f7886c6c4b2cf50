import { charterOf, parseSwarm } from "@swarmboard/config";
import { expect, test } from "vitest";
import { servicesOf } from "./programs.ts";

const parse = (text) => parseSwarm(`board: b\n${text}`, "/swarm.yaml");

test("an empty consensus section is ten members with a process each, five of them miners", () => {
  const swarm = parse("consensus:");
  expect(servicesOf(swarm).filter(({ identity }) => identity.startsWith("node-"))).toHaveLength(10);
  expect(charterOf(swarm, () => []).consensus.rules).toMatchObject({ mode: "pot", miners: 5, rounds: 2 });
});

test("a member declared as an agent keeps its own program", () => {
  const { agents } = parse("consensus: { members: [a, b], run: shared }\nagents: { a: { run: own } }");
  expect([agents.a.run, agents.b.run]).toEqual(["own", "shared"]);
});

test.each([
  ["consensus: { members: 4, miners: 4 }", /consensus.miners: 4 miners among 4 members leave no worker/],
  ["consensus: { members: 1 }", /consensus.members/],
  ["consensus: { members: [a, a] }", /listed twice/],
  ["consensus: { members: [a, verifier] }", /own identities/],
  ["consensus: { quorum: 3 }", /consensus.quorum: There is no such setting/],
  ["consensus:\nagents: { spy: { writes: consensus/decisions } }", /Only the members/],
  ["consensus:\nagents: { node-1: { writes: consensus/questions } }", /A member may not ask/],
  ["consensus:\ntopics: { consensus/protocol: { held: true } }", /can be held/],
])("%j is refused", (text, message) => expect(() => parse(text)).toThrow(message));
