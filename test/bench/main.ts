// npm run bench [-- NAME…] [--plots]. Everything runs on loopback, and stops by itself.
import { cpus, totalmem } from "node:os";
import { formatRow } from "./measure.ts";
import { savePlot } from "./plots.ts";
import { scale } from "./scale.ts";
import { replicas, retraction, tasks, tokens } from "./swarms.ts";
import { appends, counter, latency } from "./writes.ts";

const benchmarks = { appends, latency, counter, replicas, tasks, tokens, retraction, scale };
const asked = process.argv.slice(2).filter((name) => name !== "--plots");
const unknown = asked.find((name) => !Object.hasOwn(benchmarks, name));
if (unknown) throw new Error(`There is no benchmark "${unknown}". Choose from: ${Object.keys(benchmarks).join(", ")}.`);

process.env.SWARMBOARD_TEST_BROKER = "embedded";
process.env.SWARMBOARD_LOG_LEVEL ??= "warn";
console.log(
  `${cpus().length} cores (${cpus()[0]?.model}), ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.versions.node}\n`,
);
console.log("| work | Swarmboard: median (range) | beside | ratio |\n| --- | --- | --- | --- |");
for (const name of asked.length > 0 ? asked : Object.keys(benchmarks)) {
  const rows = await benchmarks[name]();
  for (const row of rows) console.log(formatRow(row));
  if (process.argv.includes("--plots")) savePlot(name, rows);
}
