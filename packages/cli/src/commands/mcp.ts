import type { Command } from "commander";
import { swarmCommand } from "../options.ts";

export function registerMcp(program: Command): void {
  swarmCommand(program, "mcp", "Serve the board to an MCP host on standard input and output, as one agent")
    .requiredOption("--as <agent>", "an agent that swarm.yaml declares")
    .action(async (options: { as: string; swarm?: string }) => {
      const { onShutdown } = await import("@swarmboard/board");
      const { serveMcp } = await import("@swarmboard/mcp");
      const { findAccess } = await import("../access.ts");
      const { signal, release } = onShutdown();
      const access = (): ReturnType<typeof findAccess> => findAccess(options, options.as);
      await serveMcp({ agent: options.as, version: program.version() ?? "", access, signal }).finally(release);
    });
}
