// Examines one claim: gathers its evidence, has it judged, and weighs the finding. It writes nothing.
import { AsyncLocalStorage } from "node:async_hooks";
import type { Swarm } from "@swarmboard/config";
import { BoardError, type StoredEntry, sha256, type Verdict } from "@swarmboard/core";
import {
  type Comparer,
  createComparer,
  createJudge,
  type Evidence,
  type Judge,
  JudgeError,
  type RunStep,
  type Thresholds,
} from "@swarmboard/evidence";
import {
  type ContentParser,
  createSourceReader,
  type ReadOptions,
  type SourceDocument,
  type SourceFailure,
  type SourceReader,
  type Validators,
} from "@swarmboard/sources";
import type { TokenBudget } from "./budget.ts";
import { EntrySources, heapBytesPerChar, type Read } from "./entry-sources.ts";
import { type CitedSource, type FindEntry, findQuestion, type Grounds, gatherGrounds } from "./grounds.ts";
import { JudgeGate, type Urgency } from "./judge-gate.ts";
import type { Neighbour, Neighbourhood } from "./nearest.ts";
import { judgeConfigOf, sourceOptionsOf, sourcePolicyOf } from "./settings.ts";
import { type Check, Shares } from "./shares.ts";
import { describeUnread, documentsOf, report, versionOf } from "./source-report.ts";
import { type Circumstances, type Weighed, weigh } from "./weighing.ts";
import { Workers } from "./workers.ts";

export interface Submission {
  entry: StoredEntry;
  /** The entry's hash. */
  id: string;
  /** Its size as stored. */
  bytes: number;
  claim: string;
  thresholds: Thresholds;
  urgency: Urgency;
  /** The recheck request that asks for it, which makes its sources and its finding fresh. */
  recheck?: number | undefined;
  /** Set for a scheduled recheck, which has asked for its sources already. */
  versions?: SourceVersions | undefined;
  /** Its topic is rechecked, so its verdict keeps what is needed to tell that a source has changed. */
  isWatched?: boolean;
  /** Set if it is to be compared with other claims. */
  neighbourhood?: Neighbourhood | undefined;
}

/** Which cached copies a scheduled recheck takes: those with these hashes, by URI, and any that are this new. */
export interface SourceVersions {
  hashes: ReadonlyMap<string, string | undefined>;
  fetchedSinceMs: number;
}

export interface Examination {
  result: Weighed & Pick<Verdict, "sources" | "conflicts">;
  documents: SourceDocument[];
  /** The other entries that were read for it, and that its text may quote. */
  madeFrom: number[];
  /** Set when a source failed in a way that may pass: how long to wait, at least, before trying again. */
  retryAfterMs: number | undefined;
}

/** All that examining needs of the board. */
export interface BoardView {
  find: FindEntry;
  makesClaim(entry: StoredEntry): boolean;
  /** Whether the author of `entry` could read `other` when it wrote. */
  couldRead(entry: StoredEntry, other: StoredEntry): boolean;
  nearest?(entry: StoredEntry, claim: string, where: Neighbourhood, signal: AbortSignal): Promise<Neighbour[]>;
}

/** What the judge's instructions and reply add to a request, and the evidence that it takes by default. */
const tokenEstimates = { overhead: 1500, evidenceMax: 16_000 };

const comparedCharsMax = 50_000;

/** The workers end a parse at `entryMsMax`, and name that cap. The parser's own limit must not get there first. */
const parserGraceMs = 10_000;

export class Examiner {
  private readonly swarm: Swarm;
  private readonly board: BoardView;
  private readonly shares: Shares;
  private readonly workers: Workers;
  private readonly sources: SourceReader;
  private readonly entrySources: EntrySources;
  /** The source reader and the judge are shared, so this is how their tasks are charged to a check. */
  private readonly current = new AsyncLocalStorage<Check>();
  private judge!: Judge;
  private comparer!: Comparer;
  private gate!: JudgeGate;

  private constructor(swarm: Swarm, board: BoardView) {
    this.swarm = swarm;
    this.board = board;
    this.shares = new Shares(swarm.verifier);
    this.workers = new Workers(swarm.verifier, this.shares);
    this.sources = createSourceReader(sourcePolicyOf(swarm, process.env), {
      ...sourceOptionsOf(swarm),
      parse: this.parse,
      onDownload: (download, bytes) => this.chargeDownload(download, bytes),
    });
    this.entrySources = new EntrySources(this.sources, this.shares);
  }

