import { expect, test } from "vitest";
import { cycleProblems, importProblems } from "../infra/check-imports.mjs";

test.each([
  ["packages/core/src/a.ts", 'import { connect } from "@swarmboard/board";', /not below it/],
  ["packages/board/src/a.ts", 'const agent = await import("@swarmboard/agent");', /not below it/],
  ["packages/agent/src/a.ts", 'export {\n  x,\n} from "@swarmboard/review";', /is a service/],
  ["packages/sdk/src/a.ts", 'import "@swarmboard/consensus-node";', /is a service/],
  ["services/analyst/src/a.ts", 'import { a } from "@swarmboard/summarizer";', /is a service/],
  ["services/review/src/a.ts", 'import { a } from "@swarmboard/cli";', /has no layer/],
  ["packages/core/src/a.ts", 'import { readFile } from "node:fs/promises";', /is pure/],
  ["packages/core/src/a.ts", "const now = Date.now();", /is pure/],
  ["services/review/src/a.ts", 'import "../../../packages/core/src/names.ts";', /another package/],
])("the import check fails on %s with %s", (path, text, problem) => {
  expect(importProblems(path, text)).toEqual([expect.stringMatching(problem)]);
});

test("the import check passes what points down", () => {
  expect(importProblems("packages/agent/src/a.ts", 'import "./b.ts";\nimport { a } from "@swarmboard/board";')).toEqual(
    [],
  );
});

test("the command line may start a service", () => {
  expect(importProblems("packages/cli/src/a.ts", 'await import("@swarmboard/review");')).toEqual([]);
});

test("the import check names a cycle, even one of types, and passes a diamond", () => {
  const files = { "a.ts": 'import "./b.ts";\nimport "./c.ts";', "b.ts": 'import "./c.ts";', "c.ts": "" };
  expect(cycleProblems(new Map(Object.entries(files)))).toEqual([]);
  const cyclic = { ...files, "c.ts": 'import type { B } from "./b.ts";' };
  expect(cycleProblems(new Map(Object.entries(cyclic)))).toEqual(["an import cycle: b.ts -> c.ts -> b.ts"]);
});
