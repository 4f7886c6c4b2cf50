import { Bell, type Connection, pause } from "@swarmboard/board";
import { messageOf, wellFormed } from "@swarmboard/core";
import { ModelError } from "@swarmboard/model";
import { type SearchIndex, searchedText } from "@swarmboard/projection";
import type { EmbeddingModel } from "./embedding-model.ts";

const entriesPerBatch = 32;
const entryCharactersMax = 2000;
/** A text that the model refuses is halved until it is this short, and then left to be found by its words. */
const entryCharactersMin = 100;
const probeText = "The quick brown fox jumps over the lazy dog.";
const idleMs = 250;
const retryMs = 2000;
/** A search waits this long for the model, and then goes by words. */
const questionMsMax = 2000;

/** Gives each indexed entry a vector, oldest first, and embeds questions. It outlasts any failure of the model. */
export class Embedder {
  private readonly connection: Connection;
  private readonly index: SearchIndex;
  private readonly model: EmbeddingModel;
  private readonly bell = new Bell();
  /** `working` once the model has answered the probe, until a call fails. */
  private health: "starting" | "working" | "down" = "starting";

  constructor(connection: Connection, index: SearchIndex, model: EmbeddingModel) {
    this.connection = connection;
    this.index = index;
    this.model = model;
  }

  /** Whether an entry at or before this position still lacks its vector. */
  isBehind(position: number): boolean {
    const [next = Infinity] = this.index.after(this.index.vectors.position, 1);
    return next <= position;
  }

  async run(signal: AbortSignal): Promise<void> {
    const { session } = this.connection;
    while (!signal.aborted) {
      try {
        if (this.health !== "working") await this.probe(signal);
        if (!(await this.embedNext(signal))) await this.bell.wait(idleMs, signal);
      } catch (error) {
        if (signal.aborted) break;
        session.requireOpen();
        this.markDown(error);
        await pause(retryMs, signal);
      }
    }
  }

  /** Undefined if the model fails or is slow. Entries through `position` get a moment to have their vectors made. */
  async embedQuestion(text: string, position: number): Promise<number[] | undefined> {
    const signal = AbortSignal.timeout(questionMsMax);
    this.bell.ring();
    while (this.health === "starting" && !signal.aborted) await pause(20);
    if (this.health !== "working") return undefined;
    const vector = await this.embedShortening(text, signal).catch((error: unknown) => this.markDown(error));
    const isAlmostThere = (): boolean =>
      this.index.after(this.index.vectors.position, 4 * entriesPerBatch).length < 4 * entriesPerBatch;
    while (this.health === "working" && !signal.aborted && this.isBehind(position) && isAlmostThere()) await pause(5);
    return vector?.length === this.index.vectors.dimensions ? vector : undefined;
  }

  private async probe(signal: AbortSignal): Promise<void> {
    const [probe = []] = await this.model.embed([probeText], signal);
    this.index.vectors.useModel({ name: this.model.name, probe });
    if (this.health === "down") this.connection.session.log.info("the embedding model answers again");
    this.health = "working";
  }

  /** False if there was nothing to do. */
  private async embedNext(signal: AbortSignal): Promise<boolean> {
    const { index } = this;
    const seqs = index.after(index.vectors.position, entriesPerBatch);
    if (seqs.length === 0) return false;
    const entries = (await Promise.all(seqs.map((seq) => this.connection.stored(seq)))).flatMap((entry) => {
      const text = entry && searchedText(entry).trim().slice(0, entryCharactersMax);
      return text ? { seq: entry.seq, text } : [];
    });
    const texts = entries.map(({ text }) => text);
    const vectors = await this.embedEach(texts, signal);
    // An entry may have been erased meanwhile.
    const indexed = new Set(index.describe(seqs).map(({ seq }) => seq));
    for (const [at, { seq }] of entries.entries()) {
      const vector = vectors[at];
      if (vector && indexed.has(seq)) index.vectors.add(seq, vector);
    }
    index.vectors.position = seqs.at(-1) as number;
    return true;
  }

  private async embedEach(texts: string[], signal: AbortSignal): Promise<(number[] | undefined)[]> {
    try {
      return await this.embed(texts, signal);
    } catch (error) {
      await this.requireTextAtFault(error, signal);
      const vectors = [];
      for (const text of texts) vectors.push(await this.embedShortening(text, signal));
      return vectors;
    }
  }

  private async embedShortening(text: string, signal: AbortSignal): Promise<number[] | undefined> {
    try {
      return (await this.embed([text], signal))[0];
    } catch (error) {
      await this.requireTextAtFault(error, signal);
      return text.length > entryCharactersMin
        ? this.embedShortening(text.slice(0, text.length / 2), signal)
        : undefined;
    }
  }

  /** Servers refuse a long text with any status, 500 included. The text is at fault if the probe still works. */
  private async requireTextAtFault(error: unknown, signal: AbortSignal): Promise<void> {
    if (!(error instanceof ModelError) || error.kind === "rate_limited" || error.kind === "timeout") throw error;
    await this.embed([probeText], signal);
  }

  private async embed(texts: string[], signal: AbortSignal): Promise<number[][]> {
    // A cut may have split a character.
    const vectors = await this.model.embed(texts.map(wellFormed), signal);
    if (vectors.every(({ length }) => length === this.index.vectors.dimensions)) return vectors;
    throw new Error("its vectors have another length than before");
  }

  /** A server's message can quote the text that it was sent, so it is logged only for the probe. */
  private markDown(error: unknown): undefined {
    const reason = this.health === "working" && error instanceof ModelError ? error.kind : messageOf(error);
    if (this.health !== "down") this.connection.session.log.warn(`search goes by words alone for now: ${reason}`);
    this.health = "down";
    return undefined;
  }
}
