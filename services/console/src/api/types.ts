// The API's answers, as the web app sees them.
export type { Erasure } from "@swarmboard/operator";
export type { DecisionDetail, DecisionList } from "./decisions.ts";
export type {
  Card,
  CaseFile,
  EntriesPage,
  Health,
  InboxPage,
  LineageGraph,
  Row,
  RulingRecord,
  RulingResult,
  Status,
} from "./shapes.ts";
export type { Summaries } from "./summaries.ts";
export type { TaskReport } from "./task-report.ts";
export type { Task, TaskList } from "./tasks.ts";
