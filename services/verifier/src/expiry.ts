// Tells a claim that has gone out of date from one that was wrong, and both from an outage. Pure.
import { isSuspect, type StoredVerdict, type Verdict } from "@swarmboard/core";

type Source = Verdict["sources"][number];
type Version = Pick<Source, "hash" | "textHash">;
type Judged = Pick<Verdict, "verdict" | "reason" | "sources" | "unchecked" | "expired">;

/** A page whose bytes change with each request, as by a nonce or an advertisement's id, may still say the same. */
export function isSameVersion(a: Version, b: Version): boolean {
  return a.textHash && b.textHash ? a.textHash === b.textHash : a.hash === b.hash;
}

/**
 * `now`, as `outdated` if the claim had passed its check, a source has changed since, and it now fails. `ruling` is
 * the board's last.
 */
export function withExpiry<Result extends Judged>(before: StoredVerdict, now: Result, ruling: number): Result {
  const changed = now.sources.filter((source) =>
    before.sources.some((old) => old.uri === source.uri && old.hash && source.hash && !isSameVersion(old, source)),
  );
  const expires = isSuspect(now.verdict) && !isSuspect(before.verdict) && changed.length > 0;
  // Only support brings it back.
  const stays = before.verdict === "outdated" && now.verdict !== "supported";
  if (!expires && !stays) return now;
  const expired = before.expired ?? { verdict: before.seq, ruling };
  return { ...now, verdict: "outdated", reason: `Out of date: ${now.reason}`, expired };
}

/** Whether a recheck says less than the last verdict did only because something could not be read or done. */
export function isInconclusive(before: StoredVerdict, now: Judged): boolean {
  if (now.verdict === "supported" || now.verdict === "contradicted") return false;
  const isRead = (uri: string): boolean => now.sources.some((source) => source.uri === uri && source.hash);
  return now.unchecked !== undefined || before.sources.some(({ uri, hash }) => hash && !isRead(uri));
}
