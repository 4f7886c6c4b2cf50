import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { cliCommand, type LocalSwarm } from "@swarmboard/deploy";
import { onTestFinished } from "vitest";

/** A client of `swarmboard mcp`, which is closed when the test ends. */
export async function mcpHost(local: LocalSwarm, identity: string): Promise<Client> {
  const { url, credentials } = local.access(identity);
  const [command, ...args] = cliCommand("mcp", "--as", identity);
  const env = { SWARMBOARD_URL: url, SWARMBOARD_CREDENTIALS: credentials };
  const client = new Client({ name: "test", version: "1" });
  onTestFinished(() => client.close());
  await client.connect(new StdioClientTransport({ command, args, env, stderr: "ignore" }));
  return client;
}
