import type { FullDecision } from "@swarmboard/consensus-runtime";
import type { Command } from "commander";
import { dataCommand, many, parseDuration, parseSeq } from "../options.ts";
import { counted, plain, print, printJson } from "../terminal.ts";
import { sourceOf } from "./post.ts";

interface DecideFlags {
  swarm?: string;
  json?: boolean;
  choice?: string[];
  source?: string[];
  cite?: number[];
  task?: string;
  timeout?: number;
}

/** The outcome is certified, but there is no answer to use. */
const noAnswerExitCode = 2;

export function registerDecide(program: Command): void {
  dataCommand(program, "decide", "Put a question to the consensus members; prints the answer with its certificate")
    .argument("<question>", "best asked so that its answer is short: a number, a name or a choice")
    .option("--choice <text>", "a final answer that is allowed (repeat it)", many(String))
    .option("--source <url-or-file>", "a source for the verifier to check the answer against (repeat it)", many(String))
    .option("--cite <entry>", "an entry that the question relies on (repeat it)", many(parseSeq))
    .option("--task <name>", "the task to ask in; asking again there returns the same decision")
    .option("--timeout <duration>", "stop waiting after this long, such as 90s; the members carry on", parseDuration)
    .action(async (question: string, flags: DecideFlags) => {
      const [{ asOperator }, { decideOn }] = await Promise.all([
        import("../access.ts"),
        import("@swarmboard/consensus-runtime"),
      ]);
      const { choice: choices, cite: cites, task, timeout: timeoutMs } = flags;
      const sources = await Promise.all((flags.source ?? []).map((typed) => sourceOf(typed, flags.swarm)));
      const decision = await asOperator(flags, (connection) =>
        decideOn(connection, question, { choices, sources, cites, task, timeoutMs }),
      );
      if (flags.json) printJson(decision);
      else printDecision(decision);
      const stands = decision.standing === "live" || decision.standing === "flagged";
      if (!decision.decided || !stands) process.exitCode = noAnswerExitCode;
    });
}

function printDecision({ final, text, seq, task, standing, certificate: { block, hash, seals } }: FullDecision): void {
  const last = block.attempts.at(-1);
  if (block.winner) {
    print(plain(final ?? ""));
    print();
    for (const line of (text ?? "").trim().split(/\r?\n/)) print(`  ${plain(line)}`);
    print();
    const votes = block.count?.answers.reduce((sum, { support }) => sum + support, 0);
    const isOverruling = block.winner.support < (block.count?.answers[0]?.support ?? 0);
    const passed = `committee ${last?.number}, round ${last?.rounds.length}`;
    print(
      plain(
        `proposal     #${block.winner.position} by ${block.winner.worker}, with ${block.winner.support} of ${votes} votes (${passed})`,
      ),
    );
    if (isOverruling && last?.rounds.at(-1)?.ranking[0]?.upheld) {
      print("reading      the miners found it right, and every proposal with more votes wrong");
    }
  } else {
    const ending = (last?.rounds.at(-1)?.end ?? last?.end ?? "").replaceAll("_", " ");
    print(`No decision after ${counted(block.attempts.length, "committee")}. The last ended with: ${ending}.`);
    const veto = last?.rounds.flatMap(({ sheets }) => sheets.flatMap(({ cards }) => cards)).find((card) => card.veto);
    if (veto) print(plain(`The proposal of ${veto.worker} was vetoed: ${veto.reason}`));
    if (!block.count) print("Too few members gave an answer that counts. Their logs say why.");
  }
  const silent = block.faults.filter(({ code }) => code === "silent").map(({ member }) => member);
  if (silent.length > 0) print(plain(`silent       ${silent.join(", ")}`));
  print(plain(`decision     #${seq} in task ${task} (${standing})`));
  print(
    `certificate  block ${block.height}, ${hash.slice(0, 16)}, sealed by ${seals.length} of ${block.members.length} members`,
  );
}
