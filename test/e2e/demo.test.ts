import { expect, test } from "vitest";
import { cli, scratchFolder } from "../support/cli.ts";

test("the demo spreads two mistakes, catches both, and repairs the report", async () => {
  const { code, stdout } = await cli(await scratchFolder(), "demo");
  const [opening, unchecked, checked, repaired] = stdout.split(/^== Run \d.*$/m);
  expect(code).toBe(0);
  expect(opening).toContain("injected");
  expect(unchecked).toMatch(/page says.*4\.2%[\s\S]*recommendation: Adopt\n.*42%.*50,000/);
  expect(unchecked).not.toMatch(/flagged|WITHDRAWN/);
  expect(checked).toMatch(/retriever +flagged[\s\S]*summarizer +flagged/);
  expect(checked).toMatch(/WITHDRAWN[\s\S]*contradicted.*42%.*4\.2%[\s\S]*unsupported.*50,000/);
  expect(repaired).toMatch(/analyst: live\n +recommendation: Do not adopt yet\n +because: [^\n]*4\.2%/);
  expect(repaired).not.toContain("WITHDRAWN");
});
