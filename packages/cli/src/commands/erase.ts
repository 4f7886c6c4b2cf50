import { createInterface } from "node:readline/promises";
import type { Erasure } from "@swarmboard/operator";
import type { Command } from "commander";
import { dataCommand, hashAdvice } from "../options.ts";
import { type SelectorOptions, selectorOf, withSelector } from "../selecting.ts";
import { counted, listSeqs, plain, print, printJson, printTable } from "../terminal.ts";
import { reviewer } from "./rule.ts";

interface Options extends SelectorOptions {
  json?: boolean;
  text?: string;
  includeDependents?: boolean;
  includeExposed?: boolean;
  includeMatches?: boolean;
  keepCorrections?: boolean;
  reason?: string;
  dryRun?: boolean;
  yes?: boolean;
}

export function registerErase(program: Command): void {
  withSelector(dataCommand(program, "erase", "Destroy the content of entries for good, and retract them"))
    .option("--text <text>", "list what else holds this text, or with no selector erase it; - reads standard input")
    .option("--include-matches", "also erase the other entries that hold the text")
    .option("--include-dependents", "also erase what relies on them")
    .option("--include-exposed", "also erase what only saw them")
    .option("--keep-corrections", "leave reviewers' corrections of them")
    .option("--reason <text>", "why; it is kept, so do not repeat what you erase")
    .option("--dry-run", "show the preview, and change nothing")
    .option("-y, --yes", "erase without asking")
    .action(erase);
  dataCommand(program, "erasures", "List what was erased, by whom and why; keep --json for a restore").action(list);
}

async function erase(seqs: number[], options: Options): Promise<void> {
  const [{ asOperator }, { askReview }, { BoardError, isEmptySelector }, { bodyOf }] = await Promise.all([
    import("../access.ts"),
    import("@swarmboard/operator"),
    import("@swarmboard/core"),
    import("../body-input.ts"),
  ]);
  const { reason, keepCorrections, includeDependents, includeExposed, includeMatches } = options;
  const selector = await selectorOf(seqs, options);
  if (options.text === undefined && isEmptySelector(selector))
    throw new BoardError("bad_argument", `Name an entry, or give a selector such as --task, or --text. ${hashAdvice}`);
  const typed = options.text === undefined ? undefined : ((await bodyOf(options.text, undefined)) as { text: string });
  const wanted = { dependents: includeDependents, exposed: includeExposed, matches: includeMatches };
  const include = (["dependents", "exposed", "matches"] as const).filter((name) => wanted[name]);
  const request = { selector, text: typed?.text, include, keepCorrections, reason, reviewer: reviewer() };
  const show = options.json ? printJson : printErasure;
  await asOperator(options, async ({ session }) => {
    // With --yes there is no preview for a later entry to overtake.
    let seen: { seenAt: number; digest?: string } = { seenAt: Number.MAX_SAFE_INTEGER };
    if (options.dryRun || !options.yes) {
      const preview = await askReview(session, "erase", { ...request, dryRun: true });
      show(preview);
      if (options.dryRun) return;
      if (!(await confirm(preview))) throw new BoardError("bad_argument", "Nothing was erased. To erase, add --yes.");
      seen = { seenAt: preview.position, digest: preview.digest };
    }
    const done = await askReview(session, "erase", { ...request, ...seen });
    if (options.json) return printJson(done);
    printErasure(done, true);
    print('Older backups still hold it. Keep "swarmboard erasures --json" with them.');
  });
}

async function confirm({ counts, notes }: Erasure): Promise<boolean> {
  if (counts.targets + counts.alreadyErased + notes === 0) return true;
  if (!process.stdin.isTTY || process.stdin.readableEnded) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question('This cannot be undone. Type "erase" to go on: ').catch(() => "");
  terminal.close();
  return answer.trim().toLowerCase() === "erase";
}

function printErasure(erasure: Erasure, isDone = false): void {
  const { counts, notes, reruns, warning, written } = erasure;
  const line = (list: keyof Erasure["counts"], label: string, advice = ""): void => {
    if (counts[list] > 0) print(`${label}: ${listSeqs(erasure[list], counts[list])}${advice && ` (${advice})`}`);
  };
  const targets = counts.targets === 0 ? "no entry" : listSeqs(erasure.targets, counts.targets);
  const ruling = counts.targets > 0 ? ` in ruling #${written}` : "";
  print(isDone ? `Erased ${targets}${ruling}.` : `Preview: would erase ${targets}.`);
  line("copies", "Among them, as copies or corrections");
  line("alreadyErased", "Erased before");
  if (notes > 0)
    print(`${isDone ? "Also erased" : "Would also erase"} the reason of ${counted(notes, "reviewer's note")}.`);
  line("affected", "Relies on it, so is tainted but stays readable", "--include-dependents");
  line("exposed", "Only saw it, and stays readable", "--include-exposed");
  line("matches", "Holds the text too, and stays readable", "--include-matches");
  line("unerasable", "CANNOT BE ERASED, being plain text from before the board was erasable", "retract them");
  line("named", "CANNOT BE ERASED from the task or key of");
  if (reruns > 0) print(`Repair costs ${counted(reruns, "handler run")}.`);
  if (warning) print(warning);
}

async function list(options: Pick<Options, "swarm" | "json">): Promise<void> {
  const [{ asOperator }, { listErasures }] = await Promise.all([import("../access.ts"), import("@swarmboard/board")]);
  const rows: string[][] = [];
  await asOperator(options, async ({ session }) => {
    for await (const erasure of listErasures(session)) {
      const { time, reviewer: name, entries, reason } = erasure;
      if (options.json) printJson(erasure);
      else rows.push([time, plain(name), listSeqs(entries), plain(reason)]);
    }
  });
  if (options.json) return;
  if (rows.length === 0) print("Nothing has been erased.");
  else printTable([["time", "by", "entries", "reason"], ...rows]);
}
