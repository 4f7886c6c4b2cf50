import type { Intent } from "@swarmboard/board";
import type { Entry, ModelCall, Source, ToolCall } from "@swarmboard/core";
import { vouchForEntry } from "./model/prompt.ts";

/** What one handler run has read and done so far. The runtime keeps it; a model never does. */
export class Trail {
  readonly sources = new Map<string, Source>();
  readonly modelCalls: ModelCall[] = [];
  readonly toolCalls: ToolCall[] = [];
  private readonly reliesOn = new Map<number, Entry<unknown>>();
  private readonly saw = new Set<number>();
  private position = 0;

  rely(entries: readonly Entry<unknown>[]): void {
    entries.forEach(vouchForEntry);
    for (const entry of entries) this.reliesOn.set(entry.seq, entry);
  }

  see(entries: readonly Entry<unknown>[], position: number): void {
    entries.forEach(vouchForEntry);
    for (const { seq } of entries) this.saw.add(seq);
    this.position = Math.max(this.position, position);
  }

  /** A write with the trail so far as its parents and provenance. */
  stamp(intent: Intent): Intent {
    const cite = (given: string | Source): Source => {
      const source = typeof given === "string" ? { uri: given } : given;
      return { ...source, hash: source.hash ?? this.sources.get(source.uri)?.hash };
    };
    return {
      ...intent,
      cites: [...this.reliesOn.values(), ...(intent.cites ?? [])],
      saw: { entries: [...this.saw], position: this.position },
      sources: intent.sources?.map(cite) ?? [...this.sources.values()],
      modelCalls: [...this.modelCalls, ...(intent.modelCalls ?? [])],
      toolCalls: [...this.toolCalls, ...(intent.toolCalls ?? [])],
    };
  }
}
