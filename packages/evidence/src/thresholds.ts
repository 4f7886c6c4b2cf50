import { isSuspect } from "@swarmboard/core";
import { conclude, type Finding, type Verdict } from "./finding.ts";

export interface Thresholds {
  /** At this risk or above, a claim is suspect. */
  flag: number;
  /** At this risk or below, a claim that the judge found supported stays so. */
  release: number;
}

export const defaultThresholds: Thresholds = { flag: 0.7, release: 0.3 };

/** What lies between the thresholds is `unverifiable`, for a person. No threshold makes anything `supported`. */
export function applyThresholds(finding: Finding, thresholds: Thresholds = defaultThresholds): Finding {
  const parts = finding.parts.map((part) => {
    const verdict = verdictAt(part, thresholds);
    const isDoubted = part.verdict === "supported" && verdict !== "supported";
    return { ...part, verdict, reason: isDoubted ? doubt(part) : part.reason };
  });
  const verdict = verdictAt(finding, thresholds);
  const byParts = conclude(parts, finding.judge, finding.risk);
  // The part that decided may be one that the thresholds have just set aside.
  const isChanged = parts.some((part, at) => part.verdict !== finding.parts[at]?.verdict);
  if (isChanged && isSuspect(verdict) && byParts.suspect) return { ...finding, ...byParts };
  let { reason } = finding;
  if (finding.verdict === "supported" && verdict !== "supported") {
    reason = byParts.verdict === "supported" || parts.length === 0 ? doubt(finding) : byParts.reason;
  }
  return { ...finding, verdict, suspect: isSuspect(verdict), reason, parts };
}

function verdictAt({ verdict, risk }: Pick<Finding, "verdict" | "risk">, { flag, release }: Thresholds): Verdict {
  if (risk >= flag) return isSuspect(verdict) ? verdict : "unsupported";
  return verdict === "supported" && risk <= release ? verdict : "unverifiable";
}

function doubt({ risk }: Pick<Finding, "risk">): string {
  return `the judge found no fault, but puts the risk at ${risk}`;
}
