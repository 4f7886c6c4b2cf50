import { type UseQueryResult, useQuery } from "@tanstack/preact-query";
import { useEffect, useState } from "preact/hooks";
import { ApiError, call, queries, type RulingRecord, withParams } from "../api.ts";

/** A ruling as the reviewer has prepared it. */
export interface Attempt {
  path: string;
  request: { seenAt: number } & Record<string, unknown>;
  /** The entries among whose rulings it will appear. */
  seqs: readonly number[];
}

export interface Submission {
  send(): void;
  isSending: boolean;
  /** No answer came, and the ruling has not been found on the board so far. */
  isUnanswered: boolean;
  error: Error | undefined;
  reset(): void;
}

const previewEveryMs = 2000;

/** A dry run, repeated so that it shows what has been built on the targets since the dialog opened. */
export function usePreview<Outcome>(path: string, request: object | undefined): UseQueryResult<Outcome> {
  return useQuery({
    queryKey: ["preview", path, request],
    queryFn: () => call<Outcome>(path, { ...request, dryRun: true }),
    enabled: request !== undefined,
    refetchInterval: ({ state }) => (hasCode(state.error, "ruling_conflict") ? false : previewEveryMs),
    gcTime: 0,
  });
}

/**
 * Sends a ruling. If its answer is lost, the rulings on its targets are watched until one has its `requestId`. Sending it
 * again meanwhile is safe, because `seenAt` makes the second a conflict.
 */
export function useSubmission(current: Attempt, onDone: (note: string) => void): Submission {
  const [isSending, setIsSending] = useState(false);
  const [error, setError] = useState<Error>();
  // Newest first. Any of them may still arrive.
  const [lost, setLost] = useState<(Attempt & { requestId: string })[]>([]);
  const on = [...new Set(lost.flatMap(({ seqs }) => seqs.slice(0, Math.ceil(200 / lost.length))))].slice(0, 200);
  const path = withParams("rulings", { on: on.join(), after: lost.at(-1)?.request.seenAt });
  const since = useQuery({
    queryKey: ["preview", path],
    queryFn: () => call<{ rulings: RulingRecord[] }>(path, undefined, 10_000),
    enabled: lost.length > 0,
    refetchInterval: 1000,
    gcTime: 0,
  });
  const attemptOf = (ruling: RulingRecord): Attempt | undefined =>
    lost.find(({ requestId }) => requestId === ruling.requestId);
  const findOwn = (rulings: RulingRecord[] = []): RulingRecord | undefined => rulings.findLast(attemptOf);
  const own = findOwn(since.data?.rulings);
  useEffect(() => {
    if (!own) return;
    refresh();
    setLost([]);
    if (JSON.stringify(attemptOf(own)?.request) === JSON.stringify(current.request))
      return onDone(" The answer was lost, but your ruling is recorded.");
    const message = `Your earlier ruling is recorded after all, as #${own.seq}. What you changed since then is not.`;
    setError(new ApiError("ruling_conflict", message));
  }, [own?.seq]);
  const send = async (): Promise<void> => {
    setIsSending(true);
    setError(undefined);
    // `randomUUID` is missing on plain HTTP beyond loopback.
    const requestId = crypto.getRandomValues(new Uint32Array(4)).join("-");
    try {
      await call(current.path, { ...current.request, requestId });
      onDone("");
    } catch (failure) {
      if (hasCode(failure, "disconnected", "outcome_unknown")) setLost([{ ...current, requestId }, ...lost]);
      else if (lost.length === 0 || !findOwn((await since.refetch()).data?.rulings)) setError(failure as Error);
    }
    setIsSending(false);
    refresh();
  };
  const reset = (): void => {
    setError(undefined);
    setLost([]);
  };
  return { send, isSending, isUnanswered: lost.length > 0 && !error, error, reset };
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof ApiError && codes.includes(error.code);
}

function refresh(): void {
  void queries.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== "preview" });
}
