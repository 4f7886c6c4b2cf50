import type { Command } from "commander";
import { swarmCommand } from "../options.ts";
import { print } from "../terminal.ts";

export function registerConsole(program: Command): void {
  swarmCommand(program, "console", "Print the review console's address, with a sign-in token")
    .option("--reviewer <name>", "for one of review.reviewers or review.viewers in swarm.yaml (default: the operator)")
    .option("--replace-token", "give them a new token, which signs out whoever holds the old one")
    .action(async (options: { swarm?: string; reviewer?: string; replaceToken?: boolean }) => {
      const { asOperator } = await import("../access.ts");
      const { askReview } = await import("@swarmboard/operator");
      const { reviewer, replaceToken } = options;
      print(
        (await asOperator(options, ({ session }) => askReview(session, "console", { reviewer, replaceToken }))).url,
      );
    });
}
