import { type UseQueryResult, useQuery } from "@tanstack/preact-query";
import { useEffect, useState } from "preact/hooks";
import { ApiError, call, queries, type RulingRecord, useStatus, withParams } from "../api.ts";

/** A ruling as the reviewer has prepared it. */
export interface Attempt {
  path: string;
  request: { seenAt: number } & Record<string, unknown>;
  /** How it will appear among the rulings on `seqs`. */
  action: RulingRecord["action"];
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
 * Sends a ruling. If its answer is lost, the rulings on its targets are watched until it turns up among them. Sending it
 * again meanwhile is safe, because `seenAt` makes the second a conflict.
 */
export function useSubmission(current: Attempt, onDone: (note: string) => void): Submission {
  const reviewer = useStatus().data?.reviewer;
  const [isSending, setIsSending] = useState(false);
  const [error, setError] = useState<Error>();
  const [lost, setLost] = useState<Attempt>();
  const path = withParams("rulings", { on: lost?.seqs.slice(0, 200).join(), after: lost?.request.seenAt });
  const since = useQuery({
    queryKey: ["preview", path],
    queryFn: () => call<{ rulings: RulingRecord[] }>(path, undefined, 10_000),
    enabled: lost !== undefined,
    refetchInterval: 1000,
    gcTime: 0,
  });
  const findOwn = (rulings: RulingRecord[] = []): RulingRecord | undefined =>
    lost && rulings.find((ruling) => ruling.reviewer === reviewer && ruling.action === lost.action);
  const own = findOwn(since.data?.rulings);
  useEffect(() => {
    if (!own) return;
    refresh();
    setLost(undefined);
    if (JSON.stringify(lost?.request) === JSON.stringify(current.request))
      return onDone(" The answer was lost, but your ruling is recorded.");
    const message = `Your earlier ruling is recorded after all, as #${own.seq}. What you changed since then is not.`;
    setError(new ApiError("ruling_conflict", message));
  }, [own?.seq]);
  const send = async (): Promise<void> => {
    setIsSending(true);
    setError(undefined);
    try {
      await call(current.path, current.request);
      onDone("");
    } catch (failure) {
      if (hasCode(failure, "disconnected", "outcome_unknown")) setLost(lost ?? current);
      else if (!lost || !findOwn((await since.refetch()).data?.rulings)) setError(failure as Error);
    }
    setIsSending(false);
    refresh();
  };
  const reset = (): void => {
    setError(undefined);
    setLost(undefined);
  };
  return { send, isSending, isUnanswered: lost !== undefined && !error, error, reset };
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof ApiError && codes.includes(error.code);
}

function refresh(): void {
  void queries.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== "preview" });
}
