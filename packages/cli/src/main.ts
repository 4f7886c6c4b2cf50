#!/usr/bin/env node
import { Command } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { registerApply } from "./commands/apply.ts";
import { registerAudit } from "./commands/audit.ts";
import { registerBackup } from "./commands/backup.ts";
import { registerCalibrate } from "./commands/calibrate.ts";
import { registerCheck } from "./commands/check.ts";
import { registerCompose } from "./commands/compose.ts";
import { registerConflicts } from "./commands/conflicts.ts";
import { registerConsensus } from "./commands/consensus.ts";
import { registerConsole } from "./commands/console.ts";
import { registerDecide } from "./commands/decide.ts";
import { registerDemo } from "./commands/demo.ts";
import { registerErase } from "./commands/erase.ts";
import { registerExport } from "./commands/export.ts";
import { registerInit } from "./commands/init.ts";
import { registerMcp } from "./commands/mcp.ts";
import { registerParked } from "./commands/parked.ts";
import { registerPost } from "./commands/post.ts";
import { registerRead } from "./commands/read.ts";
import { registerReport } from "./commands/report.ts";
import { registerRulings } from "./commands/rule.ts";
import { registerRun } from "./commands/run.ts";
import { registerSearch } from "./commands/search.ts";
import { registerServe } from "./commands/serve.ts";
import { registerSource } from "./commands/source.ts";
import { registerStats } from "./commands/stats.ts";
import { registerStatus } from "./commands/status.ts";
import { registerTasks } from "./commands/tasks.ts";
import { registerTemplate } from "./commands/template.ts";
import { registerTrace } from "./commands/trace.ts";
import { registerUp } from "./commands/up.ts";
import { registerVerdicts } from "./commands/verdicts.ts";
import { describeFailure, describeUsageError } from "./failures.ts";

const program = new Command("swarmboard")
  .description("Shared memory for swarms of LLM agents.")
  .version(manifest.version)
  .configureOutput({ outputError: (message, write) => write(describeUsageError(message)) });

// A command loads what it needs when it runs, so that each starts quickly.
const groups = {
  "Start:": [registerDemo, registerInit, registerUp, registerCompose],
  "Tasks:": [registerRun, registerTasks],
  "Write and read:": [
    registerPost,
    registerRead,
    registerSearch,
    registerTrace,
    registerReport,
    registerTemplate,
    registerMcp,
  ],
  "Review:": [
    registerVerdicts,
    registerRulings,
    registerConflicts,
    registerErase,
    registerConsole,
    registerStats,
    registerSource,
    registerCheck,
    registerCalibrate,
  ],
  "Consensus:": [registerDecide, registerConsensus],
  "Operate:": [registerStatus, registerParked, registerApply, registerBackup, registerServe],
  "Audit:": [registerExport, registerAudit],
};
for (const [heading, registers] of Object.entries(groups)) {
  program.commandsGroup(heading);
  for (const register of registers) register(program);
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  const failure = describeFailure(error);
  // An error without a code is a bug, and its stack is wanted.
  if (failure === undefined) throw error;
  // A frozen broker never closes its end of the socket, which would keep this process alive.
  process.stderr.write(failure, () => process.stdout.write("", () => process.exit(1)));
}
