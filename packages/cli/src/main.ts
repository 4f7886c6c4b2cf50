#!/usr/bin/env node
import { Command } from "commander";
import { registerCheck } from "./commands/check.ts";
import { registerConsensus } from "./commands/consensus.ts";

const program = new Command("swarmboard").description("Shared memory for swarms of LLM agents.");

registerCheck(program);
registerConsensus(program);

await program.parseAsync();
