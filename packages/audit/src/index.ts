export { readBrokerFacts } from "./broker-facts.ts";
export { grown, leafOf, missingLeaf, openCheckpoint, signCheckpoint, withPlainSubject } from "./checkpoint.ts";
export { type DesignCheck, reviewDesign } from "./design-review.ts";
export { exportLines } from "./export-format.ts";
export type { Finding } from "./finding.ts";
export { auditExport, auditHistory, type HistoryReport, type Pins } from "./history-audit.ts";
export { readHistory } from "./live-history.ts";
export { Tree } from "./tree.ts";
