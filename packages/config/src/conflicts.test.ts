import { expect, test } from "vitest";
import { charterOf } from "./charter.ts";
import { parseSwarm } from "./swarm-file.ts";

const parse = (topic: string, rest = "") =>
  parseSwarm(`board: b\ntopics: { facts: { ${topic} } }\nagents: { ada: { writes: facts } }\n${rest}`, "swarm.yaml");
const secret = "claims: text, conflicts: true, readers";

test.each([
  ["conflicts: true", "", 'Add "claims"'],
  ["claims: text, recheck: 1h, sample: 0.5", "", 'Remove "sample"'],
  ["claims: text, recheck: 0.5s", "", "under a second"],
  ["claims: text, conflicts: always", "", 'true, false or "task"'],
  ["claims: text, policy: { outdated: redo }", "", 'Add "recheck'],
  ["claims: text, conflicts: true, policy: { conflict: consensus }", "", "no members"],
  [`${secret}: ada, policy: { conflict: consensus }`, "erasable: true\nconsensus: { members: 4 }", "is private"],
  [`${secret}: []`, "erasable: true", '"ada" could learn'],
  [`${secret}: [], contention: sequential`, "erasable: true", '"ada" could learn'],
])("%s is refused", (topic, rest, message) => {
  expect(() => parse(topic, rest)).toThrow(message);
});

test("only conflicts shut out a client of the first release", () => {
  const requires = (topic: string) => charterOf(parse(topic), () => []).requires;
  expect(requires("claims: text, recheck: 1h")).toBeUndefined();
  expect(requires("claims: text, conflicts: task")).toEqual(["conflicts"]);
});
