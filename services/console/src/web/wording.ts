import type { Card } from "./api.ts";

export function number(count: number): string {
  return count.toLocaleString("en");
}

export function counted(count: number, one: string, several = `${one}s`): string {
  return `${number(count)} ${count === 1 ? one : several}`;
}

export function percent(part: number, whole: number): string {
  if (whole === 0) return "–";
  return part === 0 ? "0%" : `${((100 * part) / whole).toFixed(1)}%`;
}

export function ago(time: string): string {
  const minutes = Math.floor((Date.now() - new Date(time).getTime()) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });
}

/** `no_quorum` as "No quorum". */
export function spoken(code: string): string {
  return sentenceCase(code.replaceAll("_", " "));
}

export function sentenceCase(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `{ done: 2, failed: 0 }` as "2 done". */
export function listCounts(counts: Record<string, number>): string {
  return Object.entries(counts)
    .flatMap(([name, count]) => (count > 0 ? `${number(count)} ${name}` : []))
    .join(", ");
}

/** Whose words an entry holds. On a sequential topic, the coordinator only writes them down. */
export function authorOf({ writer, submitter }: Pick<Card, "writer" | "submitter">): string {
  return submitter ?? writer;
}

export const pastTense = {
  flag: "flagged",
  dismiss: "dismissed",
  release: "released",
  retract: "retracted",
  restore: "restored",
  undo: "brought back",
  correct: "corrected",
  erase: "erased",
  settle: "settled the conflict of",
} as const;

/** For the reasons that a card's badges do not already show. */
export const caseReasonLabels: Record<string, string | undefined> = {
  no_claim: "Lacks its claim fields",
  replaced_correction: "Replaced a correction",
};
