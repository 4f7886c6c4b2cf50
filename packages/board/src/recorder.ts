import type { ModelCall, Source, ToolCall } from "@swarmboard/core";
import { type EntryRef, type Intent, seqOf } from "./writer.ts";

/**
 * Records what a writer has read and done, and turns that into the parents and provenance of its next write.
 * A handler's run, a LangGraph run and an MCP session each keep one, so no model reports on itself.
 */
export class ProvenanceRecorder {
  /** By URI. */
  readonly sources = new Map<string, Source>();
  readonly modelCalls: ModelCall[] = [];
  readonly toolCalls: ToolCall[] = [];
  private readonly reliesOn = new Map<number, EntryRef>();
  /** From the least recently seen. */
  private readonly saw = new Set<number>();
  private readonly sawMax: number;
  private position = 0;

  /** Past `sawMax`, the entry seen longest ago is forgotten. Without it, a write after too many is refused. */
  constructor(sawMax = Number.POSITIVE_INFINITY) {
    this.sawMax = sawMax;
  }

  rely(entries: readonly EntryRef[]): void {
    for (const entry of entries) this.reliesOn.set(seqOf(entry), entry);
  }

  /** `position` is the board's position at the read. The highest one is kept. */
  see(entries: readonly EntryRef[], position = 0): void {
    for (const seq of entries.map(seqOf)) {
      this.saw.delete(seq);
      this.saw.add(seq);
    }
    for (const seq of this.saw) {
      if (this.saw.size <= this.sawMax) break;
      this.saw.delete(seq);
    }
    this.position = Math.max(this.position, position);
  }

  /** The entries recorded so far, as options of a write. Later reads do not change the result. */
  parents(): { cites: EntryRef[]; saw: NonNullable<Intent["saw"]> } {
    return { cites: [...this.reliesOn.values()], saw: { entries: [...this.saw], position: this.position } };
  }

  /** Adds all that was recorded to a write. One that names its own sources cites only those. */
  stamp(intent: Intent): Intent {
    const withHash = (given: string | Source): Source => {
      const source = typeof given === "string" ? { uri: given } : given;
      return { ...source, hash: source.hash ?? this.sources.get(source.uri)?.hash };
    };
    const { cites, saw } = this.parents();
    return Object.assign({}, intent, {
      cites: [...cites, ...(intent.cites ?? [])],
      saw,
      sources: intent.sources?.map(withHash) ?? [...this.sources.values()],
      modelCalls: [...this.modelCalls, ...(intent.modelCalls ?? [])],
      toolCalls: [...this.toolCalls, ...(intent.toolCalls ?? [])],
    });
  }
}
