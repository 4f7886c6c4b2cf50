import { createHash } from "node:crypto";

export interface Outcome {
  /** The label says that the source does not support the claim. */
  wrong: boolean;
  suspect: boolean;
  supported: boolean;
  risk: number;
}

/** Percentages, and the AUROC from 0 to 1. A figure whose denominator is empty is NaN. */
export function score(outcomes: Outcome[]) {
  const wrong = outcomes.filter((outcome) => outcome.wrong);
  const right = outcomes.filter((outcome) => !outcome.wrong);
  const share = (rows: Outcome[], field: "suspect" | "supported") =>
    (100 * rows.filter((row) => row[field]).length) / rows.length;
  // The chance that a wrong claim has a higher risk than a right one, with a tie counted as half.
  let ordered = 0;
  for (const a of wrong) for (const b of right) ordered += (Math.sign(a.risk - b.risk) + 1) / 2;
  return {
    wrongCaught: share(wrong, "suspect"),
    rightFlagged: share(right, "suspect"),
    rightSupported: share(right, "supported"),
    wrongSupported: share(wrong, "supported"),
    auroc: ordered / (wrong.length * right.length),
  };
}

const hash = (text: string): Buffer => createHash("sha256").update(text).digest();

/** Half of the sources, with all their claims, are only ever scored: nobody reads them while changing a judge. */
export function isHeldOut({ source }: { source: string }): boolean {
  return hash(source).readUInt8(0) % 2 === 1;
}

/** `size` rows, drawn evenly. The same seed gives the same rows, whatever their order in the file. */
export function sampleRows<Row extends { source: string; claim: string }>(
  rows: Row[],
  size: number,
  seed: string,
): Row[] {
  return rows
    .map((row) => ({ row, place: hash(`${seed}\n${row.source}\n${row.claim}`) }))
    .sort((a, b) => Buffer.compare(a.place, b.place))
    .slice(0, size)
    .map(({ row }) => row);
}
