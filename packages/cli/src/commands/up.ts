import type { LocalSwarm } from "@swarmboard/deploy";
import { type Command, InvalidArgumentError, Option } from "commander";
import { swarmCommand } from "../options.ts";
import { plain, print } from "../terminal.ts";

export function registerUp(program: Command): void {
  swarmCommand(program, "up", "Run the broker and every service of a swarm until Ctrl-C; its data is kept")
    .addOption(
      new Option(
        "--metrics-port <port>",
        "serve /health and /metrics: review on this port, each other replica on the next",
      )
        .env("SWARMBOARD_METRICS_PORT")
        .argParser(parsePort),
    )
    .action(up);
}

function parsePort(text: string): number | undefined {
  if (text === "") return undefined;
  if (/^[1-9]\d{0,4}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Expected a port from 1 to 65535.");
}

async function up(options: { swarm?: string; metricsPort?: number }): Promise<void> {
  const { chooseJudge, loadSwarm, readCallerTokens } = await import("@swarmboard/config");
  const { BoardError } = await import("@swarmboard/core");
  const { servicesOf, startLocalSwarm } = await import("@swarmboard/deploy");
  const { consoleLink } = await import("../console-link.ts");
  const { onShutdown, pause } = await import("@swarmboard/board");
  const swarm = await loadSwarm(options.swarm);
  (await import("../model-check.ts")).requireModels(swarm);
  const { problems } = readCallerTokens(swarm, process.env);
  if (problems.length > 0) throw new BoardError("bad_config", problems.join("\n"));
  const runsNode = Object.values(swarm.agents).some(({ run }) => /\b(node|npx|npm|tsx)\b/.test(String(run)));
  if (runsNode) (await import("../linking.ts")).linkPackages(swarm.folder);
  const { signal, release } = onShutdown();
  try {
    const local = await startLocalSwarm(swarm, {
      metricsPort: options.metricsPort || undefined,
      signal,
      onLine: (label, line) => print(plain(`${label} | ${readable(line)}`)),
    });
    const services = servicesOf(swarm).filter(({ identity }) => local.replicas(identity).length > 0);
    const names = services.map(({ identity, replicas }) => (replicas > 1 ? `${identity} x${replicas}` : identity));
    print(plain(`Board "${swarm.board}" is up at ${local.broker.url}, with ${names.join(", ")}. Ctrl-C stops it.`));
    if (swarm.verifier.replicas > 0) {
      const { judge, model, limits } = chooseJudge(swarm, process.env);
      print(plain(`The judge is ${judge}${model ? ` (${model})` : ""}. ${limits}`));
    }
    for (const { identity } of services) {
      const ports = local.replicas(identity).flatMap(({ program }) => program.env?.SWARMBOARD_METRICS_PORT || []);
      if (ports.length > 0) print(plain(`${identity} serves /health and /metrics on port ${ports.join(", ")}.`));
    }
    // Review answers once it has read the board. If it has no console, its own log says why.
    consoleLink(local, signal).then(
      (link) => print(`Review console: ${link}`),
      () => {},
    );
    while (!signal.aborted) await pause(3_600_000, signal);
    print("Stopping: agents finish what they have begun. Ctrl-C again stops them at once.");
    await stopUnlessHurried(local);
  } catch (error) {
    if (error !== signal.reason) throw error;
    print("Stopped before the swarm was up.");
  } finally {
    release();
  }
}

async function stopUnlessHurried(local: LocalSwarm): Promise<void> {
  const startedMs = Date.now();
  const hurry = (): void => {
    // npm passes a terminal's Ctrl-C on, so one press arrives twice.
    if (Date.now() - startedMs < 500) return;
    process.off("SIGINT", hurry);
    print("Stopping at once. Unfinished work is done again at the next start.");
    void local.kill();
  };
  process.on("SIGINT", hurry);
  await local.stop().finally(() => process.off("SIGINT", hurry));
}

/** Services log JSON. A terminal gets the message; a pipe gets the line as it is. */
function readable(line: string): string {
  if (!process.stdout.isTTY || !line.startsWith('{"level"')) return line;
  try {
    const { level, entry, msg } = JSON.parse(line) as { level: string; entry?: number; msg?: string };
    return [level === "info" ? "" : `${level}:`, entry ? `#${entry}` : "", msg].filter(Boolean).join(" ");
  } catch {
    return line;
  }
}
