import { existsSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, sep } from "node:path";
import { packageFolder } from "@swarmboard/deploy";

/**
 * Lets agents in `folder` import `swarmboard` and `zod` without an install, by linking to the copies that
 * this command runs from. What the folder can import already is left alone.
 */
export function linkPackages(folder: string): void {
  const modules = join(folder, "node_modules");
  const own = packageFolder();
  // Inside the package, Node finds it by its own name.
  if (folder.startsWith(join(own, "examples") + sep)) return;
  if (!canImport("zod", folder))
    link(dirname(createRequire(import.meta.url).resolve("zod/package.json")), join(modules, "zod"));
  if (canImport("swarmboard", folder)) return;
  link(own, join(modules, "swarmboard"));
  if (process.platform !== "win32") link(join(own, "dist", "cli.js"), join(modules, ".bin", "swarmboard"));
}

function canImport(name: string, folder: string): boolean {
  if (existsSync(join(folder, "node_modules", name, "package.json"))) return true;
  return dirname(folder) !== folder && canImport(name, dirname(folder));
}

function link(target: string, path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  // Only a link to a copy that has moved can be in the way.
  rmSync(path, { force: true });
  symlinkSync(target, path, "junction");
}
