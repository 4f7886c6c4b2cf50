// An agent with `gather` leaves its trigger unacknowledged, and looks again, until the task's subtasks have settled.
// The query service says when they have. The inputs and their standing come from the board.
import {
  askQuery,
  type Connection,
  type Delivery,
  type DeliveryResult,
  nameOf,
  type Query,
  type Reading,
} from "@swarmboard/board";
import {
  BoardError,
  describeSubtask,
  directSubtask,
  type Entry,
  hasCode,
  isCurrent,
  isHidden,
  type StoredMessage,
  type Subtask,
  subtaskPrefix,
  type TaskStatus,
  upstreamOf,
} from "@swarmboard/core";
import pMap from "p-map";
import { type Agent, gatheredBy } from "./definition.ts";
import type { Gathered, Job } from "./job.ts";

const recheckMsMin = 100;
const recheckMsMax = 2000;
/** Looking takes at most one part in this many of the time spent waiting, however many subtasks there are. */
const waitsPerLook = 4;
const limited = { concurrency: 32 };

/** Adds the subtasks' entries to a job that is due, or puts it off. */
export async function triageGather(
  connection: Connection,
  agent: Agent,
  { message }: Delivery,
  job: Job,
): Promise<Job | DeliveryResult> {
  if (job.withdraws) return job;
  const startMs = Date.now();
  const waitedMs = startMs - Date.parse(message.storedAt);
  const leftMs = (agent.deadlineMs ?? Infinity) - waitedMs;
  try {
    const ready = await gather(connection, agent, job, leftMs <= 0);
    if (ready) return ready;
  } catch (error) {
    if (!hasCode(error, "query_unreachable")) throw error;
    connection.session.log.warn({ task: job.trigger.task }, `waiting to gather: ${error.message}`);
    return { againInMs: recheckMsMax };
  }
  const recheckMs = Math.max(recheckMsMin, Math.min(waitedMs / 8, recheckMsMax), (Date.now() - startMs) * waitsPerLook);
  return { againInMs: Math.min(leftMs, recheckMs) };
}

/** Undefined while there is something to wait for. */
async function gather(connection: Connection, agent: Agent, job: Job, isLate: boolean): Promise<Job | undefined> {
  const { session, charter } = connection;
  const { task, seq } = job.trigger;
  if (task === null) throw new BoardError("bad_argument", `#${seq} is board-wide, so it has no subtasks to gather.`);
  const topics = gatheredBy(agent).map(nameOf);
  const upstream = upstreamOf(charter, session.identity, topics);
  const { status } = await askQuery(session, "status", { task, ignore: session.identity });
  // With its planner parked the task has failed. The run that lands here is repeated if a retry brings inputs.
  if (status.failures.some((failure) => failure.task === task && upstream.has(failure.agent ?? "")))
    return { ...job, withdraws: true, gathered: { topics, inputs: [], subtasks: [], entries: [] } };
  let isBusy = status.subtasks.working > 0 || status.busy.some((item) => upstream.has(item.agent));
  if (!isBusy && status.subtasks.waiting > 0)
    isBusy = isWorking((await readSubtasks(connection, agent, task, "waiting")).subtasks);
  if (isBusy && !isLate) return undefined;

  const { subtasks: all, entries, position } = await readSubtasks(connection, agent, task);
  const timedOut = isBusy || isWorking(all);
  if (timedOut && !isLate) return undefined;
  const subtasks = all.filter(({ entry }) => !isHidden(entry.standing));
  const inputs = entries.filter((entry) => isCurrent(entry) && topics.includes(entry.topic));
  return {
    ...job,
    inputs: [job.trigger, ...subtasks.map(({ entry }) => entry), ...inputs],
    timedOut,
    cause: Math.max(job.cause, position),
    gathered: { topics, inputs, subtasks, entries },
  };
}

/** Reads the trigger's task for a view, together with what was gathered from its subtasks. */
export async function withGathered(
  connection: Connection,
  gathered: Gathered,
  query: Query<unknown>,
): Promise<Reading<unknown>> {
  const reading = await connection.read(query);
  const topics = query.topics?.map(nameOf);
  const more = gathered.entries.filter(
    (entry) => (topics?.includes(entry.topic) ?? true) && (query.where?.(entry) ?? true),
  );
  return { ...reading, entries: [...reading.entries, ...more].sort((a, b) => a.seq - b.seq) };
}

function isWorking(subtasks: readonly Subtask[]): boolean {
  return subtasks.some(({ status }) => status === "working");
}

/** The task's subtasks in the order of their start, and every entry in or under them in board order. */
async function readSubtasks(
  connection: Connection,
  agent: Agent,
  task: string,
  state?: TaskStatus["state"],
): Promise<{ subtasks: Subtask[]; entries: Entry[]; position: number }> {
  const { log, session } = connection;
  // First, so that the list has every subtask that began before it.
  const position = await log.position();
  // Gathering from subtasks of its own would have the agent run again without end.
  const own = subtaskPrefix(task, session.identity);
  const direct = (await listSubtasks(connection, task, state)).filter((status) => !status.task.startsWith(own));
  const statuses = [...direct];
  for (const { task: parent, subtasks } of statuses)
    if (Object.values(subtasks).some(Boolean))
      for (const child of await listSubtasks(connection, parent)) statuses.push(child);

  const messages: StoredMessage[] = [];
  const scan = async ({ task: name }: TaskStatus): Promise<void> => {
    for await (const batch of log.scan(session.subjects.entry({ task: name }), { to: position }))
      messages.push(...batch);
  };
  await pMap(statuses, scan, limited);
  messages.sort((a, b) => a.seq - b.seq);
  const { entries, skipped } = await connection.resolve<unknown>(messages, { topics: gatheredBy(agent) });
  for (const { seq, code, reason } of skipped) session.log.warn({ entry: seq, code, detail: reason }, "skipped");

  const bySubtask = new Map(direct.map((status) => [status.task, [] as Entry[]]));
  for (const entry of entries as Entry[]) bySubtask.get(directSubtask(task, entry.task ?? ""))?.push(entry);
  const subtasks = direct.flatMap((status) => describeSubtask(status, bySubtask.get(status.task) ?? []) ?? []);
  return {
    subtasks: subtasks.sort((a, b) => a.task.length - b.task.length || (a.task < b.task ? -1 : 1)),
    entries: entries as Entry[],
    position,
  };
}

async function listSubtasks(
  { session }: Connection,
  parent: string,
  state?: TaskStatus["state"],
): Promise<TaskStatus[]> {
  const limit = 500;
  const statuses: TaskStatus[] = [];
  let before: number | undefined;
  do {
    const { tasks, next } = await askQuery(session, "tasks", {
      parent,
      state,
      before,
      limit,
      ignore: session.identity,
    });
    statuses.push(...tasks);
    before = tasks.length === limit ? tasks.at(-1)?.seq : next;
  } while (before !== undefined);
  return statuses;
}
