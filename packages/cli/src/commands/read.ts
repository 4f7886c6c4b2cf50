import type { Command } from "commander";
import { dataCommand, parseCount, parseSeq } from "../options.ts";
import { type SelectorOptions, selectorOf, withSelector } from "../selecting.ts";
import { print, printJson, printLines } from "../terminal.ts";

interface ReadOptions extends SelectorOptions {
  json?: boolean;
  key?: string;
  asOf?: number;
  last?: number;
}

export function registerRead(program: Command): void {
  withSelector(dataCommand(program, "read", "List entries with their standing"))
    .option("--key <name>", "only the versions of this key")
    .option("--as-of <position>", "the board as it was at this position", parseSeq)
    .option("--last <count>", "only the last so many", parseCount)
    .action(read);
  dataCommand(program, "tail", "Print entries as they land, until Ctrl-C; with --json, one on each line")
    .option("--topic <name>", "only this topic")
    .option("--task <name>", "only this task")
    .option("--from <entry>", "start at this entry (default: now)", parseSeq)
    .action(tail);
  dataCommand(program, "view", "Print what an agent's declared view shows")
    .argument("<agent>", "an agent's name")
    .option("--task <name>", "only this task")
    .option("--as-of <position>", "as it was at this position, such as an output's in read --json", parseSeq)
    .action(view);
}

async function read(seqs: number[], options: ReadOptions): Promise<void> {
  const [{ asOperator, requireIdentity }, { printEntries, warnOfJunk }] = await Promise.all([
    import("../access.ts"),
    import("../showing.ts"),
  ]);
  const [{ selects }, { unknownEntry }] = await Promise.all([import("@swarmboard/core"), import("@swarmboard/board")]);
  const selector = await selectorOf(seqs, options);
  const { topic, task, key, asOf, last } = options;
  const reading = await asOperator(options, async (connection) => {
    for (const seq of seqs) if (!(await connection.stored(seq))) throw unknownEntry(seq, "read");
    const from = selector.from ?? (seqs.length > 0 ? Math.min(...seqs) : undefined);
    const topics = topic === undefined ? undefined : [topic];
    const found = await connection.read({
      topics,
      task,
      key,
      from,
      asOf,
      last,
      where: (one) => selects(selector, one),
    });
    if (found.entries.length === 0) requireIdentity(connection, selector.writer);
    return found;
  });
  if (options.json) return printJson(reading);
  warnOfJunk(reading.skipped);
  if (reading.entries.length > 0) printEntries(reading.entries);
  else print("No entries.");
  print(`At position ${reading.position}; review has reached ${reading.reviewedThrough}.`);
}

async function tail(options: {
  swarm?: string;
  json?: boolean;
  topic?: string;
  task?: string;
  from?: number;
}): Promise<void> {
  const [{ asOperator }, { entryCells }] = await Promise.all([import("../access.ts"), import("../showing.ts")]);
  const { onShutdown, watch } = await import("@swarmboard/board");
  const { topic, task, from } = options;
  await asOperator(options, async (connection) => {
    const { signal } = onShutdown();
    for await (const entry of watch(connection, {
      topics: topic === undefined ? undefined : [topic],
      task,
      from,
      all: true,
      signal,
    })) {
      if (options.json) printJson(entry);
      else print(entryCells(entry).join("  "));
    }
  });
}

async function view(
  agent: string,
  options: { swarm?: string; json?: boolean; task?: string; asOf?: number },
): Promise<void> {
  const [{ asOperator }, { readView }] = await Promise.all([import("../access.ts"), import("@swarmboard/board")]);
  const { BoardError, findAgent } = await import("@swarmboard/core");
  const { task, asOf } = options;
  const shown = await asOperator(options, (connection) => {
    if (findAgent(connection.charter, agent)) return readView(connection, agent, { task, asOf });
    throw new BoardError(
      "bad_argument",
      `There is no agent named ${JSON.stringify(agent)}. See "agents" in swarm.yaml.`,
    );
  });
  if (options.json) printJson(shown);
  else if (shown.text === "") console.error("The view shows nothing.");
  else printLines(shown.text);
}
