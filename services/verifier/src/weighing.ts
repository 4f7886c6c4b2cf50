// Turns a judge's finding into a verdict, by what kind of evidence bore it out and what could not be read. Pure.
import type { Verdict } from "@swarmboard/core";
import {
  applyThresholds,
  type Evidence,
  type EvidenceKind,
  evidenceKinds,
  type Finding,
  type Thresholds,
  unknownRisk,
} from "@swarmboard/evidence";

export type Weighed = Pick<Verdict, "verdict" | "reason" | "basis" | "parts" | "judge" | "usage"> & { risk: number };

export interface Circumstances {
  evidence: Pick<Evidence, "id" | "kind">[];
  /** A sentence for each source, or part of one, that was not read. */
  unread: string[];
  /** The entry's own sources that lack the words that it quotes from them. */
  misquoted: { uri: string; isWhole: boolean }[];
  thresholds: Thresholds;
}

const bases = { source: "sources", tool: "writer's word", entry: "entries" } as const;

/** There is no finding if there was no evidence to judge by. */
export function weigh(finding: Finding | undefined, circumstances: Circumstances): Weighed {
  const unread = circumstances.unread.join(" ");
  if (!finding) {
    const reason = unread || "It cites no source and relies on no entry.";
    return { verdict: "unverifiable", risk: unknownRisk, reason, basis: "none", parts: [], judge: "none" };
  }
  const weighed = byEvidence(applyThresholds(finding, circumstances.thresholds), circumstances.evidence, unread);
  if (weighed.verdict === "contradicted") return weighed;
  const invented = circumstances.misquoted.find(({ isWhole }) => isWhole);
  if (invented) {
    return {
      ...weighed,
      verdict: "unsupported",
      risk: 1,
      basis: "sources",
      reason: `Its quote is not in ${invented.uri}.`,
    };
  }
  const [unfound] = circumstances.misquoted;
  return unfound ? cannotSay(weighed, `Its quote is not in what was read of ${unfound.uri}. ${unread}`) : weighed;
}

function byEvidence(finding: Finding, evidence: Circumstances["evidence"], unread: string): Weighed {
  const { verdict, risk, reason, parts, judge } = finding;
  const usage = finding.usage && {
    requests: finding.usage.requests,
    inputTokens: finding.usage.inputTokens,
    outputTokens: finding.usage.outputTokens,
  };
  const kinds = evidenceKinds.filter((kind) => evidence.some((item) => item.kind === kind));
  const kindOf = (id: string | undefined): EvidenceKind | undefined => evidence.find((item) => item.id === id)?.kind;
  const deciding = parts.filter((part) => part.verdict === verdict && !(part.remark && verdict === "supported"));
  // Support counts for as little as its least trusted evidence, and a part that names none is trusted least.
  const used = deciding.map(({ evidenceId }) => kindOf(evidenceId) ?? kinds.at(verdict === "supported" ? -1 : 0));
  const kind =
    verdict === "supported"
      ? (evidenceKinds.findLast((item) => used.includes(item)) ?? kinds.at(-1))
      : (evidenceKinds.find((item) => used.includes(item)) ?? kinds[0]);
  const weighed: Weighed = { verdict, risk, reason, parts, judge, usage, basis: kind ? bases[kind] : "none" };

  if (verdict === "supported" && kind === "tool") {
    return { ...weighed, reason: `${reason} (by a stored tool result, which is the writer's word)` };
  }
  if (verdict === "supported" && kind === "entry") {
    const echoes = deciding.filter(({ evidenceId }) => (kindOf(evidenceId) ?? "entry") === "entry");
    const names = [...new Set(echoes.flatMap(({ evidenceId }) => evidenceId ?? []))].join(", ");
    const agrees = `It agrees with ${names || "the entries it relies on"}, but no source that was read bears that out.`;
    return cannotSay(weighed, `${agrees} ${unread}`, echoes);
  }
  // What the evidence lacks may be in what was not read.
  if (unread && (verdict === "unsupported" || verdict === "unverifiable")) {
    return cannotSay(weighed, `${unread} In what was read: ${reason}`);
  }
  return weighed;
}

function cannotSay(weighed: Weighed, reason: string, echoes: Verdict["parts"] = []): Weighed {
  const open = { verdict: "unverifiable", risk: unknownRisk } as const;
  const parts = weighed.parts.map((part) => {
    if (echoes.includes(part)) return { ...part, ...open, reason: "an entry says this, but no source that was read" };
    return part.verdict === "unsupported" ? { ...part, ...open } : part;
  });
  const risk = weighed.verdict === "unverifiable" ? weighed.risk : unknownRisk;
  return { ...weighed, verdict: "unverifiable", risk, reason: reason.trim(), parts };
}
