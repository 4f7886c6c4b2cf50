import type { Command } from "commander";

export function registerDemo(program: Command): void {
  program
    .command("demo")
    .description("Watch a wrong figure spread through a swarm, get caught, and be repaired")
    .option("--open", "then leave it running until Ctrl-C, with cases to triage in the review console")
    .action(async (options: { open?: boolean }) => (await import("../demo/story.ts")).runDemo(options));
}
