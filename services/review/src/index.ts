export { askReview } from "./operator-line.ts";
export { type Report, readReport } from "./reporting.ts";
export type { Answers, Decision, RequestInput } from "./requests.ts";
export { serveReview } from "./service.ts";
