import { type Entry, estimateTokens, isHidden, quoteForPrompt, renderEntry } from "@swarmboard/core";
import type { Seat } from "./seat.ts";

/** An element with no content. Values are quoted as an entry's are, so none can end it. */
export function element(name: string, attributes: Record<string, unknown>): string {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined && value !== "");
  return `<${[name, ...given.map(([field, value]) => `${field}=${quoteForPrompt(String(value))}`)].join(" ")}/>`;
}

export function ids(seqs: readonly number[]): string {
  return seqs.map((seq) => `#${seq}`).join(" ");
}

/** Entries for one answer, within a budget. Outside views, this is the only way that board text reaches a model. */
export class Page {
  private readonly seat: Seat;
  private readonly lines: string[] = [];
  private readonly shown: number[] = [];
  private tokensLeft: number;

  constructor(seat: Seat, tokensMax: number | undefined) {
    this.seat = seat;
    this.tokensLeft = tokensMax ?? seat.agent.view.tokensMax;
  }

  get isEmpty(): boolean {
    return this.lines.length === 0;
  }

  /** False if it does not fit. The first entry always does, if only as a notice of its size. */
  async add(entry: Entry, detail: "text" | "provenance"): Promise<boolean> {
    const { seq, topic, writer, standing, supersededBy } = entry;
    const name = {
      id: ids([seq]),
      topic,
      writer,
      standing,
      content: entry.unreadable,
      supersededBy: supersededBy && ids([supersededBy]),
    };
    const isShown = await this.mayShow(entry);
    const parts = [renderEntry(entry), ...(detail === "provenance" ? provenanceOf(entry) : [])];
    const text = isShown ? parts.join("\n") : element(entry.kind === "tombstone" ? "tombstone" : "hidden", name);
    const tokens = estimateTokens(`${text}\n`);
    const fits = tokens <= this.tokensLeft;
    if (!fits && !this.isEmpty) return false;
    this.lines.push(fits ? text : element("cut", { id: name.id, tokens, reason: "call get with a larger tokensMax" }));
    if (fits && isShown) this.shown.push(seq);
    this.tokensLeft = fits ? this.tokensLeft - tokens : 0;
    return true;
  }

  /** The answer. From now on the seat's writes saw these entries. */
  send(heading?: string): string {
    this.seat.recorder.see(this.shown);
    return [...(heading ? [heading] : []), ...this.lines].join("\n");
  }

  /** As in a view, an earlier version may be shown, but not one that was replaced for being wrong. */
  private async mayShow(entry: Entry): Promise<boolean> {
    const { kind, topic, standing } = entry;
    if (
      kind !== "entry" ||
      entry.unreadable ||
      isHidden(standing) ||
      !this.seat.topics.some(({ name }) => name === topic)
    )
      return false;
    return !(await this.seat.isCorrected(entry));
  }
}

function provenanceOf({ seq, task, time, reliesOn, supersedes, supersededBy, provenance }: Entry): string[] {
  const of = ids([seq]);
  return [
    element("provenance", {
      of,
      task: task ?? undefined,
      time,
      submitter: provenance.submitter,
      models: [...new Set(provenance.modelCalls.map(({ model }) => model))].join(" "),
      reliesOn: ids(reliesOn),
      supersedes: supersedes && ids([supersedes.seq]),
      supersededBy: supersededBy && ids([supersededBy]),
    }),
    ...provenance.sources.map(({ uri, quote: words }) => element("source", { of, uri, quote: words })),
  ];
}
