// How tasks and their cost look in a terminal.
import { type Cost, type TaskStatus, totalTokens } from "@swarmboard/core";
import { counted, listSeqs, plain, print, printTable } from "./terminal.ts";

const progressEveryMs = 2000;

/** Prints a new state at once, and changes within a state every few seconds. It leaves standard output for the result. */
export function progressPrinter(): { update(status: TaskStatus): void; stop(): void } {
  let latest: TaskStatus | undefined;
  let shown = "";
  const show = (): void => {
    if (latest?.state !== "working" && latest?.state !== "waiting") return;
    const line = plain(`${latest.state} ${detailOf(latest)}`);
    if (line !== shown) console.error(line);
    shown = line;
  };
  const timer = setInterval(show, progressEveryMs);
  return {
    update(status) {
      const isNewState = status.state !== latest?.state;
      latest = status;
      if (isNewState) show();
    },
    stop: () => clearInterval(timer),
  };
}

/** What a person needs to know beside the state. */
export function detailOf({ state, busy, cases, failures: [cause], checks, subtasks }: TaskStatus): string {
  if (state === "waiting") return `for a person: ${listSeqs(cases)} ("swarmboard console")`;
  if (state === "failed" && cause) return [cause.agent, cause.message].filter(Boolean).join(": ");
  const parts = listCounts(subtasks) && `; subtasks: ${listCounts(subtasks)}`;
  if (state === "done") return `${listCounts(checks)}${parts}`;
  return state === "working" ? busy.map(({ agent, count }) => `${agent} (${count})`).join(", ") + parts : "";
}

export function printTasks(tasks: readonly TaskStatus[]): void {
  const rows = tasks.map((status) => {
    const { task, state, submittedAt, submitter, cost } = status;
    const cells = [task, state, submittedAt.replace(/\.\d+/, ""), submitter, String(totalTokens(cost))];
    return [...cells.map((cell) => plain(cell)), plain(detailOf(status), 100)];
  });
  printTable([["TASK", "STATE", "SUBMITTED", "BY", "TOKENS", "DETAIL"], ...rows]);
}

export function printTask(status: TaskStatus): void {
  const { task, state, seq, submitter, submittedAt, result, replaced, withdrawn, failures, cost } = status;
  const rows = [
    ["task", `${task} (#${seq}, by ${submitter} at ${submittedAt})`],
    [state, detailOf(status) || "-"],
    ["result", listSeqs(result)],
    ["disputed", listSeqs(status.disputed ?? [])],
    ["replaced", listSeqs(replaced)],
    ["withdrawn", listSeqs(withdrawn)],
    ...failures.flatMap(({ agent, trigger, message }) =>
      agent ? [["parked", `${agent} on #${trigger}: ${message}`]] : [],
    ),
  ];
  printTable(rows.filter(([, value]) => value).map((row) => row.map((cell) => plain(cell))));
  if (cost.calls === 0) return;
  print();
  printTable(costRows(cost));
}

export function costRows({ by, ...total }: Cost): string[][] {
  const rows = [
    ...by.map((usage) => ({ ...usage, name: `${usage.agent}, ${usage.model}` })),
    { ...total, name: "all" },
  ];
  return [["tokens by agent and model", "calls", "input", "output"], ...rows.map(tokenRow)];
}

export function tokenRow({ name, calls, inputTokens, outputTokens }: Omit<Cost, "by"> & { name: string }): string[] {
  return [`  ${plain(name, 60)}`, ...[calls, inputTokens, outputTokens].map(String)];
}

export function describeOutcome({ checks, cost, failures }: TaskStatus): string {
  const parked = failures.length > 0 ? ` ${counted(failures.length, "step")} failed.` : "";
  return `Claims: ${listCounts(checks)}. Tokens: ${totalTokens(cost)}.${parked}`;
}

function listCounts(counts: object): string {
  return Object.entries(counts)
    .flatMap(([name, count]) => (count > 0 ? `${count} ${name}` : []))
    .join(", ");
}
