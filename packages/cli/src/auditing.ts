import { createReadStream, existsSync } from "node:fs";
import { dirname } from "node:path";
import {
  auditExport,
  auditHistory,
  type DesignCheck,
  type Finding,
  type HistoryReport,
  type Pins,
  readBrokerFacts,
  readHistory,
  reviewDesign,
} from "@swarmboard/audit";
import { type Connection, type Credentials, readCredentials } from "@swarmboard/board";
import { findSwarmFile, loadSwarm } from "@swarmboard/config";
import { BoardError, builtIn, messageOf } from "@swarmboard/core";
import { adminPublicKeys, keyPath, stateFolderOf } from "@swarmboard/deploy";
import { asOperator, findAccess, type SwarmOption } from "./access.ts";
import { counted, listSeqs, plain, print, printJson } from "./terminal.ts";
import { asUtf8 } from "./utf8.ts";

export interface AuditOptions extends SwarmOption {
  json?: boolean;
  only?: "history" | "design";
  adminKey?: string[];
  root?: Pins["root"];
}

interface Result {
  history?: HistoryReport | undefined;
  design?: DesignCheck[] | undefined;
}

const shownMax = 10;

export async function runAudit(file: string | undefined, options: AuditOptions): Promise<void> {
  if (file !== undefined && options.only === "design") {
    throw new BoardError("bad_argument", "An export holds no design. Leave the file out to review a running swarm.");
  }
  if (options.only === "design" && (options.root || options.adminKey)) {
    throw new BoardError("bad_argument", "--root and --admin-key check the history. Leave out --only design.");
  }
  const { history, design }: Result =
    file === undefined
      ? await asOperator(options, (connection) => auditSwarm(connection, options), { allowsLoss: true })
      : { history: await auditExport(linesOf(file), { adminKeys: options.adminKey, root: options.root }) };
  const ok = history?.ok !== false && !design?.some((check) => check.critical && !check.ok);
  if (!ok) process.exitCode = 1;
  if (options.json) return printJson({ ok, history, design });
  if (history) printHistory(history, file !== undefined);
  if (history && design) print();
  if (design) printDesign(design);
}

async function auditSwarm(connection: Connection, options: AuditOptions): Promise<Result> {
  const stateFolder = findStateFolder(options);
  const keys = stateFolder === undefined ? new Map<string, Credentials>() : await keysIn(stateFolder, connection);
  const result: Result = {};
  if (options.only !== "history") {
    const facts = await readBrokerFacts(connection, (await findAccess(options, builtIn.operator)).url, keys);
    result.design = reviewDesign(facts, { allowsLazySync: (await loadSwarm(options.swarm)).broker.sync === "lazy" });
  }
  if (options.only !== "design") {
    // The key in the swarm's folder is one that the broker cannot have replaced.
    const isAtHand = stateFolder !== undefined && keys.has(builtIn.admin);
    const adminKeys = options.adminKey ?? (isAtHand ? await adminPublicKeys(keyPath(stateFolder, builtIn.admin)) : []);
    result.history = await auditHistory(await readHistory(connection), { adminKeys, root: options.root });
  }
  return result;
}

/** Undefined if the environment alone says where the swarm is. */
function findStateFolder({ swarm }: AuditOptions): string | undefined {
  try {
    return stateFolderOf(dirname(findSwarmFile(swarm)));
  } catch {
    return undefined;
  }
}

async function keysIn(stateFolder: string, { charter, session }: Connection): Promise<Map<string, Credentials>> {
  const keys = new Map<string, Credentials>();
  for (const name of new Set([...Object.values(builtIn), ...charter.identities.map((identity) => identity.name)])) {
    const path = keyPath(stateFolder, name);
    const credentials = existsSync(path) ? await readCredentials(path) : undefined;
    if (credentials?.boardId === session.boardId) keys.set(name, credentials);
  }
  return keys;
}

