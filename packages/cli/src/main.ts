#!/usr/bin/env node
import { Command } from "commander";

const program = new Command("swarmboard").description("Shared memory for swarms of LLM agents.");

await program.parseAsync();
