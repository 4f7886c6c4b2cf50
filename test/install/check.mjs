// Installs the package as a user would, in an empty folder outside the checkout, and uses it.
// Usage: node test/install/check.mjs [git]
import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { followGuide } from "./guide.mjs";
import { Project } from "./project.mjs";
import { checkTypes } from "./types.mjs";

const root = fileURLToPath(new URL("../..", import.meta.url));
const [from = "tarball"] = process.argv.slice(2);
assert(from === "tarball" || from === "git", "Usage: node test/install/check.mjs [git]");
const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const project = new Project(mkdtempSync(join(tmpdir(), "swarmboard-install-")));
let guide = readFileSync(join(root, "docs/start/guide.md"), "utf8");

// The swarm has a process group of its own, so a signal to this one would leave it running.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => cleanUp().then(() => process.exit(1)));

try {
  if (from === "git") guide = guide.replace(/\.\/swarmboard-\S+\.tgz/, `git+${pathToFileURL(root).href}`);
  else await step("npm pack", () => new Project(root).run(`npm pack --pack-destination "${project.folder}"`));
  await step("the guide", () => followGuide(guide, project));
  await step("the console", checkConsole);
  await project.stop();
  await step("what was installed", checkContents);
  await step("the demo", async () => assert.match(await project.run("npx swarmboard demo"), /the source says 4\.2%/));
  await step("types and snippets", () => checkTypes(root, project));
  console.log(`The install from ${from} works on Node ${process.versions.node}.`);
} finally {
  await cleanUp();
}

async function checkConsole() {
  const address = new URL(await project.run("npx swarmboard console"));
  const token = /token=([^&]+)/.exec(address.href)?.[1];
  for (const path of ["/", "/app.js", "/app.css", "/api/openapi.json"]) {
    const response = await fetch(new URL(path, address), { headers: { authorization: `Bearer ${token}` } });
    assert.equal(response.status, 200, path);
    assert((await response.text()).length > 500, `${path} is nearly empty.`);
  }
}

async function checkContents() {
  const installed = (await project.run("npm ls --all --parseable")).split("\n");
  const unwanted = [...Object.keys(manifest.devDependencies), ...Object.keys(manifest.peerDependencies)];
  const isInstalled = (name) => installed.some((path) => path.endsWith(join("node_modules", name)));
  assert(isInstalled("swarmboard"));
  assert.deepEqual(unwanted.filter(isInstalled), []);
  assert(!existsSync(join(project.folder, "node_modules/swarmboard/packages")), "The package holds sources.");
  await project.run(`node --input-type=module -e 'import { startSwarm } from "swarmboard/testing"'`);
}

async function step(name, work) {
  const startedMs = Date.now();
  console.log(name);
  await work();
  console.log(`  ok, in ${Math.round((Date.now() - startedMs) / 1000)} s`);
}

async function cleanUp() {
  await project.stop();
  rmSync(project.folder, { recursive: true, force: true });
}
