import { announcePresence, type Connection, type Presence, PresenceTracker, watchErasures } from "@swarmboard/board";
import type { SwarmSettings } from "@swarmboard/config";
import { decodeName, type Progress } from "@swarmboard/core";
import type { Module, Projection } from "@swarmboard/projection";
import { ReviewCommands } from "./commands.ts";
import { putConflictsToMembers } from "./conflict-votes.ts";
import { Disputes } from "./disputes.ts";
import { Eraser } from "./erasure/eraser.ts";
import { ErasureIndex } from "./erasure/erasure-index.ts";
import { FailedRedos, type HasFinished } from "./failed-redos.ts";
import { swarmGauges } from "./gauges.ts";
import { Term } from "./leadership.ts";
import { PendingWork } from "./pending-work.ts";
import { watchQuotas } from "./quota-watch.ts";
import { Rates } from "./rates.ts";
import { scheduleRechecks } from "./recheck-schedule.ts";
import { type Handlers, serveRequests } from "./request-server.ts";
import { RulingEngine } from "./ruling-engine.ts";

export const reviewModules: Module[] = [PendingWork, FailedRedos, Rates, Disputes, ErasureIndex];

/** What review needs of the console that runs beside it. */
export interface ConsolePort {
  link: Handlers["console"];
  readonly hasWebhook: boolean;
  /** Announces new cases until the term ends or the console stops. Only the leader may. */
  announce(term: Term): Promise<void>;
}

/** One replica of review. Every replica keeps its projection current, and one at a time rules. */
export class ReviewService {
  private readonly connection: Connection;
  private readonly swarm: SwarmSettings;
  private readonly hasFinished: HasFinished;
  private readonly tracker = new PresenceTracker();
  private projection: Projection | undefined;
  private engine: RulingEngine | undefined;

  /** Starts what outlasts a rebuild of the projection. */
  constructor(connection: Connection, swarm: SwarmSettings, hasFinished: HasFinished, signal: AbortSignal) {
    this.connection = connection;
    this.swarm = swarm;
    this.hasFinished = hasFinished;
    const { session } = connection;
    session.nc.subscribe(session.subjects.presence(), {
      callback: (error, msg) => {
        const identity = error ? undefined : decodeName(msg.subject.split(".").at(-1) ?? "");
        if (identity) this.tracker.note(identity, msg.string());
      },
    });
    session.meter?.addGauges(async () =>
      this.projection ? swarmGauges(connection, this.projection, this.presence(), this.engine !== undefined) : [],
    );
    void watchQuotas(session, signal);
    void watchErasures(connection, signal, () => this.tracker.forgetErrors());
  }

  presence(): Presence {
    return this.tracker.read();
  }

  /** The tasks to run until `signal`, which also stops the projection, aborts. */
  start(projection: Projection, web: ConsolePort, signal: AbortSignal): Promise<void>[] {
    const { session } = this.connection;
    void projection.loaded.then(() => {
      if (signal.aborted) return;
      this.projection = projection;
      announcePresence(session, signal);
      session.log.info({ position: projection.position }, "ready");
    });
    const following = projection.follow(async () => {
      const { engine } = this;
      await engine?.round().catch((error) => (engine.term.ended.aborted ? undefined : Promise.reject(error)));
    });
    signal.addEventListener("abort", () => {
      this.projection = undefined;
    });
    return [following, this.takeTurns(projection, web, signal)];
  }

  private async takeTurns(projection: Projection, web: ConsolePort, signal: AbortSignal): Promise<void> {
    const { log } = this.connection.session;
    let leader: string | undefined;
    const onLeader = (progress: Progress): void => {
      if (progress.leader !== leader) log.info("standing by: another replica of review rules");
      leader = progress.leader;
      if (progress.through <= projection.position) projection.state.rulings.advance(progress);
    };
    // A new webhook hears of what is new from now on.
    const opening = ({ announced, through, verdicts }: Progress): Partial<Progress> => ({
      announced: web.hasWebhook ? (announced ?? { board: through, verdicts }) : undefined,
    });
    while (true) {
      const term = await Term.win(this.connection, signal, { onLeader, opening });
      if (!term) return;
      log.info("leading: this replica of review rules");
      try {
        await this.lead(term, projection, web, signal);
      } finally {
        this.engine = undefined;
        term.end();
      }
    }
  }

  private async lead(term: Term, projection: Projection, web: ConsolePort, signal: AbortSignal): Promise<void> {
    const { connection } = this;
    this.engine = new RulingEngine(connection, projection, this.swarm, term, this.hasFinished);
    const commands = new ReviewCommands(this.engine);
    const eraser = new Eraser(this.engine);
    const handlers: Handlers = {
      decide: (request) => commands.decide(request),
      correct: (request) => commands.correct(request),
      erase: (request) => eraser.erase(request),
      settle: (request) => commands.settle(request),
      conflicts: (request) => commands.conflicts(request),
      reverify: (request) => commands.reverify(request),
      retry: (request) => commands.retry(request),
      dependents: (request) => commands.dependents(request),
      console: (request) => web.link(request),
      presence: async () => this.presence(),
      replicas: async () =>
        this.presence().services.flatMap(({ identity, replicas }) => (replicas > 0 ? [{ identity, replicas }] : [])),
    };
    serveRequests(connection.session, term, handlers, projection.loaded);
    projection.wake();
    const ended = AbortSignal.any([signal, term.ended]);
    await Promise.all([
      web.announce(term),
      scheduleRechecks(this.engine, ended),
      putConflictsToMembers(this.engine, ended),
      eraser.run(ended),
      untilAborted(ended),
    ]);
    // A ruling that is under way is finished first.
    if (signal.aborted) await projection.exclusively(async () => {});
  }
}

function untilAborted(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => (signal.aborted ? resolve() : signal.addEventListener("abort", () => resolve())));
}
