import { join, resolve } from "node:path";
import { type Command, Option } from "commander";
import { swarmCommand } from "../options.ts";
import { plain, print } from "../terminal.ts";

interface Options {
  swarm?: string;
  out?: string;
  nodes?: string;
  post?: string;
}

export function registerCompose(program: Command): void {
  swarmCommand(program, "compose", "Write a docker-compose.yml that runs each service of a swarm in its own container")
    .option("--out <file>", "where to write it (default: docker-compose.yml beside swarm.yaml)")
    .addOption(
      new Option("--nodes <count>", "brokers, and copies of each stream (default: broker.replicas)").choices([
        "1",
        "3",
        "5",
      ]),
    )
    .option("--post <topic=json>", "an entry to post at the first start")
    .action(compose);
}

async function compose({ swarm: where, out, nodes, post }: Options): Promise<void> {
  const { loadSwarm } = await import("@swarmboard/config");
  const { writeCompose } = await import("@swarmboard/deploy");
  const swarm = await loadSwarm(where);
  const path = resolve(out ?? join(swarm.folder, "docker-compose.yml"));
  const notes = await writeCompose(swarm, { path, nodes: nodes === undefined ? undefined : Number(nodes), post });
  const flag = path === resolve("docker-compose.yml") ? "" : " -f FILE";
  for (const line of [`Wrote ${path}. Start it with "docker compose${flag} up".`, ...notes]) print(plain(line));
}
