import type { Verdict } from "@swarmboard/core";
import type { Evidence, Finding } from "@swarmboard/evidence";

export type Weighed = Pick<Verdict, "verdict" | "reason" | "basis" | "parts" | "judge"> & { retryable: boolean };

export interface Exhibits {
  /** The sources that could be read. */
  sources: Evidence[];
  /** Why each of the others could not. */
  problems: string[];
  toolResults: Evidence[];
  entries: Evidence[];
}

/**
 * Judges a claim by its best evidence first: sources, then tool results, then the entries that it relies on.
 * Those entries can contradict it and can show that it invented nothing, but never make it supported.
 */
export async function weigh(exhibits: Exhibits, check: (evidence: Evidence[]) => Promise<Finding>): Promise<Weighed> {
  const { sources, problems, toolResults, entries } = exhibits;
  const unread = problems.join(" ");
  let best: Weighed | undefined;
  for (const [basis, added, evidence] of [
    ["sources", sources, sources],
    ["writer's word", toolResults, [...sources, ...toolResults]],
  ] as const) {
    if (added.length === 0) continue;
    best = weighed(await check([...evidence]), basis);
    if (basis === "writer's word" && best.verdict === "supported") {
      return { ...best, reason: `${best.reason} (by a stored tool result, which is the writer's word)` };
    }
    if (best.verdict === "supported" || best.verdict === "contradicted" || best.retryable) return best;
  }
  // What is missing from the sources that were read may be in one that was not.
  const cannotSay = (reason: string, from: Weighed | undefined): Weighed => ({
    ...{ basis: "none", judge: "none", retryable: false, ...from },
    verdict: "unverifiable",
    reason,
    parts: (from?.parts ?? []).map((part) =>
      part.verdict === "supported" && from?.basis === "sources" ? part : { ...part, verdict: "unverifiable" },
    ),
  });
  if (entries.length > 0) {
    const withEntries = weighed(await check([...sources, ...toolResults, ...entries]), "entries");
    if (withEntries.verdict === "contradicted" || withEntries.retryable) return withEntries;
    if (withEntries.verdict === "supported") {
      const echoed = [
        ...new Set(withEntries.parts.flatMap(({ evidenceId }) => (evidenceId?.startsWith("#") ? [evidenceId] : []))),
      ];
      return cannotSay(
        `It agrees with ${echoed.join(", ") || "the entries it relies on"}, but no source that was read bears that out. ${unread}`.trim(),
        withEntries,
      );
    }
    if (!best || withEntries.verdict === "unverifiable") best = withEntries;
  }
  if (problems.length > 0) return cannotSay(unread, best);
  return best ?? cannotSay("It cites no source and relies on no entry.", undefined);
}

function weighed({ verdict, reason, parts, judge }: Finding, basis: Weighed["basis"]): Weighed {
  return { verdict, reason, parts, judge, basis, retryable: false };
}
