import type { Connection } from "@swarmboard/board";
import type { Report } from "@swarmboard/operator";
import type { Command } from "commander";
import { dataCommand } from "../options.ts";
import { print, printJson } from "../terminal.ts";

export function registerReport(program: Command): void {
  dataCommand(
    program,
    "report",
    "Show a task's outputs with their sources, and a notice on any that rests on a bad entry",
  )
    .argument("[task]", "the task's name (default: every task with an output)")
    .action(async (task: string | undefined, options: { swarm?: string; json?: boolean }) => {
      const [{ asOperator }, { printReport }] = await Promise.all([import("../access.ts"), import("../showing.ts")]);
      const reports = await asOperator(options, (connection) => readReports(connection, task));
      if (options.json) return printJson(reports);
      if (reports.length === 0) print("No task has an output yet.");
      for (const [index, report] of reports.entries()) {
        if (index > 0) print();
        printReport(report);
      }
    });
}

async function readReports(connection: Connection, task: string | undefined): Promise<Report[]> {
  const [{ BoardError }, { readReport }] = await Promise.all([
    import("@swarmboard/core"),
    import("@swarmboard/operator"),
  ]);
  const topics = connection.charter.topics.filter(({ output }) => output).map(({ name }) => name);
  if (topics.length === 0)
    throw new BoardError("bad_config", 'No topic is an output. Give one "output: true" in swarm.yaml.');
  if (task !== undefined && (await connection.read({ task, last: 1 })).entries.length === 0) {
    throw new BoardError(
      "unknown_entry",
      `The board has no task named ${JSON.stringify(task)}. "swarmboard read" shows each entry's task.`,
    );
  }
  const tasks =
    task === undefined ? new Set((await connection.read({ topics })).entries.map((entry) => entry.task)) : [task];
  const reports: Report[] = [];
  for (const name of tasks) reports.push(await readReport(connection, name));
  return reports;
}
