import type { Command } from "commander";
import { dataCommand, many, parseSeq } from "../options.ts";
import { counted, plain, print, printJson, printTable } from "../terminal.ts";

interface Options {
  swarm?: string;
  json?: boolean;
  agent?: string;
}

export function registerParked(program: Command): void {
  dataCommand(program, "parked", "List the triggers that agents gave up on, and the loops that were stopped")
    .option("--agent <name>", "only this agent's")
    .action(async (options: Options) => {
      const { asOperator, requireIdentity } = await import("../access.ts");
      const parked = await asOperator(options, async (connection) => {
        const found = await connection.state.parked(options.agent);
        if (found.length === 0) requireIdentity(connection, options.agent);
        return found;
      });
      if (options.json) return printJson(parked);
      if (parked.length === 0) return print("Nothing is parked.");
      const rows = parked.map(({ trigger, agent, task, attempts, code, message }) => [
        `#${trigger}`,
        agent,
        task ?? "-",
        `${attempts}`,
        code,
        message,
      ]);
      printTable([
        ["TRIGGER", "AGENT", "TASK", "TRIES", "CAUSE", "MESSAGE"],
        ...rows.map((row) => row.map((cell) => plain(cell, 300))),
      ]);
    });
  dataCommand(program, "retry", "Hand parked triggers to their agents again")
    .argument("[triggers...]", "their entry numbers (default: all that are parked)", many(parseSeq))
    .option("--agent <name>", "only this agent's")
    .action(async (seqs: number[], options: Options) => {
      const { asOperator, requireIdentity } = await import("../access.ts");
      const { askReview } = await import("@swarmboard/operator");
      const request = { agent: options.agent, triggers: seqs.length > 0 ? seqs : undefined };
      const answer = await asOperator(options, (connection) => {
        requireIdentity(connection, options.agent);
        return askReview(connection.session, "retry", request);
      });
      if (options.json) printJson(answer);
      else print(`Retrying ${counted(answer.retried.length, "trigger")}.`);
    });
}
