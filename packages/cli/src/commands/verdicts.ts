import type { Connection } from "@swarmboard/board";
import type { StoredVerdict } from "@swarmboard/core";
import { type Command, Option } from "commander";
import { dataCommand, many, parseSeq } from "../options.ts";
import { print, printJson } from "../terminal.ts";

interface Options {
  swarm?: string;
  json?: boolean;
  verdict?: string;
  topic?: string;
  task?: string;
  writer?: string;
}

export function registerVerdicts(program: Command): void {
  dataCommand(program, "verdicts", "List the verifier's latest verdict on each entry, with its passages")
    .argument("[entries...]", "entry numbers (default: all)", many(parseSeq))
    .addOption(
      new Option("--verdict <kind>", "only this kind").choices([
        "supported",
        "contradicted",
        "unsupported",
        "unverifiable",
        "outdated",
      ]),
    )
    .option("--topic <name>", "only this topic")
    .option("--task <name>", "only this task")
    .option("--writer <name>", "only this writer")
    .action(verdicts);
}

async function verdicts(seqs: number[], options: Options): Promise<void> {
  const [{ asOperator, requireIdentity }, { printVerdict }] = await Promise.all([
    import("../access.ts"),
    import("../showing.ts"),
  ]);
  const { unknownEntry, VerdictLog } = await import("@swarmboard/board");
  const latest = new Map<number, StoredVerdict>();
  await asOperator(options, async (connection) => {
    const log = new VerdictLog(connection.session);
    if (options.topic !== undefined) await connection.declared(options.topic);
    if (seqs.length === 0) for await (const verdict of log.scan()) latest.set(verdict.entry, verdict);
    for (const seq of seqs) {
      const verdict = await log.latest(seq);
      if (verdict) latest.set(seq, verdict);
      else if (!(await connection.stored(seq))) throw unknownEntry(seq, "find a verdict on");
    }
    await dropMisplaced(connection, latest, seqs.length === 0);
    if (![...latest.values()].some(({ writer }) => writer === options.writer))
      requireIdentity(connection, options.writer);
  });
  const fields = ["verdict", "topic", "task", "writer"] as const;
  const shown = [...latest.values()]
    .filter((verdict) => fields.every((field) => options[field] === undefined || options[field] === verdict[field]))
    .sort((a, b) => a.entry - b.entry);
  if (options.json) return printJson(shown);
  for (const verdict of shown) printVerdict(verdict);
  for (const seq of seqs)
    if (!latest.has(seq)) print(`#${seq} is not checked: it makes no claim, was not sampled, or is still waiting.`);
  if (shown.length === 0 && seqs.length === 0) print("No verdicts.");
}

/** A board that lost its tail gives numbers out again, and a verdict on a lost entry says nothing of the new one. */
async function dropMisplaced(
  { log, session }: Connection,
  latest: Map<number, StoredVerdict>,
  isAll: boolean,
): Promise<void> {
  const { decodeRecord, isVerdictOn } = await import("@swarmboard/core");
  const unmatched = new Set(latest.keys());
  const batches = isAll
    ? log.scan(session.subjects.entry({}))
    : [await Promise.all([...unmatched].map((seq) => log.get(seq)))];
  for await (const batch of batches) {
    for (const message of batch) {
      const verdict = message && latest.get(message.seq);
      if (!message || !verdict) continue;
      const record = decodeRecord(message, session.subjects, session.boardId);
      if (record.type === "entry" && isVerdictOn(verdict, record)) unmatched.delete(message.seq);
    }
  }
  for (const seq of unmatched) latest.delete(seq);
}
