export { askReview, pulseMethod, type Reply, requestIdHeader } from "./ask-review.ts";
export { type Erasure, erasureSchema } from "./erasure.ts";
export { renderReport } from "./render-report.ts";
export { type Report, readReport, requireReportable } from "./report.ts";
export { describeDisputes, describeWithdrawal } from "./report-document.ts";
export { describeRuling } from "./report-rulings.ts";
export type { Answers, Decision, Effect, Method, Request, RequestInput } from "./requests.ts";
export { listedMax, requestSchemas } from "./requests.ts";
