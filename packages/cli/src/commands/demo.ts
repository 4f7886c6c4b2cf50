import type { Command } from "commander";

export function registerDemo(program: Command): void {
  program
    .command("demo")
    .description("Watch a wrong figure spread through a swarm, get caught, and be repaired")
    .action(async () => (await import("../demo/story.ts")).runDemo());
}
