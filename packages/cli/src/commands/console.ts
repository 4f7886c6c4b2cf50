import type { Command } from "commander";
import { swarmCommand } from "../options.ts";
import { print } from "../terminal.ts";

export function registerConsole(program: Command): void {
  swarmCommand(program, "console", "Print the review console's address, with a sign-in token")
    .option("--reviewer <name>", "for one of review.reviewers in swarm.yaml (default: the operator)")
    .action(async (options: { swarm?: string; reviewer?: string }) => {
      const { asOperator } = await import("../access.ts");
      const { askReview } = await import("@swarmboard/operator");
      const { reviewer } = options;
      print((await asOperator(options, ({ session }) => askReview(session, "console", { reviewer }))).url);
    });
}
