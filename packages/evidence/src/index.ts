export type { Evidence, Finding, Judge, PartFinding, Span, Verdict } from "./finding.ts";
export { createJudge, type JudgeConfig } from "./judge.ts";
export { JudgeError } from "./judge-error.ts";
