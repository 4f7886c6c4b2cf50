// Takes each entry from the queue to a stored verdict.
import {
  type Abandonment,
  backoffMs,
  type Connection,
  type Delivery,
  type DeliveryResult,
  inTraceOf,
  isSignedByFast,
  timed,
  VerdictLog,
} from "@swarmboard/board";
import type { Swarm } from "@swarmboard/config";
import { isFalseDecision } from "@swarmboard/consensus-runtime";
import {
  authorOf,
  claimOf,
  type EntryRecord,
  entryHash,
  findTopic,
  hasCode,
  hasValidSignature,
  isVerdictOn,
  type KeptEvidence,
  mayRead,
  messageOf,
  missingClaim,
  publicKeysOf,
  type StoredVerdict,
  sourceId,
  type Verdict,
} from "@swarmboard/core";
import { unknownRisk } from "@swarmboard/evidence";
import type { SourceDocument } from "@swarmboard/sources";
import { LRUCache } from "lru-cache";
import type { TokenBudget } from "./budget.ts";
import { Deferrals } from "./deferrals.ts";
import type { BoardView, Examination, Examiner, SourceVersions, Submission } from "./examiner.ts";
import { isInconclusive, withExpiry } from "./expiry.ts";
import { fitVerdict } from "./fitting.ts";
import { Deferred, OverCap } from "./interruptions.ts";
import { spendingKey } from "./judge-gate.ts";
import { findNearest } from "./nearest.ts";
import { Reach } from "./reach.ts";
import { Refresher } from "./refresher.ts";
import { Sampler } from "./sampling.ts";
import { thresholdsOf } from "./settings.ts";

type Result = Examination["result"] & Pick<Verdict, "unchecked"> & Partial<Pick<Examination, "madeFrom">>;

/** Tries, each with the source reader's own quick retries, before a source's failure or a bug becomes the verdict. */
const attemptsMax = 3;
const retryAfterMsMax = 15 * 60_000;
/** Writers' records and the hour's spending are rebuilt from this many of the latest verdicts. */
const recentVerdictsMax = 20_000;
const keptBytesMax = 3 * 1024 * 1024;
/** A longer source is kept as text alone: its blocks take several times the room, and would stall this process. */
const keptDocumentCharsMax = 2_000_000;

export function boardViewOf(connection: Connection): BoardView {
  return {
    find: (seq) => connection.stored(seq),
    makesClaim: (entry) => claimOf(entry, findTopic(connection.charter, entry.topic)) !== "",
    couldRead: (entry, other) => mayRead(connection.rulings.charterAt(entry.seq), authorOf(entry), other),
    nearest: (...given) => findNearest(connection, ...given),
  };
}

export class Verifier {
  readonly deferrals: Deferrals;
  readonly refresher: Refresher;
  private readonly connection: Connection;
  private readonly swarm: Swarm;
  private readonly examiner: Examiner;
  private readonly budget: TokenBudget | undefined;
  private readonly verdicts: VerdictLog;
  private readonly sampler: Sampler;
  private readonly reach: Reach;
  /** By entry. The queue's own count will not do, since it includes deferrals. */
  private readonly failures = new LRUCache<string, number>({ max: 100_000 });
  private knowsSpending = false;

  constructor(connection: Connection, swarm: Swarm, examiner: Examiner, budget: TokenBudget | undefined) {
    this.connection = connection;
    this.swarm = swarm;
    this.examiner = examiner;
    this.budget = budget;
    this.verdicts = new VerdictLog(connection.session);
    this.sampler = new Sampler(connection.session.signer);
    this.reach = new Reach(connection);
    this.deferrals = new Deferrals(connection.session.log);
    this.refresher = new Refresher(connection, swarm, this.verdicts, examiner, (last, versions, delivery, signal) =>
      this.judge(last.entry, delivery, { signal }, { last, versions }),
    );
  }

  /** Replicas learn each writer's record and the hour's spending from the verdict stream, so both outlive a restart. */
  async followVerdicts(signal: AbortSignal): Promise<void> {
    if (!this.budget && Object.values(this.swarm.topics).every(({ sample }) => sample === 1)) return;
    const { log } = this.verdicts;
    const from = (await log.position()) - recentVerdictsMax;
    for await (const batch of log.follow(this.connection.session.subjects.verdict(), from, signal)) {
      this.knowsSpending ||= batch.length === 0;
      for (const verdict of batch.flatMap((message) => this.verdicts.readVerdict(message) ?? [])) {
        const { usage, entryHash, recheck, storedAt } = verdict;
        this.sampler.note(verdict);
        if (!usage) continue;
        this.budget?.spend(
          spendingKey(entryHash, recheck),
          usage.inputTokens + usage.outputTokens,
          Date.parse(storedAt),
        );
      }
    }
  }

