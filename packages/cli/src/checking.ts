// What `swarmboard check` does.
import { once } from "node:events";
import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BoardError } from "@swarmboard/core";
import {
  applyThresholds,
  createJudge,
  defaultThresholds,
  type Evidence,
  type Finding,
  type Judge,
  type JudgeConfig,
  JudgeError,
  type Thresholds,
  unknownRisk,
} from "@swarmboard/evidence";
import { parseText } from "@swarmboard/sources";
import { type ClaimRow, readClaimRows } from "./claim-rows.ts";

export interface CheckOptions extends Partial<Thresholds> {
  judge: string;
  model?: string;
  concurrency: number;
  /** In milliseconds. */
  wait?: number;
}

/** What to print for a row. A row whose model never answered has both. */
interface Answer {
  line?: object;
  problem?: string;
}

const waitMsDefault = 60_000;
const retryAfterMsMax = 15 * 60_000;

const fileProblems: Record<string, string> = {
  ENOENT: "no such file",
  EISDIR: "it is a folder",
  EACCES: "permission denied",
};

export async function check(file: string, options: CheckOptions): Promise<void> {
  const { flag = defaultThresholds.flag, release = defaultThresholds.release } = options;
  if (flag <= (options.release ?? 0)) return fail("--flag must be above 0 and above --release.");
  let judge: Judge | undefined;
  try {
    const config = await configOf(options);
    if (typeof config === "string") return fail(config);
    judge = await createJudge(config);
    const answer = answerer(judge, { flag, release }, options.wait);
    await printAnswers(file, answer, config.kind === "llm" ? options.concurrency : 1);
  } catch (error) {
    if (error instanceof JudgeError || error instanceof BoardError) return fail(error.message);
    const { syscall, code = "" } = error as NodeJS.ErrnoException;
    if (syscall !== "open" && syscall !== "read") throw error;
    fail(`cannot read ${file}: ${fileProblems[code] ?? code}`);
  } finally {
    await judge?.close();
  }
}

/** Or what is wrong with the options. */
async function configOf({ judge, model }: CheckOptions): Promise<JudgeConfig | string> {
  const url = process.env.SWARMBOARD_MODEL_URL?.trim();
  if (judge === "nli") return { kind: "nli", model };
  if (judge === "llm" || (judge === "auto" && (url || model))) {
    if (!url)
      return "the llm judge needs SWARMBOARD_MODEL_URL, an OpenAI-compatible endpoint such as http://localhost:8080/v1.";
    const { readEndpoint } = await import("@swarmboard/model");
    return { kind: "llm", endpoint: readEndpoint({ ...process.env, ...(model && { SWARMBOARD_MODEL: model }) }) };
  }
  if (model) return "--model needs --judge nli or --judge llm.";
  return judge === "rules" || judge === "auto" ? { kind: "rules" } : { kind: "module", path: resolve(judge) };
}

/** Each answer is printed as soon as those before it are, without waiting for more input. */
async function printAnswers(
  file: string,
  answer: (row: ClaimRow) => Promise<Answer>,
  concurrency: number,
): Promise<void> {
  const name = file === "-" ? "standard input" : file;
  // A reader that has seen enough, such as `head`, closes the pipe.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") fail(`cannot write the output: ${error.message}`);
    process.exit();
  });
  const input = file === "-" ? process.stdin : createReadStream(file);
  const printing: Promise<void>[] = [];
  let last: Promise<void> | undefined;
  for await (const row of readClaimRows(input)) {
    last = Promise.all([answer(row), last]).then(async ([{ line, problem }]) => {
      if (problem) fail(`${name}, line ${row.line}: ${problem}`);
      if (line && !process.stdout.write(`${JSON.stringify(line)}\n`)) await once(process.stdout, "drain");
    });
    // A judge that cannot work ends the reading too. The error is thrown where `last` is awaited.
    last.catch((error: Error) => input.destroyed || input.on("error", () => {}).destroy(error));
    if (printing.push(last) === concurrency) await printing.shift();
  }
  if (!last) console.error(`swarmboard check: ${name} has no rows`);
  await last;
}

function answerer(
  judge: Judge,
  thresholds: Thresholds,
  waitMs: number | undefined,
): (row: ClaimRow) => Promise<Answer> {
  /** Shared by all rows, so that a model that stays down is waited for once. */
  let downSinceMs: number | undefined;
  const ask = async (
    claim: string,
    evidence: Evidence[],
    question: string | undefined,
  ): Promise<Finding | JudgeError> => {
    for (let attempt = 0; ; attempt++) {
      try {
        const finding = await judge.check(claim, evidence, { question });
        downSinceMs = undefined;
        return finding;
      } catch (error) {
        if (!(error instanceof JudgeError) || error.code !== "model_unavailable") throw error;
        const isNew = downSinceMs === undefined;
        downSinceMs ??= Date.now();
        const pauseMs = Math.max(error.retryAfterMs ?? 0, Math.min(10_000, 500 * 2 ** attempt));
        const patienceMs = waitMs ?? (error.retryAfterMs ? retryAfterMsMax : waitMsDefault);
        if (Date.now() + pauseMs > downSinceMs + patienceMs) return error;
        if (isNew) console.error(`swarmboard check: waiting for the judge: ${error.message}`);
        await sleep(pauseMs);
      }
    }
  };
  return async (row) => {
    if ("problem" in row) return { problem: row.problem };
    const evidence: Evidence = { id: "source", kind: "source", document: parseText(row.source) };
    const found = await ask(row.claim, [evidence], row.question);
    if (!(found instanceof JudgeError)) return { line: { id: row.id, ...applyThresholds(found, thresholds) } };
    const unjudged = { verdict: "unverifiable", suspect: false, risk: unknownRisk, reason: found.message, parts: [] };
    return { line: { id: row.id, ...unjudged, judge: judge.name, retryable: true }, problem: found.message };
  };
}

function fail(message: string): void {
  console.error(`swarmboard check: ${message}`);
  process.exitCode = 1;
}
