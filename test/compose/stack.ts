import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { boardOf, openConnection } from "@swarmboard/board";
import { freePort } from "@swarmboard/deploy";
import { onTestFinished } from "vitest";

export async function docker(args: string[], options = {}) {
  return (await promisify(execFile)("docker", args, { maxBuffer: 64 * 1024 ** 2, ...options })).stdout;
}

/** A compose project with a name and ports of its own. All that it made is removed when the test ends. */
export async function stack(file: string) {
  const project = `swarmboard-test-${randomBytes(4).toString("hex")}`;
  const ports = await Promise.all([0, 0, 0, 0].map(freePort));
  const variables = ["CONSOLE_PORT", "BROKER_PORT", "BROKER_PORT_2", "BROKER_PORT_3"];
  const env = {
    ...process.env,
    ...Object.fromEntries(variables.map((name, index) => [`SWARMBOARD_${name}`, String(ports[index])])),
    SWARMBOARD_LOG_LEVEL: "info",
  };
  const compose = (...args: string[]) => docker(["compose", "-p", project, "-f", file, ...args], { env });
  const scratch = await mkdtemp(join(tmpdir(), "swarmboard-stack-"));
  onTestFinished(async ({ task }) => {
    if (task.result?.state === "fail") console.error(await compose("logs", "--tail", "15"));
    await compose("down", "--volumes", "--remove-orphans", "--timeout", "0");
    // Its layers stay, as the cache of the next build.
    const tags = await docker(["image", "ls", "--format", "{{.Repository}}:{{.Tag}}", `${project}-swarm`]);
    await docker(["image", "rm", "--no-prune", ...tags.split("\n").filter(Boolean)]).catch(() => {});
    await rm(scratch, { recursive: true, force: true });
  });
  const ids = async (...services: string[]) => (await compose("ps", "-q", ...services)).split("\n").filter(Boolean);
  return {
    compose,
    /** Runs a script in which `docker compose` means this project. */
    shell: (script: string) =>
      promisify(execFile)("sh", ["-ec", script], {
        cwd: scratch,
        env: { ...env, COMPOSE_PROJECT_NAME: project, COMPOSE_FILE: file },
      }),
    ids,
    consolePort: ports[0],
    inspect: async (...services: string[]) => JSON.parse(await docker(["inspect", ...(await ids(...services))])),
    /** From the host, as docs/how-to/deploy.md shows. */
    async operator(nodes = 1) {
      const credentials = join(scratch, "operator.json");
      await writeFile(
        credentials,
        await compose("run", "--rm", "--entrypoint", "cat", "cli", "/run/swarmboard/key.json"),
      );
      const url = ports.slice(1, 1 + nodes).map((port) => `nats://127.0.0.1:${port}`);
      const reader = await openConnection({ url: url.join(","), credentials });
      const board = boardOf(reader);
      onTestFinished(() => board.close());
      return { reader, board };
    },
  };
}
