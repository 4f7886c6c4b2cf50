import { once } from "node:events";
import { createReadStream } from "node:fs";
import type { Judge, JudgeConfig } from "@swarmboard/evidence";
import { type Command, Option } from "commander";

interface Options {
  judge: JudgeConfig["kind"];
  model?: string;
}

export function registerCheck(program: Command): void {
  program
    .command("check")
    .description("Check claims against the text of their sources, with no broker")
    .argument("<file>", "JSON Lines of {id, source, claim}, or - for standard input")
    .addOption(
      new Option("--judge <kind>", "nli and llm run the rules first").choices(["rules", "nli", "llm"]).default("rules"),
    )
    .option("--model <name>", "for nli, a hub name or a folder; for llm, overrides SWARMBOARD_MODEL")
    .addHelpText(
      "after",
      `
Prints {id, verdict, suspect, reason, parts, judge} for each row.
The llm judge reads SWARMBOARD_MODEL_URL, SWARMBOARD_MODEL and SWARMBOARD_MODEL_KEY.
Exits 0 when every row was judged, whatever the verdicts, and 1 when a row was bad or the model failed.`,
    )
    .action(async (file: string, options: Options) => {
      const { createJudge, JudgeError } = await import("@swarmboard/evidence");
      const config = configOf(options);
      if (typeof config === "string") return fail(config);
      let judge: Judge | undefined;
      try {
        judge = await createJudge(config);
        await checkFile(judge, file);
      } catch (error) {
        if (error instanceof JudgeError) return fail(error.message);
        const { syscall, code = "" } = error as NodeJS.ErrnoException;
        if (syscall !== "open" && syscall !== "read") throw error;
        fail(`cannot read ${file}: ${fileProblems[code] ?? code}`);
      } finally {
        await judge?.close();
      }
    });
}

const fileProblems: Record<string, string> = {
  ENOENT: "no such file",
  EISDIR: "it is a folder",
  EACCES: "permission denied",
};

/** Or what is wrong with the options. */
function configOf({ judge, model }: Options): JudgeConfig | string {
  if (judge === "rules") return model ? "--model needs --judge nli or --judge llm." : { kind: "rules" };
  if (judge === "nli") return { kind: "nli", model };
  const { SWARMBOARD_MODEL_URL: url, SWARMBOARD_MODEL_KEY: apiKey } = process.env;
  const name = model ?? process.env.SWARMBOARD_MODEL;
  if (!url)
    return "--judge llm needs SWARMBOARD_MODEL_URL, an OpenAI-compatible endpoint such as http://localhost:8080/v1.";
  if (!name) return "--judge llm needs SWARMBOARD_MODEL, the name of the model.";
  return { kind: "llm", endpoint: { url: new URL(url), name, key: apiKey } };
}

async function checkFile(judge: Judge, file: string): Promise<void> {
  const { readClaimRows } = await import("../claim-rows.ts");
  const name = file === "-" ? "standard input" : file;
  // A reader that has seen enough, such as `head`, closes the pipe.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") fail(`cannot write the output: ${error.message}`);
    process.exit();
  });
  let rows = 0;
  for await (const row of readClaimRows(file === "-" ? process.stdin : createReadStream(file))) {
    rows += 1;
    if ("problem" in row) {
      fail(`${name}, line ${row.line}: ${row.problem}`);
      continue;
    }
    const text = await textOf(row.source).catch((error: Error) => fail(`${name}, line ${row.line}: ${error.message}`));
    if (typeof text !== "string") continue;
    const finding = await judge.check(row.claim, [
      { id: "source", kind: "source", document: (await import("@swarmboard/sources")).parseText(text) },
    ]);
    if (!process.stdout.write(`${JSON.stringify({ id: row.id, ...finding })}\n`)) await once(process.stdout, "drain");
  }
  if (rows === 0) console.error(`swarmboard check: ${name} has no rows`);
}

/** The source reader is slow to load, and only markup needs it. */
async function textOf(source: string): Promise<string> {
  return /^\s*</.test(source) ? (await import("@swarmboard/sources")).visibleText(source) : source;
}

function fail(message: string): void {
  console.error(`swarmboard check: ${message}`);
  process.exitCode = 1;
}
