// How much of a board replaces what came before it, and whether corrections are becoming more common.

import type { Reason, StoredEntry } from "./entry.ts";
import { authorOf } from "./provenance.ts";
import type { Rulings } from "./rulings.ts";
import { inMemory, type Store, type Stores } from "./store.ts";

/** Writes, and how many of them supersede an entry, by reason. */
export interface Tally extends Record<Reason, number> {
  writes: number;
  /** Corrections made to these writes, by anyone. A reviewer's correction counts against the entry's writer here. */
  corrected: number;
}

export type NamedTally = Tally & { name: string };

/** A share of corrections that is well above what it used to be. */
export interface Rise {
  scope: "board" | "writer" | "template";
  /** The writer, or the template's hash. Empty for the board. */
  name: string;
  recent: { writes: number; corrected: number };
  earlier: { writes: number; corrected: number };
  /** When the last of those corrections was stored. */
  lastAt: string;
}

export interface Stats {
  total: Tally;
  /** Each list has the most writes first. */
  byWriter: NamedTally[];
  byTopic: NamedTally[];
  byTemplate: NamedTally[];
  /** Oldest first, named by their start. A window with no writes is left out. */
  byWindow: NamedTally[];
  rises: Rise[];
}

type Counted = Pick<StoredEntry, "seq" | "kind" | "topic" | "writer" | "supersedes" | "storedAt" | "provenance">;

const recentWritesMax = 100;
const riseCorrectionsMin = 5;
const riseStandardErrorsMin = 3;

type Scope = Rise["scope"] | "topic" | "window";

interface Series {
  scope: Scope;
  name: string;
  tally: Tally;
  /** For each of the latest corrections, how many writes there had been when it came. */
  marks: number[];
  lastAt: string;
}

/** For consecutive entries, the series that each counts in. Entries share few such groups, so each is listed once. */
interface Page {
  groups: number[][];
  groupOf: number[];
}

const pageSize = 256;

/** A fold of entries in board order. It keeps a few bytes an entry, to know whose entry a correction corrects. */
export class StatsFold {
  private readonly windowMs: number | undefined;
  /** Numbered from 0 in the order first seen. */
  private readonly series: Store<number, Series>;
  private readonly seriesIds: Store<string, number>;
  private readonly pages: Store<number, Page>;

  constructor(windowMs?: number, stores: Stores = inMemory) {
    this.windowMs = windowMs;
    this.series = stores.bySeq("stats_series");
    this.seriesIds = stores.byName("stats_series_ids");
    this.pages = stores.bySeq("stats_pages");
  }

  /**
   * Receipts are not writes. A correction counts in no writer's `corrected` if the entry that it replaces was never
   * added, or `rulings` has it flagged as out of date.
   */
  add(entry: Counted, rulings?: Rulings): void {
    if (entry.kind === "receipt") return;
    const { seq, topic, supersedes, storedAt, provenance } = entry;
    const { windowMs } = this;
    const hashes = new Set(provenance.modelCalls.flatMap(({ templateHash }) => templateHash ?? []));
    const own = [this.idOf("writer", authorOf(entry)), this.idOf("topic", topic)];
    for (const hash of hashes) own.push(this.idOf("template", hash));
    const shared = [this.idOf("board", "")];
    if (windowMs)
      shared.push(this.idOf("window", new Date(Math.floor(Date.parse(storedAt) / windowMs) * windowMs).toISOString()));
    this.remember(seq, own);
    this.update([...shared, ...own], ({ tally }) => {
      tally.writes++;
      if (supersedes) tally[supersedes.reason]++;
    });
    if (supersedes?.reason !== "correction" || rulings?.roots.get(supersedes.seq)?.outdated) return;
    this.update([...shared, ...this.recall(supersedes.seq)], (series) => {
      series.tally.corrected++;
      series.lastAt = storedAt;
      if (series.marks.push(series.tally.writes) > recentWritesMax) series.marks.shift();
    });
  }

