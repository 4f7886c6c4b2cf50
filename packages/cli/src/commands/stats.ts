import type { BoardCost, NamedTally, Stats } from "@swarmboard/core";
import type { Command } from "commander";
import { dataCommand, parseDuration } from "../options.ts";
import { plain, print, printJson, printTable } from "../terminal.ts";

interface StatsOptions {
  swarm?: string;
  json?: boolean;
  window?: number;
  since?: number;
}

const rowsMax = 24;

export function registerStats(program: Command): void {
  dataCommand(program, "stats", "Show the share of writes that supersede, and tokens by task, agent and model")
    .option("--window <duration>", "the length of a time window, such as 10m or 1d (default: 1h)", parseDuration)
    .option("--since <duration>", "count only the writes of the last 30m, 24h, 7d…", parseDuration)
    .action(showStats);
}

async function showStats(options: StatsOptions): Promise<void> {
  const { asOperator } = await import("../access.ts");
  const { VerdictLog } = await import("@swarmboard/board");
  const { CostFold, describeRise, Rulings, StatsFold } = await import("@swarmboard/core");
  const startMs = Date.now() - (options.since ?? Infinity);
  const stats = await asOperator(options, async (connection) => {
    const { session, log } = connection;
    const fold = connection.fold(true);
    const counts = new StatsFold(options.window ?? parseDuration("1h"));
    const rulings = new Rulings();
    const spent = new CostFold();
    for await (const batch of log.scan(">", { to: await log.position(), isTail: true })) {
      for (const record of await fold.take(batch)) {
        rulings.apply(record);
        if (record.type !== "entry" || Date.parse(record.storedAt) < startMs) continue;
        counts.add(record.entry, rulings);
        spent.addEntry(record.entry);
      }
    }
    for await (const verdict of new VerdictLog(session).scan(1, { text: false }))
      if (Date.parse(verdict.storedAt) >= startMs) spent.addVerdict(verdict);
    return { ...counts.stats(), cost: spent.cost() };
  });
  if (options.json) return printJson(stats);
  if (stats.total.writes === 0) return print("No writes to count.");
  printTable(rowsOf(stats));
  for (const rise of stats.rises) print(`\n${plain(describeRise(rise))}`);
  if (stats.cost.calls > 0) await printCost(stats.cost);
}

async function printCost(cost: BoardCost): Promise<void> {
  const { costRows, tokenRow } = await import("../showing-tasks.ts");
  const tasks = cost.byTask.slice(0, rowsMax).map((item) => tokenRow({ ...item, name: item.task ?? "(board-wide)" }));
  const more = cost.byTask.length > rowsMax ? [[`  (${cost.byTask.length - rowsMax} more in --json)`]] : [];
  printTable([[], ...costRows(cost), [], ["tokens by task"], ...tasks, ...more]);
}

function rowsOf({ total, byWriter, byTopic, byTemplate, byWindow }: Stats): string[][] {
  const section = (title: string, all: NamedTally[], shown = all.slice(0, rowsMax)): string[][] => {
    if (all.length === 0) return [];
    const more = all.length > shown.length ? [[`  (${all.length - shown.length} more in --json)`]] : [];
    return [[], [title], ...shown.map((tally) => rowOf({ ...tally, name: `  ${plain(tally.name, 40)}` })), ...more];
  };
  const templates = byTemplate.map((tally) => ({ ...tally, name: tally.name.slice(0, 12) }));
  const windows = byWindow.map((tally) => ({ ...tally, name: tally.name.replace(".000", "") }));
  return [
    ["", "writes", "supersede", "update", "correction", "repair", "were corrected"],
    rowOf({ name: "board", ...total }),
    ...section("by writer", byWriter),
    ...section("by topic", byTopic),
    ...section("by prompt template", templates),
    ...section("by time window", windows, windows.slice(-rowsMax)),
  ];
}

function rowOf({ name, writes, update, correction, repair, corrected }: NamedTally): string[] {
  const share = (count: number): string => (count === 0 ? "0" : `${count} (${((100 * count) / writes).toFixed(1)}%)`);
  return [name, String(writes), ...[update + correction + repair, update, correction, repair, corrected].map(share)];
}
