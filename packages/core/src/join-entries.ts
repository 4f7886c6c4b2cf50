import { type Entry, isHidden } from "./standing.ts";

type Input = Entry<unknown>;

interface Summary {
  visible: Input[];
  hasRetraction: boolean;
  hasVersions: boolean;
}

/** A task's entries on a join's topics. Adding one and planning on it costs little more when there are many. */
export class JoinEntries {
  /** In board order. */
  private readonly bySeq = new Map<number, Input>();
  private readonly ignoredWriter: string | undefined;
  /** Undefined after an entry has changed. */
  private known: Summary | undefined;

  /** `ignoredWriter` is the agent's own name, unless its own entries count as inputs. */
  constructor(entries: readonly Input[], ignoredWriter: string | undefined) {
    this.ignoredWriter = ignoredWriter;
    for (const entry of entries) this.put(entry);
  }

  /** Adds the next entry in board order, or gives a known one its new standing. */
  put(entry: Input): void {
    if (this.bySeq.has(entry.seq)) this.known = undefined;
    else if (this.known) this.summarize(this.known, entry);
    this.bySeq.set(entry.seq, entry);
  }

  get(seq: number): Input | undefined {
    return this.bySeq.get(seq);
  }

  get all(): Input[] {
    return [...this.bySeq.values()];
  }

  /** What the agent may be shown, tombstones and old versions included. */
  get visible(): readonly Input[] {
    return this.summary.visible;
  }

  get hasRetraction(): boolean {
    return this.summary.hasRetraction;
  }

  isVisible(seq: number): boolean {
    const entry = this.bySeq.get(seq);
    return entry !== undefined && !isHidden(entry.standing) && entry.writer !== this.ignoredWriter;
  }

  /** The entries that stood at a position. */
  inputsAt(position: number): Input[] {
    const { visible, hasVersions } = this.summary;
    let [end, after] = [0, visible.length];
    while (end < after) {
      const middle = (end + after) >>> 1;
      if ((visible[middle] as Input).seq <= position) end = middle + 1;
      else after = middle;
    }
    const landed = visible.slice(0, end);
    if (!hasVersions) return landed;
    return landed.filter(
      ({ kind, supersededBy }) => kind === "entry" && (supersededBy === undefined || supersededBy > position),
    );
  }

  private get summary(): Summary {
    if (this.known) return this.known;
    this.known = { visible: [], hasRetraction: false, hasVersions: false };
    for (const entry of this.bySeq.values()) this.summarize(this.known, entry);
    return this.known;
  }

  private summarize(summary: Summary, entry: Input): void {
    summary.hasRetraction ||= entry.retractions.length > 0;
    if (isHidden(entry.standing) || entry.writer === this.ignoredWriter) return;
    summary.hasVersions ||= entry.kind !== "entry" || entry.supersededBy !== undefined;
    summary.visible.push(entry);
  }
}
