import { setImmediate } from "node:timers/promises";
import { Dossier } from "./dossier.ts";
import { sentences } from "./sentences.ts";
import { Source } from "./source.ts";
import { labelTables } from "./tables.ts";

/** Evidence past this many characters in one check is not read. */
export const evidenceCharsMax = 8_000_000;
const cachedCharsMax = 16_000_000;
const cachedSourcesMax = 1024;
const sentencesPerTurn = 200;

/** Reads each text once, and remembers the most recently used. */
export class Library {
  readonly #sources = new Map<string, Source>();
  #cachedChars = 0;

  async open(evidence: { id: string; text: string }[], signal?: AbortSignal): Promise<Dossier> {
    signal?.throwIfAborted();
    const sources: { id: string; source: Source }[] = [];
    let room = evidenceCharsMax;
    for (const { id, text } of evidence) {
      if (room > 0) sources.push({ id, source: await this.#read(text.slice(0, room), signal) });
      room -= text.length;
    }
    return new Dossier(sources, room >= 0);
  }

  async #read(text: string, signal: AbortSignal | undefined): Promise<Source> {
    const source = this.#sources.get(text) ?? (await index(text, signal));
    if (!this.#sources.delete(text)) this.#cachedChars += text.length;
    this.#sources.set(text, source);
    for (const oldest of this.#sources.keys()) {
      if (this.#cachedChars <= cachedCharsMax && this.#sources.size <= cachedSourcesMax) break;
      this.#sources.delete(oldest);
      this.#cachedChars -= oldest.length;
    }
    return source;
  }
}

/** Yields to the event loop as it goes, so a large source does not starve the caller's connections. */
async function index(text: string, signal: AbortSignal | undefined): Promise<Source> {
  const source = new Source(labelTables(text));
  for (const span of sentences(source.text)) {
    source.add(span);
    if (source.spans.length % sentencesPerTurn === 0) await setImmediate(undefined, { signal });
  }
  return source;
}
