// Compose builds an image only when its tag is missing, so the tag is a hash of what goes into the image.
// Building at every `up` instead would restart every service on engines that give each build a new id.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import type { Swarm } from "@swarmboard/config";

/** A larger file counts by its size and time. */
const readBytesMax = 4 * 1024 ** 2;
const skippedName = /^(\.|node_modules$|docker-compose.*\.yml$)/;

export function imageTagOf(swarm: Swarm, packageFolder: string, composePath: string): string {
  // Source folders are mounted, so a new file there needs no build.
  const skipped = new Set([composePath, ...swarm.verifier.sources.folders.map((path) => resolve(swarm.folder, path))]);
  const hash = createHash("sha256");
  const add = (root: string, folder: string): void => {
    for (const item of readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(folder, item.name);
      if (skippedName.test(item.name) || skipped.has(path)) continue;
      if (item.isDirectory()) add(root, path);
      if (!item.isFile()) continue;
      const { size, mtimeMs } = statSync(path);
      hash.update(`${relative(root, path)}\0${size}\0`).update(size > readBytesMax ? `${mtimeMs}` : readFileSync(path));
    }
  };
  for (const root of [swarm.folder, join(packageFolder, "dist")]) add(root, root);
  return hash.digest("hex").slice(0, 12);
}
