import { expect, test } from "vitest";
import { importProblems } from "../infra/check-imports.mjs";

test.each([
  ["packages/core/src/a.ts", 'import { connect } from "@swarmboard/board";', /not below it/],
  ["packages/board/src/a.ts", 'const agent = await import("@swarmboard/agent");', /not below it/],
  ["packages/agent/src/a.ts", 'export {\n  x,\n} from "@swarmboard/review";', /not below it/],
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
