import type { Connection } from "@swarmboard/board";
import type { Report } from "@swarmboard/operator";
import { type Command, Option } from "commander";
import { dataCommand } from "../options.ts";
import { print, printJson } from "../terminal.ts";

interface ReportOptions {
  swarm?: string;
  json?: boolean;
  format: "text" | "markdown" | "html";
}

export function registerReport(program: Command): void {
  dataCommand(
    program,
    "report",
    "Show a task's outputs with their sources, and a notice on any that rests on a bad entry",
  )
    .argument("[task]", "the task's name (default: every task with an output)")
    .addOption(
      new Option("--format <format>", "markdown and html number the sources, and link each sentence to its passage")
        .choices(["text", "markdown", "html"])
        .default("text")
        .conflicts("json"),
    )
    .action(async (task: string | undefined, options: ReportOptions) => {
      const [{ asOperator }, { printReport }, { readReport, renderReport }] = await Promise.all([
        import("../access.ts"),
        import("../print-report.ts"),
        import("@swarmboard/operator"),
      ]);
      const { format } = options;
      await asOperator(options, async (connection) => {
        const tasks = await selectTasks(connection, task);
        if (format !== "text") return print((await renderReport(connection, tasks, { format })).trimEnd());
        const reports: Report[] = [];
        for (const name of tasks) reports.push(await readReport(connection, name));
        if (options.json) return printJson(reports);
        if (reports.length === 0) print("No task has an output yet.");
        for (const [index, report] of reports.entries()) {
          if (index > 0) print();
          printReport(report);
        }
      });
    });
}

async function selectTasks(connection: Connection, task: string | undefined): Promise<(string | null)[]> {
  const { requireReportable } = await import("@swarmboard/operator");
  const topics = await requireReportable(connection, task);
  if (task !== undefined) return [task];
  return [...new Set((await connection.read({ topics })).entries.map((entry) => entry.task))];
}
