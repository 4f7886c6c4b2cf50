import { Bell, type Decoder, type Log, type Logger, pause, type VerdictLog } from "@swarmboard/board";
import {
  BoardError,
  type BoardRecord,
  decodeRecord,
  Fold,
  hasCode,
  messageOf,
  runSteps,
  type StoredMessage,
  type Subjects,
  sha256,
} from "@swarmboard/core";
import { BoardState } from "./board-state.ts";
import type { Database } from "./database.ts";
import type { Listener, Module } from "./module.ts";
import type { Table } from "./table.ts";

type LiveLog = Log & { onStored(filter: string, listener: () => void): () => void };

/** What a projection reads. It has no way to write. */
export interface ProjectionSource {
  session: { subjects: Subjects; boardId: string; log: Logger; reconnections: number; requireOpen(): void };
  board: LiveLog;
  /** Without it, listeners are given encrypted entries without their content. */
  decoder?: Pick<Decoder, "decode">;
  /** Left out by a service that may not read verdicts. */
  verdicts?: Pick<VerdictLog, "readVerdict" | "readNote" | "readRefresh"> & { log: LiveLog };
}

/** The last message folded from a stream. Its hash shows whether the stream still holds that very message. */
interface Cursor {
  seq: number;
  hash: string;
}

/** Raise it when the tables of this package, or of the folds in core, change. */
const layoutVersion = 3;
/** A pause between rounds lets a busy board be read in batches. */
const roundGapMs = 40;
const commitEveryMs = 1000;
/** Scrubbing takes at most this share of the time, however often entries are erased. */
const scrubShareMax = 0.1;

/** Keeps a database's tables up with the board and the verdicts. Rows and positions are committed together. */
export class Projection {
  readonly state: BoardState;
  /** Resolves once it has first caught up, or has stopped. */
  readonly loaded: Promise<void>;
  /** Every verdict through this position was stored before the board was last read to its end. */
  verdictsWithEntries = 0;
  private readonly db: Database;
  private readonly source: ProjectionSource;
  private readonly signal: AbortSignal;
  private readonly fold: Fold;
  private readonly listeners: Map<Module, Listener>;
  private readonly cursors: Table<string, Cursor>;
  private readonly bell = new Bell();
  private readonly latest: { board?: StoredMessage; verdicts?: StoredMessage } = {};
  private markLoaded = (): void => {};
  /** Junk that a rebuild meets was logged when it was new. */
  private logsJunk: boolean;
  /** The connection on which the streams were last compared with the cursors, by its count of reconnections. */
  private comparedOn: number | undefined;
  private committedAtMs = Date.now();
  private nextScrubMs = 0;
  private turn: Promise<unknown> = Promise.resolve();

  /** Throws if the database holds another version or another board. It reads no more once `signal` aborts. */
  constructor(db: Database, source: ProjectionSource, modules: readonly Module[], signal: AbortSignal) {
    this.db = db;
    this.source = source;
    this.signal = signal;
    this.logsJunk = !db.isNew;
    this.loaded = new Promise((resolve) => {
      this.markLoaded = () => {
        signal.removeEventListener("abort", this.markLoaded);
        resolve();
      };
    });
    if (signal.aborted) this.markLoaded();
    else signal.addEventListener("abort", this.markLoaded);
    const about = db.byName<string>("about");
    const version = [layoutVersion, source.session.boardId, ...modules.map((module) => module.version)].join(", ");
    if (db.isNew) about.set("version", version);
    if (about.get("version") !== version) throw new Error("it is of another version, or of another board");
    this.cursors = db.byName("cursors");
    this.fold = new Fold(true, db);
    this.state = new BoardState(db, this.fold.lineage);
    this.listeners = new Map(modules.map((module) => [module, new module(db, this.state)]));
  }

  /** The last record of the board that is folded. */
  get position(): number {
    return this.cursor("board");
  }

  get verdictPosition(): number {
    return this.cursor("verdicts");
  }

  /** The last ruling of any kind, or charter, that is folded. */
  get lastRulingOrCharter(): number {
    return this.cursors.get("rulings")?.seq ?? 0;
  }

  module<Instance extends Listener>(module: Module<Instance>): Instance {
    const instance = this.listeners.get(module);
    if (!instance) throw new Error(`the projection was opened without "${module.version}"`);
    return instance as Instance;
  }

  /** Catches up whenever a stream grows, and at least once a second, and then runs `round`. Outlasts outages. */
  async follow(round: () => Promise<void> = async () => {}): Promise<void> {
    const { session, board, verdicts } = this.source;
    const { signal } = this;
    const stops = [board, verdicts?.log].map((log) => log?.onStored(">", this.bell.ring));
    try {
      for (; !signal.aborted; await this.bell.wait(1000, signal)) {
        try {
          await this.exclusively(async () => {
            await this.catchUp();
            this.markLoaded();
            await round();
          });
          await pause(roundGapMs, signal);
        } catch (error) {
          if (signal.aborted) break;
          if (hasCode(error, "unknown_format")) throw error;
          session.requireOpen();
          session.log.error({ err: error }, `held up: ${messageOf(error)}`);
          await pause(1000, signal);
        }
      }
    } finally {
      for (const stop of stops) stop?.();
    }
  }

  /** Has `follow` start its next round without waiting for a message. */
  wake(): void {
    this.bell.ring();
  }

  /** The tables do not change during `step`, but through `step` itself. */
  exclusively<Value>(step: () => Promise<Value>): Promise<Value> {
    const result = this.turn.then(step);
    this.turn = result.catch(() => {});
    return result;
  }

