// consensus-2 is an export of a board under version 2 of the consensus rules, with grouped answers, a snapshot,
// forged decisions and a person's correction. Never regenerate it. Python's tests read it too.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";

const stored = fileURLToPath(new URL("consensus-2", import.meta.url));
const { head, skipped } = JSON.parse(readFileSync(join(stored, "expected.json"), "utf8"));

test("decisions under version 2 replay to the blocks that their members sealed, and the forgeries are named", async () => {
  const { history } = JSON.parse((await cli(stored, "audit", "export.jsonl", "--json")).stdout);
  expect(history.consensus).toMatchObject({ blocks: 11, certified: 11, head });
  expect(history.consensus.findings).toMatchObject(
    Object.keys(skipped).map((seq) => ({ code: "false_decision", seq: Number(seq), writer: "node-1" })),
  );
});
