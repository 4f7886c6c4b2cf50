import { userInfo } from "node:os";
import type { Answers } from "@swarmboard/operator";
import type { Command } from "commander";
import { dataCommand, many, parseSeq } from "../options.ts";
import { type SelectorOptions, targetsOf, withSelector } from "../selecting.ts";
import { counted, listSeqs, print, printJson } from "../terminal.ts";
import { sourceOf } from "./post.ts";

interface Options extends SelectorOptions {
  json?: boolean;
  dryRun?: boolean;
  reason?: string;
  includeExposed?: boolean;
}

const actions = {
  retract: ["Hide entries, and taint everything that relies on them", "Retracted", "Tainted"],
  undo: [
    "Undo a retraction; what was flagged or found wrong is flagged again",
    "Undid the retraction of",
    "No longer tainted by it",
  ],
  restore: ["Undo a retraction, and dismiss its flag or doubtful verdict too", "Restored", "No longer tainted by it"],
  dismiss: ["Clear a flag or a doubtful verdict as a false alarm", "Dismissed", "No longer flagged through it"],
  release: ["Let held entries reach their subscribers", "Released", ""],
} as const;

export function registerRulings(program: Command): void {
  for (const action of Object.keys(actions) as (keyof typeof actions)[]) {
    const command = rulingCommand(withSelector(dataCommand(program, action, actions[action][0])));
    if (action === "retract") command.option("--include-exposed", "also taint what only saw them");
    command.action((seqs: number[], options: Options) => rule(action, seqs, options));
  }
  rulingCommand(dataCommand(program, "correct", "Replace a wrong entry, and have what relied on it redone"))
    .argument("<entry>", "its number", parseSeq)
    .argument("[text]", "stored as {text}; - reads standard input")
    .option("--body <json>", "the whole body, in place of the text; - reads standard input")
    .option("--source <url-or-file>", "cite this in place of the old entry's sources (repeatable)", many(String))
    .action(correct);
  withSelector(dataCommand(program, "reverify", "Have the verifier fetch and judge entries again"))
    .option("--dry-run", "list them, and change nothing")
    .action(reverify);
}

export function rulingCommand(command: Command): Command {
  return command
    .option("--dry-run", "list what would be affected, and change nothing")
    .option("--reason <text>", "why; agents never see it");
}

async function rule(action: keyof typeof actions, seqs: number[], options: Options): Promise<void> {
  const [{ asOperator }, { askReview }] = await Promise.all([import("../access.ts"), import("@swarmboard/operator")]);
  const { dryRun, reason, includeExposed } = options;
  const request = {
    action,
    selector: await targetsOf(seqs, options),
    dryRun,
    reason,
    includeExposed,
    reviewer: reviewer(),
  };
  const answer = await asOperator(options, ({ session }) => askReview(session, "decide", request));
  if (options.json) return printJson(answer);
  const [, done, reached] = actions[action];
  const targets = listSeqs(answer.targets, answer.counts.targets);
  print(
    dryRun
      ? `Dry run: would ${action === "undo" ? "undo the retraction of" : action} ${targets}.`
      : `${done} ${targets} in ruling #${answer.written}.`,
  );
  printEffect(answer, reached);
  const { flagged = [], cleared = [] } = answer;
  if (flagged.length > 0) print(`Flagged again: ${listSeqs(flagged, flagged.length)}`);
  if (cleared.length > 0) {
    print(
      `${dryRun ? "Would also clear" : "Also cleared"} the flag or doubtful verdict on ${listSeqs(cleared, cleared.length)}.`,
    );
    print(
      'Agents get no warning of it, and a new verdict will not bring one back. "swarmboard undo" keeps the warning.',
    );
  }
}

async function correct(
  seq: number,
  text: string | undefined,
  options: Omit<Options, "source"> & { body?: string; source?: string[] },
): Promise<void> {
  const [{ asOperator }, { askReview }] = await Promise.all([import("../access.ts"), import("@swarmboard/operator")]);
  const body = await (await import("../body-input.ts")).bodyOf(text, options.body);
  const sources =
    options.source &&
    (await Promise.all(options.source.map(async (typed) => (await sourceOf(typed, options.swarm)).uri)));
  const { dryRun, reason } = options;
  const answer = await asOperator(options, ({ session }) =>
    askReview(session, "correct", { seq, body, sources, dryRun, reason, reviewer: reviewer() }),
  );
  if (options.json) return printJson(answer);
  print(dryRun ? `Dry run: would correct #${seq}.` : `#${answer.written} corrects #${seq}.`);
  printEffect(answer, "Relies on it");
}

async function reverify(seqs: number[], options: Options): Promise<void> {
  const [{ asOperator }, { askReview }] = await Promise.all([import("../access.ts"), import("@swarmboard/operator")]);
  const request = { selector: await targetsOf(seqs, options), dryRun: options.dryRun };
  const answer = await asOperator(options, ({ session }) => askReview(session, "reverify", request));
  if (options.json) printJson(answer);
  else
    print(
      `${options.dryRun ? "Dry run: would ask" : "Asked"} the verifier to check ${listSeqs(answer.targets, answer.count)} again.`,
    );
}

export function printEffect({ affected, exposed, counts, reruns }: Answers["decide"], reached: string): void {
  if (counts.affected > 0) print(`${reached}: ${listSeqs(affected, counts.affected)}`);
  if (counts.exposed > 0) print(`Only saw it (exposed): ${listSeqs(exposed, counts.exposed)}`);
  if (reruns > 0) print(`Repair costs ${counted(reruns, "handler run")}.`);
}

export function reviewer(): string {
  try {
    return `${userInfo().username} (command line)`;
  } catch {
    // A container's user may have no name.
    return "operator (command line)";
  }
}
