// Bundles the workspace's packages into dist/, which is what ships. Third-party packages stay external.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";
import { buildConsole } from "./build-console.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));

/** Output name in dist/, and its source. */
const entryPoints = {
  cli: "packages/cli/src/main.ts",
  index: "packages/sdk/src/index.ts",
  retriever: "services/retriever/src/main.ts",
  summarizer: "services/summarizer/src/main.ts",
  analyst: "services/analyst/src/main.ts",
  "verifier-worker": "services/verifier/src/worker.ts",
  langgraph: "packages/langgraph/src/index.ts",
  testing: "packages/testing/src/public.ts",
};

/** @returns {Promise<void>} */
export async function build() {
  rmSync(join(root, "dist"), { recursive: true, force: true });
  await esbuild.build({
    absWorkingDir: root,
    entryPoints,
    outdir: "dist",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    packages: "external",
    logLevel: "warning",
  });
  await buildConsole(root);
}
