import { join } from "node:path";
import { packageFolder } from "@swarmboard/config";

export { packageFolder, type Service, servicesOf } from "@swarmboard/config";

export function cliCommand(...args: string[]): string[] {
  return [process.execPath, join(packageFolder(), "dist", "cli.js"), ...args];
}
