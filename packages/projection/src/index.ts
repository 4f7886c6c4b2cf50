export { BoardState, summaryOf, type VerdictSummary } from "./board-state.ts";
export { type CaseList, type CaseReason, caseReasons, listOf } from "./cases.ts";
export { Database } from "./database.ts";
export type { Listener, Module, StoredNote } from "./module.ts";
export { objection } from "./objection.ts";
export { policyAction } from "./policy.ts";
export { Projection, type ProjectionSource } from "./projection.ts";
export type { Query, Table } from "./table.ts";
export { withProjection } from "./with-projection.ts";
