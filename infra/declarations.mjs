// Builds types/: the declarations of the public entry points and of what they mention, and nothing else.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import { transformSync } from "esbuild";
import { rollup } from "rollup";
import { dts } from "rollup-plugin-dts";

const root = fileURLToPath(new URL("..", import.meta.url));

/** Output name, and its source. Each has a line under `exports` in package.json.
 * @type {Record<string, string>} */
const entryPoints = {
  index: "packages/sdk/src/index.ts",
  langgraph: "packages/langgraph/src/index.ts",
  testing: "packages/testing/src/public.ts",
};

/** @returns {Promise<Map<string, string>>} the text of each file, by its name */
export async function buildDeclarations() {
  // Inside node_modules, where the compiler finds third-party types and git sees nothing.
  const scratch = mkdtempSync(join(root, "node_modules", ".declarations-"));
  try {
    emit(scratch);
    const bundle = await rollup({
      input: Object.fromEntries(
        Object.entries(entryPoints).map(([name, source]) => [name, join(scratch, source.replace(/\.ts$/, ".d.ts"))]),
      ),
      plugins: [{ name: "workspace", resolveId: (id, importer) => resolveIn(scratch, id, importer) }, dts()],
      treeshake: { moduleSideEffects: false },
      onwarn(warning) {
        // A type that signatures mention need not be exported by name.
        const isMeant = warning.code === "UNUSED_EXTERNAL_IMPORT" || /private shared type/.test(warning.message);
        if (!isMeant) throw new Error(warning.message);
      },
    });
    const { output } = await bundle.generate({
      entryFileNames: "[name].d.ts",
      chunkFileNames: "shared.d.ts",
      minifyInternalExports: false,
      hoistTransitiveImports: false,
      manualChunks: (id) =>
        /[\\/]packages[\\/](core|board|agent)[\\/]/.test(id.slice(scratch.length)) ? "shared" : undefined,
    });
    return new Map(
      output.flatMap((file) => (file.type === "chunk" ? [[file.fileName, markTypes(file.name, file.code)]] : [])),
    );
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** One declaration file for each source file. @param {string} scratch */
function emit(scratch) {
  const config = {
    extends: join(root, "tsconfig.json"),
    compilerOptions: { noEmit: false, declaration: true, emitDeclarationOnly: true, rootDir: root, outDir: scratch },
    files: Object.values(entryPoints).map((source) => join(root, source)),
    include: [],
  };
  writeFileSync(join(scratch, "tsconfig.json"), JSON.stringify(config));
  const compiler = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin", "tsc");
  execFileSync(process.execPath, [compiler, "--project", scratch], { stdio: ["ignore", 2, 2] });
}

/**
 * Inner packages are bundled; third-party ones stay imports.
 * @param {string} scratch @param {string} id @param {string | undefined} importer
 * @returns {string | false}
 */
function resolveIn(scratch, id, importer) {
  if (isAbsolute(id) || !importer) return id;
  if (id.startsWith(".")) return join(dirname(importer), id.replace(/\.(ts|js)$/, ".d.ts"));
  const name = /^@swarmboard\/(.+)/.exec(id)?.[1];
  if (!name) return false;
  const group = existsSync(join(root, "packages", name)) ? "packages" : "services";
  return join(scratch, group, name, "src", "index.d.ts");
}

/**
 * The bundler drops `type` from a re-export, which would promise a class that the module does not have.
 * One name a line also makes a change easy to see.
 * @param {string} name @param {string} code @returns {string}
 */
function markTypes(name, code) {
  const source = entryPoints[name];
  if (!source) return code;
  const values = transformSync(readFileSync(join(root, source), "utf8"), { loader: "ts" }).code.split(/\W+/);
  /** @param {string} names */
  const mark = (names) => names.split(", ").map((item) => `  ${values.includes(item) ? "" : "type "}${item},\n`);
  return code.replace(/^export \{ (.+?) \}/gm, (_, names) => `export {\n${mark(names).join("")}}`);
}
