import type { Command } from "commander";
import { between, dataCommand, many } from "../options.ts";
import { print, printJson } from "../terminal.ts";

interface SearchFlags {
  swarm?: string;
  json?: boolean;
  topic?: string[];
  task?: string;
  writer?: string;
  limit?: number;
}

export function registerSearch(program: Command): void {
  dataCommand(program, "search", "Find the entries that stand and best match a question, best first")
    .argument("<text...>", "a question, or some words")
    .option("--topic <name>", "only this topic; may be given more than once", many(String))
    .option("--task <name>", "only this task and its subtasks")
    .option("--writer <name>", "only this writer")
    .option("--limit <count>", "how many entries (default: 10)", between(1, 100))
    .action(search);
}

async function search(words: string[], flags: SearchFlags): Promise<void> {
  const [{ asOperator, requireIdentity }, { printEntries }, { searchBoard }] = await Promise.all([
    import("../access.ts"),
    import("../showing.ts"),
    import("@swarmboard/board"),
  ]);
  const { topic: topics, task, writer, limit } = flags;
  const result = await asOperator(flags, async (connection) => {
    const found = await searchBoard(connection, words.join(" "), { topics, task, writer, limit });
    if (found.entries.length === 0) requireIdentity(connection, writer);
    return found;
  });
  if (flags.json) return printJson(result);
  if (result.warning) console.error(`swarmboard: ${result.warning}`);
  if (result.entries.length > 0) printEntries(result.entries);
  else print("No entries match.");
}
