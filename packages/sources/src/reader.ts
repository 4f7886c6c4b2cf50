import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { readSourceFile } from "./fetch/file.ts";
import { type Location, locate } from "./fetch/uri.ts";
import { WebFetcher } from "./fetch/web.ts";
import { defaultLimits, type SourceLimits } from "./limits.ts";
import { parseContent } from "./parse.ts";
import { Slots, untilAborted } from "./slots.ts";
import {
  asSourceError,
  type Content,
  type ContentParser,
  type ReadOptions,
  type SourceDocument,
  SourceError,
  type SourceFailure,
  type SourcePolicy,
  type SourceReader,
  type SourceReaderOptions,
  type Validators,
} from "./source.ts";

/** "unrestricted" is for an agent that reads on its own behalf: any host and any file, relative to the working
 *  directory. Never use it for URIs that someone else chose. */
export function createSourceReader(
  policy: SourcePolicy | "unrestricted",
  options: SourceReaderOptions = {},
): SourceReader {
  const reader = new CachingReader(policy, options);
  return {
    read: (uri, readOptions) => reader.read(uri, readOptions),
    clearCache: () => reader.clearCache(),
    close: () => reader.close(),
  };
}

type Loaded = Omit<SourceDocument, "uri">;

/** One load that any number of reads wait for. It is cancelled when the last of them leaves. */
interface Flight {
  result: Promise<Loaded>;
  controller: AbortController;
  readers: number;
  /** It may bring no content, so no other read can share it. */
  isConditional: boolean;
}

const openFilesMax = 16;
/** About what a character of text costs, with the blocks and cells that hold it. */
const heapBytesPerChar = 10;

class CachingReader {
  readonly #policy: SourcePolicy | "unrestricted";
  readonly #limits: SourceLimits;
  readonly #web: WebFetcher;
  readonly #parse: ContentParser;
  readonly #files = new Slots(openFilesMax);
  readonly #cache: LRUCache<string, Loaded>;
  readonly #newestFlights = new Map<string, Flight>();
  readonly #flights = new Set<Flight>();
  #closed = false;