  /** Call it after an erasure. */
  forget(): void {
    this.verdicts.copies.forget();
    this.examiner.forget();
    this.refresher.forget();
  }

  async handle(delivery: Delivery, abandoned: Abandonment): Promise<DeliveryResult> {
    const { lane, message } = delivery;
    if (lane !== "rechecks") return this.judge(message.seq, delivery, abandoned);
    const refresh = this.verdicts.readRefresh(message);
    if (refresh) return this.refresher.handle(refresh, delivery, abandoned.signal);
    const asked = this.verdicts.readRecheck(message);
    return asked ? this.judge(asked, delivery, abandoned) : "done";
  }

  /** `scheduled` is given when a source has changed since the entry's last verdict. */
  private async judge(
    seq: number,
    delivery: Delivery,
    abandoned: Pick<Abandonment, "signal">,
    scheduled?: { last: StoredVerdict; versions: SourceVersions },
  ): Promise<DeliveryResult> {
    const { connection, verdicts } = this;
    const { log } = connection.session;
    const recheck = delivery.lane === "rechecks" ? delivery.message.seq : undefined;
    const message = recheck ? await connection.log.get(seq) : delivery.message;
    if (!message) return "done";
    await (recheck ? connection.sync() : connection.syncThrough(message.seq));
    const [record] = await connection.decoder.decode([message]);
    if (record?.type !== "entry" || record.entry.unreadable === "erased") return "done";
    const { topic, writer, task } = record.entry;
    const work = (await this.forgery(record)) ?? this.plan(record, message.data.length, recheck, scheduled?.versions);
    if (!work) return "done";
    const latest = recheck || delivery.count > 1 ? await verdicts.latest(seq) : undefined;
    const before = latest && isVerdictOn(latest, record) ? latest : undefined;
    if (before && (before.recheck ?? 0) >= (recheck ?? 0)) return "done";
    if (scheduled && before?.seq !== scheduled.last.seq) return "done";

    const result = "claim" in work ? await this.examine(work, delivery.count, abandoned.signal) : work;
    if ("againInMs" in result) return result;
    if (scheduled && isInconclusive(scheduled.last, result)) return "done";
    const mayExpire = before && this.settingsOf(topic)?.recheck;
    const { madeFrom, ...found } = mayExpire ? withExpiry(before, result, connection.rulings.lastRuling) : result;
    const watched = found.sources.length > 0 ? [...new Set(found.sources.map(({ uri }) => sourceId(uri)))] : undefined;
    const verdict = { entry: seq, entryHash: entryHash(record), topic, writer, task, ...found, recheck, watched };
    const isStored = await verdicts.add(fitVerdict(verdict, verdicts.verdictBytesMax), latest?.seq ?? 0, madeFrom);
    this.deferrals.remove(seq);
    log.debug({ task, entry: seq, verdict: result.verdict }, "judged");
    // The next delivery reads the verdict that was in the way, which may be on a lost entry with this number.
    return isStored ? "done" : { againInMs: 1 };
  }

  /** A claim to examine, a verdict that needs no judge, or nothing if the entry is not checked. */
  private plan(
    record: EntryRecord,
    bytes: number,
    recheck: number | undefined,
    versions: SourceVersions | undefined,
  ): Submission | Result | undefined {
    const { entry } = record;
    const { rulings, charter } = this.connection;
    const topic = findTopic(recheck ? charter : rulings.charterAt(entry.seq), entry.topic);
    const { sample: rate = 1, conflicts, recheck: intervalMs } = this.settingsOf(entry.topic) ?? {};
    const isRequired = recheck !== undefined || rulings.landedHeld(entry);
    const missing = entry.kind === "entry" && (isRequired || rate > 0) && missingClaim(entry.body, topic);
    if (missing) return { ...unjudged("unverifiable", missing), unchecked: "no_claim" };
    const claim = claimOf(entry, topic);
    if (claim === "" || !(isRequired || this.sampler.chooses(entry.seq, entry.writer, rate))) return undefined;
    const urgency = { isHeld: rulings.isHeld(entry), reach: () => this.reach.of(entry.seq) };
    const thresholds = thresholdsOf(this.swarm, entry.topic);
    const neighbourhood =
      conflicts && !versions ? { isWithinTask: conflicts === "task", includesLater: recheck !== undefined } : undefined;
    const isWatched = intervalMs !== undefined;
    return {
      entry,
      id: entryHash(record),
      bytes,
      claim,
      thresholds,
      urgency,
      recheck,
      versions,
      isWatched,
      neighbourhood,
    };
  }

