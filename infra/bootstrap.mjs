// Makes a checkout runnable with only Node and npm, then runs the CLI or the tests.
// It runs before anything is installed, so it imports only Node's own modules, and it reports on
// standard error so that a command's output stays clean.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const pnpm = "pnpm@12.30.1";
const root = fileURLToPath(new URL("..", import.meta.url));
const [job, ...args] = process.argv.slice(2);

requireNode(20, 20);
await refresh("node_modules/.installed", readFileSync(join(root, "pnpm-lock.yaml")), install);
await refresh("dist/.built", describeSources(), async () => {
  console.error("swarmboard: building");
  await (await import("./build.mjs")).build();
});

if (job === "cli") {
  // npm moves to the package's folder; the user's relative paths mean the folder they typed in.
  process.chdir(process.env.INIT_CWD ?? process.cwd());
  await runHere("dist/cli.js", args);
} else if (job === "test") {
  await runHere("node_modules/vitest/vitest.mjs", ["run", ...args]);
}

/** @param {number} major @param {number} minor */
function requireNode(major, minor) {
  const [haveMajor = 0, haveMinor = 0] = process.versions.node.split(".").map(Number);
  if (haveMajor < major) {
    console.error(`swarmboard: Node ${process.versions.node} is too old. Install Node ${major}.${minor} or later.`);
    process.exit(1);
  }
  if (haveMajor === major && haveMinor < minor) {
    console.error(`swarmboard: Node ${process.versions.node} is older than ${major}.${minor}, the oldest tested.`);
  }
}

/**
 * Runs `step` unless it already ran on the same input.
 * @param {string} stampPath @param {string | Buffer} input @param {() => void | Promise<void>} step
 */
async function refresh(stampPath, input, step) {
  const stamp = join(root, stampPath);
  const digest = createHash("sha256").update(input).digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  await step();
  writeFileSync(stamp, digest);
}

function install() {
  console.error(`swarmboard: installing dependencies with ${pnpm}`);
  const { status } = spawnSync("npx", ["-y", pnpm, "install", "--frozen-lockfile", "--ignore-scripts"], {
    cwd: root,
    stdio: ["ignore", 2, 2],
    shell: process.platform === "win32",
    env: { ...process.env, CI: "true", npm_config_loglevel: "error" },
  });
  if (status === 0) return;
  console.error("swarmboard: the install failed; its output above names the cause.");
  process.exit(1);
}

/** @returns {string} */
function describeSources() {
  return ["packages", "services", "infra"].flatMap((folder) => describeFolder(join(root, folder))).join("\n");
}

/** @param {string} folder @returns {string[]} */
function describeFolder(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((item) => {
    const path = join(folder, item.name);
    if (/^(\.|node_modules$|python$)|\.test\.ts$/.test(item.name)) return [];
    return item.isDirectory() ? describeFolder(path) : [`${path} ${statSync(path).mtimeMs}`];
  });
}

/** Runs a script in this process, so that signals and the exit code need no forwarding.
 * @param {string} script @param {string[]} scriptArgs */
async function runHere(script, scriptArgs) {
  const path = join(root, script);
  process.argv = [process.execPath, path, ...scriptArgs];
  await import(pathToFileURL(path).href);
}
