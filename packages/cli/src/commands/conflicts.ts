import type { Connection } from "@swarmboard/board";
import type { Conflict, Entry } from "@swarmboard/core";
import type { Answers } from "@swarmboard/operator";
import { type Command, InvalidArgumentError } from "commander";
import { between, dataCommand, parseSeq } from "../options.ts";
import { listSeqs, plain, print, printJson } from "../terminal.ts";
import { printEffect, reviewer, rulingCommand } from "./rule.ts";

interface Options {
  swarm?: string;
  json?: boolean;
}

type Keep = number | "both" | "neither";

interface Side {
  seq: number;
  writer: string;
  standing: Entry["standing"];
  /** The sentence that clashes. Null once the entry is erased. */
  sentence: string | null;
  /** What the verifier read for it, and the passage that it found for that sentence. */
  sources: string[];
  passage: string | undefined;
}

interface ShownConflict {
  state: string;
  kind: Conflict["kind"];
  sides: Side[];
}

const textCharactersMax = 600;

export function registerConflicts(program: Command): void {
  dataCommand(program, "conflicts", "List the pairs of claims that cannot both be true, newest first")
    .option("--topic <name>", "only this topic")
    .option("--all", "also those that were settled or have ended")
    .option("--limit <count>", "at most so many (default: 100)", between(1, 10_000))
    .action(list);
  rulingCommand(dataCommand(program, "settle", "Settle a conflict, and retract what is not kept"))
    .argument("<entry>", "one side's number", parseSeq)
    .argument("<other>", "the other's", parseSeq)
    .requiredOption("--keep <which>", "one of the two numbers, both or neither", parseKeep)
    .action(settle);
}

function parseKeep(text: string): Keep {
  if (text === "both" || text === "neither") return text;
  if (/^#?\d+$/.test(text)) return parseSeq(text);
  throw new InvalidArgumentError('Expected an entry\'s number, "both" or "neither".');
}

async function list(options: Options & { topic?: string; all?: boolean; limit?: number }): Promise<void> {
  const [{ asOperator }, { askReview }] = await Promise.all([import("../access.ts"), import("@swarmboard/operator")]);
  const { topic, all, limit } = options;
  const shown: ShownConflict[] = [];
  const total = await asOperator(options, async (connection) => {
    if (topic !== undefined) await connection.declared(topic);
    const { pairs, count } = await askReview(connection.session, "conflicts", { topic, all, limit });
    for (const pair of pairs) shown.push(await readConflict(connection, pair));
    return count;
  });
  if (total > shown.length) console.error(`swarmboard: showing ${shown.length} of ${total}. Raise --limit.`);
  if (options.json) return printJson(shown);
  if (total === 0) print(all ? "No conflicts." : "No open conflicts.");
  for (const { state, kind, sides } of shown) {
    print(`${sides.map(({ seq }) => `#${seq}`).join(" and ")} (${kind}): ${state}`);
    for (const { seq, writer, standing, sentence, sources, passage } of sides) {
      const who = `#${seq} by ${writer}${standing === "live" ? "" : ` (${standing})`}`;
      print(`    ${plain(`${who}: ${sentence ?? "(erased)"}`, textCharactersMax)}`);
      for (const uri of sources) print(`        ${plain(uri, textCharactersMax)}`);
      if (passage) print(`        "${plain(passage, textCharactersMax)}"`);
    }
  }
}

async function readConflict(
  connection: Connection,
  pair: Answers["conflicts"]["pairs"][number],
): Promise<ShownConflict> {
  const [{ unknownEntry, VerdictLog }, { claimOf, findTopic }] = await Promise.all([
    import("@swarmboard/board"),
    import("@swarmboard/core"),
  ]);
  const verdicts = new VerdictLog(connection.session);
  const report = await verdicts.at(pair.verdict);
  const found = report?.conflicts?.find(({ entry }) => pair.seqs.includes(entry)) as Conflict;
  const readSide = async (seq: number): Promise<Side> => {
    const [entry, verdict] = await Promise.all([connection.get(seq), verdicts.latest(seq)]);
    if (!entry) throw unknownEntry(seq, "compare");
    const { start, end } = seq === found.entry ? found.otherSpan : found.span;
    const claim = claimOf(entry, findTopic(connection.charter, entry.topic));
    const sentence = entry.unreadable ? null : claim.slice(start, end);
    const sources = [...new Set([...entry.provenance.sources, ...(verdict?.sources ?? [])].map(({ uri }) => uri))];
    const passage = verdict?.parts.find(({ text }) => sentence && text.includes(sentence))?.passage;
    return { seq, writer: entry.writer, standing: entry.standing, sentence, sources, passage };
  };
  return { state: pair.state, kind: found.kind, sides: await Promise.all(pair.seqs.map(readSide)) };
}

async function settle(
  entry: number,
  other: number,
  options: Options & { keep: Keep; dryRun?: boolean; reason?: string },
): Promise<void> {
  const [{ asOperator }, { askReview }] = await Promise.all([import("../access.ts"), import("@swarmboard/operator")]);
  const { dryRun, reason } = options;
  const seqs = [entry, other];
  const keep = typeof options.keep === "number" ? [options.keep] : { both: seqs, neither: [] }[options.keep];
  const answer = await asOperator(options, ({ session }) =>
    askReview(session, "settle", { seqs, keep, dryRun, reason, reviewer: reviewer() }),
  );
  if (options.json) return printJson(answer);
  const [would, did] = answer.targets.length > 0 ? ["retract", "Retracted"] : ["keep", "Kept"];
  const named = listSeqs(answer.targets.length > 0 ? answer.targets : seqs);
  print(dryRun ? `Dry run: would ${would} ${named}.` : `${did} ${named} in ruling #${answer.written}.`);
  printEffect(answer, "Tainted");
}
