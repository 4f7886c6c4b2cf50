import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: workspaceAliases() },
  test: {
    include: ["{packages,services}/*/src/**/*.test.ts", "test/**/*.test.ts"],
    // Generous because tests wait on conditions: these only bound a hang.
    testTimeout: 120_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
    globalSetup: "test/global-setup.ts",
    env: { SWARMBOARD_LOG_LEVEL: process.env.SWARMBOARD_LOG_LEVEL ?? "fatal" },
    expect: { poll: { timeout: 60_000, interval: 25 } },
  },
});

function workspaceAliases(): Record<string, string> {
  const aliases: Record<string, string> = {};
  for (const group of ["packages", "services"]) {
    for (const name of readdirSync(new URL(group, import.meta.url))) {
      aliases[`@swarmboard/${name}`] = fileURLToPath(new URL(`${group}/${name}/src/index.ts`, import.meta.url));
    }
  }
  return aliases;
}
