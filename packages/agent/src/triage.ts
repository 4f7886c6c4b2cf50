import {
  type Connection,
  type Delivery,
  type DeliveryResult,
  parseBody,
  type TopicRef,
  watchRulings,
} from "@swarmboard/board";
import {
  type BoardRecord,
  isCorrectionOrRepair,
  isHidden,
  type StoredEntry,
  type StoredMessage,
  type WorkRuling,
} from "@swarmboard/core";
import { findLastRun, type Job } from "./job.ts";
import { PermanentFailure } from "./permanent-failure.ts";

/** A delivery, decoded: an entry as it landed, or the entry that a ruling names. */
export interface DecodedDelivery {
  delivery: Delivery;
  record: BoardRecord;
  entry: StoredEntry;
  ruling: WorkRuling | undefined;
}

/** How many later entries of a trigger's topic and task are searched for its correction. */
const lookaheadMax = 32;
/** A trigger younger than this is not worth the search, which would slow an agent that is only just behind. */
const freshMs = 1000;

/** Decides whether a delivery calls for a run, for an agent that runs once per entry. */
export async function triageEach(
  connection: Connection,
  topic: TopicRef<unknown, unknown>,
  call: DecodedDelivery,
): Promise<Job | DeliveryResult> {
  const job =
    call.ruling || isCorrectionOrRepair(call.entry)
      ? await triageForms(connection, call)
      : await triageFresh(connection, call);
  if (typeof job === "string") return job;
  // It was taken off the topic's readers while this was on its way.
  if (job.trigger.unreadable) return "done";
  if (job.trigger.kind === "tombstone") return { ...job, withdraws: true };
  const parsed = parseBody(topic, job.trigger.body);
  if (!parsed.ok) throw new PermanentFailure("bad_schema", `Skipped, because ${parsed.reason}.`);
  const trigger = { ...job.trigger, body: parsed.body };
  return { ...job, trigger, inputs: [trigger] };
}

async function triageFresh(
  connection: Connection,
  { delivery, record, entry }: DecodedDelivery,
): Promise<Job | "done"> {
  if (entry.kind !== "entry") return "done";
  const { seq, task } = entry;
  const isRepeat = delivery.count > 1;
  const hasWaited = delivery.backlog > 0 && Date.now() - Date.parse(entry.storedAt) > freshMs;
  const later = isRepeat || hasWaited ? await lookAhead(connection, entry) : [];
  const [{ entries, skipped }, last] = await Promise.all([
    connection.resolve([record, ...later], {}, () => connection.extension(watchRulings).syncFor(delivery)),
    isRepeat ? findLastRun(connection, task, seq) : undefined,
  ]);
  const junk = skipped.find((item) => item.seq === seq);
  if (junk) connection.session.log.warn({ entry: seq, code: junk.code, detail: junk.reason }, "skipped");
  const trigger = entries.find((item) => item.seq === seq);
  // A held entry comes again as a release, and a hidden one as a rerun if it is restored.
  if (!trigger || last || connection.rulings.landedHeld(trigger) || isHidden(trigger.standing)) return "done";
  // A correction that the search misses is no loss: review has this run repaired.
  if (entries.some((item) => item.seq === trigger.supersededBy && isCorrectionOrRepair(item))) return "done";
  return { trigger, inputs: [trigger], timedOut: false, origin: seq, cause: seq, last: undefined };
}

async function triageForms(
  connection: Connection,
  { delivery, entry, ruling }: DecodedDelivery,
): Promise<Job | "done"> {
  const { origin, current } = await connection.forms(entry);
  const last = await findLastRun(connection, entry.task, origin);
  // Repair waits for review's ruling, which is where its rate is limited.
  const isDue = ruling ? !last || last.cause < ruling.since : !last && !connection.rulings.landedHeld(entry);
  if (!isDue || !current || (current.kind === "tombstone" && !last)) return "done";
  const cause = Math.max(delivery.message.seq, current.seq);
  return { trigger: current, inputs: [current], timedOut: false, origin, cause, last };
}

async function lookAhead(
  { log, session }: Connection,
  { seq, topic, task, key }: StoredEntry,
): Promise<StoredMessage[]> {
  const filter = session.subjects.entry({ topic, task, key: key ?? undefined });
  if (await log.isLastMatch(filter, seq)) return [];
  const { total } = await log.peek(filter, seq, 1);
  return total > 1 ? (await log.peek(filter, seq + 1, Math.min(total - 1, lookaheadMax))).messages : [];
}
