import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Connection, openConnection, untilIdle } from "@swarmboard/board";
import { loadSwarm, type Swarm } from "@swarmboard/config";
import { BoardError, builtIn } from "@swarmboard/core";
import { type LocalSwarm, packageFolder, startLocalSwarm } from "@swarmboard/deploy";

/** The research example on a new board, with its page on a local web server and the verifier not yet started. */
export interface Stage {
  local: LocalSwarm;
  operator: Connection;
  pageUrl: string;
  /** Waits until the running services have done all their work. */
  settle(): Promise<void>;
}

const settleMsMax = 120_000;

/** Nothing is left behind, however `play` ends. */
export async function withStage(signal: AbortSignal, play: (stage: Stage) => Promise<void>): Promise<void> {
  const example = await loadSwarm(join(packageFolder(), "examples", "research"));
  const page = await readFile(join(example.folder, "sources", "reranking.html"));
  const endings: (() => Promise<unknown>)[] = [];
  try {
    const scratch = await mkdtemp(join(tmpdir(), "swarmboard-demo-"));
    endings.push(() => rm(scratch, { recursive: true, force: true }));
    const server = createServer((_, response) => response.writeHead(200, { "content-type": "text/html" }).end(page));
    await once(server.listen(0, "127.0.0.1"), "listening");
    endings.push(() => once(server.close(), "close"));
    const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;

    const output: string[] = [];
    const local = await startLocalSwarm(await withMistakes(example, host, join(scratch, "swarm.yaml")), {
      stateFolder: join(scratch, ".swarmboard"),
      include: (identity) => identity !== builtIn.verifier,
      onLine: (label, line) => void output.push(`${label}: ${line}`),
    });
    endings.push(local.stop);
    const operator = await openConnection(local.access(builtIn.operator));
    endings.push(() => operator.session.close());

    const running = (): Set<string> => {
      signal.throwIfAborted();
      const identities = [...local.keyring.credentials.keys()];
      const failed = identities.find((identity) => local.replicas(identity).some(({ failures }) => failures > 0));
      if (failed) throw new BoardError("service_failed", `The ${failed} failed:\n${output.slice(-20).join("\n")}`);
      return new Set(identities.filter((identity) => local.replicas(identity).length > 0));
    };
    await play({
      local,
      operator,
      pageUrl: `http://${host}/reranking.html`,
      settle: () => untilIdle(operator, running, settleMsMax),
    });
  } finally {
    for (const end of endings.reverse()) await end();
  }
}

/** The services read their settings from the file, so the changed ones are saved as one. */
async function withMistakes({ path: _, folder, ...example }: Swarm, host: string, path: string): Promise<Swarm> {
  const settings = structuredClone(example);
  settings.verifier.sources.hosts = [host];
  settings.verifier.judge = "rules";
  for (const agent of Object.values(settings.agents)) {
    agent.env = { INJECT_MISTAKES: "1", SWARMBOARD_MODEL_URL: "" };
    if (Array.isArray(agent.run)) agent.run[0] = process.execPath;
  }
  await writeFile(path, JSON.stringify(settings));
  return { ...settings, path, folder };
}
