import { sha256 } from "@swarmboard/core";
import type { Prompt } from "./prompt.ts";

export const templateLimits = {
  bytesMax: 64 * 1024,
  /** For the life of one replica. */
  keptMax: 256,
  /** Templates inferred from plain strings that are kept before they have proved to recur. */
  unprovenMax: 8,
  sightingsMax: 4096,
} as const;

/** Decides which templates are worth storing, so that one-off prompts cannot fill the store. */
export class TemplateShelf {
  private readonly store: (template: string, entries: number[]) => Promise<unknown>;
  private readonly kept = new Set<string>();
  /** The occasion on which each template that is not kept was first seen. */
  private readonly sightings = new Map<string, unknown>();
  private unproven = 0;

  constructor(store: TemplateShelf["store"]) {
    this.store = store;
  }

  /** A template recurs when it is offered on two occasions. A retry is the same occasion. `entries` gives those that it is bound to. */
  async offer(
    { template, isExact }: Prompt,
    occasion: unknown,
    entries = async (): Promise<number[]> => [],
  ): Promise<void> {
    const hash = sha256(template);
    if (this.kept.has(hash) || this.kept.size >= templateLimits.keptMax) return;
    if (Buffer.byteLength(template) > templateLimits.bytesMax) return;
    if (!isExact && !this.recurs(hash, occasion) && this.unproven++ >= templateLimits.unprovenMax) return;
    await this.store(template, await entries());
    this.kept.add(hash);
  }

  /** An erasure may have taken a template with it, so each is stored again when it is next used. */
  forget(): void {
    this.kept.clear();
  }

  private recurs(hash: string, occasion: unknown): boolean {
    if (this.sightings.has(hash)) return this.sightings.get(hash) !== occasion;
    if (this.sightings.size >= templateLimits.sightingsMax) this.sightings.clear();
    this.sightings.set(hash, occasion);
    return false;
  }
}
