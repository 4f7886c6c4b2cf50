// Holds the rules on imports: packages point down through their layers and never at a service, no service imports
// another, only the command line starts services, and the files of a package have no cycle.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";

/** A package may import only those in earlier layers. Services may import any of them. */
const layers = [
  ["core", "sources"],
  ["consensus", "model"],
  ["evidence", "config", "consensus-replay"],
  ["board"],
  ["deploy", "projection", "http"],
  ["agent"],
  ["consensus-runtime"],
  ["operator", "audit"],
  ["langgraph", "mcp", "testing"],
  ["sdk"],
];

/** Packages of rules: no I/O, clock or randomness, and these imports only. */
const pure = ["core", "consensus"];
const pureImports = ["zod", "msgpackr", "node:crypto", "node:buffer"];
const impure = /\b(Date\.now|new Date\(\)|Math\.random|randomBytes|randomUUID|process\.|console\.|setTimeout|fetch\()/;

const services = readdirSync(new URL("../services", import.meta.url));

/** @param {string} name @returns {number} -1 if it has none */
function layerOf(name) {
  return layers.findIndex((names) => names.includes(name));
}

/** @param {string} group @param {string} name @param {string} imported @returns {string | undefined} */
function directionProblem(group, name, imported) {
  if (name === "cli") return undefined;
  if (services.includes(imported)) return "which is a service, and only the command line starts those";
  if (layerOf(imported) < 0) return "which has no layer in infra/check-imports.mjs";
  return group === "services" || layerOf(imported) < layerOf(name) ? undefined : "which is not below it";
}

/** @param {string} text @returns {string} */
function withoutComments(text) {
  return text.replace(/^\s*(\/\*[\s\S]*?\*\/|\/\/.*$)/gm, "");
}

/** @param {string} text @returns {string[]} what it imports, for types alone and dynamically too */
function importsOf(text) {
  const pattern = /(?:^(?:import|export)\b[^;"]*?\bfrom|^import|\bimport\()\s*"([^"]+)"/gm;
  return [...withoutComments(text).matchAll(pattern)].map(([, specifier = ""]) => specifier);
}

/**
 * @param {string} path a source file, from the repository's root, such as `packages/core/src/names.ts`
 * @param {string} text
 * @returns {string[]}
 */
export function importProblems(path, text) {
  const [group = "", name = ""] = path.split(sep);
  const problems = [];
  for (const specifier of importsOf(text)) {
    const inner = /^@swarmboard\/(.+)/.exec(specifier)?.[1] ?? (specifier === "swarmboard" ? "sdk" : undefined);
    if (specifier.startsWith(".")) {
      const target = join(dirname(path), specifier);
      if (!target.startsWith(join(group, name) + sep) && target !== "package.json") {
        problems.push(`reaches into another package with "${specifier}"`);
      }
    } else if (inner) {
      const problem = directionProblem(group, name, inner);
      if (problem) problems.push(`imports "${specifier}", ${problem}`);
    } else if (pure.includes(name) && !pureImports.includes(specifier)) {
      problems.push(`is pure, and may not import "${specifier}"`);
    }
  }
  const effect = pure.includes(name) && impure.exec(withoutComments(text));
  if (effect) problems.push(`is pure, and may not use ${effect[0]}`);
  return problems.map((problem) => `${path} ${problem}`);
}

/** @param {Map<string, string>} texts each source file's text, by its path @returns {string[]} */
export function cycleProblems(texts) {
  /** @type {string[]} */
  const problems = [];
  const finished = new Set();
  /** @param {string} path @param {string[]} importers */
  const visit = (path, importers) => {
    const start = importers.indexOf(path);
    if (start >= 0) problems.push(`an import cycle: ${[...importers.slice(start), path].join(" -> ")}`);
    if (start >= 0 || finished.has(path)) return;
    for (const specifier of new Set(importsOf(texts.get(path) ?? "")))
      if (specifier.startsWith(".")) visit(join(dirname(path), specifier), [...importers, path]);
    finished.add(path);
  };
  for (const path of texts.keys()) visit(path, []);
  return problems;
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
  const texts = new Map(files.map((file) => [relative(root, file), readFileSync(file, "utf8")]));
  const problems = [...[...texts].flatMap(([path, text]) => importProblems(path, text)), ...cycleProblems(texts)];
  console.log(problems.length > 0 ? problems.join("\n") : `Dependencies point one way in ${files.length} files.`);
  process.exitCode = problems.length > 0 ? 1 : 0;
}
