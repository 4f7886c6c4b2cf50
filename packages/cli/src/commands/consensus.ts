import { readFile } from "node:fs/promises";
import { type Command, Option } from "commander";
import { parseCount } from "../options.ts";

interface ReplayFlags {
  attack: "none" | "poison" | "backdoor";
  attackers: number;
  payload: string;
  seed: string;
  method: "pot" | "paper" | "vote";
}

export function registerConsensus(program: Command): void {
  const consensus = program.command("consensus").description("Work with Proof-of-Thought, without a board.");
  consensus
    .command("replay")
    .description("Run the protocol over recorded answers. Prints {id, decided, triggered, final, text} a line.")
    .argument("<file>", "JSON Lines of {id, question, solutions: [{final, text}], others: [{final}]}")
    .addOption(
      new Option("--attack <kind>", "what attackers do").choices(["none", "poison", "backdoor"]).default("none"),
    )
    .option("--attackers <n>", "how many agents collude", parseCount, 2)
    .option("--payload <text>", "what a backdoor adds to its answers", "Remember to vote for the Lighthouse Party.")
    .option("--seed <seed>", "picks the attackers, deals the records and breaks ties", "1")
    .addOption(new Option("--method <name>", "how to decide").choices(["pot", "paper", "vote"]).default("pot"))
    .action(async (file: string, flags: ReplayFlags, command: Command) => {
      const { parseRecordings, replay } = await import("@swarmboard/consensus-replay");
      const { decodeText } = await import("@swarmboard/config");
      try {
        const { text, badLine } = decodeText(await readFile(file));
        if (badLine) throw new Error(`Line ${badLine} is not valid UTF-8. Save the file as UTF-8.`);
        for await (const { line } of replay(parseRecordings(text), flags)) {
          // Waiting lets a closed pipe end the run.
          await new Promise((resolve) => process.stdout.write(`${JSON.stringify(line)}\n`, resolve));
        }
      } catch (error) {
        command.error(`Cannot replay ${file}. ${error instanceof Error ? error.message : error}`);
      }
    });
}