async function* linesOf(file: string): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let rest = "";
  try {
    for await (const chunk of asUtf8(file === "-" ? process.stdin : createReadStream(file))) {
      const lines = decoder.decode(chunk, { stream: true }).split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      yield* lines;
    }
  } catch (cause) {
    throw new BoardError("bad_argument", `Cannot read ${file}: ${messageOf(cause)}.`, { cause });
  }
  yield rest;
}

function printHistory(report: HistoryReport, isExport: boolean): void {
  const { findings, junk, junkCount, messages, checkpointed, position } = report;
  const [first, ...later] = findings;
  const title = `History of ${plain(JSON.stringify(report.board))}`;
  print(`${title}: ${first ? `FAILED. ${describe(first)}` : `intact, ${counted(messages, "message")}.`}`);
  for (const finding of later.slice(0, shownMax)) print(`  also: ${describe(finding)}`);
  if (later.length > shownMax) print("  and more, which --json lists");
  if (first) return;
  const rest = isExport ? "the exporter's seal covers the rest" : "only signatures cover the rest";
  print(
    `  checkpoints  ${checkpointed > 0 ? `through #${checkpointed}` : "none"}${checkpointed < position ? `; ${rest}` : ""}`,
  );
  print(`  root         ${messages}:${report.root}`);
  print(`  admin key    ${report.adminKey} (${report.pinned ? "pinned" : "its own word: pin it with --admin-key"})`);
  if (report.encryption) {
    const { from, encrypted, erased, keysChecked, unfinished } = report.encryption;
    const keys = keysChecked ? "no other key is missing" : "an export holds no keys, so no consensus is replayed";
    print(`  encrypted    ${encrypted} since #${from}, and signed rulings erased ${erased}; ${keys}`);
    if (unfinished.length > 0)
      print(`    the keys of ${listSeqs(unfinished)} are not destroyed yet. Review does that when it runs`);
  }
  if (report.consensus) {
    const { blocks, certified, findings: misconduct } = report.consensus;
    const replayed = `${counted(blocks, "block")} replayed with their stakes, ${certified} certified`;
    print(`  consensus    ${replayed}, ${counted(misconduct.length, "act")} of misconduct`);
    for (const { message } of misconduct.slice(0, shownMax)) print(`    ${plain(message, 300)}`);
  }
  if (junkCount > 0) print(`  junk         ${junkCount}, stored so by writers and skipped by readers`);
  for (const { seq, subject, code, reason } of junk.slice(0, shownMax)) {
    print(`    #${seq} ${plain(subject, 80)}: ${code}: ${plain(reason, 120)}`);
  }
}

function describe({ kind, seq, through = seq, line, reason }: Finding): string {
  const where = line === undefined ? "" : ` (line ${line})`;
  const what = seq === undefined ? kind : `#${seq}${through === seq ? " was" : ` to #${through} were`} ${kind}`;
  return `${what}${where}: ${plain(reason, 300)}.`;
}

function printDesign(checks: readonly DesignCheck[]): void {
  const failed = checks.filter(({ ok }) => !ok);
  const critical = failed.filter((check) => check.critical).length;
  const summary = `${checks.length - failed.length} of ${checks.length} checks pass`;
  print(`Design: ${critical > 0 ? `FAILED. ${summary}, and ${critical} critical do not` : summary}.`);
  const indent = " ".repeat(28);
  for (const { name, ok, critical, found, problems, fix } of checks) {
    const [first = found, ...others] = problems.slice(0, shownMax).map((problem) => plain(problem, 300));
    print(`  ${ok ? "pass" : critical ? "FAIL" : "warn"}  ${name.padEnd(20)}${first}`);
    for (const problem of others) print(indent + problem);
    if (problems.length > shownMax) print(`${indent}and ${problems.length - shownMax} more`);
    if (!ok) print(`${indent}Fix: ${fix}`);
  }
}
