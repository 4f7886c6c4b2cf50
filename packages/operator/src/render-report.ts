import type { Connection } from "@swarmboard/board";
import { type CheckedReport, readCheckedReport } from "./report.ts";
import { documentOf } from "./report-document.ts";
import { htmlOf } from "./report-html.ts";
import { markdownOf } from "./report-markdown.ts";

export interface ReportOptions {
  format: "markdown" | "html";
  /** Whether a withdrawal says which reviewer ruled, and why. Default: true. */
  reviewerNotes?: boolean | undefined;
}

/** One document for a task, or for several. It holds the verifier's words, so it is for people and never for agents. */
export async function renderReport(
  connection: Connection,
  tasks: string | null | readonly (string | null)[],
  { format, reviewerNotes }: ReportOptions,
): Promise<string> {
  const reports: CheckedReport[] = [];
  for (const task of [tasks].flat()) reports.push(await readCheckedReport(connection, task, { reviewerNotes }));
  return (format === "html" ? htmlOf : markdownOf)(documentOf(reports));
}
