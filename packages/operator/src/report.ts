import { askQuery, type Connection, VerdictLog } from "@swarmboard/board";
import { isFalseDecision } from "@swarmboard/consensus-runtime";
import {
  ascending,
  BoardError,
  buildReport,
  decodeRecord,
  dependenciesOf,
  type Entry,
  hasCode,
  isSuspect,
  isVerdictOn,
  type ReportItem,
  type Verdict,
  type Withdrawal,
} from "@swarmboard/core";
import pMap from "p-map";
import { readNotes, readRulingsOn, replacementRuling, rulingInForce, type WithdrawalRuling } from "./report-rulings.ts";

export interface Report {
  task: string | null;
  position: number;
  reviewedThrough: number;
  items: (Omit<ReportItem, "withdrawals"> & { withdrawals: ExplainedWithdrawal[] })[];
}

/** `why` is the verifier's text and `ruling` may hold a reviewer's, so a report is for people and never for agents. */
export type ExplainedWithdrawal = Withdrawal & {
  topic: string | undefined;
  writer: string | undefined;
  why: string[];
  ruling: WithdrawalRuling | undefined;
};

/** A report, with what is needed to link its sentences to passages. */
export interface CheckedReport extends Report {
  /** The outputs and all that they rely on. */
  entries: ReadonlyMap<number, Entry>;
  verdicts: ReadonlyMap<number, Verdict>;
  /** The entries whose doubts a person has answered. */
  dismissed: ReadonlySet<number>;
}

/** How many entries of other tasks are fetched for their sources. */
const outsideAncestorsMax = 2000;
const concurrency = 32;

/** Returns the output topics. Throws if there is none, or if the task is named and does not exist. */
export async function requireReportable(connection: Connection, task: string | undefined): Promise<string[]> {
  const topics = connection.charter.topics.filter(({ output }) => output).map(({ name }) => name);
  if (topics.length === 0)
    throw new BoardError("bad_config", 'No topic is an output. Give one "output: true" in swarm.yaml.');
  if (task !== undefined && (await connection.read({ task, last: 1 })).entries.length === 0) {
    throw new BoardError(
      "unknown_entry",
      `The board has no task named ${JSON.stringify(task)}. "swarmboard read" shows each entry's task.`,
    );
  }
  return topics;
}

/** A task's entries on the topics declared as outputs. Needs the operator's or the review service's credentials. */
export async function readReport(connection: Connection, task: string | null): Promise<Report> {
  const { position, reviewedThrough, items } = await readCheckedReport(connection, task, { allVerdicts: false });
  return { task, position, reviewedThrough, items };
}

/** Without `allVerdicts` it fetches only those that explain a withdrawal. */
export async function readCheckedReport(
  connection: Connection,
  task: string | null,
  { allVerdicts = true, reviewerNotes = true }: { allVerdicts?: boolean; reviewerNotes?: boolean | undefined },
): Promise<CheckedReport> {
  const { entries: ofTask, position, reviewedThrough } = await connection.read({ task });
  const outputTopics = connection.charter.topics.filter(({ output }) => output).map(({ name }) => name);
  const hasOwn = ofTask.some(({ kind, topic }) => kind === "entry" && outputTopics.includes(topic));
  const candidates = hasOwn || task === null ? ofTask : [...ofTask, ...(await resultsOfSubtasks(connection, task))];
  const outputs: Entry[] = [];
  for (const entry of candidates) {
    if (outputTopics.includes(entry.topic) && !(await isFalseDecision(connection, entry))) outputs.push(entry);
  }
  const entries = await withAncestors(connection, outputs, candidates);
  const built = buildReport(outputs, entries);
  const withdrawn = new Set(built.flatMap(({ withdrawals }) => withdrawals.map(({ seq }) => seq)));
  const verdicts = await readVerdicts(
    connection,
    [...entries.values()].filter(({ seq }) => allVerdicts || withdrawn.has(seq)),
  );
  const doubted = [...verdicts].flatMap(([seq, { verdict }]) => (verdict === "supported" ? [] : seq));
  const ruled = await readRulingsOn(connection, [...withdrawn, ...doubted], await connection.log.position());
  const dismissed = new Set([...ruled].flatMap(([seq, { isDoubtDismissed }]) => (isDoubtDismissed ? seq : [])));
  const notes = reviewerNotes && withdrawn.size > 0 ? await readNotes(connection) : [];
  const explain = (withdrawal: Withdrawal): ExplainedWithdrawal => {
    const { seq, cause } = withdrawal;
    const { topic, writer, supersededBy = 0 } = entries.get(seq) ?? {};
    const replacement = cause === "corrected" ? entries.get(supersededBy) : undefined;
    const ruling = replacement ? replacementRuling(replacement, notes) : rulingInForce(ruled.get(seq), notes);
    const why = dismissed.has(seq) ? [] : doubtsOf(verdicts.get(seq), ruling?.by === "policy");
    return { ...withdrawal, topic, writer, why, ruling };
  };
  const items = built.map((item) => ({ ...item, withdrawals: item.withdrawals.map(explain) }));
  return { task, position, reviewedThrough, items, entries, verdicts, dismissed };
}

