import type { TaskFilter } from "@swarmboard/board";
import type { Command } from "commander";
import { between, dataCommand, parseSeq } from "../options.ts";
import { plain, print, printJson } from "../terminal.ts";

interface Options {
  swarm?: string;
  json?: boolean;
}

export function registerTasks(program: Command): void {
  dataCommand(program, "tasks", "List submitted tasks, newest first, or show one task's status and cost")
    .argument("[task]", "the task to show")
    .option("--state <state>", "only those that are working, waiting, done, failed or cancelled")
    .option("--parent <task>", "list this task's subtasks")
    .option("--limit <count>", "how many to list (default: 100)", between(1, 500))
    .option("--before <entry>", "only those submitted before this entry", parseSeq)
    .action(showTasks);
  dataCommand(program, "cancel", "Stop a submitted task, and hide what it has written")
    .argument("<task>", "the task's name")
    .action(cancel);
}

async function showTasks(task: string | undefined, options: Options & TaskFilter): Promise<void> {
  const [{ asOperator }, { boardOf }, { printTask, printTasks }] = await Promise.all([
    import("../access.ts"),
    import("@swarmboard/board"),
    import("../showing-tasks.ts"),
  ]);
  if (task !== undefined) {
    const status = await asOperator(options, (connection) => boardOf(connection).status(task));
    return options.json ? printJson(status) : printTask(status);
  }
  const { state, parent, before, limit = 100 } = options;
  const tasks = await asOperator(options, (connection) => boardOf(connection).tasks({ state, parent, before, limit }));
  if (options.json) return printJson(tasks);
  if (tasks.length === 0) return print('No tasks to list. "swarmboard run" submits one.');
  printTasks(tasks);
  if (tasks.length === limit) print(`For older ones, add --before ${tasks.at(-1)?.seq}.`);
}

async function cancel(task: string, options: Options): Promise<void> {
  const [{ asOperator }, { boardOf }] = await Promise.all([import("../access.ts"), import("@swarmboard/board")]);
  const status = await asOperator(options, (connection) => boardOf(connection).cancel(task));
  if (options.json) printJson(status);
  else print(plain(`Task ${task} ${status.state === "done" ? "was done already, and stays so" : "is cancelled"}.`));
}
