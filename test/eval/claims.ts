// Scores a judge on labelled claims: JSON Lines of {source, claim, label, numeric?, digitEdit?}.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { createJudge, type JudgeConfig } from "../../packages/evidence/src/index.ts";
import { type Outcome, score } from "./scores.ts";

interface Row {
  source: string;
  claim: string;
  label: "supported" | "unsupported";
  numeric?: boolean;
  digitEdit?: boolean;
}

const { values, positionals: files } = parseArgs({
  allowPositionals: true,
  options: {
    judge: { type: "string", default: "rules" },
    model: { type: "string" },
    every: { type: "string", default: "1" },
    speed: { type: "boolean" },
  },
});
if (files.length === 0) {
  console.error("Usage: npm run eval:claims -- [--judge rules|nli|llm] [--model NAME] [--every N] [--speed] FILE...");
  process.exit(1);
}

const { SWARMBOARD_MODEL_URL: url, SWARMBOARD_MODEL, SWARMBOARD_MODEL_KEY: apiKey } = process.env;
const model = values.model ?? (values.judge === "llm" ? SWARMBOARD_MODEL : undefined);
const judge = await createJudge({ kind: values.judge, url, model, apiKey } as JudgeConfig);
if (values.speed) await measureSpeed(files.flatMap(readRows));
else await measureAccuracy();
await judge.close();

function readRows(file: string): Row[] {
  const lines = readFileSync(resolve(process.env.INIT_CWD ?? ".", file), "utf8").split("\n");
  const rows = lines.flatMap((line, at): Row | [] => {
    if (line.trim() === "") return [];
    const row = JSON.parse(line.trim());
    if (row.label === "supported" || row.label === "unsupported") return row;
    throw new Error(`${file}, line ${at + 1}: "label" must be "supported" or "unsupported".`);
  });
  return rows.filter((_, at) => at % Number(values.every) === 0);
}

/** Half of the sources, with all their claims, are only ever scored: nobody reads them while changing the rules. */
function isHeldOut({ source }: Row): boolean {
  return createHash("sha256").update(source).digest().readUInt8(0) % 2 === 1;
}

async function measureAccuracy(): Promise<void> {
  console.log(
    "| set | rows | half | n | balanced accuracy | caught | false alarms | right, supported | wrong, supported |",
  );
  console.log(`|${" --- |".repeat(9)}`);
  const started = process.cpuUsage();
  let count = 0;
  for (const file of files) {
    const outcomes: (Row & Outcome)[] = [];
    for (const row of readRows(file)) {
      const { suspect, verdict, retryable, reason } = await judge.check(row.claim, [
        { id: "source", text: row.source },
      ]);
      if (retryable) throw new Error(`The scores would be wrong: ${reason}.`);
      outcomes.push({ ...row, suspect, supported: verdict === "supported", wrong: row.label !== "supported" });
    }
    count += outcomes.length;
    const groups = {
      all: outcomes,
      ...(outcomes.some((row) => row.digitEdit)
        ? { "digit edits": outcomes.filter((row) => row.digitEdit || !row.wrong) }
        : { "with a digit": outcomes.filter((row) => row.numeric ?? /\d/.test(row.claim)) }),
    };
    for (const [group, rows] of Object.entries(groups)) {
      const halves = {
        both: rows,
        development: rows.filter((row) => !isHeldOut(row)),
        "held out": rows.filter(isHeldOut),
      };
      for (const [half, part] of Object.entries(halves)) {
        const figures = Object.values(score(part)).map((figure) => (Number.isNaN(figure) ? "-" : figure.toFixed(1)));
        if (part.length > 0)
          console.log(`| ${[basename(file, ".jsonl"), group, half, part.length, ...figures].join(" | ")} |`);
      }
    }
  }
  console.log(`\n${count} claims in ${cpuSeconds(started).toFixed(1)} s of CPU time`);
}

/** Each source is padded to 10 KB with the sources after it, read once, and then checked against. */
async function measureSpeed(rows: Row[]): Promise<void> {
  const sources = [...new Set(rows.map((row) => row.source))];
  const pages = new Map<string, string>();
  for (const [at, source] of sources.entries()) {
    let page = source;
    for (let next = at + 1; page.length < 10_000; next++) page += `\n${sources[next % sources.length]}`;
    pages.set(source, page.slice(0, 10_000));
  }
  for (const pass of ["first reading", "cached"]) {
    const [started, startedMs] = [process.cpuUsage(), performance.now()];
    for (const { source, claim } of rows) await judge.check(claim, [{ id: "page", text: pages.get(source) ?? "" }]);
    const [byCpu, byClock] = [cpuSeconds(started), (performance.now() - startedMs) / 1000].map((seconds) =>
      Math.round(rows.length / seconds),
    );
    console.log(
      `${pass}: ${byCpu} claims a second of CPU time, ${byClock} by the clock (${rows.length} claims, ${pages.size} pages)`,
    );
  }
}

function cpuSeconds(since: NodeJS.CpuUsage): number {
  const { user, system } = process.cpuUsage(since);
  return (user + system) / 1e6;
}
