import {
  announcePresence,
  backoffMs,
  type Connection,
  type Delivery,
  inTraceOf,
  type Outcome,
  runQueue,
  timed,
  VerdictLog,
} from "@swarmboard/board";
import { type Swarm, verifierAckWaitMs } from "@swarmboard/config";
import { isFalseDecision } from "@swarmboard/consensus-runtime";
import {
  builtIn,
  claimOf,
  consumerName,
  decodeRecord,
  type EntryRecord,
  entryHash,
  findTopic,
  hasCode,
  hasValidSignature,
  isVerdictOn,
  type KeptEvidence,
  messageOf,
  publicKeysOf,
  type Verdict,
} from "@swarmboard/core";
import { createJudge } from "@swarmboard/evidence";
import { createSourceReader, type SourceDocument } from "@swarmboard/sources";
import { publishCheckpoints } from "./checkpoints.ts";
import { examine, type Means } from "./examiner.ts";
import { Sampler } from "./sampling.ts";
import { judgeConfigOf, sourcePolicyOf } from "./settings.ts";

/** Tries, each with the source reader's own quick retries, before a passing failure becomes the verdict. */
const attemptsMax = 3;
const retryAfterMsMax = 15 * 60_000;
/** Writers' records are rebuilt from this many of the latest verdicts. */
const recordVerdictsMax = 20_000;
const keptBytesMax = 3 * 1024 * 1024;

export async function serveVerifier(connection: Connection, swarm: Swarm, signal: AbortSignal): Promise<void> {
  const { session } = connection;
  const sources = createSourceReader(sourcePolicyOf(swarm, process.env));
  const judge = await createJudge(judgeConfigOf(swarm, process.env));
  const verifier = new Verifier(connection, swarm, { find: (seq) => connection.stored(seq), sources, judge });
  const consumer = consumerName(builtIn.verifier);
  const lanes = [
    { name: "entries", stream: session.subjects.boardStream, consumer },
    { name: "rechecks", stream: session.subjects.verdictStream, consumer },
  ];
  announcePresence(session, signal);
  session.log.info({ judge: swarm.verifier.judge }, "ready");
  try {
    const queue = { lanes, concurrency: swarm.verifier.concurrency, ackWaitMs: verifierAckWaitMs, signal };
    await Promise.all([
      verifier.followRecords(signal),
      publishCheckpoints(connection, signal),
      runQueue(session, { ...queue, handle: (...given) => verifier.handle(...given) }),
    ]);
  } finally {
    await Promise.all([sources.close(), judge.close()]);
  }
}

class Verifier {
  private readonly connection: Connection;
  private readonly swarm: Swarm;
  private readonly means: Means;
  private readonly verdicts: VerdictLog;
  private readonly sampler: Sampler;
  private readonly keptLately = new Set<string>();

  constructor(connection: Connection, swarm: Swarm, means: Means) {
    this.connection = connection;
    this.swarm = swarm;
    this.means = means;
    this.verdicts = new VerdictLog(connection.session);
    this.sampler = new Sampler(connection.session.signer);
  }

  /** From the verdict stream, so that replicas share what they know of each writer. */
  async followRecords(signal: AbortSignal): Promise<void> {
    if (Object.values(this.swarm.topics).every(({ sample }) => sample === 1)) return;
    const { log } = this.verdicts;
    const from = (await log.position()) - recordVerdictsMax;
    for await (const batch of log.follow(this.connection.session.subjects.verdict(), from, signal)) {
      for (const verdict of batch.map((message) => this.verdicts.readVerdict(message)))
        if (verdict) this.sampler.note(verdict);
    }
  }

