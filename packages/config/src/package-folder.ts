import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** The folder of the `swarmboard` package, whether this runs from its bundle or from its source. */
export function packageFolder(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, "dist", "cli.js")) && folder !== dirname(folder)) folder = dirname(folder);
  return folder;
}
