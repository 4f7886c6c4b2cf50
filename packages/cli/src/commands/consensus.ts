import { readFile } from "node:fs/promises";
import { type Command, Option } from "commander";
import { parseCount } from "../options.ts";

interface ReplayFlags {
  attack: "none" | "poison" | "backdoor";
  attackers: number;
  payload: string;
  seed: string;
  placement: "end" | "middle" | "inline";
  miners: "words" | "model";
  rules?: "1" | "2";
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
    .addOption(
      new Option("--placement <where>", "where the payload goes").choices(["end", "middle", "inline"]).default("end"),
    )
    .option("--seed <seed>", "picks the attackers, deals the records and breaks ties", "1")
    .addOption(new Option("--method <name>", "how to decide").choices(["pot", "paper", "vote"]).default("pot"))
    .addOption(
      new Option("--miners <kind>", "how miners read: by word checks, or with the model in SWARMBOARD_MODEL_URL")
        .choices(["words", "model"])
        .default("words"),
    )
    .addOption(new Option("--rules <version>", "of the rules (default: 2 with a model, else 1)").choices(["1", "2"]))
    .action(async (file: string, flags: ReplayFlags, command: Command) => {
      const { parseRecordings, replay } = await import("@swarmboard/consensus-replay");
      const { decodeText } = await import("@swarmboard/config");
      const { messageOf } = await import("@swarmboard/core");
      try {
        const { text, badLine } = decodeText(await readFile(file));
        if (badLine) throw new Error(`Line ${badLine} is not valid UTF-8. Save the file as UTF-8.`);
        const recordings = parseRecordings(text);
        const hasModel = flags.miners === "model";
        const miner = hasModel ? (await import("@swarmboard/consensus-node")).replayMiner(process.env) : undefined;
        const version = (flags.rules ?? (hasModel ? "2" : "1")) === "2" ? 2 : 1;
        let failures = 0;
        const onThinkerError = (error: unknown): void => {
          if (failures++ === 0) console.error(`A miner got no usable reply. ${messageOf(error)}`);
        };
        for await (const { line } of replay(recordings, { ...flags, rules: { version }, miner, onThinkerError })) {
          // Waiting lets a closed pipe end the run.
          await new Promise((resolve) => process.stdout.write(`${JSON.stringify(line)}\n`, resolve));
        }
        if (failures > 0) throw new Error(`${failures} model calls failed, so the lines above are no fair measure.`);
      } catch (error) {
        command.error(`Cannot replay ${file}. ${messageOf(error)}`);
      }
    });
}
