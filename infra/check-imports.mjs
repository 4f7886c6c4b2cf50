// Holds the dependency direction: services and adapters -> agent and swarm -> board -> core.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";

/** A package may import only those in earlier layers. Services, adapters and the CLI are above all of these. */
const layers = [
  ["core", "sources"],
  ["consensus", "model"],
  ["evidence", "config", "consensus-replay"],
  ["board"],
  ["deploy", "projection"],
  ["agent"],
  ["consensus-runtime"],
  ["operator"],
];

/** Packages of rules: no I/O, clock or randomness, and these imports only. */
const pure = ["core", "consensus"];
const pureImports = ["zod", "msgpackr", "node:crypto", "node:buffer"];
const impure = /\b(Date\.now|new Date\(\)|Math\.random|randomBytes|randomUUID|process\.|console\.|setTimeout|fetch\()/;

/** @param {string} name @returns {number} */
function layerOf(name) {
  const layer = layers.findIndex((names) => names.includes(name));
  return layer < 0 ? layers.length : layer;
}

/**
 * @param {string} path a source file, from the repository's root, such as `packages/core/src/names.ts`
 * @param {string} text
 * @returns {string[]}
 */
export function importProblems(path, text) {
  const [group = "", name = ""] = path.split(sep);
  const code = text.replace(/\/\*[\s\S]*?\*\/|^\s*\/\/.*$/gm, "");
  const problems = [];
  for (const [, specifier = ""] of code.matchAll(
    /(?:^(?:import|export)\b[^;"]*?\bfrom|^import|\bimport\()\s*"([^"]+)"/gm,
  )) {
    const inner = /^@swarmboard\/(.+)/.exec(specifier)?.[1] ?? (specifier === "swarmboard" ? "sdk" : undefined);
    if (specifier.startsWith(".")) {
      const target = join(dirname(path), specifier);
      if (!target.startsWith(join(group, name) + sep) && target !== "package.json") {
        problems.push(`reaches into another package with "${specifier}"`);
      }
    } else if (inner) {
      const isAllowed = inner !== "cli" && (layerOf(name) === layers.length || layerOf(inner) < layerOf(name));
      if (!isAllowed) problems.push(`imports "${specifier}", which is not below it`);
    } else if (pure.includes(name) && !pureImports.includes(specifier)) {
      problems.push(`is pure, and may not import "${specifier}"`);
    }
  }
  const effect = pure.includes(name) && impure.exec(code);
  if (effect) problems.push(`is pure, and may not use ${effect[0]}`);
  return problems.map((problem) => `${path} ${problem}`);
}

/** @param {string} folder @returns {string[]} */
function sourcesIn(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((item) => {
    if (item.isDirectory()) return /^(\.|node_modules$)/.test(item.name) ? [] : sourcesIn(join(folder, item.name));
    return /(?<!\.test)\.tsx?$/.test(item.name) ? [join(folder, item.name)] : [];
  });
}

if (resolve(process.argv[1] ?? "") === fileURLToPath(import.meta.url)) {
  const root = fileURLToPath(new URL("..", import.meta.url));
  const files = ["packages", "services"].flatMap((group) => sourcesIn(join(root, group)));
  const problems = files.flatMap((file) => importProblems(relative(root, file), readFileSync(file, "utf8")));
  console.log(problems.length > 0 ? problems.join("\n") : `Dependencies point one way in ${files.length} files.`);
  process.exitCode = problems.length > 0 ? 1 : 0;
}
