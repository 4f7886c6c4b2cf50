#!/usr/bin/env node
import { Command } from "commander";
import { registerCheck } from "./commands/check.ts";

const program = new Command("swarmboard").description("Shared memory for swarms of LLM agents.");

registerCheck(program);

await program.parseAsync();
