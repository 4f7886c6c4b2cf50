import { boardOf, onShutdown, pause, VerdictLog } from "@swarmboard/board";
import { BoardError, builtIn, isSuspect } from "@swarmboard/core";
import { askReview, readReport } from "@swarmboard/operator";
import { printReport } from "../print-report.ts";
import { entryCells } from "../showing.ts";
import { counted, plain, print, printTable } from "../terminal.ts";
import { type Stage, withStage } from "./stage.ts";

/** Everything printed under a heading is read from the board as the run left it. */
export async function runDemo({ open }: { open?: boolean } = {}): Promise<void> {
  const { signal, release } = onShutdown();
  try {
    await withStage(signal, async (stage) => {
      print("A retriever, a summarizer and an analyst research a page, on a real NATS broker.");
      print("They use no model. Two mistakes are injected: a dropped decimal point and an invented dataset size.");
      await unchecked(stage);
      await repaired(stage, await checked(stage));
      if (open) await leaveOpen(stage, signal);
    });
  } catch (error) {
    if (!signal.aborted) throw error;
    process.exitCode = 130;
  } finally {
    release();
  }
}

async function unchecked(stage: Stage): Promise<void> {
  print("\n== Run 1: no verifier ==\n");
  const { quote } = await research(stage, "run-1");
  print(plain(`The page says: "${quote}"`));
  await show(stage, "run-1");
}

async function checked(stage: Stage): Promise<Finding> {
  print("\n== Run 2: the same mistakes, with the verifier ==\n");
  stage.local.start(builtIn.verifier);
  const finding = await research(stage, "run-2");
  const told = new Set<string>();
  const verdicts = new VerdictLog(stage.operator.session);
  for (const { seq, writer } of (await stage.operator.read({ task: "run-2" })).entries) {
    for (const { verdict, reason } of (await verdicts.latest(seq))?.parts ?? []) {
      if (isSuspect(verdict) && !told.has(reason))
        print(plain(`The verifier finds the ${writer}'s #${seq} ${verdict}: ${reason}`));
      told.add(reason);
    }
  }
  await show(stage, "run-2");
  return finding;
}

async function repaired(stage: Stage, { seq, quote }: Finding): Promise<void> {
  print("\n== Run 3: a reviewer corrects the finding ==\n");
  const { written, reruns } = await askReview(stage.operator.session, "correct", {
    seq,
    body: { text: quote },
    reviewer: "demo",
  });
  await stage.settle();
  print(`#${written} corrects #${seq}. What relied on it is redone, in ${counted(reruns, "handler run")}.`);
  await show(stage, "run-2");
}

async function leaveOpen(stage: Stage, signal: AbortSignal): Promise<void> {
  print("\n== Your turn ==\n");
  const { seq } = await research(stage, "your-turn");
  const { url } = await askReview(stage.operator.session, "console", {});
  print(`The swarm has made the same mistakes again, from #${seq} on. Correct or retract them, and watch the repair.`);
  print(`Review console: ${url}`);
  print("Ctrl-C stops the demo and deletes its board.");
  while (!signal.aborted) await pause(3_600_000, signal);
}

interface Finding {
  seq: number;
  /** What the page really says. */
  quote: string;
}

async function research({ operator, pageUrl, settle }: Stage, task: string): Promise<Finding> {
  await boardOf(operator).append("requests", { url: pageUrl }, { task });
  await settle();
  const [finding] = (await operator.read({ topics: ["findings"], task })).entries;
  const quote = finding?.provenance.sources[0]?.quote;
  if (finding && quote) return { seq: finding.seq, quote };
  const parked = (await operator.state.parked()).map(({ message }) => message);
  throw new BoardError("service_failed", `The retriever wrote no finding. ${parked.join(" ")}`);
}

async function show({ operator }: Stage, task: string): Promise<void> {
  const { entries } = await operator.read({ topics: ["findings", "summaries"], task });
  print();
  printTable(
    entries
      .map(entryCells)
      .map(([seq = "", , writer = "", , standing = "", text = ""]) => [`  ${seq}`, writer, standing, text]),
  );
  print();
  printReport(await readReport(operator, task));
}