  static async open(swarm: Swarm, board: BoardView, budget?: TokenBudget): Promise<Examiner> {
    const examiner = new Examiner(swarm, board);
    const config = judgeConfigOf(swarm, process.env);
    const runStep: RunStep = (name, args) =>
      examiner.workers.run(examiner.current.getStore() as Check, name, args as never);
    examiner.judge = await createJudge(config, { runStep }).catch((cause: unknown) => {
      throw cause instanceof JudgeError ? new BoardError("bad_config", cause.message, { cause }) : cause;
    });
    examiner.comparer = await createComparer(config, { runStep });
    const concurrency = config.kind === "rules" ? undefined : swarm.verifier.concurrency;
    examiner.gate = new JudgeGate(concurrency, config.kind === "llm" ? budget : undefined);
    return examiner;
  }

  get judgeName(): string {
    return this.judge.name;
  }

  /** Rejects with `Deferred`, with `OverCap`, or when the signal aborts. */
  examine(submission: Submission, signal: AbortSignal): Promise<Examination> {
    return this.withinShare(submission.id, submission.entry.writer, signal, (check) => this.run(check, submission));
  }

  /** Fetches a source again, within the share of a writer who cites it. Rejects as `examine` does. */
  probe(
    id: string,
    writer: string,
    uri: string,
    validators: Validators | undefined,
    signal: AbortSignal,
  ): Promise<ReturnType<typeof versionOf> | SourceFailure> {
    return this.withinShare(id, writer, signal, async (check) => {
      const options = validators ? { unlessMatching: validators } : { fresh: true };
      const reads = await this.entrySources.readAll(check, [{ uri, citedBy: 0, citation: undefined }], () => options);
      const { read } = reads[0] as Read;
      return read.ok ? versionOf(read) : read;
    });
  }

  /** Drops the sources, claims and findings that it holds in memory. */
  forget(): void {
    this.sources.clearCache?.();
    this.gate.forget();
    this.workers.closeWhenIdle();
  }

  async close(): Promise<void> {
    await Promise.all([this.sources.close(), this.judge.close(), this.workers.close()]);
  }

  private async withinShare<Value>(
    id: string,
    writer: string,
    signal: AbortSignal,
    work: (check: Check) => Promise<Value>,
  ): Promise<Value> {
    signal.throwIfAborted();
    const check = this.shares.open(id, writer);
    const stop = (): void => check.stop(signal.reason);
    signal.addEventListener("abort", stop);
    try {
      return await this.current.run(check, () => work(check));
    } catch (error) {
      check.stop(error);
      throw check.signal.reason;
    } finally {
      signal.removeEventListener("abort", stop);
      this.shares.close(check);
    }
  }

  private async run(check: Check, submission: Submission): Promise<Examination> {
    const { entry, claim, thresholds, urgency, recheck } = submission;
    // As stored, as decoded, and as its claim.
    this.shares.hold(check, entry, 4 * submission.bytes);
    await this.gate.requireReady(check, urgency);
    const madeFrom: number[] = [];
    const find: FindEntry = async (seq) => {
      const found = await this.board.find(seq);
      // Otherwise a writer could test guesses at a private entry by citing it and watching for a flag.
      if (!found || !this.board.couldRead(entry, found)) return undefined;
      if (!found.unreadable) madeFrom.push(seq);
      return found;
    };
    const [grounds, question] = await Promise.all([
      gatherGrounds(entry, find, (item) => this.shares.hold(check, item, heapBytesPerChar * item.text.length)),
      findQuestion(entry, find, this.board.makesClaim),
    ]);
    const reads = await this.entrySources.readAll(check, grounds.sources, (source) => readOptions(source, submission));
    // A page that is reworded no longer holds the writer's quote, and may still bear the claim out.
    const misquoted = submission.versions ? [] : await this.findMisquoted(check, reads);
    const { evidence, identities, chars } = await this.assemble(check, reads, grounds.texts);
    const { evidenceTokensMax = tokenEstimates.evidenceMax } = this.swarm.verifier;
    const tokens = Math.ceil(claim.length / 2 + Math.min(chars / 4, evidenceTokensMax) + tokenEstimates.overhead);
    const key = sha256(JSON.stringify([claim, question, identities]));
    const ask = (signal: AbortSignal) => this.judge.check(claim, evidence, { question, signal });
    const request = { ask, key, tokens, urgency, recheck };
    const finding = evidence.length > 0 ? await this.gate.check(check, request) : undefined;
    const weighed = weigh(finding, { evidence, unread: describeUnread(reads), misquoted, thresholds });
    const compared = await this.compare(check, submission, question, weighed.usage);
    return { ...report({ ...weighed, ...compared }, reads, submission.isWatched), madeFrom };
  }

