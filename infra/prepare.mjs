// Builds what ships. npm runs this before it packs, and when it installs from git.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));

// From git, npm has just installed the dependencies itself. A checkout gets them from the bootstrap.
if (existsSync(join(root, "node_modules", ".package-lock.json"))) await (await import("./build.mjs")).build();
else execFileSync(process.execPath, [join(root, "infra", "bootstrap.mjs")], { stdio: ["ignore", 2, 2] });

const files = await (await import("./declarations.mjs")).buildDeclarations();
rmSync(join(root, "types"), { recursive: true, force: true });
mkdirSync(join(root, "types"));
for (const [name, text] of files) writeFileSync(join(root, "types", name), text);
