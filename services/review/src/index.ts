export type { DecisionDetail, DecisionList } from "./console/decisions.ts";
export type {
  Card,
  CaseFile,
  EntriesPage,
  Health,
  InboxPage,
  LineageGraph,
  Outcome,
  Row,
  RulingRecord,
  Status,
} from "./console/shapes.ts";
export type { TaskReport } from "./console/task-report.ts";
export { serveReview } from "./service.ts";
