// Runs examples/consensus on a real engine: SWARMBOARD_TEST_COMPOSE=1 npm test -- test/compose/consensus.test.ts
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { auditConsensus, verifyCertificate } from "@swarmboard/consensus";
import { decide, memberKeys } from "@swarmboard/consensus-runtime";
import { cliCommand, packageFolder } from "@swarmboard/deploy";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { scratchFolder } from "../support/cli.ts";
import { recordsOf } from "../support/members.ts";
import { docker, stack } from "./stack.ts";

test.runIf(process.env.SWARMBOARD_TEST_COMPOSE)(
  "ten members in containers decide with one killed and one lying",
  { timeout: 600_000 },
  async () => {
    const folder = await scratchFolder();
    const example = join(packageFolder(), "examples/consensus");
    cpSync(join(example, "member.js"), join(folder, "member.js"));
    const swarm = parse(readFileSync(join(example, "swarm.yaml"), "utf8"));
    writeFileSync(
      join(folder, "swarm.yaml"),
      JSON.stringify({ ...swarm, agents: { "node-1": { env: { ATTACK: "poison" } } } }),
    );
    const [program, ...args] = cliCommand("compose");
    execFileSync(program, args, { cwd: folder });
    const { compose, ids, operator } = await stack(join(folder, "docker-compose.yml"));
    await compose("up", "-d", "--wait");
    const { board, reader } = await operator();
    const keys = await memberKeys(board);
    expect(await ids(...Object.keys(keys))).toHaveLength(10);

    await docker(["kill", ...(await ids("node-10"))]);
    const { final, standing, certificate } = await decide(board, "What is 17 * 23?");
    expect([final, standing]).toEqual(["391", "live"]);
    expect(verifyCertificate(certificate, keys).ok).toBe(true);
    expect(certificate.block.count.answers).toMatchObject([
      { answer: "391", support: 8 },
      { answer: "401", support: 1 },
    ]);
    expect(certificate.block.faults).toContainEqual({ member: "node-10", code: "silent" });
    expect(auditConsensus(...(await recordsOf({ operator: reader })))).toMatchObject({ certified: 1, findings: [] });
  },
);
