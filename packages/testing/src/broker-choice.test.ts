import { expect, test } from "vitest";
import { chooseBroker } from "./broker-choice.ts";

const engine = async () => undefined;
const noEngine = async () => "no container engine answers";

test.each([
  [undefined, engine, "testcontainers"],
  ["", noEngine, "embedded"],
  ["embedded", engine, "embedded"],
  ["testcontainers", engine, "testcontainers"],
])("SWARMBOARD_TEST_BROKER=%s with %o gives %s", async (wanted, findProblem, kind) => {
  expect((await chooseBroker(wanted, findProblem)).kind).toBe(kind);
});

test("a fallback says why, and a broker asked for by name has none", async () => {
  expect((await chooseBroker(undefined, noEngine)).description).toContain("no container engine answers");
  await expect(chooseBroker("testcontainers", noEngine)).rejects.toThrow(/no container engine answers/);
  await expect(chooseBroker("docker", engine)).rejects.toThrow(/"docker"; expected/);
});
