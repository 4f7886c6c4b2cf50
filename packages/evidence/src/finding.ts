/**
 * - `contradicted`: the evidence says otherwise.
 * - `unsupported`: the claim has specifics that the evidence lacks.
 * - `unverifiable`: this judge cannot settle it, or its model is unreachable.
 */
export type Verdict = "supported" | "contradicted" | "unsupported" | "unverifiable";

export interface Evidence {
  id: string;
  text: string;
}

/** UTF-16 offsets, the end excluded. */
export interface Span {
  start: number;
  end: number;
}

export interface PartFinding {
  /** This part of the claim, verbatim. */
  text: string;
  verdict: Verdict;
  /** For a person. It quotes the claim and the evidence, so it is untrusted text. */
  reason: string;
  evidenceId?: string;
  /** Verbatim from the evidence, and bounded. */
  passage?: string;
  /** The difference, within `text`. */
  claimSpan?: Span;
  /** The difference, within `passage`. */
  passageSpan?: Span;
}

export interface Finding {
  verdict: Verdict;
  /** True when the verdict is `contradicted` or `unsupported`. */
  suspect: boolean;
  reason: string;
  parts: PartFinding[];
  /** Name and version, such as `rules/1`. */
  judge: string;
  /** Set after a model outage: the same check is worth another try. */
  retryable?: boolean;
}

export interface Judge {
  /** Rejects only when `signal` aborts. Any one piece of evidence is enough to support a part. */
  check(claim: string, evidence: Evidence[], signal?: AbortSignal): Promise<Finding>;
  close(): Promise<void>;
}

const worstFirst: Verdict[] = ["contradicted", "unsupported", "unverifiable", "supported"];

export function isSuspect(verdict: Verdict): boolean {
  return verdict === "contradicted" || verdict === "unsupported";
}

/** The first of the items with the worst verdict. */
export function worst<T extends { verdict: Verdict }>(items: T[]): T | undefined {
  return items.toSorted((a, b) => worstFirst.indexOf(a.verdict) - worstFirst.indexOf(b.verdict))[0];
}

/** A claim is as good as its worst part. */
export function conclude(parts: PartFinding[], judge: string): Finding {
  const decisive = worst(parts);
  if (!decisive) return { verdict: "unverifiable", suspect: false, reason: "the claim is empty", parts, judge };
  const { verdict } = decisive;
  const supported = parts.filter((part) => part.verdict === "supported").length;
  let { reason } = decisive;
  if (verdict === "supported" && parts.length > 1) reason = `the source supports all ${parts.length} parts`;
  if (verdict === "unverifiable" && supported > 0) reason += ` (${supported} of ${parts.length} parts supported)`;
  return { verdict, suspect: isSuspect(verdict), reason, parts, judge };
}
