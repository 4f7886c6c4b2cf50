import { STATUS_CODES } from "node:http";
import { SourceError } from "../source.ts";

const retryAfterMsMax = 3_600_000;
const passingStatuses = new Set([408, 425, 500, 502, 503, 504, 520, 521, 522, 523, 524]);

/** What a status other than a success or a redirect means. The server's own words are never repeated. */
export function statusError(host: string, status: number, afterMs: number | undefined): SourceError {
  const answered = `${host} answered ${status} ${STATUS_CODES[status] ?? ""}`.trim();
  const credentials = "If it needs credentials, set them under verifier.sources.credentials in swarm.yaml.";
  if (status === 404 || status === 410) return new SourceError("not_found", `${answered}.`);
  if (status === 401) return new SourceError("login_required", `${answered}. ${credentials}`);
  // Some APIs report a rate limit as 403 with Retry-After.
  if (status === 429 || (status === 403 && afterMs !== undefined)) {
    return new SourceError("rate_limited", `${answered}.`, { retryable: true, afterMs });
  }
  if (status === 403) return new SourceError("access_denied", `${answered}. ${credentials}`);
  const retryable = passingStatuses.has(status);
  return new SourceError("http_error", `${answered}.`, retryable ? { retryable, afterMs } : {});
}

/** Reads Retry-After, in seconds or as a date, up to one hour. */
export function parseRetryAfter(header: string | undefined, nowMs: number): number | undefined {
  if (header === undefined) return undefined;
  const waitMs = /^\d+(\.\d+)?$/.test(header) ? Number(header) * 1000 : Date.parse(header) - nowMs;
  return Number.isNaN(waitMs) ? undefined : Math.min(Math.max(Math.ceil(waitMs), 0), retryAfterMsMax);
}
