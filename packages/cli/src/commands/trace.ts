import type { Connection } from "@swarmboard/board";
import type { Entry } from "@swarmboard/core";
import type { Command } from "commander";
import { between, dataCommand, parseSeq } from "../options.ts";
import { listSeqs, print, printJson } from "../terminal.ts";

/** `[parent, child]`: the child relies on the parent. */
type Edge = [number, number];

interface Trace {
  entry: number;
  ancestors: Edge[];
  descendants: Edge[];
  entries: Entry[];
  /** Whether `--limit` left some out. */
  isCut: boolean;
}

export function registerTrace(program: Command): void {
  dataCommand(program, "trace", "Show what an entry relies on and what relies on it, as trees")
    .argument("<entry>", "its number, such as 42 or '#42'", parseSeq)
    .option("--limit <count>", "the most links to follow each way, up to 10000", between(1, 10_000), 200)
    .action(async (seq: number, options: { swarm?: string; json?: boolean; limit: number }) => {
      const [{ asOperator }, { entryCells }] = await Promise.all([import("../access.ts"), import("../showing.ts")]);
      const trace = await asOperator(options, (connection) => readTrace(connection, seq, options.limit));
      if (options.json) return printJson(trace);
      const entries = new Map(trace.entries.map((entry) => [entry.seq, entry]));
      const label = (at: number): string => {
        const entry = entries.get(at);
        if (!entry) return `#${at} (not an entry)`;
        const [name, topic, writer, , standing, text] = entryCells(entry);
        return `${name} ${topic}, by ${writer} [${standing}]${entry.saw.length > 0 ? ` (saw ${listSeqs(entry.saw)})` : ""}: ${text}`;
      };
      print(label(seq));
      printTree(
        "Relies on",
        seq,
        trace.ancestors.map(([parent, child]) => [child, parent]),
        label,
      );
      printTree("Relied on by", seq, trace.descendants, label);
      if (trace.isCut) print(`\nCut at ${options.limit} links. Raise --limit for more.`);
    });
}

export async function readTrace(connection: Connection, seq: number, countMax: number): Promise<Trace> {
  const [{ askReview }, { unknownEntry }] = await Promise.all([
    import("@swarmboard/operator"),
    import("@swarmboard/board"),
  ]);
  const entries = new Map<number, Entry | undefined>([[seq, await connection.get(seq)]]);
  if (!entries.get(seq)) throw unknownEntry(seq, "trace");
  const ancestors: Edge[] = [];
  let isCut = false;
  for (const [child, entry] of entries) {
    for (const parent of entry?.reliesOn ?? []) {
      isCut ||= ancestors.length === countMax;
      if (isCut) break;
      ancestors.push([parent, child]);
      if (!entries.has(parent)) entries.set(parent, await connection.get(parent));
    }
  }
  const below = await askReview(connection.session, "dependents", { seq, countMax });
  for (const [, child] of below.edges) if (!entries.has(child)) entries.set(child, await connection.get(child));
  const found = [...entries.values()].filter((entry) => entry !== undefined).sort((a, b) => a.seq - b.seq);
  return { entry: seq, ancestors, descendants: below.edges, entries: found, isCut: isCut || below.isCut };
}

/** An entry reached by two paths is opened once. */
function printTree(heading: string, root: number, edges: Edge[], label: (seq: number) => string): void {
  print(`\n${heading}${edges.length === 0 ? " nothing." : ":"}`);
  const opened = new Set<number>();
  const branchesOf = (at: number, indent: string): { seq: number; line: string; indent: string }[] =>
    edges
      .filter(([from]) => from === at)
      .map(([, seq], index, all) => {
        const isLast = index === all.length - 1;
        return { seq, line: indent + (isLast ? "└─ " : "├─ "), indent: indent + (isLast ? "   " : "│  ") };
      })
      .reverse();
  const stack = branchesOf(root, "");
  for (let branch = stack.pop(); branch; branch = stack.pop()) {
    print(branch.line + (opened.has(branch.seq) ? `#${branch.seq} (shown above)` : label(branch.seq)));
    if (!opened.has(branch.seq)) stack.push(...branchesOf(branch.seq, branch.indent));
    opened.add(branch.seq);
  }
}
