import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { afterAll, expect, test } from "vitest";
import { modelServer } from "./support/model-server.ts";

const cli = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "check-"));
afterAll(() => rmSync(folder, { recursive: true }));

const right = JSON.stringify({ id: "甲", source: "准确率提高了4.2%。", claim: "准确率提高了百分之4.2" });
const wrong = JSON.stringify({ id: 2, source: "Accuracy improved by 4.2%.", claim: "Accuracy improved by 42%." });
const verdicts = [
  { id: "甲", verdict: "supported", suspect: false },
  { id: 2, verdict: "contradicted", suspect: true },
];

const start = (args, env = {}) => spawn(process.execPath, [cli, "check", ...args], { cwd: folder, env });

async function run(args, content = "", env = {}) {
  writeFileSync(join(folder, "rows.jsonl"), content);
  const child = start(args, env);
  const [output, errors, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  return {
    status,
    errors,
    rows: output
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line)),
  };
}

test.each([
  ["a BOM, CRLF and blank lines", `\ufeff${right}\r\n\r\n \r\n${wrong}`],
  ["UTF-16", Buffer.from(`\ufeff${right}\r\n${wrong}\r\n`, "utf16le")],
])("reads a file with %s, and exits 0 whatever the verdicts", async (_, content) => {
  expect(await run(["rows.jsonl"], content)).toMatchObject({ status: 0, errors: "", rows: verdicts });
});

test("names each bad line, judges the others and exits 1", async () => {
  const content = Buffer.concat([
    Buffer.from(`${right}\n{oops\n\n{"source":"x"}\n`),
    Buffer.from([0xc8, 0xb7, 0xc2, 0xca, 0x0a]),
    Buffer.from(wrong),
  ]);
  const { status, errors, rows } = await run(["rows.jsonl"], content);
  expect({ status, rows }).toMatchObject({ status: 1, rows: verdicts });
  expect(errors).toMatch(/line 2: not valid JSON.*\n.*line 4: "claim" is missing\n.*line 5: the line is not UTF-8/);
});

test.each([
  ["a JSON array", `[\n${right},\n${wrong}\n]\n`],
  ["UTF-16 without a byte order mark", Buffer.from(`${right}\n${wrong}\n`, "utf16le")],
  ["an address", JSON.stringify({ source: "https://example.org/paper", claim: "Sales rose 5%." })],
])("says once that it was given %s", async (cause, content) => {
  const { status, errors, rows } = await run(["rows.jsonl"], content);
  expect([status, rows, errors.trim().split("\n")]).toEqual([1, [], [expect.stringContaining(cause)]]);
});

test("reads an HTML source as the verifier does", async () => {
  const source = `<html><nav>Founded in 1999</nav><table><tr><th>Region<th>2022<th>2023<tr><td>North<td>410<td>455</table>`;
  const claims = ["North had 455 in 2023.", "North had 410 in 2023.", "Founded in 1999"];
  const { rows } = await run(["rows.jsonl"], claims.map((claim) => JSON.stringify({ source, claim })).join("\n"));
  expect(rows.map(({ verdict }) => verdict)).toEqual(["supported", "contradicted", "unsupported"]);
});

test("answers a row of standard input before the next arrives", async () => {
  const child = start(["-"]);
  child.stdin.write(`${wrong}\n`);
  const [first] = await once(child.stdout, "data");
  child.stdin.end();
  expect(JSON.parse(first)).toMatchObject(verdicts[1]);
  expect(await once(child, "exit")).toEqual([0, null]);
});

test("thresholds move a verdict by its risk, and a module can be the judge", async () => {
  const judge = `export default { check: (claim, evidence, { question }) => ({ verdict: "supported", risk: 0.4, reason: question }) };`;
  writeFileSync(join(folder, "judge.mjs"), judge);
  const row = JSON.stringify({ source: "Yes.", claim: "Yes.", question: "Is it?" });
  const runs = [[], ["--release", "0.5"], ["--flag", "0.4"]];
  const rows = [];
  for (const flags of runs) rows.push(...(await run(["--judge", "./judge.mjs", ...flags, "rows.jsonl"], row)).rows);
  expect(rows).toMatchObject([
    { verdict: "unverifiable", risk: 0.4 },
    { verdict: "supported", reason: "Is it?" },
    { verdict: "unsupported", suspect: true },
  ]);
});

test("auto asks the configured model, waits out its rate limit, and stops at a bad key", async () => {
  const reply = JSON.stringify({ sentences: [{ n: 1, verdict: "supported", quotes: ["Sales went up"], risk: 5 }] });
  const answers = [{ status: 429, headers: { "retry-after": "6" } }, reply, { status: 401 }];
  const { env, requests } = await modelServer((_, index) => answers[index]);
  const row = JSON.stringify({ source: "Sales went up.", claim: "Sales rose." });
  const args = ["--judge", "auto", "rows.jsonl"];
  expect(await run(args, row, env)).toMatchObject({ status: 0, rows: [{ verdict: "supported", risk: 0.05 }] });
  expect(requests[1].atMs - requests[0].atMs).toBeGreaterThanOrEqual(5900);
  expect(await run(args, row, env)).toEqual({
    status: 1,
    rows: [],
    errors: expect.stringMatching(/^swarmboard check: .*401.*\n$/),
  });
  expect((await run(args, row)).rows[0].judge).toMatch(/^rules/);
});

test.each([
  [["absent.jsonl"], "cannot read absent.jsonl: no such file"],
  [["--judge", "llm", "rows.jsonl"], "needs SWARMBOARD_MODEL_URL"],
])("%j fails with the cause", async (args, cause) => {
  expect(await run(args)).toEqual({ status: 1, errors: expect.stringContaining(cause), rows: [] });
});
