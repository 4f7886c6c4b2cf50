import { keepPreviousData, type Query, QueryClient, type UseQueryResult, useQuery } from "@tanstack/preact-query";
import type { Status } from "../api/types.ts";
import { tabToken } from "./session.ts";

export type * from "../api/types.ts";

export type Params = Record<string, string | number | undefined>;

export class ApiError extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

const answerMsMax = 120_000;
const retryMs = 2000;
/** Failures that pass by themselves. */
const outageCodes = /^(disconnected|timeout)$|_unreachable$/;

export const queries = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: "always", gcTime: 30_000 } },
});

export function withParams(path: string, params: Params = {}): string {
  const given = Object.entries(params).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** A GET, or with a body a POST. */
export async function call<Answer>(path: string, body?: object, timeoutMs = answerMsMax): Promise<Answer> {
  const response = await fetch(`api/${path}`, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${tabToken()}`, ...(body && { "content-type": "application/json" }) },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(timeoutMs),
  }).catch(() => undefined);
  const answer: unknown = await response?.json().catch(() => undefined);
  // The sign-in page finds that the token has ended, and says so.
  if (response?.status === 401) location.reload();
  if (!answer) throw new ApiError("disconnected", "The review service does not answer.");
  if (response?.ok) return answer as Answer;
  const { code, message } = answer as ApiError;
  throw new ApiError(code, message);
}

/** Fetched again whenever the board moves. While a new filter loads, the last answer stays if `keepsLast`. */
export function useLive<Answer>(
  path: string,
  options: { keepsLast?: boolean; everyMs?: number } = {},
): UseQueryResult<Answer> {
  return useQuery<Answer>({
    queryKey: ["live", path],
    queryFn: () => call<Answer>(path),
    placeholderData: options.keepsLast ? keepPreviousData : undefined,
    refetchInterval: options.everyMs,
  });
}

export function useStatus(): UseQueryResult<Status> {
  return useQuery({ queryKey: ["status"], queryFn: () => call<Status>("status", undefined, 10_000), staleTime: 1000 });
}

/** Asks for the status while the page is in sight, and refreshes what is shown when it has changed. */
export async function followBoard(): Promise<never> {
  for (let shown: string | undefined; ; await new Promise((resolve) => setTimeout(resolve, 600))) {
    if (document.hidden) continue;
    await queries.refetchQueries({ queryKey: ["status"] }, { cancelRefetch: false });
    const state = queries.getQueryState<Status>(["status"]);
    const revision = state?.status === "success" && state.data?.brokerIsUp ? state.data.revision : undefined;
    if (revision !== undefined) void queries.refetchQueries({ type: "active", predicate: isDueForRetry });
    // An answer that is under way may be older than this revision, so the refresh waits for it.
    if (revision === shown || queries.isFetching({ queryKey: ["live"] }) > 0) continue;
    shown = revision;
    if (revision !== undefined) void queries.invalidateQueries({ queryKey: ["live"] });
  }
}

function isDueForRetry({ state: { error, errorUpdatedAt, fetchStatus } }: Query): boolean {
  const isOutage = error instanceof ApiError && outageCodes.test(error.code);
  return isOutage && fetchStatus === "idle" && Date.now() - errorUpdatedAt > retryMs;
}
