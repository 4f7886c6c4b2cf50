// npm run faults -- --seed 1 --faults 120
import { randomInt } from "node:crypto";
import { createWriteStream, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Command, Option } from "commander";
import { parseCount } from "../../packages/cli/src/options.ts";
import { check } from "./checker.ts";
import type { History } from "./history.ts";
import { runFaults } from "./run.ts";
import { scheduleFaults } from "./schedule.ts";
import { checkTornTails, runTornTails } from "./torn-tail.ts";

const options = new Command("npm run faults --")
  .description("Run a swarm on three nodes through seeded faults, and check its history.")
  .option("--seed <number>", "fixes the faults and the clients' choices (default: a random one)", parseCount)
  .option("--faults <count>", "how many faults", parseCount, 24)
  .option("--tears <count>", "how often a single broker then loses its tail", parseCount, 3)
  .option("--gap <ms>", "each writer's mean pause between writes", parseCount, 300)
  .option("--plain", "use a board that is not erasable")
  .option("--out <folder>", "where history.json and output.log go (default: a new temporary folder)")
  .addOption(
    new Option("--check <history.json>", "only check a recorded history").conflicts([
      "seed",
      "faults",
      "tears",
      "plain",
      "out",
    ]),
  )
  .parse()
  .opts();
const given = (path: string) => resolve(process.env.INIT_CWD ?? ".", path);

const history: History = options.check ? JSON.parse(readFileSync(given(options.check), "utf8")) : await record();
const violations = check(history);
const tally = (names: string[]) =>
  [...new Set(names)]
    .sort()
    .map((name) => `${names.filter((item) => item === name).length} ${name}`)
    .join(", ");
console.log(`faults: ${tally(history.faults.map(({ kind }) => kind))}`);
console.log(`operations: ${tally(history.operations.map(({ kind, outcome }) => `${kind} ${outcome}`))}`);
const { board, verdicts, readings, faults, seed } = history;
console.log(`checked: ${board.length} records, ${verdicts.length} verdicts, ${readings.length} reads`);
if (history.erasure) console.log(`erased: ${new Set(history.erasure.ordered.map(({ seq }) => seq)).size} entries`);
for (const { check: name, detail } of violations.slice(0, 40)) console.log(`${name}: ${detail}`);
const found = violations.length > 0 ? `FAILED: ${tally(violations.map((item) => item.check))}` : "no violation";
console.log(`seed ${seed}, ${faults.length} faults: ${found}`);
const tears: number = options.check ? 0 : options.tears;
const torn = tears > 0 ? checkTornTails(await runTornTails(seed, tears)) : [];
if (tears > 0) console.log(`${tears} torn tails on a single broker: ${torn.join("\n") || "no violation"}`);
process.exitCode = violations.length + torn.length > 0 ? 1 : 0;

async function record(): Promise<History> {
  const seed: number = options.seed ?? randomInt(1_000_000);
  const folder = options.out ? given(options.out) : mkdtempSync(join(tmpdir(), "swarmboard-history-"));
  mkdirSync(folder, { recursive: true });
  console.log(`seed ${seed}; the history and the services' output go to ${folder}`);
  const output = createWriteStream(join(folder, "output.log"));
  const onLine = (label: string, line: string) => void output.write(`${label} | ${line}\n`);
  const recorded = await runFaults({
    seed,
    schedule: scheduleFaults(seed, options.faults, !options.plain),
    isPlain: options.plain,
    gapMs: options.gap,
    onLine,
    onFault({ kind, target, atMs, lastsMs }) {
      const line = `${(atMs / 1000).toFixed(1).padStart(7)} s  ${kind}: ${target}, for ${lastsMs} ms`;
      console.log(line);
      onLine("fault", `${new Date().toISOString()} ${line}`);
    },
  });
  output.end();
  writeFileSync(join(folder, "history.json"), JSON.stringify(recorded));
  return recorded;
}
