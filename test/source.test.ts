import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { parseSwarm, servicesOf } from "../packages/config/src/index.ts";
import { sheetRow, xlsx } from "./support/documents.ts";

const cli = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "source-"));
const swarm =
  "board: b\ntopics:\n  notes:\nverifier:\n  sources:\n    hosts: [127.0.0.1]\n    userAgent: Desk (desk@example.com)\n";
mkdirSync(join(folder, "swarm"));
writeFileSync(join(folder, "swarm/swarm.yaml"), swarm);
writeFileSync(join(folder, "a b.xlsx"), xlsx(sheetRow(1, ["Shop", "Staff"]) + sheetRow(2, ["Ash", 4])));
afterAll(() => rmSync(folder, { recursive: true }));

const source = (args, env = {}) =>
  new Promise((resolve) =>
    execFile(process.execPath, [cli, "source", ...args], { cwd: folder, env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );

test("prints a file with no swarm, as text or as blocks", async () => {
  const stdout = "# Sales\n| Shop | Staff |\n|-|-|\n| Ash | 4 |\n";
  expect(await source(["a b.xlsx"])).toEqual({ code: 0, stdout, stderr: "" });
  expect(JSON.parse((await source(["a b.xlsx", "--json"])).stdout)).toMatchObject({
    blocks: [{ kind: "heading" }, { kind: "table", scope: ["Sales"], place: { sheet: "Sales" } }],
    unread: [],
  });
});

test("says when the verifier may not read the file, and why a file cannot be read", async () => {
  expect(await source(["a b.xlsx", "--swarm", "swarm"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Ash"),
    stderr: expect.stringContaining("verifier.sources.folders"),
  });
  expect(await source(["none.txt"])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/source_failed.*not_found/),
  });
});

test("the swarm's user agent is sent, and reaches its agents", async () => {
  const server = createServer((request, response) => response.end(request.headers["user-agent"])).listen(
    0,
    "127.0.0.1",
  );
  onTestFinished(() => server.close());
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/`;
  expect((await source([url, "--swarm", "swarm"])).stdout).toBe("Desk (desk@example.com)\n");
  const { env } = servicesOf(
    parseSwarm(`${swarm}agents:\n  scout:\n    run: node a.js\n    writes: [notes]\n`, "swarm.yaml"),
  ).at(-1);
  expect((await source([url], env)).stdout).toBe("Desk (desk@example.com)\n");
});