  constructor(policy: SourcePolicy | "unrestricted", options: SourceReaderOptions) {
    this.#policy = policy;
    this.#limits = { ...defaultLimits, ...options.limits };
    this.#web = new WebFetcher(policy, this.#limits, options);
    this.#parse = options.parse ?? parseContent;
    this.#cache = new LRUCache({
      maxSize: Math.max(this.#limits.cacheBytesMax, 1),
      // A small Buffer keeps its whole pool alive, so count what is really held.
      sizeCalculation: (loaded, key) =>
        loaded.bytes.buffer.byteLength + heapBytesPerChar * (loaded.text.length + key.length),
    });
  }

  async read(uri: string, options: ReadOptions = {}): Promise<SourceDocument | SourceFailure> {
    try {
      const location = locate(uri, this.#policy === "unrestricted" ? process.cwd() : this.#policy.baseFolder);
      const loaded = await this.#obtain(location, options);
      return { ...loaded, uri, finalUri: location.kind === "file" ? uri : loaded.finalUri };
    } catch (thrown) {
      const error = options.signal?.aborted || this.#closed ? cancelled() : asSourceError(thrown);
      const { code, message: reason, retryable, retryAfterMs } = error;
      return { ok: false, uri, code, reason, retryable, ...(retryAfterMs === undefined ? {} : { retryAfterMs }) };
    }
  }

  clearCache(): void {
    this.#cache.clear();
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const flight of this.#flights) flight.controller.abort(cancelled());
    await Promise.allSettled([...this.#flights].map((flight) => flight.result));
    this.#cache.clear();
  }

  async #obtain(location: Location, options: ReadOptions): Promise<Loaded> {
    const { signal, expectedHash, fresh, fetchedSinceMs = Infinity, unlessMatching } = options;
    if (this.#closed || signal?.aborted) throw cancelled();
    const key = location.kind === "web" ? location.url.href : location.path;
    if (fresh || unlessMatching) return this.#join(this.#launch(key, location, unlessMatching), signal);
    const acceptable = (loaded: Loaded): boolean =>
      !expectedHash || loaded.hash === expectedHash.toLowerCase() || loaded.fetchedAtMs >= fetchedSinceMs;
    // A file is cheap to read again, so an edit shows at once. Only its parsing is saved.
    const cached = location.kind === "web" ? this.#cache.get(key) : undefined;
    if (cached && Date.now() - cached.fetchedAtMs < this.#limits.cacheTtlMs && acceptable(cached)) return cached;
    const earlier = this.#joinable(key);
    if (earlier) {
      // It began before this read, so it may hold an older version than the writer saw.
      const loaded = await this.#join(earlier, signal);
      if (acceptable(loaded)) return loaded;
    }
    return this.#join(this.#joinable(key) ?? this.#launch(key, location), signal);
  }

  #joinable(key: string): Flight | undefined {
    const flight = this.#newestFlights.get(key);
    return flight?.controller.signal.aborted || flight?.isConditional ? undefined : flight;
  }

  #launch(key: string, location: Location, validators?: Validators): Flight {
    if (this.#closed) throw cancelled();
    const controller = new AbortController();
    const isNewest = (): boolean => this.#newestFlights.get(key) === flight;
    const result = this.#load(key, location, controller, validators)
      .then(
        (loaded) => {
          if (isNewest()) this.#cache.set(key, loaded);
          return loaded;
        },
        (error: unknown) => {
          const cause = asSourceError(controller.signal.aborted ? controller.signal.reason : error);
          if (isNewest() && !cause.retryable && cause.code !== "not_modified") this.#cache.delete(key);
          throw cause;
        },
      )
      .finally(() => {
        this.#flights.delete(flight);
        if (isNewest()) this.#newestFlights.delete(key);
      });
    const flight: Flight = { result, controller, readers: 0, isConditional: validators !== undefined };
    this.#flights.add(flight);
    this.#newestFlights.set(key, flight);
    return flight;
  }

  async #join(flight: Flight, signal: AbortSignal | undefined): Promise<Loaded> {
    flight.readers++;
    try {
      return await untilAborted(flight.result, signal);
    } finally {
      if (--flight.readers === 0) flight.controller.abort(cancelled());
    }
  }

  async #load(key: string, location: Location, controller: AbortController, validators?: Validators): Promise<Loaded> {
    const { fetchMsMax } = this.#limits;
    const timer = setTimeout(() => {
      const reason = `Fetching the source timed out after ${fetchMsMax / 1000} s.`;
      controller.abort(new SourceError("timeout", reason, { retryable: true }));
    }, fetchMsMax);
    const content = await this.#fetch(location, controller.signal, validators).finally(() => clearTimeout(timer));
    const fetchedAtMs = Date.now();
    const hash = createHash("sha256").update(content.bytes).digest("hex");
    const known = location.kind === "file" ? this.#cache.get(key) : undefined;
    const parsed = known?.hash === hash ? known : await this.#parse(content, this.#limits, controller.signal);
    if (!parsed.ok) throw new SourceError(parsed.code, parsed.reason, { retryable: parsed.retryable });
    const { mediaType, document, text } = parsed;
    const { finalUri, bytes } = content;
    return { ok: true, finalUri, mediaType, bytes, hash, document, text, fetchedAtMs, validators: content.validators };
  }

  async #fetch(location: Location, signal: AbortSignal, validators?: Validators): Promise<Content> {
    if (location.kind === "web") return this.#web.fetch(location.url, signal, validators);
    const { path } = location;
    const folders = this.#policy === "unrestricted" ? "any" : this.#policy.folders;
    const reading = this.#files.run("", signal, () => readSourceFile(path, folders, this.#limits.sourceBytesMax));
    return { finalUri: path, name: path, bytes: await untilAborted(reading, signal) };
  }
}

function cancelled(): SourceError {
  return new SourceError("aborted", "The read was cancelled.", { retryable: true });
}
