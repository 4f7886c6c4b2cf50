// Reads an entry's sources within its shares.
import type { ReadOptions, SourceDocument, SourceFailure, SourceReader } from "@swarmboard/sources";
import { FairQueue } from "./fair-queue.ts";
import type { CitedSource } from "./grounds.ts";
import { Deferred } from "./interruptions.ts";
import type { Check, Shares } from "./shares.ts";

export interface Read {
  source: CitedSource;
  read: SourceDocument | SourceFailure;
}

/** About what a character of text costs, with the blocks and cells that hold it. */
export const heapBytesPerChar = 10;
/** One less than the reader's limit for a host, which leaves a connection for other writers. */
const readsAtOnceMax = 3;
const readingMsMax = 180_000;

export class EntrySources {
  private readonly reader: SourceReader;
  private readonly shares: Shares;
  /** By writer and host. */
  private readonly queues = new Map<string, FairQueue>();

  constructor(reader: SourceReader, shares: Shares) {
    this.reader = reader;
    this.shares = shares;
  }

  /** In the order given. Throws `Deferred` or `OverCap`; a source that cannot be read is a result. */
  async readAll(
    check: Check,
    sources: CitedSource[],
    optionsFor: (source: CitedSource) => ReadOptions,
  ): Promise<Read[]> {
    this.shares.startReading(check, [...new Set(sources.flatMap(({ uri }) => hostOf(uri) ?? []))]);
    const deadlineMs = Date.now() + readingMsMax;
    const reads: Read[] = [];
    const byUri = new Map<string, Promise<Read["read"]>>();
    const pending = sources.entries();
    const work = async (): Promise<void> => {
      for (const [at, source] of pending) {
        const read = byUri.get(source.uri) ?? this.read(check, source.uri, optionsFor(source), deadlineMs);
        byUri.set(source.uri, read);
        reads[at] = { source, read: await read };
      }
    };
    await Promise.all(Array.from({ length: readsAtOnceMax }, work));
    check.hosts = [];
    return reads;
  }

  private async read(check: Check, uri: string, options: ReadOptions, deadlineMs: number): Promise<Read["read"]> {
    const { signal } = check;
    const release = await this.takeTurn(check, hostOf(uri));
    try {
      if (Date.now() > deadlineMs) {
        const reason = `Reading the entry's sources took over ${readingMsMax / 1000} s.`;
        return { ok: false, uri, code: "timeout", reason, retryable: true };
      }
      const read = await this.reader.read(uri, { ...options, signal });
      signal.throwIfAborted();
      if (read.ok) {
        this.shares.hold(check, read.bytes, read.bytes.length);
        this.shares.hold(check, read.document, heapBytesPerChar * read.text.length);
      } else if (read.code === "aborted") {
        throw new Deferred("share", "It shared a read with a check that was stopped.");
      }
      return read;
    } finally {
      release();
    }
  }

  private async takeTurn({ writer, id, signal }: Check, host: string | undefined): Promise<() => void> {
    if (host === undefined) return () => {};
    const key = `${host} ${writer}`;
    const queue = this.queues.get(key) ?? new FairQueue(readsAtOnceMax);
    this.queues.set(key, queue);
    const release = await queue.acquire(id, 0, signal);
    return () => {
      release();
      if (queue.isIdle) this.queues.delete(key);
    };
  }
}

function hostOf(uri: string): string | undefined {
  return URL.parse(uri)?.host || undefined;
}
