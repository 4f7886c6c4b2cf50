// Scores a judge on labelled answers or claims: JSON Lines of {source, claim, label, question?, digitEdit?}.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { applyThresholds, createJudge, type Finding, type JudgeConfig } from "../../packages/evidence/src/index.ts";
import { readEndpoint } from "../../packages/model/src/index.ts";
import { parseText } from "../../packages/sources/src/index.ts";
import { isHeldOut, type Outcome, sampleRows, score } from "./scores.ts";

interface Row {
  source: string;
  claim: string;
  label: "supported" | "unsupported";
  question?: string;
  digitEdit?: boolean;
}

const usage = `Usage: npm run eval:claims -- [options] FILE...
  --judge rules|nli|llm|MODULE   the judge (rules)
  --model NAME                   its model
  --half development|held-out    only that half of the sources
  --label supported|unsupported  only rows with that label
  --sample N [--seed S]          N rows of each file
  --concurrency N                checks at a time (1)
  --out FILE                     also write each row with its finding`;

const text = { type: "string" } as const;
const { values, positionals: files } = parseArgs({
  allowPositionals: true,
  options: {
    judge: { ...text, default: "rules" },
    seed: { ...text, default: "1" },
    concurrency: { ...text, default: "1" },
    ...{ model: text, half: text, label: text, sample: text, out: text },
  },
});
const isCount = (value = "1"): boolean => /^[1-9]\d*$/.test(value);
const isValid =
  isCount(values.sample) &&
  isCount(values.concurrency) &&
  [undefined, "development", "held-out"].includes(values.half) &&
  [undefined, "supported", "unsupported"].includes(values.label);
if (files.length === 0 || !isValid) {
  console.error(usage);
  process.exit(1);
}

const pathOf = (file: string): string => resolve(process.env.INIT_CWD ?? ".", file);
const judge = await createJudge(judgeConfig());
if (values.out) writeFileSync(pathOf(values.out), "");
console.log(
  "| set | half | right | wrong | wrong caught | right flagged | right supported | wrong supported | AUROC |",
);
console.log(`|${" --- |".repeat(9)}`);
const started = process.cpuUsage();
const totals = { rows: 0, chars: 0, requests: 0, inputTokens: 0 };
for (const file of files) {
  const outcomes = await judgeAll(chooseRows(readRows(file)));
  const name = basename(file, ".jsonl");
  report(name, outcomes);
  const edits = outcomes.filter((row) => row.digitEdit || !row.wrong);
  if (edits.some((row) => row.digitEdit)) report(`${name}, digit edits`, edits);
}
await judge.close();
const { user, system } = process.cpuUsage(started);
console.log(`\n${judge.name}: ${totals.rows} rows in ${((user + system) / 1e6).toFixed(1)} s of CPU time`);
if (totals.requests > 0) {
  const [requests, tokens, chars] = [totals.requests, totals.inputTokens, totals.chars].map((sum) => sum / totals.rows);
  console.log(
    `A row took ${requests?.toFixed(2)} requests and ${tokens?.toFixed(0)} input tokens, for ${chars?.toFixed(0)} characters of claim and source`,
  );
}

function judgeConfig(): JudgeConfig {
  const { judge: kind, model } = values;
  if (kind === "rules" || kind === "nli") return { kind, model };
  if (kind !== "llm") return { kind: "module", path: pathOf(kind) };
  return { kind, endpoint: readEndpoint({ ...process.env, ...(model && { SWARMBOARD_MODEL: model }) }) };
}

function readRows(file: string): Row[] {
  const lines = readFileSync(pathOf(file), "utf8").split("\n");
  return lines.flatMap((line, at): Row | [] => {
    if (line.trim() === "") return [];
    const row = JSON.parse(line.trim());
    if (row.label === "supported" || row.label === "unsupported") return row;
    throw new Error(`${file}, line ${at + 1}: "label" must be "supported" or "unsupported".`);
  });
}

function chooseRows(all: Row[]): Row[] {
  const rows = all
    .filter((row) => !values.half || isHeldOut(row) === (values.half === "held-out"))
    .filter((row) => !values.label || row.label === values.label);
  return values.sample ? sampleRows(rows, Number(values.sample), values.seed) : rows;
}

async function judgeAll(rows: Row[]): Promise<(Row & Outcome)[]> {
  const outcomes: (Row & Outcome)[] = [];
  const failures: unknown[] = [];
  const queue = rows.values();
  const work = async (): Promise<void> => {
    for (const row of queue) {
      const finding = await judgeRow(row).catch((error: unknown) => void failures.push(error));
      if (!finding) continue;
      const { suspect, verdict, risk } = finding;
      outcomes.push({ ...row, suspect, risk, supported: verdict === "supported", wrong: row.label !== "supported" });
    }
  };
  await Promise.all(Array.from({ length: Number(values.concurrency) }, work));
  if (failures.length > 0) throw new Error(`${failures.length} rows were not judged.`, { cause: failures[0] });
  return outcomes;
}

async function judgeRow(row: Row): Promise<Finding> {
  const { source, claim, question } = row;
  const evidence = { id: "source", kind: "source", document: parseText(source) } as const;
  const finding = applyThresholds(await judge.check(claim, [evidence], { question }));
  totals.rows += 1;
  totals.chars += source.length + claim.length;
  totals.requests += finding.usage?.requests ?? 0;
  totals.inputTokens += finding.usage?.inputTokens ?? 0;
  if (values.out) appendFileSync(pathOf(values.out), `${JSON.stringify({ ...row, finding })}\n`);
  return finding;
}

function report(name: string, outcomes: (Row & Outcome)[]): void {
  const halves = values.half ? { [values.half]: outcomes } : { both: outcomes, "held-out": outcomes.filter(isHeldOut) };
  for (const [half, rows] of Object.entries(halves)) {
    const wrong = rows.filter((row) => row.wrong).length;
    const figures = Object.entries(score(rows)).map(([figure, value]) =>
      Number.isNaN(value) ? "-" : value.toFixed(figure === "auroc" ? 3 : 1),
    );
    console.log(`| ${[name, half, rows.length - wrong, wrong, ...figures].join(" | ")} |`);
  }
}
