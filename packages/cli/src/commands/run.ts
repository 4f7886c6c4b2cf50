import type { Board } from "@swarmboard/board";
import type { Charter } from "@swarmboard/core";
import type { Command } from "commander";
import { dataCommand, many, parseDuration } from "../options.ts";
import { plain, print, printJson, printLines } from "../terminal.ts";
import { sourceOf } from "./post.ts";

interface Options {
  swarm?: string;
  json?: boolean;
  topic?: string;
  body?: string;
  source?: string[];
  task?: string;
  idempotencyKey?: string;
  timeout?: number;
  unchecked?: boolean;
  detach?: boolean;
}

export function registerRun(program: Command): void {
  dataCommand(program, "run", "Submit a task, show its progress and print its checked result")
    .argument("[text]", "the request, stored as {text}; - reads standard input")
    .option("--topic <name>", "where the request goes (default: the one topic that agents read and none writes)")
    .option("--body <json>", "the whole request, in place of the text; - reads standard input")
    .option("--source <url-or-file>", "a page or file that the request cites (repeatable)", many(String))
    .option("--task <name>", "a name for the task; with no request, wait for that task again")
    .option("--idempotency-key <key>", "running again with this key gives the same task")
    .option("--timeout <duration>", "stop waiting after 30s, 10m…; the task goes on", parseDuration)
    .option("--unchecked", "print the first result, without waiting for checks and repairs")
    .option("--detach", "print the task's name, and do not wait")
    .action(run);
}

async function run(text: string | undefined, options: Options): Promise<void> {
  const [{ asOperator }, { boardOf }, { bodyLines }, { describeOutcome, progressPrinter }] = await Promise.all([
    import("../access.ts"),
    import("@swarmboard/board"),
    import("../showing.ts"),
    import("../showing-tasks.ts"),
  ]);
  await asOperator(options, async (connection) => {
    const board = boardOf(connection);
    const again = text === undefined && options.body === undefined ? options.task : undefined;
    const task = again ?? (await submit(board, connection.charter, text, options));
    if (options.detach) return options.json ? printJson({ task }) : print(plain(task));
    if (!options.json) console.error(plain(`Task ${task}. If you stop waiting, it goes on: see "swarmboard tasks".`));
    const waiting = { checked: !options.unchecked, timeoutMs: options.timeout };
    const progress = options.json ? undefined : progressPrinter();
    const result = await board.result(task, { ...waiting, onStatus: progress?.update }).finally(progress?.stop);
    if (options.json) return printJson(result);
    for (const line of result.entries.flatMap(bodyLines)) printLines(line);
    console.error(`${result.state === "done" ? "Done" : "NOT CHECKED YET"}. ${describeOutcome(result)}`);
  });
}

async function submit(board: Board, charter: Charter, text: string | undefined, options: Options): Promise<string> {
  const { bodyOf } = await import("../body-input.ts");
  const { task, idempotencyKey } = options;
  const topic = options.topic ?? (await entryTopic(charter));
  const body = await bodyOf(text, options.body);
  const sources = await Promise.all((options.source ?? []).map((typed) => sourceOf(typed, options.swarm)));
  return (await board.submit(topic, body, { task, idempotencyKey, sources })).task;
}

async function entryTopic({ topics, agents }: Charter): Promise<string> {
  const { BoardError, builtIn } = await import("@swarmboard/core");
  const workers = agents.filter(({ reads }) => reads.length > 0);
  const read = topics.filter(({ name }) => workers.some(({ reads }) => reads.includes(name)));
  const open = read.filter(({ writers }) => writers.includes(builtIn.operator));
  const [only, other] = open.filter(({ writers }) => !workers.some(({ name }) => writers.includes(name)));
  if (only && !other) return only.name;
  const names = open.map(({ name }) => JSON.stringify(name)).join(", ") || "none";
  throw new BoardError("bad_argument", `Say where the request goes, with --topic. Topics that agents read: ${names}.`);
}
