// Which replica of review rules. The progress record names the leader, and is only ever replaced by compare-and-set.
// A standby takes over when the leader stops answering, so an idle swarm stores no heartbeats and needs no clocks.
import { randomUUID } from "node:crypto";
import { type Connection, pause, publish } from "@swarmboard/board";
import {
  BoardError,
  messageOf,
  openRecord,
  type Progress,
  pack,
  progressSchema,
  readContent,
  signRecord,
} from "@swarmboard/core";

const askEveryMs = 500;
const noProgress: Progress = { through: 0, ruling: 0, verdicts: 0, pending: 0 };

interface StoredProgress {
  seq: number;
  progress: Progress;
}

/** One replica's time as the leader. */
export class Term {
  private readonly id = randomUUID();
  private readonly connection: Connection;
  private readonly ending = new AbortController();
  private stored: StoredProgress;
  private writing: Promise<unknown> = Promise.resolve();

  private constructor(connection: Connection, stored: StoredProgress) {
    this.connection = connection;
    this.stored = stored;
    const answering = connection.session.nc.subscribe(leaderSubject(connection, this.id), {
      callback: (error, msg) => void (error || msg.respond()),
    });
    this.ended.addEventListener("abort", () => answering.unsubscribe());
  }

  /**
   * Stands by until no leader answers, and then becomes the leader. Undefined if `signal` aborts first.
   * `onLeader` is told of the progress of each leader that answers. `opening` amends the first record of the term.
   */
  static async win(
    connection: Connection,
    signal: AbortSignal,
    { onLeader, opening }: { onLeader(progress: Progress): void; opening(progress: Progress): Partial<Progress> },
  ): Promise<Term | undefined> {
    const { session } = connection;
    for (let lastProblem = ""; !signal.aborted; await pause(askEveryMs, signal)) {
      let term: Term | undefined;
      try {
        const stored = await readProgress(connection);
        const { leader } = stored.progress;
        // The broker says at once that a dead leader is absent. A frozen one costs the request's timeout of 5 s.
        if (leader && typeof (await session.ask(leaderSubject(connection, leader), "")) !== "string") {
          onLeader(stored.progress);
          continue;
        }
        if (signal.aborted) break;
        term = new Term(connection, stored);
        if (await term.replace({ ...opening(stored.progress), leader: term.id })) return term;
      } catch (error) {
        session.requireOpen();
        if (messageOf(error) !== lastProblem)
          session.log.error(`cannot find or become the leader: ${messageOf(error)}`);
        lastProblem = messageOf(error);
      }
      term?.end();
    }
    return undefined;
  }

  /** Aborts when another replica has taken over, or on `end`. */
  get ended(): AbortSignal {
    return this.ending.signal;
  }

  get progress(): Progress {
    return this.stored.progress;
  }

  /** Asks the broker, and throws if the term is over. A process can be frozen at any time, so writes need a condition too. */
  async confirm(): Promise<void> {
    const stored = await readProgress(this.connection);
    if (stored.progress.leader !== this.id) this.end();
    if (this.ended.aborted) {
      throw new BoardError("review_unreachable", "Another replica of review has taken over. Ask again.");
    }
    // A write of this term may have landed without an answer.
    if (stored.seq > this.stored.seq) this.stored = stored;
  }

  /** Stores the changes, unless they change nothing. Throws if the term is over. */
  record(changes: Partial<Progress>): Promise<void> {
    const written = this.writing.then(async () => {
      if (JSON.stringify({ ...this.progress, ...changes }) === JSON.stringify(this.progress)) return;
      while (!(await this.replace(changes))) await this.confirm();
    });
    this.writing = written.catch(() => {});
    return written;
  }

  end(): void {
    this.ending.abort();
  }

  private async replace(changes: Partial<Progress>): Promise<boolean> {
    const { session, state } = this.connection;
    const subject = session.subjects.progress;
    const progress = { ...this.progress, ...changes };
    const data = signRecord(session.signing(), "progress", pack(progress));
    const published = await publish(session, state.log, [
      { subject, data, expect: { filter: subject, last: this.stored.seq } },
    ]);
    if (published.ok) this.stored = { seq: published.seq, progress };
    return published.ok;
  }
}

async function readProgress({ session, state }: Connection): Promise<StoredProgress> {
  const message = await state.log.last(session.subjects.progress);
  const read = message && readContent(openRecord(message.data, session.boardId), "progress", progressSchema);
  return { seq: message?.seq ?? 0, progress: read?.ok ? read.value : noProgress };
}

/** Inside review's own account. It has one token more than the subjects that the operator can reach. */
function leaderSubject({ session }: Connection, id: string): string {
  return `${session.subjects.review("leader")}.${id}`;
}
