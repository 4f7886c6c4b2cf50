import type { Document } from "./document.ts";
import type { SourceLimits } from "./limits.ts";

export interface SourcePolicy {
  /** swarm.yaml `verifier.sources.hosts`: "public", "example.com", "*.example.com", "127.0.0.1:8080", "[::1]:80".
   *  An exactly named host may be private; "public" and wildcards reach public addresses only. */
  hosts: string[];
  /** swarm.yaml `verifier.sources.folders`, already absolute. */
  folders: string[];
  /** Base for relative URIs like `file:sources/a.txt`, so that one URI works on the host and in a container. */
  baseFolder: string;
  /** Headers by host or host:port. They are never sent on to another origin after a redirect. */
  credentials?: Record<string, Record<string, string>>;
}

export interface SourceDocument {
  ok: true;
  uri: string;
  finalUri: string;
  mediaType: string;
  /** The content once its content-encoding is removed. Shared with the cache: do not change it. */
  bytes: Uint8Array;
  /** Lowercase hex SHA-256 of `bytes`. */
  hash: string;
  /** Shared with the cache: do not change it. */
  document: Document;
  /** The document, rendered. */
  text: string;
  fetchedAtMs: number;
  validators?: Validators | undefined;
}

/** What a server gave for asking later whether a page has changed. */
export interface Validators {
  /** After any redirects. They are sent to no other address. */
  url: string;
  etag?: string | undefined;
  lastModified?: string | undefined;
}

export type SourceFailureCode =
  | "invalid_uri"
  | "unsupported_scheme"
  | "host_not_permitted"
  | "address_not_permitted"
  | "folder_not_permitted"
  | "not_found"
  | "not_a_file"
  | "access_denied"
  | "login_required"
  | "rate_limited"
  | "http_error"
  | "bad_redirect"
  | "unreachable"
  | "tls_error"
  | "timeout"
  | "too_large"
  | "unsupported_type"
  | "unreadable"
  | "no_text"
  | "not_modified"
  | "aborted";

export interface SourceFailure {
  ok: false;
  uri: string;
  code: SourceFailureCode;
  /** Names the cause and, for a refusal, the swarm.yaml setting to change. */
  reason: string;
  /** Whether the same read may succeed later with nothing changed on our side. */
  retryable: boolean;
  retryAfterMs?: number;
}

export interface ReadOptions {
  signal?: AbortSignal;
  /** A cached copy with another hash is fetched again. The caller still compares the hash that it gets. */
  expectedHash?: string;
  /** A cached copy that was fetched since then will do, whatever its hash. */
  fetchedSinceMs?: number;
  /** Makes a conditional request, and skips the cache. If the page is unchanged, the read fails as `not_modified`. */
  unlessMatching?: Validators;
  /** Skips the cache. */
  fresh?: boolean;
}

export interface SourceReader {
  /** Never rejects: whatever the URI or the server does comes back as a document or a failure. */
  read(uri: string, options?: ReadOptions): Promise<SourceDocument | SourceFailure>;
  /** Ends reads in progress, which fail as `aborted`, and releases sockets and the cache. */
  close(): Promise<void>;
  clearCache?(): void;
}

/** Gives every IP address of a host name. */
export type HostResolver = (hostname: string) => Promise<string[]>;

export interface SourceReaderOptions {
  resolve?: HostResolver;
  limits?: Partial<SourceLimits>;
  /** Replaces `parseContent`, for instance to run it in a worker thread. */
  parse?: ContentParser;
  /** Told how many bytes a download holds as they arrive, and 0 when it ends. Returning false cancels it. */
  onDownload?: DownloadObserver;
  /** The User-Agent header, or else SWARMBOARD_USER_AGENT. Some sites, such as Wikipedia, throttle one that gives no contact. */
  userAgent?: string | undefined;
}

export type DownloadObserver = (download: object, bytes: number) => boolean;

export type ContentParser = (content: Content, limits: SourceLimits, signal: AbortSignal) => Promise<ParseResult>;

export type ParseResult =
  | Pick<SourceDocument, "ok" | "mediaType" | "document" | "text">
  | Pick<SourceFailure, "ok" | "code" | "reason" | "retryable">;

/** What a fetch yields, before any of it is interpreted. */
export interface Content {
  finalUri: string;
  bytes: Uint8Array;
  /** The server's Content-Type header, if there was one. */
  contentType?: string | undefined;
  /** The file name or URL path, for its extension. */
  name: string;
  /** The URL's path after a redirect, if there was one. */
  redirectedToPath?: string | undefined;
  validators?: Validators | undefined;
}

/** Carries a failure up to `read`, which returns it as a value. */
export class SourceError extends Error {
  readonly code: SourceFailureCode;
  readonly retryable: boolean;
  readonly retryAfterMs: number | undefined;

  constructor(code: SourceFailureCode, reason: string, retry: { retryable?: boolean; afterMs?: number } = {}) {
    super(reason);
    this.code = code;
    this.retryable = retry.retryable ?? false;
    this.retryAfterMs = retry.afterMs;
  }
}

export function asSourceError(error: unknown): SourceError {
  if (error instanceof SourceError) return error;
  return new SourceError("unreadable", `The source could not be read: ${errorMessage(error)}.`);
}

/** The `code` of a Node.js error, such as ENOENT. */
export function errorCode(error: unknown): string {
  return typeof error === "object" && error !== null && "code" in error ? String(error.code) : "";
}

export function errorMessage(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).trim().slice(0, 200);
}
