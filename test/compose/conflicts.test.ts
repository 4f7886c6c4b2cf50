// SWARMBOARD_TEST_COMPOSE=1 npm test -- test/compose/conflicts.test.ts
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { cliCommand } from "@swarmboard/deploy";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/cli.ts";
import { stack } from "./stack.ts";

const yaml = `
board: prices
topics:
  prices: { claims: text, conflicts: true, recheck: 1s }
agents:
  site: { writes: prices, run: node site.mjs }
verifier: { sources: { hosts: "site:8000" } }`;
/** A page gives the price that its path names, unless /tmp/price names another. */
const site = `
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
createServer(({ url }, response) => {
  const dollars = existsSync("/tmp/price") ? readFileSync("/tmp/price", "utf8").trim() : url.slice(1);
  response.writeHead(200, { "content-type": "text/plain" }).end("The Pro plan costs $" + dollars + " a month.");
}).listen(8000);`;
const slowly = { interval: 500, timeout: 120_000 };

test.runIf(process.env.SWARMBOARD_TEST_COMPOSE)(
  "in containers, a conflict is marked and settled, and what was kept goes out of date",
  { timeout: 600_000 },
  async () => {
    const folder = await scratchFolder();
    writeFileSync(join(folder, "swarm.yaml"), yaml);
    writeFileSync(join(folder, "site.mjs"), site);
    const [program, ...args] = cliCommand("compose");
    execFileSync(program, args, { cwd: folder });
    const { compose, operator } = await stack(join(folder, "docker-compose.yml"));
    await compose("up", "-d", "--wait");
    const { board } = await operator();
    const cli = (...words) => compose("run", "--rm", "cli", ...words.map(String));
    const claim = async (dollars: number) => {
      const text = `The Pro plan costs $${dollars} a month.`;
      return (await board.append("prices", { text }, { sources: [`http://site:8000/${dollars}`] })).seq;
    };

    const [kept, dropped] = [await claim(49), await claim(59)];
    await expect.poll(() => board.get(kept), slowly).toMatchObject({ standing: "live", disputed: [dropped] });
    expect(await cli("conflicts")).toContain(`#${kept} and #${dropped} (figure): open`);
    expect(await cli("settle", kept, dropped, "--keep", kept)).toContain(`Retracted #${dropped}`);
    expect(await board.get(kept)).not.toHaveProperty("disputed");

    await compose("exec", "-T", "site", "sh", "-c", "echo 79 >/tmp/new && mv /tmp/new /tmp/price");
    await expect.poll(() => board.get(kept), slowly).toMatchObject({ standing: "flagged", outdated: [kept] });
  },
);
