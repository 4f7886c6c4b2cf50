import type { Command } from "commander";
import { dataCommand, parseHash } from "../options.ts";
import { printJson, printLines } from "../terminal.ts";

export function registerTemplate(program: Command): void {
  dataCommand(program, "template", "Print the prompt template that has a hash")
    .argument("<hash>", "from an entry's provenance; its first 8 digits will do", parseHash)
    .action(template);
}

async function template(start: string, options: { swarm?: string; json?: boolean }): Promise<void> {
  const { BoardError } = await import("@swarmboard/core");
  const { asOperator } = await import("../access.ts");
  const [found, ...others] = await asOperator(options, ({ state }) => state.templates(start));
  if (!found) {
    const why = "Check that it is a template's hash, not a prompt's. A prompt that was used only once may not be kept.";
    throw new BoardError("bad_argument", `No stored template has the hash ${start}. ${why}`);
  }
  if (others.length > 0) {
    throw new BoardError("bad_argument", `${others.length + 1} templates have hashes that start so. Give more digits.`);
  }
  if (options.json) printJson(found);
  else printLines(found.text);
}