  /** Folds all that was stored before the call. Call it inside `exclusively`. */
  async catchUp(): Promise<void> {
    const { board, verdicts } = this.source;
    await this.requireSameStreams();
    const isTail = this.verdictPosition > 0;
    // Verdicts first, so that the entry of every verdict read is folded too.
    for await (const batch of verdicts?.log.scan(">", { from: this.verdictPosition + 1, isTail }) ?? []) {
      this.db.guard(() => {
        for (const message of batch) this.takeFromVerdicts(message);
      });
      this.afterBatch();
    }
    // A bounded read, or a busy board would never let the caller go on.
    const to = await board.position();
    for await (const batch of board.scan(">", { from: this.position + 1, to, isTail: true })) {
      const decrypted = await this.source.decoder?.decode(batch);
      for (const [at, message] of batch.entries()) {
        const record = this.decode(message, decrypted?.[at]);
        const named = record.type === "entry" ? record.entry.supersedes?.seq : undefined;
        // All that a fold from the beginning ever looks up is a superseded entry that it did not admit.
        const rejected = named === undefined || this.state.lineage.get(named) ? undefined : await board.get(named);
        this.db.guard(() =>
          this.takeFromBoard(
            message,
            runSteps(this.fold.take(record), () => rejected && this.decode(rejected)),
          ),
        );
      }
      this.afterBatch();
    }
    // On a cluster, the node that answered may be behind.
    if (this.position >= to) this.verdictsWithEntries = this.verdictPosition;
    this.logsJunk = true;
    this.scrubIfDue();
    this.commitIfDue();
  }

  commit(): void {
    this.saveCursors();
    this.db.commit();
    this.committedAtMs = Date.now();
  }

  /** A broker that comes back may have lost its tail, or been restored from a backup. Costs nothing until then. */
  async requireSameStreams(): Promise<void> {
    const { session, board, verdicts } = this.source;
    const { reconnections } = session;
    if (this.comparedOn === reconnections) return;
    this.saveCursors();
    for (const [name, log] of Object.entries({ board, verdicts: verdicts?.log })) {
      const cursor = this.cursors.get(name);
      if (!log || !cursor) continue;
      const message = await log.get(cursor.seq);
      if (message && sha256(message.data) === cursor.hash) continue;
      this.db.fail(new Error(`it is ahead of the ${name} stream, whose message ${cursor.seq} is gone or different`));
      this.db.failed.throwIfAborted();
    }
    this.comparedOn = reconnections;
  }

  private takeFromVerdicts(message: StoredMessage): void {
    const { session, verdicts } = this.source;
    const { seq, storedAt, subject } = message;
    const note = subject === session.subjects.note ? verdicts?.readNote(message) : undefined;
    const verdict = note ? undefined : verdicts?.readVerdict(message);
    const refresh = subject === session.subjects.recheck ? verdicts?.readRefresh(message) : undefined;
    const replaced = verdict && this.state.applyVerdict(verdict);
    for (const listener of this.listeners.values()) {
      if (note) listener.onNote?.({ ...note, seq, storedAt });
      if (refresh) listener.onRefresh?.(refresh, storedAt);
      if (verdict) listener.onVerdict?.(verdict, replaced);
    }
    this.latest.verdicts = message;
  }

  private decode(message: StoredMessage, decoded?: BoardRecord): BoardRecord {
    const { subjects, boardId } = this.source.session;
    const record = decoded ?? decodeRecord(message, subjects, boardId, this.state.rulings.erasableFrom);
    const isRuling = message.subject === subjects.standing || message.subject === subjects.charter;
    if (!isRuling || record.type !== "junk" || record.junk.code === "wrong_board") return record;
    throw new BoardError("unknown_format", `#${record.seq} cannot be read: ${record.junk.reason}. Upgrade Swarmboard.`);
  }

  private takeFromBoard(message: StoredMessage, record: BoardRecord): void {
    for (const listener of this.listeners.values()) listener.beforeRecord?.(record);
    this.state.apply(record);
    for (const listener of this.listeners.values()) listener.onRecord?.(record);
    if (message.subject.startsWith("ruling.")) this.cursors.set("rulings", { seq: message.seq, hash: "" });
    this.latest.board = message;
    if (record.type !== "junk" || !this.logsJunk) return;
    const { code, reason, subject } = record.junk;
    this.source.session.log.warn({ entry: record.seq, code, subject, detail: reason }, "skipped");
  }

  private cursor(name: "board" | "verdicts"): number {
    return (this.latest[name] ?? this.cursors.get(name))?.seq ?? 0;
  }

  private saveCursors(): void {
    for (const [name, { seq, data }] of Object.entries(this.latest)) {
      if (this.cursors.get(name)?.seq !== seq) this.cursors.set(name, { seq, hash: sha256(data) });
    }
  }

  private afterBatch(): void {
    this.commitIfDue();
    this.signal.throwIfAborted();
  }

  /** Listeners delete what they hold of an entry when they are given the ruling that erases it. */
  private scrubIfDue(): void {
    const { lastErasure } = this.state.rulings;
    const startedMs = performance.now();
    if (lastErasure <= (this.cursors.get("scrubbed")?.seq ?? 0) || startedMs < this.nextScrubMs) return;
    this.saveCursors();
    this.db.scrub();
    this.nextScrubMs = startedMs + (performance.now() - startedMs) / scrubShareMax;
    this.cursors.set("scrubbed", { seq: lastErasure, hash: "" });
  }

  private commitIfDue(): void {
    if (Date.now() - this.committedAtMs >= commitEveryMs) this.commit();
  }
}
