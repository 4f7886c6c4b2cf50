export { askReview, pulseMethod, type Reply } from "./ask-review.ts";
export { type Report, readReport } from "./report.ts";
export type { Answers, Decision, Effect, Method, Request, RequestInput } from "./requests.ts";
export { listedMax, requestSchemas } from "./requests.ts";
