import type { StoredMessage } from "@swarmboard/core";

export interface Range {
  from?: number | undefined;
  to?: number | undefined;
  /** A hint that the range starts near the log's end, where asking for too many costs nothing. */
  isTail?: boolean;
  /** A hint to keep batches this small, from a caller who may stop early. */
  batchMax?: number;
}

/**
 * Read access to stored messages, numbered from 1. A filter is a NATS subject, which may have wildcards.
 * `StreamLog` reads a JetStream stream, and `ExportLog` an export file.
 */
export interface Log {
  /** A scan that starts now misses nothing up to this position. It costs no request, and may be 0. */
  readonly certainEnd: number;
  /** The number of the last stored message, or 0. */
  position(): Promise<number>;
  get(seq: number): Promise<StoredMessage | undefined>;
  /** The first match at or after `from`. */
  next(filter: string, from: number): Promise<StoredMessage | undefined>;
  /** The same, for a caller who knows that there is a match. A replica that shows none is asked again. */
  nextKnown(filter: string, from: number): Promise<StoredMessage>;
  last(filter: string): Promise<StoredMessage | undefined>;
  /** The matches of any of the filters, in order, in batches that are never empty. The filters must not overlap. */
  scan(filters: string | readonly string[], range?: Range): AsyncGenerator<StoredMessage[]>;
}
