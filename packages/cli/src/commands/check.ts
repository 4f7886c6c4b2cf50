import { type Command, InvalidArgumentError } from "commander";
import type { CheckOptions } from "../checking.ts";
import { between, parseDuration } from "../options.ts";

export function registerCheck(program: Command): void {
  program
    .command("check")
    .description("Check claims against the text of their sources, with no broker")
    .argument("<file>", "JSON Lines of {id, source, claim, question?}, or - for standard input")
    .option(
      "--judge <kind>",
      "rules, nli, llm, auto (llm if a model is set, else rules), or a module",
      parseJudge,
      "rules",
    )
    .option("--model <name>", "for nli, a hub name or a folder; for llm, overrides SWARMBOARD_MODEL")
    .option("--flag <risk>", "a claim at this risk or above is suspect (default: 0.7)", parseRisk)
    .option("--release <risk>", "a claim is supported only at this risk or below (default: 0.3)", parseRisk)
    .option("--concurrency <rows>", "how many rows the llm judge is asked at once", between(1, 256), 4)
    .option(
      "--wait <duration>",
      "how long to wait out the model's outage (default: 1m, or its Retry-After)",
      parseDuration,
    )
    .addHelpText(
      "after",
      `
Prints {id, verdict, suspect, risk, reason, parts, judge} for each row, in order.
The llm judge reads SWARMBOARD_MODEL_URL, SWARMBOARD_MODEL and SWARMBOARD_MODEL_KEY.
Exits 0 when every row was judged, whatever the verdicts, and 1 when a row was bad or the model failed.`,
    )
    .action(async (file: string, options: CheckOptions) => (await import("../checking.ts")).check(file, options));
}

function parseJudge(text: string): string {
  if (/^(auto|rules|nli|llm)$|\.[cm]?js$/.test(text)) return text;
  throw new InvalidArgumentError("Expected auto, rules, nli, llm, or the path of a module such as ./judge.mjs.");
}

function parseRisk(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError("Expected a number from 0 to 1.");
}
