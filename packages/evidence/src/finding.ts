import { isSuspect } from "@swarmboard/core";
import type { Document } from "@swarmboard/sources";

/**
 * - `contradicted`: the evidence says otherwise.
 * - `unsupported`: the claim has specifics that the evidence lacks.
 * - `unverifiable`: this judge cannot settle it.
 */
export type Verdict = "supported" | "contradicted" | "unsupported" | "unverifiable";

/** Most trusted first: a source fetched again, a writer's stored tool result, an entry that the claim relies on. */
export const evidenceKinds = ["source", "tool", "entry"] as const;
export type EvidenceKind = (typeof evidenceKinds)[number];

export interface Evidence {
  id: string;
  kind: EvidenceKind;
  document: Document;
  /** The number by which the claim's markers cite it: 2 for `[2]`. */
  citation?: number | undefined;
}

/** UTF-16 offsets, the end excluded. */
export interface Span {
  start: number;
  end: number;
}

export interface PartFinding {
  /** One sentence of the claim, verbatim. */
  text: string;
  verdict: Verdict;
  /** From 0 to 1: how likely it is to be wrong. */
  risk: number;
  /** For a person. It quotes the claim and the evidence, so it is untrusted text. */
  reason: string;
  /** A heading, lead-in, piece of advice or remark about the source. It counts as supported, by no passage. */
  remark?: boolean;
  /** The evidence that decided it. If that took several, the least trusted of them. */
  evidenceId?: string;
  /** Verbatim from the evidence, and bounded. */
  passage?: string;
  /** Every quotation that a model gave for it and that was found in the evidence. */
  quotations?: { evidenceId: string; text: string }[];
  /** The difference, within `text`. */
  claimSpan?: Span;
  /** The difference, within `passage`. */
  passageSpan?: Span;
}

export interface JudgeUsage {
  model: string;
  requests: number;
  inputTokens: number;
  outputTokens: number;
}

export interface Finding {
  verdict: Verdict;
  /** True when the verdict is `contradicted` or `unsupported`. */
  suspect: boolean;
  /** From 0 to 1: how likely it is that some part is wrong. */
  risk: number;
  reason: string;
  parts: PartFinding[];
  /** Name and version, such as `rules/2`. */
  judge: string;
  /** What a chat model was asked for it. */
  usage?: JudgeUsage;
}

export interface CheckOptions {
  /** What the claim answers. It is context, and never evidence. */
  question?: string | undefined;
  signal?: AbortSignal | undefined;
}

export interface Judge {
  name: string;
  /**
   * The finding before any thresholds: see `applyThresholds`. Rejects when `signal` aborts, and with a `JudgeError`
   * when the judge's model does not answer, so that an outage is never a verdict.
   */
  check(claim: string, evidence: Evidence[], options?: CheckOptions): Promise<Finding>;
  close(): Promise<void>;
}

/** The risk of what was not checked, or could not be settled either way. */
export const unknownRisk = 0.5;

const worstFirst: Verdict[] = ["contradicted", "unsupported", "unverifiable", "supported"];

/** Of the items with the worst verdict, the first with the highest risk. */
export function worst<T extends { verdict: Verdict; risk?: number }>(items: T[]): T | undefined {
  const rank = ({ verdict }: T): number => worstFirst.indexOf(verdict);
  return items.toSorted((a, b) => rank(a) - rank(b) || (b.risk ?? 0) - (a.risk ?? 0))[0];
}

export function unsettled(text: string, reason: string): PartFinding {
  return { text, verdict: "unverifiable", risk: unknownRisk, reason };
}

/** A claim is as good as its worst part. Remarks alone support nothing. */
export function conclude(
  parts: PartFinding[],
  judge: string,
  risk: number = Math.max(0, ...parts.map((part) => part.risk)),
): Finding {
  const statements = parts.filter((part) => !(part.remark && part.verdict === "supported"));
  const decisive = worst(statements);
  if (!decisive) {
    const reason = parts.length > 0 ? "it states nothing that a source could bear out" : "the claim is empty";
    return { verdict: "unverifiable", suspect: false, risk, reason, parts, judge };
  }
  const { verdict } = decisive;
  const supported = statements.filter((part) => part.verdict === "supported").length;
  let { reason } = decisive;
  if (verdict === "supported" && supported > 1) reason = `the source supports all ${supported} parts`;
  if (verdict === "unverifiable" && supported > 0) reason += ` (${supported} of ${statements.length} parts supported)`;
  return { verdict, suspect: isSuspect(verdict), risk, reason, parts, judge };
}

/** The first of the items of the least trusted kind. */
export function leastTrusted<T extends { kind: EvidenceKind }>(items: T[]): T | undefined {
  return items.toSorted((a, b) => evidenceKinds.indexOf(b.kind) - evidenceKinds.indexOf(a.kind))[0];
}
