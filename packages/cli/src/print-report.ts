import { describeDisputes, describeRuling, describeWithdrawal, type Report } from "@swarmboard/operator";
import { bodyLines, standingOf } from "./showing.ts";
import { plain, print } from "./terminal.ts";

export function printReport({ task, items }: Report): void {
  print(plain(task === null ? "Board-wide entries" : `Report for task ${task}`));
  if (items.length === 0) print("  No output yet.");
  for (const { entry, sources, withdrawals, disputes } of items) {
    print(plain(`  #${entry.seq} ${entry.topic}, by ${entry.writer}: ${standingOf(entry)}`));
    for (const line of bodyLines(entry)) print(`    ${plain(line)}`);
    for (const { uri } of sources) print(plain(`    source: ${uri}`));
    for (const line of describeDisputes({ entry, ...(disputes && { disputes }) })) print(`    DISPUTED: ${line}`);
    if (withdrawals.length > 0) print("    WITHDRAWN: do not act on this.");
    // What an entry only repeats from another is explained once, where it began.
    const explained = new Set<string>();
    for (const withdrawal of withdrawals) {
      const { why, ruling } = withdrawal;
      print(plain(`      ${describeWithdrawal(entry.seq, withdrawal)}`));
      for (const reason of why.filter((item) => !explained.has(item))) print(plain(`        ${reason}`));
      for (const reason of why) explained.add(reason);
      if (ruling) print(plain(`        ${describeRuling(ruling)}`));
    }
  }
}