  stats(): Stats {
    const named = (scope: Scope): NamedTally[] => this.within(scope).map(({ name, tally }) => ({ name, ...tally }));
    const list = (scope: Scope): NamedTally[] => named(scope).sort((a, b) => b.writes - a.writes);
    return {
      total: { ...(this.within("board")[0]?.tally ?? emptyTally()) },
      byWriter: list("writer"),
      byTopic: list("topic"),
      byTemplate: list("template"),
      byWindow: named("window").sort((a, b) => Date.parse(a.name) - Date.parse(b.name)),
      rises: this.rises(),
    };
  }

  rises(): Rise[] {
    return (["board", "writer", "template"] as const).flatMap((scope) =>
      this.within(scope).flatMap((series) => {
        const rise = riseOf(series);
        return rise ? [{ scope, name: series.name, ...rise }] : [];
      }),
    );
  }

  private within(scope: Scope): Series[] {
    const all = Array.from({ length: this.series.size }, (_, id) => this.series.get(id) as Series);
    return all.filter((series) => series.scope === scope);
  }

  private idOf(scope: Scope, name: string): number {
    let id = this.seriesIds.get(`${scope} ${name}`);
    if (id === undefined) {
      id = this.series.size;
      this.seriesIds.set(`${scope} ${name}`, id);
      this.series.set(id, { scope, name, tally: emptyTally(), marks: [], lastAt: "" });
    }
    return id;
  }

  private update(ids: readonly number[], change: (series: Series) => void): void {
    for (const id of ids) {
      const series = this.series.get(id) as Series;
      change(series);
      this.series.set(id, series);
    }
  }

  private remember(seq: number, ids: number[]): void {
    const number = Math.floor(seq / pageSize);
    const page = this.pages.get(number) ?? { groups: [[]], groupOf: Array<number>(pageSize).fill(0) };
    const known = page.groups.findIndex(
      (group) => group.length === ids.length && group.every((id, at) => id === ids[at]),
    );
    page.groupOf[seq % pageSize] = known < 0 ? page.groups.push(ids) - 1 : known;
    this.pages.set(number, page);
  }

  private recall(seq: number): number[] {
    const page = this.pages.get(Math.floor(seq / pageSize));
    return page?.groups[page.groupOf[seq % pageSize] ?? 0] ?? [];
  }
}

function emptyTally(): Tally {
  return { writes: 0, update: 0, correction: 0, repair: 0, corrected: 0 };
}

/** Compares the latest writes with all before them, by a one-sided test of two proportions. */
function riseOf({ tally: { writes, corrected }, marks, lastAt }: Series): Omit<Rise, "scope" | "name"> | undefined {
  const span = Math.min(recentWritesMax, Math.floor(writes / 2));
  const recent = { writes: span, corrected: marks.filter((mark) => mark > writes - span).length };
  const earlier = { writes: writes - span, corrected: corrected - recent.corrected };
  if (recent.corrected < riseCorrectionsMin) return undefined;
  const now = Math.min(1, recent.corrected / span);
  const before = earlier.corrected / earlier.writes;
  const pooled = (now * span + earlier.corrected) / writes;
  const error = Math.sqrt(pooled * (1 - pooled) * (1 / span + 1 / earlier.writes));
  const isRise = now >= 2 * before && (now - before) / error >= riseStandardErrorsMin;
  return isRise ? { recent, earlier, lastAt } : undefined;
}

export function describeRise({ scope, name, recent, earlier }: Rise): string {
  const subject = { board: "on the board", writer: `for ${name}`, template: `for template ${name.slice(0, 12)}` }[
    scope
  ];
  const now = `${recent.corrected} during the last ${recent.writes} writes`;
  return `Corrections are rising ${subject}: ${now}, against ${earlier.corrected} during the ${earlier.writes} before.`;
}
