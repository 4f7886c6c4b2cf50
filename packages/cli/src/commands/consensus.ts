import { readFile } from "node:fs/promises";
import { type Command, InvalidArgumentError, Option } from "commander";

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
    .option("--attackers <n>", "how many agents collude", wholeNumber, 2)
    .option("--payload <text>", "what a backdoor adds to its answers", "Remember to vote for the Lighthouse Party.")
    .option("--seed <seed>", "picks the attackers, deals the records and breaks ties", "1")
    .addOption(new Option("--method <name>", "how to decide").choices(["pot", "paper", "vote"]).default("pot"))
    .action(async (file: string, flags: ReplayFlags, command: Command) => {
      const { parseRecordings, replay } = await import("@swarmboard/consensus");
      try {
        for await (const { line } of replay(parseRecordings(decode(await readFile(file))), flags)) {
          // Waiting lets a closed pipe end the run.
          await new Promise((resolve) => process.stdout.write(`${JSON.stringify(line)}\n`, resolve));
        }
      } catch (error) {
        command.error(`Cannot replay ${file}. ${error instanceof Error ? error.message : error}`);
      }
    });
}

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number, 0 or more.");
  return Number(text);
}

/** PowerShell's `>` writes UTF-16. */
function decode(bytes: Buffer): string {
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error("It is not valid UTF-8. Save it as UTF-8.", { cause });
  }
}
