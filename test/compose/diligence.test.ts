// Runs examples/diligence and a gateway on a real engine: SWARMBOARD_TEST_COMPOSE=1 npm test -- test/compose/diligence.test.ts
import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, packageFolder } from "@swarmboard/deploy";
import { expect, onTestFinished, test, vi } from "vitest";
import { cli, scratchFolder } from "../support/cli.ts";
import { customer, loan, question, scriptedReply } from "../support/scripted-diligence.ts";
import { stack } from "./stack.ts";

// The model runs in the project's own network, as a service beside the generated ones.
const modelProgram = `
import { createServer } from "node:http";
const [loan, customer] = ${JSON.stringify([loan, customer])};
${scriptedReply}
createServer(async (request, response) => {
  const content = scriptedReply(JSON.parse(Buffer.concat(await request.toArray())));
  response.setHeader("content-type", "application/json");
  response.end(JSON.stringify({ choices: [{ message: { role: "assistant", content }, finish_reason: "stop" }] }));
}).listen(8080);
`;

test.runIf(process.env.SWARMBOARD_TEST_COMPOSE)(
  "a caller gets a checked report from the example in containers",
  { timeout: 600_000 },
  async () => {
    const folder = await scratchFolder();
    cpSync(join(packageFolder(), "examples/diligence"), folder, { recursive: true });
    writeFileSync(join(folder, "model.mjs"), modelProgram);
    appendFileSync(
      join(folder, "swarm.yaml"),
      `model: { url: "http://model:8080/v1", name: scripted }
gateway: { callers: { shop: { tokenEnv: SHOP_TOKEN, writes: questions } } }`,
    );
    const yaml = readFileSync(join(folder, "swarm.yaml"), "utf8");
    writeFileSync(join(folder, "swarm.yaml"), yaml.replace("agents:\n", "agents:\n  model: { run: node model.mjs }\n"));
    expect((await cli(folder, "compose")).code).toBe(0);
    const [port, token] = [await freePort(0), "0123456789abcdef"];
    vi.stubEnv("SWARMBOARD_GATEWAY_PORT", String(port));
    vi.stubEnv("SHOP_TOKEN", token);
    onTestFinished(() => vi.unstubAllEnvs());
    const { compose } = await stack(join(folder, "docker-compose.yml"));
    await compose("up", "-d", "--wait");

    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    const call = (path, options) => fetch(`http://127.0.0.1:${port}/v1/${path}`, { headers, ...options });
    const body = JSON.stringify({ topic: "questions", body: { text: question } });
    const { task } = await (await call("tasks", { method: "POST", body })).json();
    expect(await (await call(`tasks/${task}/result?timeoutMs=120000`)).json()).toMatchObject({
      checks: { supported: 3 },
      entries: [{ body: { text: `${loan} ${customer}` } }],
    });
    expect(await (await call(`tasks/${task}/report`)).text()).toContain("loan-terms.txt");
  },
);
