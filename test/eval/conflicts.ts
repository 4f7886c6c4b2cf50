// Scores the search for conflicts on labelled pairs: JSON Lines of {a, b, conflict, kind}. The rules always run, and
// so does the model if SWARMBOARD_MODEL_URL is set.
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import pMap from "p-map";
import { z } from "zod";
import { type Comparer, createComparer, type JudgeConfig, JudgeError } from "../../packages/evidence/src/index.ts";
import { readEndpoint } from "../../packages/model/src/index.ts";

const pairSchema = z.object({ a: z.string(), b: z.string(), conflict: z.boolean(), kind: z.string().default("") });
type Pair = z.output<typeof pairSchema>;
type Outcome = Pair & { reported: boolean; judge: string };

const usage = `Usage: npm run eval:conflicts -- [options] FILE
  --concurrency N   requests at a time (100)
  --out FILE        also write each pair with what was reported`;
const attemptsMax = 4;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { concurrency: { type: "string", default: "100" }, out: { type: "string" } },
});
const [file] = positionals;
if (!file || positionals.length > 1 || !/^[1-9]\d*$/.test(values.concurrency)) {
  console.error(usage);
  process.exit(1);
}

const pathOf = (name: string): string => resolve(process.env.INIT_CWD ?? ".", name);
const pairs = readPairs(file);
const configs: JudgeConfig[] = [{ kind: "rules" }];
if (process.env.SWARMBOARD_MODEL_URL) configs.push({ kind: "llm", endpoint: readEndpoint(process.env) });
const all: Outcome[] = [];
console.log("| judge | kind | conflicts found | others reported |\n| --- | --- | --- | --- |");
for (const config of configs) {
  const comparer = await createComparer(config);
  const outcomes = await pMap(pairs, (pair) => compare(comparer, pair), { concurrency: Number(values.concurrency) });
  for (const kind of [undefined, ...new Set(pairs.map((pair) => pair.kind).sort())]) {
    const some = outcomes.filter((outcome) => outcome.kind === (kind ?? outcome.kind));
    console.log(`| ${config.kind} | ${kind ?? "**all**"} | ${share(some, true)} | ${share(some, false)} |`);
  }
  const fellBack = config.kind === "llm" ? outcomes.filter(({ judge }) => judge.includes("rules")).length : 0;
  if (fellBack > 0) console.error(`The model gave no usable reply on ${fellBack} pairs, which the rules took.`);
  all.push(...outcomes);
}
if (values.out) writeFileSync(pathOf(values.out), all.map((outcome) => `${JSON.stringify(outcome)}\n`).join(""));

function readPairs(name: string): Pair[] {
  const lines = new TextDecoder().decode(readFileSync(pathOf(name))).split("\n");
  return lines.flatMap((line, at) => {
    try {
      return line.trim() === "" ? [] : pairSchema.parse(JSON.parse(line));
    } catch {
      console.error(`Line ${at + 1} of ${name} is not {"a": text, "b": text, "conflict": boolean, "kind": text}.`);
      return process.exit(1);
    }
  });
}

/** `b` is the new claim. An outage is waited out, as the verifier does. */
async function compare(comparer: Comparer, pair: Pair, attempt = 1): Promise<Outcome> {
  try {
    const { clashes, judge } = await comparer.compare({ text: pair.b }, [{ text: pair.a }]);
    return { ...pair, reported: clashes.length > 0, judge };
  } catch (error) {
    if (!(error instanceof JudgeError) || error.code !== "model_unavailable" || attempt === attemptsMax) throw error;
    await sleep(error.retryAfterMs ?? 1000 * attempt);
    return compare(comparer, pair, attempt + 1);
  }
}

function share(outcomes: Outcome[], conflict: boolean): string {
  const labelled = outcomes.filter((outcome) => outcome.conflict === conflict);
  const count = labelled.filter(({ reported }) => reported).length;
  return labelled.length === 0
    ? ""
    : `${count} of ${labelled.length} (${Math.round((100 * count) / labelled.length)}%)`;
}
