export const mebibyte = 1024 * 1024;

export const defaultLimits = {
  /** Applies to the bytes on the wire and again after each decompression. */
  sourceBytesMax: 20 * mebibyte,
  textCharsMax: 20 * mebibyte,
  redirectsMax: 10,
  requestsPerHostMax: 4,
  attemptsMax: 3,
  /** The pause before the second attempt; it doubles after that. */
  retryDelayMs: 200,
  /** A longer Retry-After is handed to the caller instead of being waited out. */
  retryAfterWaitMsMax: 5_000,
  silenceMsMax: 10_000,
  /** One whole fetch: queueing, redirects and retries. */
  fetchMsMax: 60_000,
  /** All that is unpacked from one source, such as the XML inside a workbook. */
  unpackedBytesMax: 200 * mebibyte,
  archiveEntriesMax: 10_000,
  /** How deep attachments are read inside attachments. */
  nestingMax: 3,
  attachmentsMax: 20,
  parseMsMax: 20_000,
  pdfMsMax: 30_000,
  pdfMemoryBytesMax: 1024 * mebibyte,
  cacheBytesMax: 128 * mebibyte,
  cacheTtlMs: 300_000,
};

export type SourceLimits = typeof defaultLimits;
