// How much of a board replaces what came before it, and whether corrections are becoming more common.

import type { Reason, StoredEntry } from "./entry.ts";
import { authorOf } from "./provenance.ts";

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

class Series {
  readonly tally: Tally = { writes: 0, update: 0, correction: 0, repair: 0, corrected: 0 };
  /** For each of the latest corrections, how many writes there had been when it came. */
  private readonly marks: number[] = [];
  private lastAt = "";

  write(reason: Reason | undefined): void {
    this.tally.writes++;
    if (reason) this.tally[reason]++;
  }

  correct(storedAt: string): void {
    this.tally.corrected++;
    this.lastAt = storedAt;
    if (this.marks.push(this.tally.writes) > recentWritesMax) this.marks.shift();
  }

  /** Compares the latest writes with all before them, by a one-sided test of two proportions. */
  rise(): Omit<Rise, "scope" | "name"> | undefined {
    const { writes, corrected } = this.tally;
    const span = Math.min(recentWritesMax, Math.floor(writes / 2));
    const recent = { writes: span, corrected: this.marks.filter((mark) => mark > writes - span).length };
    const earlier = { writes: writes - span, corrected: corrected - recent.corrected };
    if (recent.corrected < riseCorrectionsMin) return undefined;
    const now = Math.min(1, recent.corrected / span);
    const before = earlier.corrected / earlier.writes;
    const pooled = (now * span + earlier.corrected) / writes;
    const error = Math.sqrt(pooled * (1 - pooled) * (1 / span + 1 / earlier.writes));
    const isRise = now >= 2 * before && (now - before) / error >= riseStandardErrorsMin;
    return isRise ? { recent, earlier, lastAt: this.lastAt } : undefined;
  }
}

/** A fold of entries in board order. It keeps four bytes an entry, to know whose entry a correction corrects. */
export class StatsFold {
  private readonly windowMs: number | undefined;
  private readonly total = new Series();
  private readonly writers = new Map<string, Series>();
  private readonly topics = new Map<string, Series>();
  private readonly templates = new Map<string, Series>();
  private readonly windows = new Map<number, Series>();
  /** The series that one combination of writer, topic and templates counts in. Number 0 is "unknown". */
  private readonly groups: Series[][] = [[]];
  private readonly groupIds = new Map<string, number>();
  private groupBySeq = new Uint32Array(1024);

  constructor(windowMs?: number) {
    this.windowMs = windowMs;
  }

  /** Receipts are not writes. A correction of an entry that was never added counts in no writer's `corrected`. */
  add(entry: Counted): void {
    if (entry.kind === "receipt") return;
    const { seq, supersedes, storedAt } = entry;
    const id = this.groupOf(entry);
    if (seq >= this.groupBySeq.length) {
      const longer = new Uint32Array(Math.ceil(seq * 1.5));
      longer.set(this.groupBySeq);
      this.groupBySeq = longer;
    }
    this.groupBySeq[seq] = id;
    const { windowMs } = this;
    const window = windowMs
      ? seriesOf(this.windows, Math.floor(Date.parse(storedAt) / windowMs) * windowMs)
      : undefined;
    for (const series of [this.total, window, ...(this.groups[id] ?? [])]) series?.write(supersedes?.reason);
    if (supersedes?.reason !== "correction") return;
    const blamed = this.groups[this.groupBySeq[supersedes.seq] ?? 0] ?? [];
    for (const series of [this.total, window, ...blamed]) series?.correct(storedAt);
  }

  stats(): Stats {
    const list = (all: Map<string, Series>): NamedTally[] =>
      [...all].map(([name, { tally }]) => ({ name, ...tally })).sort((a, b) => b.writes - a.writes);
    return {
      total: { ...this.total.tally },
      byWriter: list(this.writers),
      byTopic: list(this.topics),
      byTemplate: list(this.templates),
      byWindow: [...this.windows]
        .sort(([a], [b]) => a - b)
        .map(([startMs, { tally }]) => ({ name: new Date(startMs).toISOString(), ...tally })),
      rises: this.rises(),
    };
  }

  rises(): Rise[] {
    const scopes = [
      ["board", new Map([["", this.total]])],
      ["writer", this.writers],
      ["template", this.templates],
    ] as const;
    return scopes.flatMap(([scope, all]) =>
      [...all].flatMap(([name, series]) => {
        const rise = series.rise();
        return rise ? [{ scope, name, ...rise }] : [];
      }),
    );
  }

  private groupOf({ writer, topic, provenance }: Counted): number {
    const author = authorOf({ writer, provenance });
    const hashes = provenance.modelCalls.map(({ templateHash }) => templateHash).filter((hash) => hash !== undefined);
    const name = `${author.length} ${topic.length} ${author}${topic}${hashes.join()}`;
    let id = this.groupIds.get(name);
    if (id === undefined) {
      const templates = [...new Set(hashes)].map((hash) => seriesOf(this.templates, hash));
      id = this.groups.push([seriesOf(this.writers, author), seriesOf(this.topics, topic), ...templates]) - 1;
      this.groupIds.set(name, id);
    }
    return id;
  }
}

export function describeRise({ scope, name, recent, earlier }: Rise): string {
  const subject = { board: "on the board", writer: `for ${name}`, template: `for template ${name.slice(0, 12)}` }[
    scope
  ];
  const now = `${recent.corrected} during the last ${recent.writes} writes`;
  return `Corrections are rising ${subject}: ${now}, against ${earlier.corrected} during the ${earlier.writes} before.`;
}

function seriesOf<Name>(all: Map<Name, Series>, name: Name): Series {
  let series = all.get(name);
  if (!series) {
    series = new Series();
    all.set(name, series);
  }
  return series;
}
