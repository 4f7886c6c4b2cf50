import { cp, mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { renderReport } from "@swarmboard/operator";
import { startTestBed } from "@swarmboard/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { linkPackages } from "../../packages/cli/src/linking.ts";
import { cli, scratchFolder } from "../support/cli.ts";
import { modelServer } from "../support/model-server.ts";
import { customer, loan, question, scriptedReply } from "../support/scripted-diligence.ts";

const example = join(import.meta.dirname, "../../examples/diligence");

test("its agents are under 150 lines", async () => {
  const texts = ["planner", "researcher", "writer"].map((name) => readFile(join(example, `${name}.mjs`), "utf8"));
  expect((await Promise.all(texts)).join("").split("\n").length).toBeLessThan(150);
});

test("a folder and a question give a checked report, and a wrong finding never reaches the writer", async () => {
  const [path, documents] = await Promise.all([scratchFolder(), scratchFolder()]);
  await cp(example, path, { recursive: true, filter: (name) => !name.endsWith(".swarmboard") });
  linkPackages(path);
  const yaml = await readFile(join(path, "swarm.yaml"), "utf8");
  await writeFile(join(path, "swarm.yaml"), yaml.replace("&documents documents", `&documents ${documents}`));
  await cp(join(example, "documents"), documents, { recursive: true });
  await mkdir(join(documents, "契約 #1"));
  await rename(join(documents, "loan-terms.txt"), join(documents, "契約 #1", "100% final?.txt"));
  await writeFile(join(documents, "photo.png"), Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"));
  await writeFile(join(documents, ".DS_Store"), "");

  const server = await modelServer(scriptedReply);
  for (const [name, value] of Object.entries(server.env)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  const swarm = await startTestBed({ path });
  onTestFinished(swarm.stop);
  const { task } = await swarm.board.submit("questions", { text: question });
  const result = await swarm.board.result(task, { timeoutMs: 90_000 });

  expect(result.entries.map(({ body }) => body)).toEqual([
    { text: `${loan} ${customer}`, unread: [`file:${documents}/photo.png`] },
  ]);
  expect(result).toMatchObject({ checks: { supported: 3, unchecked: 0 }, subtasks: { done: 3, failed: 1 }, cases: [] });
  const { entries } = await swarm.board.read({ topics: ["findings"] });
  expect(entries.filter(({ body }) => body.text.includes("41")).map(({ standing }) => standing)).toEqual(["held"]);
  const prompts = server.requests.map(({ messages }) => messages.at(-1).content);
  const toWriter = prompts.filter((text) => text.startsWith("Answer the question"));
  expect(toWriter.map((text) => text.includes("41 million"))).toEqual([false]);
  expect(server.requests.filter(({ tools, stream }) => tools || stream)).toEqual([]);
  expect(await renderReport(swarm.operator, task, { format: "markdown" })).toContain("board-minutes.md");

  await Promise.all(["board-minutes.md", "契約 #1"].map((name) => rm(join(documents, name), { recursive: true })));
  const { url, credentials } = swarm.local.access("operator");
  vi.stubEnv("SWARMBOARD_URL", url);
  vi.stubEnv("SWARMBOARD_CREDENTIALS", credentials);
  const ran = await cli(path, "run", "--topic", "questions", "--timeout", "60s", question);
  expect(ran).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("\nnote: The documents say nothing on this.\n"),
  });
  expect(ran.stderr).toMatch(/^working \w+/m);
});
