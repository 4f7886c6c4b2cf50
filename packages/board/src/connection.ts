import { BoardError } from "@swarmboard/core";
import { AppendBatcher } from "./append-batcher.ts";
import { KeyStore } from "./key-store.ts";
import { BoardReader } from "./reader.ts";
import { type ConnectOptions, openSession, type Session } from "./session.ts";
import { SideState } from "./side-state.ts";
import { StreamLog } from "./stream-log.ts";
import { acceptedGaps, truncated } from "./truncation.ts";

/** `allowsLoss` is for what only examines a board, such as the audit. */
export function openConnection(options: ConnectOptions, allowsLoss = false): Promise<Connection> {
  return openSession(options, (session) => Connection.open(session, allowsLoss));
}

/**
 * One identity's live access to a board: a reader, plus the session that signs and publishes and the raw streams.
 * Code that only reads entries takes a `BoardReader` instead.
 */
export class Connection extends BoardReader {
  readonly session: Session;
  readonly log: StreamLog;
  readonly state: SideState;
  readonly keys: KeyStore;
  readonly batcher: AppendBatcher;
  private readonly extensions = new Map<unknown, unknown>();

  private constructor(session: Session) {
    const { subjects, boardId } = session;
    const log = new StreamLog(session, subjects.boardStream);
    const state = new SideState(session);
    const keys = new KeyStore(session);
    super({ log, subjects, boardId, keys, progress: () => state.progress() }, () => {
      log.mayBeStale = this.rulings.charter?.replicas !== 1;
      state.log.mayBeStale = log.mayBeStale;
      keys.log.mayBeStale = log.mayBeStale;
    });
    session.reader = this;
    this.onErased(() => state.forget());
    this.session = session;
    this.log = log;
    this.state = state;
    this.keys = keys;
    this.batcher = new AppendBatcher(session, log);
  }

  static async open(session: Session, allowsLoss = false): Promise<Connection> {
    const connection = new Connection(session);
    await connection.log.info();
    await connection.syncCharters();
    if (!connection.rulings.charter) {
      const advice = 'Run "swarmboard up", and check that these credentials were made for this board.';
      throw new BoardError("not_provisioned", `The board has no charter for id ${session.boardId}. ${advice}`);
    }
    if (connection.charter.replicas === 1 && !allowsLoss) await connection.requireWhole();
    return connection;
  }

  /** State that another package keeps for as long as this connection: `create` runs once, and its result is reused. */
  extension<State>(create: (connection: Connection) => State): State {
    if (!this.extensions.has(create)) this.extensions.set(create, create(this));
    return this.extensions.get(create) as State;
  }

  /** Every client refuses a board that is behind review, so that it stays short until someone recovers it. */
  private async requireWhole(): Promise<void> {
    const reached = (await this.state.progress())?.through ?? 0;
    const { last_seq: end, messages } = (await this.log.info()).state;
    if (end < reached) throw truncated(`it ends at #${end}, and review has reached #${reached}`);
    const { subjects, boardId } = this.session;
    if (end > messages && end - messages > acceptedGaps(await this.log.last(subjects.lost), boardId))
      throw truncated(`it holds only ${messages} of its ${end} positions`);
  }
}
