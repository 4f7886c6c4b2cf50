// When each source of a topic with `recheck` is due. Review keeps the schedule because it has one leader and knows
// which claims stand. The requests go through the verifier's queue, so one replica takes each.
import { pause, VerdictLog } from "@swarmboard/board";
import type { SwarmSettings } from "@swarmboard/config";
import {
  builtIn,
  consumerName,
  isCurrent,
  isSuspect,
  messageOf,
  type Refresh,
  type StoredVerdict,
  sourceId,
} from "@swarmboard/core";
import type { BoardState, Database, Listener, Module, Table } from "@swarmboard/projection";
import type { RulingEngine } from "./ruling-engine.ts";

interface WatchedSource {
  id: string;
  /** Every entry that was ever judged by it. */
  entries: number[];
  /** When it was first read, or last asked for. */
  checkedAtMs: number;
}

const tickMs = 250;
const sourcesPerRequestMax = 20;
const entriesPerRequestMax = 20_000;
const sourcesPerTickMax = 2000;

/** The sources that claims were judged by. It keeps no address. */
export class WatchedSources implements Listener {
  static readonly version = "watched sources 1";
  /** Numbered from 0 in the order first seen. */
  readonly sources: Table<number, WatchedSource>;
  private readonly numbers: Table<string, number>;

  constructor(db: Database) {
    this.sources = db.bySeq("watched_sources");
    this.numbers = db.byName("watched_source_numbers");
  }

  onVerdict({ entry, storedAt, sources, watched = sources.map(({ uri }) => sourceId(uri)) }: StoredVerdict): void {
    for (const id of new Set(watched)) {
      const number = this.numbers.get(id) ?? this.sources.size;
      const source = this.sources.get(number) ?? { id, entries: [], checkedAtMs: Date.parse(storedAt) };
      if (source.entries.includes(entry)) continue;
      source.entries.push(entry);
      this.numbers.set(id, number);
      this.sources.set(number, source);
    }
  }

  onRefresh({ sources }: Refresh, storedAt: string): void {
    for (const { id } of sources) {
      const number = this.numbers.get(id) ?? -1;
      const source = this.sources.get(number);
      if (source) this.sources.set(number, { ...source, checkedAtMs: Date.parse(storedAt) });
    }
  }
}

export function recheckModules(swarm: SwarmSettings): Module[] {
  return intervalsOf(swarm).size > 0 ? [WatchedSources] : [];
}

/** Asks for each source when it is due, until `signal` aborts. */
export async function scheduleRechecks(engine: RulingEngine, signal: AbortSignal): Promise<void> {
  const { projection, connection, swarm, term } = engine;
  const intervals = intervalsOf(swarm);
  if (intervals.size === 0) return;
  const verdicts = new VerdictLog(connection.session);
  const schedule = new Schedule(projection.state, projection.module(WatchedSources), intervals);
  for (await projection.loaded; !signal.aborted; await pause(tickMs, signal)) {
    try {
      if (!schedule.mayBeDue(Date.now()) || (await isVerifierBehind(engine))) continue;
      const due = await projection.exclusively(async () => {
        await projection.catchUp();
        return schedule.due(Date.now());
      });
      if (due.length > 0) await term.confirm();
      for (const refresh of inRequests(due)) await verdicts.requestRefresh(refresh);
    } catch (error) {
      if (!signal.aborted) connection.session.log.warn(`rechecks are waiting: ${messageOf(error)}`);
      await pause(1000, signal);
    }
  }
}

class Schedule {
  private readonly state: BoardState;
  private readonly watched: WatchedSources;
  private readonly intervals: ReadonlyMap<string, number>;
  /** By the source's number: it is not due before then. */
  private readonly notBeforeMs: number[] = [];

  constructor(state: BoardState, watched: WatchedSources, intervals: ReadonlyMap<string, number>) {
    this.state = state;
    this.watched = watched;
    this.intervals = intervals;
  }

  mayBeDue(nowMs: number): boolean {
    return this.watched.sources.size > this.notBeforeMs.length || this.notBeforeMs.some((time) => time <= nowMs);
  }

  /** A source stays due until the projection has the request for it. One cited on several topics keeps the shortest interval. */
  due(nowMs: number): Refresh["sources"] {
    const { state, intervals, notBeforeMs } = this;
    const standings = state.standings();
    const shortestMs = Math.min(...intervals.values());
    const due: Refresh["sources"] = [];
    for (let number = 0, looked = 0; number < this.watched.sources.size && looked < sourcesPerTickMax; number++) {
      if ((notBeforeMs[number] ?? 0) > nowMs) continue;
      looked++;
      const { id, entries, checkedAtMs } = this.watched.sources.get(number) as WatchedSource;
      const claims = entries
        .flatMap((seq) => state.lineage.get(seq) ?? [])
        .filter(({ seq, topic }) => intervals.has(topic) && !isSuspect(state.verdictOn(seq)?.verdict ?? "unsupported"))
        .filter((link) => isCurrent({ kind: link.kind, standing: standings.of(link).standing }));
      const intervalMs = claims.reduce((least, { topic }) => Math.min(least, intervals.get(topic) ?? least), Infinity);
      notBeforeMs[number] = Math.min(checkedAtMs + intervalMs, nowMs + shortestMs);
      if (checkedAtMs + intervalMs <= nowMs) due.push({ id, entries: claims.map(({ seq }) => seq) });
    }
    return due;
  }
}

/** While the verifier is down, requests for the same sources would only pile up. */
async function isVerifierBehind({ connection: { session } }: RulingEngine): Promise<boolean> {
  const queue = `${session.subjects.verdictStream}.${consumerName(builtIn.verifier)}`;
  return ((await session.call<{ num_pending: number }>(`CONSUMER.INFO.${queue}`))?.num_pending ?? 0) > 0;
}

function inRequests(sources: Refresh["sources"]): Refresh[] {
  const requests: Refresh[] = [];
  let room = 0;
  for (const { id, entries } of sources) {
    for (let at = 0; at < entries.length; at += entriesPerRequestMax) {
      const some = entries.slice(at, at + entriesPerRequestMax);
      if (some.length > room || requests.at(-1)?.sources.length === sourcesPerRequestMax) {
        requests.push({ sources: [] });
        room = entriesPerRequestMax;
      }
      room -= some.length;
      requests.at(-1)?.sources.push({ id, entries: some });
    }
  }
  return requests;
}

function intervalsOf({ topics }: SwarmSettings): Map<string, number> {
  return new Map(Object.entries(topics).flatMap(([name, { recheck }]) => (recheck ? [[name, recheck]] : [])));
}
