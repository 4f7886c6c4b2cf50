import { type AnyTopic, BoardWriter, type Connection, nameOf, ProvenanceRecorder } from "@swarmboard/board";
import {
  type AgentCharter,
  BoardError,
  builtIn,
  type Entry,
  findAgent,
  limits,
  type TopicCharter,
} from "@swarmboard/core";

/** One agent's place at the board: its connection, and a record of what its model has been shown. */
export class Seat {
  reader: Connection;
  writer: BoardWriter;
  recorder = new ProvenanceRecorder(limits.sawMax);
  /** How far `view` and `wait` have got, for each choice of topics and task. */
  private readonly cursors = new Map<string, number>();
  private readonly joinedAt: number;

  private constructor(reader: Connection, joinedAt: number) {
    this.reader = reader;
    this.writer = new BoardWriter(reader);
    this.joinedAt = joinedAt;
  }

  static async take(reader: Connection): Promise<Seat> {
    declarationOf(reader);
    return new Seat(reader, await reader.log.position());
  }

  /** Keeps what the model was shown and how far it has read, if the new connection is to the same board. */
  async moveTo(reader: Connection): Promise<Seat> {
    if (reader.session.boardId !== this.reader.session.boardId) return Seat.take(reader);
    this.reader = reader;
    this.writer = new BoardWriter(reader);
    return this;
  }

  /** Whether it was replaced for being wrong, and not merely updated. */
  async isCorrected({ supersededBy }: Entry): Promise<boolean> {
    if (supersededBy === undefined) return false;
    return ((await this.reader.stored(supersededBy))?.supersedes?.reason ?? "update") !== "update";
  }

  get agent(): AgentCharter {
    return declarationOf(this.reader);
  }

  /** Submissions are left out: their text would outlast the hold or retraction of the coordinator's copy. */
  get topics(): TopicCharter[] {
    const { topics } = this.reader.charter;
    return topics.filter(({ name }) => !topics.some(({ submissions }) => submissions === name));
  }

  /** The topics that were named, or else those of the agent's view. */
  choose(named: readonly AnyTopic[] | undefined): string[] {
    const known = this.topics.map(({ name }) => name);
    const unknown = named?.map(nameOf).find((name) => !known.includes(name));
    if (unknown !== undefined)
      throw new BoardError("undeclared_topic", `There is no topic ${JSON.stringify(unknown)}.`);
    const { view, reads } = this.agent;
    const chosen = named?.length ? named.map(nameOf) : (view.topics ?? (reads.length > 0 ? reads : known));
    return known.filter((name) => chosen.includes(name));
  }

  /** A view replaces the record of what the model was shown. Any other answer adds to it. */
  viewed(seqs: readonly number[], position: number): void {
    this.recorder = new ProvenanceRecorder(limits.sawMax);
    this.recorder.see(seqs, position);
  }

  cursor(topics: readonly string[], task: string | undefined): number {
    return this.cursors.get(JSON.stringify([topics, task])) ?? this.joinedAt;
  }

  advance(topics: readonly string[], task: string | undefined, position: number): void {
    this.cursors.set(JSON.stringify([topics, task]), position);
  }
}

/** The built-in identities can read verdicts or rule, so no model may act as one. */
export function requireAgentName(name: string): void {
  if (!Object.values<string>(builtIn).includes(name)) return;
  const advice = 'Declare an agent under "agents" in swarm.yaml, and give its name.';
  throw new BoardError("bad_argument", `${JSON.stringify(name)} is a built-in identity, not an agent. ${advice}`);
}

function declarationOf({ charter, session: { identity } }: Connection): AgentCharter {
  requireAgentName(identity);
  const agent = findAgent(charter, identity);
  if (agent) return agent;
  const advice = 'Declare it under "agents" in swarm.yaml, then run "swarmboard up".';
  throw new BoardError("bad_credentials", `${JSON.stringify(identity)} is not an agent of this swarm. ${advice}`);
}
