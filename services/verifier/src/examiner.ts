// Examines one claim: gathers its evidence, has it judged, and weighs the finding. It writes nothing.
import { AsyncLocalStorage } from "node:async_hooks";
import type { Swarm } from "@swarmboard/config";
import { BoardError, type StoredEntry, sha256, type Verdict } from "@swarmboard/core";
import { createJudge, type Evidence, type Judge, JudgeError, type Thresholds } from "@swarmboard/evidence";
import { type ContentParser, createSourceReader, type SourceDocument, type SourceReader } from "@swarmboard/sources";
import type { TokenBudget } from "./budget.ts";
import { EntrySources, heapBytesPerChar, type Read } from "./entry-sources.ts";
import { type FindEntry, findQuestion, type Grounds, gatherGrounds } from "./grounds.ts";
import { JudgeGate, type Urgency } from "./judge-gate.ts";
import { judgeConfigOf, sourceOptionsOf, sourcePolicyOf } from "./settings.ts";
import { type Check, Shares } from "./shares.ts";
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
}

export interface Examination {
  result: Weighed & Pick<Verdict, "sources">;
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
}

/** What the judge's instructions and reply add to a request, and the evidence that it takes by default. */
const tokenEstimates = { overhead: 1500, evidenceMax: 16_000 };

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
    examiner.judge = await createJudge(config, {
      runStep: (name, args) => examiner.workers.run(examiner.current.getStore() as Check, name, args as never),
    }).catch((cause: unknown) => {
      throw cause instanceof JudgeError ? new BoardError("bad_config", cause.message, { cause }) : cause;
    });
    const concurrency = config.kind === "rules" ? undefined : swarm.verifier.concurrency;
    examiner.gate = new JudgeGate(examiner.judge, concurrency, config.kind === "llm" ? budget : undefined);
    return examiner;
  }

  get judgeName(): string {
    return this.judge.name;
  }

  /** Rejects with `Deferred`, with `OverCap`, or when the signal aborts. */
  async examine(submission: Submission, signal: AbortSignal): Promise<Examination> {
    signal.throwIfAborted();
    const check = this.shares.open(submission.id, submission.entry.writer);
    const stop = (): void => check.stop(signal.reason);
    signal.addEventListener("abort", stop);
    try {
      return await this.current.run(check, () => this.run(check, submission));
    } catch (error) {
      check.stop(error);
      throw check.signal.reason;
    } finally {
      signal.removeEventListener("abort", stop);
      this.shares.close(check);
    }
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

  private async run(check: Check, submission: Submission): Promise<Examination> {
    const { entry, claim, thresholds, urgency, recheck } = submission;
    // As stored, as decoded, and as its claim.
    this.shares.hold(check, entry, 4 * submission.bytes);
    await this.gate.requireReady(check, urgency);
    const madeFrom: number[] = [];
    const find: FindEntry = async (seq) => {
      const found = await this.board.find(seq);
      if (found && !found.unreadable) madeFrom.push(seq);
      return found;
    };
    const [grounds, question] = await Promise.all([
      gatherGrounds(entry, find, (item) => this.shares.hold(check, item, heapBytesPerChar * item.text.length)),
      findQuestion(entry, find, this.board.makesClaim),
    ]);
    const reads = await this.entrySources.readAll(check, grounds.sources, recheck !== undefined);
    const misquoted = await this.findMisquoted(check, reads);
    const { evidence, identities, chars } = await this.assemble(check, reads, grounds.texts);
    const { evidenceTokensMax = tokenEstimates.evidenceMax } = this.swarm.verifier;
    const tokens = Math.ceil(claim.length / 2 + Math.min(chars / 4, evidenceTokensMax) + tokenEstimates.overhead);
    const key = sha256(JSON.stringify([claim, question, identities]));
    const request = { claim, question, evidence, key, tokens, urgency, recheck };
    const finding = evidence.length > 0 ? await this.gate.check(check, request) : undefined;
    const weighed = weigh(finding, { evidence, unread: describeUnread(reads), misquoted, thresholds });
    return { ...report(weighed, reads), madeFrom };
  }

  private readonly parse: ContentParser = async (content, limits, signal) => {
    const check = this.current.getStore() as Check;
    try {
      this.shares.hold(check, content.bytes, content.bytes.length);
      return await this.workers.run(check, "parseContent", [content, limits], signal);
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

/** Each once, though an entry may cite a source several times. */
function documentsOf(reads: Read[]): SourceDocument[] {
  return [...new Set(reads.flatMap(({ read }) => (read.ok ? [read] : [])))];
}

function describeUnread(reads: Read[]): string[] {
  const sentences = reads.flatMap(({ read }) => {
    if (!read.ok) return `Cannot read ${read.uri}: ${sentence(read.reason)}`;
    const parts = read.document.unread.slice(0, 5).map(({ reason }) => reason);
    return parts.length > 0 ? `Part of ${read.uri} was not read: ${sentence(parts.join("; "))}` : [];
  });
  return [...new Set(sentences)];
}

function report(weighed: Weighed, reads: Read[]): Omit<Examination, "madeFrom"> {
  const sources = reads.map(({ source: { uri, citedBy, hash }, read }) =>
    read.ok
      ? { uri, citedBy, hash: read.hash, changed: hash !== undefined && hash !== read.hash }
      : { uri, citedBy, problem: read.reason },
  );
  const changed = sources.filter((source) => source.changed).map(({ uri }) => uri);
  const notice = changed.length > 0 ? ` The source changed after the writer read it: ${changed.join(", ")}.` : "";
  const waits = reads.flatMap(({ read }) => (!read.ok && read.retryable ? (read.retryAfterMs ?? 0) : []));
  return {
    result: { ...weighed, reason: `${sentence(weighed.reason)}${notice}`, sources },
    documents: documentsOf(reads),
    retryAfterMs: weighed.verdict === "unverifiable" && waits.length > 0 ? Math.max(...waits) : undefined,
  };
}

function sentence(text: string): string {
  return text.endsWith(".") ? text : `${text}.`;
}
