// Bundles the console's web app, with its libraries, into dist/console/.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as esbuild from "esbuild";

/** @param {string} root @returns {Promise<void>} */
export async function buildConsole(root) {
  const source = join(root, "services/console/src/web");
  const outdir = join(root, "dist/console");
  /** @satisfies {esbuild.BuildOptions} */
  const options = { outdir, bundle: true, minify: true, format: "esm", target: "es2023", logLevel: "warning" };
  const [signIn] = await Promise.all([
    esbuild.build({ ...options, entryPoints: [join(source, "sign-in/sign-in.ts")], format: "iife", write: false }),
    esbuild.build({
      ...options,
      entryPoints: { app: join(source, "main.tsx") },
      define: { "process.env.NODE_ENV": '"production"' },
    }),
  ]);
  // The sign-in page is all that is served without a token, so it holds its own script and style.
  const [script, style] = [".js", ".css"].map((ending) => signIn.outputFiles.find(({ path }) => path.endsWith(ending)));
  const page = readFileSync(join(source, "sign-in/index.html"), "utf8")
    .replace("</head>", () => `<style>${style?.text}</style></head>`)
    .replace("</body>", () => `<script>${script?.text}</script></body>`);
  writeFileSync(join(outdir, "index.html"), page);
}
