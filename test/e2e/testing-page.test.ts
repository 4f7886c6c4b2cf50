import { execFile } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { startTestBed } from "@swarmboard/testing";
import { expect, test } from "vitest";
import { cli, scratchFolder } from "../support/cli.ts";

test("the example in docs/how-to/testing.md passes in a starter swarm", async () => {
  const folder = await scratchFolder();
  expect((await cli(folder, "init", ".")).code).toBe(0);
  const page = await readFile(new URL("../../docs/how-to/testing.md", import.meta.url), "utf8");
  await writeFile(join(folder, "swarm.test.mjs"), /```js\n(.*?)```/s.exec(page)?.[1] ?? "");
  const args = ["--test", "--test-reporter=tap", "swarm.test.mjs"];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: folder });
  expect(stdout).toMatch(/^ok 1 - a finding is summarized/m);
});

test("a misspelt name under without is refused", async () => {
  const starting = startTestBed({ yaml: "{ board: b, topics: { t: } }", without: ["verifer"] });
  await expect(starting.then((swarm) => swarm.stop())).rejects.toThrow('"without" names "verifer"');
});
