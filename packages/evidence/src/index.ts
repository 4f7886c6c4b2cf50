export type { Claim, Comparer, Comparison } from "./conflicts/clash.ts";
export { createComparer } from "./conflicts/comparer.ts";
export type {
  CheckOptions,
  Evidence,
  EvidenceKind,
  Finding,
  Judge,
  JudgeUsage,
  PartFinding,
  Span,
  Verdict,
} from "./finding.ts";
export { conclude, evidenceKinds, leastTrusted, unknownRisk } from "./finding.ts";
export { createJudge, type JudgeConfig, type JudgeOptions } from "./judge.ts";
export { JudgeError } from "./judge-error.ts";
export type { CustomFinding, CustomJudge } from "./module-judge.ts";
export { QuotableText } from "./quotation.ts";
export { judgeSteps, type RunStep } from "./steps.ts";
export { applyThresholds, defaultThresholds, type Thresholds } from "./thresholds.ts";
