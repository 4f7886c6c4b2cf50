import type { Pins } from "@swarmboard/audit";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { AuditOptions } from "../auditing.ts";
import { dataCommand, many } from "../options.ts";

export function registerAudit(program: Command): void {
  dataCommand(program, "audit", "Check a board's history for tampering, and a running swarm's design")
    .argument("[export]", "a file from `swarmboard export`, or - for standard input (default: the running swarm)")
    .option("--admin-key <hex>", "the admin's public key, which must have signed the first charter", many(parseKey))
    .option("--root <size:hash>", "the root that an earlier audit printed; the history must begin with it", parseRoot)
    .addOption(new Option("--only <part>", "check one part of a running swarm").choices(["history", "design"]))
    .action(async (file: string | undefined, options: AuditOptions) => {
      await (await import("../auditing.ts")).runAudit(file, options);
    });
}

function parseKey(text: string): string {
  if (/^[0-9a-f]{64}$/i.test(text)) return text.toLowerCase();
  throw new InvalidArgumentError("Expected 64 hex digits, as an audit prints them.");
}

function parseRoot(text: string): Pins["root"] {
  const [, size, hash] = /^([1-9]\d{0,14}):([0-9a-f]{64})$/.exec(text.toLowerCase()) ?? [];
  if (hash) return { size: Number(size), hash };
  throw new InvalidArgumentError("Expected a size, a colon and 64 hex digits, as an audit prints them.");
}
