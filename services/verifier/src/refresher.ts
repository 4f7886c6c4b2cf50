// Answers review's scheduled requests: asks each source once whether it has changed, and if so judges its claims again.
import type { Connection, Delivery, DeliveryResult, VerdictLog } from "@swarmboard/board";
import type { Swarm } from "@swarmboard/config";
import { type Refresh, type StoredVerdict, sourceId, type Verdict } from "@swarmboard/core";
import { LRUCache } from "lru-cache";
import pMap from "p-map";
import type { Examiner, SourceVersions } from "./examiner.ts";
import { isSameVersion } from "./expiry.ts";
import { Deferred, OverCap } from "./interruptions.ts";

type Version = Pick<Verdict["sources"][number], "hash" | "textHash" | "validators">;

/** What this replica has found out for one request, which comes again if some of its claims had to wait. */
interface Round {
  startedAtMs: number;
  /** By `sourceId`. Undefined for a source that could not be read. */
  versions: Map<string, Version | undefined>;
}

export type Rejudge = (
  last: StoredVerdict,
  versions: SourceVersions,
  delivery: Delivery,
  signal: AbortSignal,
) => Promise<DeliveryResult>;

const sourcesAtOnceMax = 4;
const claimsAtOnceMax = 4;
const verdictsAtOnceMax = 16;
const shareWaitMs = 1000;

export class Refresher {
  private readonly connection: Connection;
  private readonly verdicts: VerdictLog;
  private readonly examiner: Examiner;
  private readonly rejudge: Rejudge;
  private readonly longestIntervalMs: number;
  private readonly rounds = new LRUCache<number, Round>({ max: 10_000 });
  /** By `sourceId`. A server may give new validators for the same text, and that makes no new verdict. */
  private readonly lastSeen = new LRUCache<string, Version>({ max: 100_000 });
  /** The sources whose last recheck failed, each until it should have been tried again. */
  private readonly failing = new LRUCache<string, true>({ max: 100_000, ttl: 1 });

  constructor(connection: Connection, swarm: Swarm, verdicts: VerdictLog, examiner: Examiner, rejudge: Rejudge) {
    this.connection = connection;
    this.verdicts = verdicts;
    this.examiner = examiner;
    this.rejudge = rejudge;
    this.longestIntervalMs = Math.max(0, ...Object.values(swarm.topics).map(({ recheck = 0 }) => recheck));
  }

  /** How many sources could not be read at their last recheck. */
  get failingCount(): number {
    this.failing.purgeStale();
    return this.failing.size;
  }

  forget(): void {
    this.lastSeen.clear();
    this.rounds.clear();
  }

  async handle({ sources }: Refresh, delivery: Delivery, signal: AbortSignal): Promise<DeliveryResult> {
    const { seq, storedAt } = delivery.message;
    // By then there is a newer request for each of its sources.
    if (delivery.count > 1 && Date.now() - Date.parse(storedAt) > this.longestIntervalMs) return "done";
    const round = this.rounds.get(seq) ?? { startedAtMs: Date.now(), versions: new Map() };
    this.rounds.set(seq, round);
    const waitsMs: number[] = [];
    const stale = new Map<number, StoredVerdict>();
    const look = async ({ id, entries }: Refresh["sources"][number]): Promise<void> => {
      const citing = await this.readCiting(id, entries, storedAt);
      const newest = citing.reduce((a, b) => (b.verdict.seq > a.verdict.seq ? b : a), citing[0] as Citing);
      try {
        if (newest && !round.versions.has(id)) round.versions.set(id, await this.probe(id, newest, signal));
      } catch (error) {
        if (!(error instanceof Deferred)) throw error;
        waitsMs.push(shareWaitMs);
      }
      const now = round.versions.get(id);
      for (const { verdict, source } of citing)
        if (now && !isSameVersion(source, now)) stale.set(verdict.entry, verdict);
    };
    await pMap(sources, look, { concurrency: sourcesAtOnceMax });
    const judge = async (last: StoredVerdict): Promise<void> => {
      const hashes = new Map(
        last.sources.map(({ uri, hash }) => [uri, round.versions.get(sourceId(uri))?.hash ?? hash]),
      );
      const result = await this.rejudge(last, { hashes, fetchedSinceMs: round.startedAtMs }, delivery, signal);
      if (result !== "done") waitsMs.push(result.againInMs);
    };
    await pMap(stale.values(), judge, { concurrency: claimsAtOnceMax });
    if (waitsMs.length > 0) return { againInMs: waitsMs.reduce((a, b) => Math.min(a, b)) };
    this.rounds.delete(seq);
    return "done";
  }

  /** A verdict from after the request may have read a newer page than this round has, so it is left alone. */
  private async readCiting(id: string, entries: readonly number[], askedAt: string): Promise<Citing[]> {
    const verdicts = await pMap(entries, (entry) => this.verdicts.latest(entry), { concurrency: verdictsAtOnceMax });
    return verdicts.flatMap((verdict) => {
      const source = verdict?.sources.find(({ uri }) => sourceId(uri) === id);
      return verdict && source && verdict.storedAt <= askedAt ? { verdict, source } : [];
    });
  }

  /** A source that cannot be read has not thereby changed. It is asked again at its next turn. */
  private async probe(id: string, { verdict, source }: Citing, signal: AbortSignal): Promise<Version | undefined> {
    const known = this.lastSeen.get(id) ?? source;
    const read = await this.examiner
      .probe(id, verdict.writer, source.uri, known.validators, signal)
      .catch((error: unknown) => {
        if (error instanceof OverCap) return { code: "too_large", reason: error.message };
        throw error;
      });
    if ("code" in read && read.code !== "not_modified") {
      const details = { entry: verdict.entry, code: read.code, detail: read.reason };
      if (!this.failing.has(id)) this.connection.session.log.warn(details, "a source could not be rechecked");
      this.failing.set(id, true, { ttl: 2 * this.longestIntervalMs + 5000 });
      return undefined;
    }
    const { hash, textHash, validators } = "code" in read ? known : read;
    this.failing.delete(id);
    this.lastSeen.set(id, { hash, textHash, validators });
    return { hash, textHash, validators };
  }
}

interface Citing {
  verdict: StoredVerdict;
  source: Verdict["sources"][number];
}