/** Only the query service can list a task's subtasks. The rest of a report does without it. */
async function resultsOfSubtasks(connection: Connection, task: string): Promise<Entry[]> {
  try {
    const { result, withdrawn } = (await askQuery(connection.session, "status", { task })).status;
    const found = await pMap([...result, ...withdrawn].sort(ascending), (seq) => connection.get(seq), { concurrency });
    return found.flatMap((entry) => (entry && entry.task !== task ? entry : []));
  } catch (error) {
    if (hasCode(error, "unknown_task")) return [];
    if (!hasCode(error, "query_unreachable")) throw error;
    connection.session.log.warn({ task }, `the report leaves out any subtasks: ${error.message}`);
    return [];
  }
}

/** The outputs, what they rely on, and what replaced any of those. */
async function withAncestors(
  connection: Connection,
  outputs: readonly Entry[],
  ofTask: readonly Entry[],
): Promise<Map<number, Entry>> {
  const atHand = new Map(ofTask.map((entry) => [entry.seq, entry]));
  const found = new Map<number, Entry>();
  const wanted = new Set(outputs.map(({ seq }) => seq));
  let fetched = 0;
  for (const seq of wanted) {
    const entry = atHand.get(seq) ?? (fetched++ < outsideAncestorsMax ? await connection.get(seq) : undefined);
    if (!entry) continue;
    found.set(seq, entry);
    for (const next of [...dependenciesOf(entry), entry.supersededBy ?? seq]) wanted.add(next);
  }
  return found;
}

async function readVerdicts({ session, log }: Connection, entries: readonly Entry[]): Promise<Map<number, Verdict>> {
  const verdictLog = new VerdictLog(session);
  const verdicts = new Map<number, Verdict>();
  const read = async ({ seq, storedAt }: Entry): Promise<void> => {
    const verdict = await verdictLog.latest(seq);
    // One that is older than the entry may be on a lost entry that had the same number.
    const message = verdict && verdict.storedAt < storedAt ? await log.get(seq) : undefined;
    const record = message && decodeRecord(message, session.subjects, session.boardId);
    if (verdict && (record?.type !== "entry" || isVerdictOn(verdict, record))) verdicts.set(seq, verdict);
  };
  await pMap(entries, read, { concurrency });
  return verdicts;
}

/** Policy can also flag what is merely unverifiable. */
function doubtsOf(verdict: Verdict | undefined, isByPolicy: boolean): string[] {
  if (!verdict || !(isByPolicy || isSuspect(verdict.verdict))) return [];
  if (verdict.verdict === "outdated") return [verdict.reason];
  const parts = verdict.parts.filter((part) => isSuspect(part.verdict));
  return (parts.length > 0 ? parts : [verdict]).map((part) => `${part.verdict}: ${part.reason}`);
}