  /** `spent` is what judging the claim cost, and is included in the usage returned. */
  private async compare(
    check: Check,
    { entry, claim, neighbourhood, urgency, recheck }: Submission,
    question: string | undefined,
    spent: Verdict["usage"],
  ): Promise<Pick<Verdict, "conflicts" | "usage">> {
    const { board } = this;
    const nearest = neighbourhood && (await board.nearest?.(entry, claim, neighbourhood, check.signal));
    if (!nearest?.length) return {};
    const others = await Promise.all(
      nearest.map(async (other) => ({
        text: other.claim.slice(0, comparedCharsMax),
        question: await findQuestion(other.entry, board.find, board.makesClaim),
      })),
    );
    const ours = { text: claim.slice(0, comparedCharsMax), question };
    const chars = [ours, ...others].reduce((sum, { text }) => sum + Math.min(text.length, 4000), 0);
    const { clashes, judge, usage } = await this.gate.check(check, {
      ask: (signal) => this.comparer.compare(ours, others, signal),
      key: sha256(JSON.stringify([ours, others])),
      tokens: Math.ceil(chars / 4 + tokenEstimates.overhead),
      tokensBefore: (spent?.inputTokens ?? 0) + (spent?.outputTokens ?? 0),
      urgency,
      recheck,
    });
    const conflicts = clashes.map(({ other, ...clash }) => {
      const { entry: rival, entryHash } = nearest[other] as Neighbour;
      return { entry: rival.seq, entryHash, ...clash, judge };
    });
    const sum = (field: "requests" | "inputTokens" | "outputTokens"): number =>
      (spent?.[field] ?? 0) + (usage?.[field] ?? 0);
    return {
      ...(conflicts.length > 0 && { conflicts }),
      ...(usage && {
        usage: { requests: sum("requests"), inputTokens: sum("inputTokens"), outputTokens: sum("outputTokens") },
      }),
    };
  }

  private readonly parse: ContentParser = async (content, limits, signal) => {
    const check = this.current.getStore() as Check;
    try {
      this.shares.hold(check, content.bytes, content.bytes.length);
      const parseMsMax = limits.parseMsMax + parserGraceMs;
      return await this.workers.run(check, "parseContent", [content, { ...limits, parseMsMax }], signal);
    } catch (error) {
      check.stop(error);
      return { ok: false, code: "aborted", reason: "The check that was parsing it has stopped.", retryable: true };
    }
  };

  private chargeDownload(download: object, bytes: number): boolean {
    const check = this.current.getStore() as Check;
    try {
      if (bytes === 0) check.held.delete(download);
      else this.shares.hold(check, download, bytes);
      return true;
    } catch (error) {
      check.stop(error);
      return false;
    }
  }

  private async findMisquoted(check: Check, reads: Read[]): Promise<Circumstances["misquoted"]> {
    const misquoted: Circumstances["misquoted"] = [];
    for (const { uri, document } of documentsOf(reads)) {
      const quotes = reads.flatMap(({ source }) => (source.uri === uri && source.quote) || []);
      const found = quotes.length > 0 ? await this.workers.run(check, "holdsQuotes", [document, quotes]) : [];
      if (found.includes(false)) misquoted.push({ uri, isWhole: document.unread.length === 0 });
    }
    return misquoted;
  }

  private async assemble(
    check: Check,
    reads: Read[],
    texts: Grounds["texts"],
  ): Promise<{ evidence: Evidence[]; identities: unknown[]; chars: number }> {
    const evidence: Evidence[] = [];
    const identities: unknown[] = [];
    let chars = 0;
    for (const { uri, document, hash, mediaType, text } of documentsOf(reads)) {
      const citation = reads.find(({ source }) => source.uri === uri)?.source.citation;
      evidence.push({ id: uri, kind: "source", document, citation });
      identities.push([uri, citation, hash, mediaType]);
      chars += text.length;
    }
    const documents =
      texts.length > 0 ? await this.workers.run(check, "parseTexts", [texts.map(({ text }) => text)]) : [];
    for (const [at, { id, kind, text }] of texts.entries()) {
      evidence.push({ id, kind, document: documents[at] as Evidence["document"] });
      identities.push([id, sha256(text)]);
      chars += text.length;
    }
    return { evidence, identities, chars };
  }
}

function readOptions({ uri, hash }: CitedSource, { recheck, versions }: Submission): ReadOptions {
  if (!versions) return { expectedHash: hash, fresh: recheck !== undefined };
  return { expectedHash: versions.hashes.get(uri), fetchedSinceMs: versions.fetchedSinceMs };
}
