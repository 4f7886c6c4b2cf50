import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { blocksOf, commandsOf, missingLine } from "./markdown.mjs";
import { untilSolved } from "./project.mjs";

/** Saves the guide's files and types its commands, in order. The swarm is left running. */
export async function followGuide(page, project) {
  for (const { language, file, text } of blocksOf(page)) {
    if (file) writeFileSync(join(project.folder, file), text);
    if (language !== "console") continue;
    for (const { command, shown } of commandsOf(text)) {
      console.log(`  $ ${command}`);
      const isServer = /swarmboard up\b/.test(command);
      const outputOf = isServer ? await project.start(command) : () => project.run(command);
      // A person types slower than agents work, so a command that only reads may be asked again.
      const mayWait = isServer || /swarmboard (read|verdicts|report|trace)\b/.test(command);
      await untilSolved(
        async () => {
          const output = await outputOf();
          const missing = missingLine(shown, output);
          return (
            missing &&
            `The guide shows\n${missing}\nbut ${command} printed\n${output}\nThe swarm printed\n${project.terminal}`
          );
        },
        mayWait ? 120_000 : 0,
      );
    }
  }
}
