import { appendFileSync, cpSync, existsSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Command } from "commander";
import { plain, print } from "../terminal.ts";

export function registerInit(program: Command): void {
  program
    .command("init")
    .description("Make a working starter swarm in a folder")
    .argument("<folder>", "made if need be; no file in it is overwritten")
    .action(init);
}

async function init(given: string): Promise<void> {
  const [{ BoardError }, { packageFolder }] = await Promise.all([
    import("@swarmboard/core"),
    import("@swarmboard/deploy"),
  ]);
  const { linkPackages } = await import("../linking.ts");
  const folder = resolve(given);
  const starter = join(packageFolder(), "examples", "starter");
  const files = readdirSync(starter, { recursive: true, encoding: "utf8" }).filter(
    (file) => !file.startsWith(".swarmboard") && statSync(join(starter, file)).isFile(),
  );
  const inTheWay = statSync(folder, { throwIfNoEntry: false })?.isFile()
    ? folder
    : files.map((file) => join(folder, file)).find(existsSync);
  if (inTheWay)
    throw new BoardError("bad_argument", `${inTheWay} exists already, so nothing was written. Choose another folder.`);
  for (const file of files) cpSync(join(starter, file), join(folder, file));
  if (!existsSync(join(folder, ".gitignore")))
    appendFileSync(join(folder, ".gitignore"), "node_modules\n.swarmboard\n");
  linkPackages(folder);
  print(plain(`Made a starter swarm in ${folder}. In that folder:`));
  print(`
  npx swarmboard up

and, in a second terminal:

  npx swarmboard post --topic findings --source sources/example.md "Caching cut the median response time by 81%."
  npx swarmboard verdicts
  npx swarmboard read`);
}
