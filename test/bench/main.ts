// npm run bench [-- NAME…] [--first-release DIR] [--share 0.1] [--plots].
// Everything runs on loopback, and stops by itself.
import { cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { checked } from "./checked.ts";
import { erasable } from "./erasable.ts";
import { joins } from "./joins.ts";
import { stopLargeBoards } from "./large-board.ts";
import { latency } from "./latency.ts";
import { formatRow } from "./measure.ts";
import { savePlot } from "./plots.ts";
import { review } from "./review.ts";
import { rulings } from "./rulings.ts";
import { scale } from "./scale.ts";
import { search } from "./search.ts";
import { sources } from "./sources.ts";
import { replicas, retraction, tokens } from "./swarms.ts";
import { tasks } from "./tasks.ts";
import { appends, counter } from "./writes.ts";

const benchmarks = {
  appends,
  erasable,
  latency,
  counter,
  replicas,
  tasks,
  checked,
  joins,
  tokens,
  retraction,
  review,
  rulings,
  scale,
  search,
  sources,
};
const { values, positionals: asked } = parseArgs({
  allowPositionals: true,
  options: { "first-release": { type: "string" }, share: { type: "string", default: "1" }, plots: { type: "boolean" } },
});
const settings = { firstRelease: values["first-release"], share: Number(values.share) };
if (!(settings.share > 0 && settings.share <= 1)) throw new Error("--share must be above 0, and at most 1.");
const unknown = asked.find((name) => !Object.hasOwn(benchmarks, name));
if (unknown) throw new Error(`There is no benchmark "${unknown}". Choose from: ${Object.keys(benchmarks).join(", ")}.`);

process.env.SWARMBOARD_TEST_BROKER = "embedded";
process.env.SWARMBOARD_LOG_LEVEL ??= "warn";
console.log(
  `${cpus().length} cores (${cpus()[0]?.model}), ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.versions.node}\n`,
);
console.log("| work | Swarmboard: median (range) | beside | ratio |\n| --- | --- | --- | --- |");
// The board of a million entries takes minutes to fill, so these run only when named. Named together, they share it.
const usual = Object.keys(benchmarks).filter((name) => !["review", "scale", "search"].includes(name));
try {
  for (const name of asked.length > 0 ? asked : usual) {
    const startMs = performance.now();
    const rows = await benchmarks[name](settings);
    for (const row of rows) console.log(formatRow(row));
    if (values.plots) savePlot(name, rows);
    console.error(`${name} took ${Math.round((performance.now() - startMs) / 1000)} s`);
  }
} finally {
  await stopLargeBoards();
}
