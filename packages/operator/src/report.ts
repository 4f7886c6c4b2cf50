import { type Connection, VerdictLog } from "@swarmboard/board";
import { isFalseDecision } from "@swarmboard/consensus-runtime";
import {
  buildReport,
  dependenciesOf,
  type Entry,
  isSuspect,
  type ReportItem,
  type Verdict,
  type Withdrawal,
} from "@swarmboard/core";

export interface Report {
  task: string | null;
  position: number;
  reviewedThrough: number;
  items: (Omit<ReportItem, "withdrawals"> & { withdrawals: ExplainedWithdrawal[] })[];
}

/** `why` is the verifier's text, so a report is for people and never for agents. */
export type ExplainedWithdrawal = Withdrawal & { topic: string | undefined; writer: string | undefined; why: string[] };

/** How many entries of other tasks are fetched for their sources. */
const outsideAncestorsMax = 2000;

/** A task's entries on the topics declared as outputs. Needs the operator's or the review service's credentials. */
export async function readReport(connection: Connection, task: string | null): Promise<Report> {
  const { entries, position, reviewedThrough } = await connection.read({ task });
  const outputTopics = connection.charter.topics.filter(({ output }) => output).map(({ name }) => name);
  const outputs: Entry[] = [];
  for (const entry of entries) {
    if (outputTopics.includes(entry.topic) && !(await isFalseDecision(connection, entry))) outputs.push(entry);
  }
  const known = new Map<number, Entry>(entries.map((entry) => [entry.seq, entry]));
  const wanted = new Set(outputs.map(({ seq }) => seq));
  for (const seq of wanted) {
    const entry =
      known.get(seq) ?? (known.size < entries.length + outsideAncestorsMax ? await connection.get(seq) : undefined);
    if (!entry) continue;
    known.set(seq, entry);
    for (const next of [...dependenciesOf(entry), entry.supersededBy ?? seq]) wanted.add(next);
  }
  const verdicts = new VerdictLog(connection.session);
  const explain = async (withdrawal: Withdrawal): Promise<ExplainedWithdrawal> => {
    const { topic, writer } = known.get(withdrawal.seq) ?? {};
    return { ...withdrawal, topic, writer, why: suspicions(await verdicts.latest(withdrawal.seq)) };
  };
  const items: Report["items"] = [];
  for (const item of buildReport(outputs, known))
    items.push({ ...item, withdrawals: await Promise.all(item.withdrawals.map(explain)) });
  return { task, position, reviewedThrough, items };
}

function suspicions(verdict: Verdict | undefined): string[] {
  if (!verdict || !isSuspect(verdict.verdict)) return [];
  const parts = verdict.parts.filter((part) => isSuspect(part.verdict));
  return (parts.length > 0 ? parts : [verdict]).map((part) => `${part.verdict}: ${part.reason}`);
}