  private settingsOf(topic: string): Swarm["topics"][string] | undefined {
    return Object.hasOwn(this.swarm.topics, topic) ? this.swarm.topics[topic] : undefined;
  }

  private async examine(work: Submission, count: number, signal: AbortSignal): Promise<Result | { againInMs: number }> {
    const { entry, id } = work;
    const { session } = this.connection;
    if (this.budget && !this.knowsSpending) return { againInMs: 250 };
    const attempt = (this.failures.get(id) ?? 0) + 1;
    try {
      const examined = await timed(session.meter, entry.topic, () =>
        inTraceOf(session, "verify", entry, () =>
          // Waiting its turn is no failure, in a metric or a trace.
          this.examiner.examine(work, signal).catch((error: unknown) => {
            if (error instanceof Deferred && error.why === "share") return error;
            throw error;
          }),
        ),
      );
      if (examined instanceof Deferred) throw examined;
      const { result, documents, madeFrom, retryAfterMs } = examined;
      if (retryAfterMs !== undefined && !work.versions && attempt < attemptsMax) {
        this.failures.set(id, attempt);
        return { againInMs: Math.min(retryAfterMsMax, Math.max(retryAfterMs, backoffMs(attempt, 1000, 30_000))) };
      }
      for (const document of documents) {
        await this.keep(document, result.sources.find(({ uri }) => uri === document.uri)?.citedBy ?? entry.seq);
      }
      this.failures.delete(id);
      return { ...result, madeFrom };
    } catch (error) {
      if (error instanceof Deferred) return { againInMs: this.deferrals.add(entry.seq, error, count) };
      if (error instanceof OverCap) return { ...unjudged("unverifiable", error.message), unchecked: "over_cap" };
      // A cluster without a leader is an outage too, though the connection is up.
      if (signal.aborted || !session.isConnected || hasCode(error, "broker_unreachable")) throw error;
      this.failures.set(id, attempt % attemptsMax);
      if (attempt < attemptsMax) throw error;
      return unjudged("unverifiable", `The check failed: ${messageOf(error)}`);
    }
  }

  /** Every entry's signature is checked, sampled or not, and every decision's certificate. */
  private async forgery(record: EntryRecord): Promise<Result | undefined> {
    // Its writer could store the key later, and the entry would then be read without a verdict.
    if (record.entry.unreadable) return unjudged("unsupported", "Its writer stored no key that opens it.");
    if (await isFalseDecision(this.connection, record.entry)) {
      return unjudged("unsupported", "It is no decision: the members certified no block that says this.");
    }
    const keys = publicKeysOf(this.connection.rulings.charterAt(record.seq), record.entry.writer);
    if (hasValidSignature(record.envelope, keys, isSignedByFast)) return undefined;
    return unjudged("unsupported", "Its signature is not by a key that its writer had when it was stored.");
  }

  /** A verdict is worth more than its copy of the source, so only an outage makes it wait for one. */
  private keep({ uri, hash, mediaType, text, document, bytes }: SourceDocument, citedBy: number): Promise<void> {
    const copy = (): KeptEvidence => ({
      ...{ uri, hash, mediaType, text, truncated: false },
      document: text.length <= keptDocumentCharsMax ? document : undefined,
      bytes: bytes.length <= keptBytesMax ? Buffer.from(bytes).toString("base64") : undefined,
    });
    return this.verdicts.copies.keep({ hash, uri }, citedBy, copy).catch((error: unknown) => {
      if (hasCode(error, "broker_unreachable") || !this.connection.session.isConnected) throw error;
      this.connection.session.log.warn({ err: error }, `no copy of a source was kept: ${messageOf(error)}`);
    });
  }
}

function unjudged(verdict: "unsupported" | "unverifiable", reason: string): Result {
  const risk = verdict === "unsupported" ? 1 : unknownRisk;
  return { verdict, risk, reason, basis: "none", parts: [], sources: [], judge: "none" };
}