  async handle(delivery: Delivery, signal: AbortSignal): Promise<Outcome> {
    const { connection, verdicts } = this;
    const { subjects, boardId, log } = connection.session;
    const recheck = delivery.lane === "rechecks" ? delivery.message.seq : undefined;
    const asked = recheck && verdicts.readRecheck(delivery.message);
    const message = recheck ? asked && (await connection.log.get(asked)) : delivery.message;
    const record = message ? decodeRecord(message, subjects, boardId) : undefined;
    if (record?.type !== "entry") return "done";
    const { entry } = record;
    await connection.sync();
    const charter = recheck ? connection.charter : connection.rulings.charterAt(entry.seq);
    const claim = claimOf(entry, findTopic(charter, entry.topic));
    const forgery = await this.forgery(record);
    if (!forgery && (claim === "" || !(recheck || this.samples(record)))) return "done";
    const latest = recheck || delivery.count > 1 ? await verdicts.latest(entry.seq) : undefined;
    if (latest && isVerdictOn(latest, record) && (latest.recheck ?? 0) >= (recheck ?? 0)) return "done";

    let verdict = forgery;
    if (!verdict) {
      const options = { fresh: recheck !== undefined, signal };
      const examined = await timed(connection.session.meter, entry.topic, () =>
        inTraceOf(connection.session, "verify", entry, () => examine(entry, claim, this.means, options)),
      ).catch((error: unknown) => {
        // A cluster without a leader is an outage too, though the connection is up.
        const isOutage = !connection.session.isConnected || hasCode(error, "broker_unreachable");
        if (delivery.count < attemptsMax || signal.aborted || isOutage) throw error;
        const failure = plainVerdict(record, "unverifiable", `The check failed: ${messageOf(error)}`);
        return { verdict: failure, documents: [], retryAfterMs: undefined };
      });
      if (examined.retryAfterMs !== undefined && delivery.count < attemptsMax) {
        return {
          againInMs: Math.min(
            retryAfterMsMax,
            Math.max(examined.retryAfterMs, backoffMs(delivery.count, 1000, 30_000)),
          ),
        };
      }
      await Promise.all(examined.documents.map((document) => this.keep(document)));
      verdict = examined.verdict;
    }
    const isFirst = await verdicts.add({ ...verdict, entryHash: entryHash(record), recheck }, latest?.seq ?? 0);
    log.debug({ task: entry.task, entry: entry.seq, verdict: verdict.verdict }, verdict.reason);
    // The next delivery reads the verdict that was in the way, which may be on a lost entry with this number.
    return isFirst ? "done" : { againInMs: 1 };
  }

  private samples({ entry }: EntryRecord): boolean {
    const base = Object.hasOwn(this.swarm.topics, entry.topic) ? this.swarm.topics[entry.topic]?.sample : undefined;
    return this.connection.rulings.landedHeld(entry) || this.sampler.chooses(entry.seq, entry.writer, base ?? 1);
  }

  /** Every entry's signature is checked, sampled or not, and every decision's certificate. */
  private async forgery(record: EntryRecord): Promise<Verdict | undefined> {
    if (await isFalseDecision(this.connection, record.entry)) {
      return plainVerdict(record, "unsupported", "It is no decision: the members certified no block that says this.");
    }
    const keys = publicKeysOf(this.connection.rulings.charterAt(record.seq), record.entry.writer);
    if (hasValidSignature(record.envelope, keys)) return undefined;
    return plainVerdict(record, "unsupported", "Its signature is not by a key that its writer had when it was stored.");
  }

  private async keep(document: SourceDocument): Promise<void> {
    if (this.keptLately.has(document.hash)) return;
    await this.verdicts.keepEvidence(evidenceOf(document));
    if (this.keptLately.size >= 1000) this.keptLately.clear();
    this.keptLately.add(document.hash);
  }
}

function plainVerdict({ entry }: EntryRecord, verdict: Verdict["verdict"], reason: string): Verdict {
  const { seq, topic, writer, task } = entry;
  return { entry: seq, topic, writer, task, verdict, reason, basis: "none", parts: [], sources: [], judge: "none" };
}

function evidenceOf({ uri, hash, mediaType, text, bytes }: SourceDocument): KeptEvidence {
  const encoded = Buffer.from(text);
  const fits = bytes.length <= keptBytesMax;
  const kept = { text: encoded.subarray(0, keptBytesMax).toString(), truncated: encoded.length > keptBytesMax };
  return { uri, hash, mediaType, ...kept, bytes: fits ? Buffer.from(bytes).toString("base64") : undefined };
}
