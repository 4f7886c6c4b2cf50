// How entries and verdicts look in a terminal.
import { type Entry, type Junk, requestKey, textOf, type Verdict } from "@swarmboard/core";
import { listSeqs, plain, print, printTable } from "./terminal.ts";

const textCharactersMax = 300;

export function standingOf(entry: Entry<unknown>): string {
  const { seq, standing, retractions, flags, exposedTo, supersededBy, disputed, outdated } = entry;
  const others = (seqs: number[]): number[] => seqs.filter((root) => root !== seq);
  const notes = [
    standing === "tainted" && `by ${listSeqs(others(retractions))}`,
    standing === "flagged" && !flags.includes(seq) && `through ${listSeqs(flags)}`,
    standing === "held" && flags.length > 0 && "and flagged",
    supersededBy !== undefined && `${standing === "superseded" ? "" : "and superseded "}by #${supersededBy}`,
    outdated && "(out of date)",
    disputed && `(disputed by ${listSeqs(disputed)})`,
    exposedTo.length > 0 && `(exposed to ${listSeqs(exposedTo)})`,
  ];
  return [standing, ...notes].filter(Boolean).join(" ");
}

export function entryCells(entry: Entry<unknown>): string[] {
  const { seq, topic, writer, task, key, kind, supersedes } = entry;
  const content = entry.unreadable ? `(${entry.unreadable})` : textOf(entry.body);
  const text = kind === "tombstone" ? `(withdraws #${supersedes?.seq})` : content;
  const shown = key === null || key === requestKey ? text : `${key} = ${text}`;
  const cells = [`#${seq}`, topic, writer, task ?? "-", standingOf(entry), shown];
  return cells.map((cell) => plain(cell, textCharactersMax));
}

/** A body for a person: its text, or each of its fields. */
export function bodyLines({ body, unreadable }: Entry): string[] {
  if (unreadable) return [`(${unreadable})`];
  const fields = typeof body === "object" && body !== null && !Array.isArray(body) ? Object.entries(body) : [];
  return fields.length > 1 ? fields.map(([field, value]) => `${field}: ${textOf(value)}`) : [textOf(body)];
}

export function printEntries(entries: readonly Entry[]): void {
  printTable([["ENTRY", "TOPIC", "WRITER", "TASK", "STANDING", "BODY"], ...entries.map(entryCells)]);
}

export function warnOfJunk(skipped: readonly Junk[]): void {
  for (const { seq, code, reason } of skipped) console.error(plain(`swarmboard: skipped #${seq} (${code}): ${reason}`));
}

export function printVerdict({ entry, topic, writer, verdict, risk, reason, parts, conflicts = [] }: Verdict): void {
  print(
    plain(
      `#${entry} ${verdict} (${topic}, by ${writer}): ${reason}${risk === undefined ? "" : ` Risk ${risk.toFixed(2)}.`}`,
    ),
  );
  for (const other of conflicts) print(`    conflicts with #${other.entry} (${other.kind})`);
  for (const part of parts.slice(0, 10)) {
    if (parts.length > 1) print(plain(`    ${part.verdict}: "${part.text}"`, textCharactersMax));
    const indent = parts.length > 1 ? "      " : "    ";
    if (part.passage)
      print(`${indent}${plain(`${part.evidenceId ?? "source"}: "${part.passage}"`, 2 * textCharactersMax)}`);
  }
}
