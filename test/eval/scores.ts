export interface Outcome {
  /** The label says that the source does not support the claim. */
  wrong: boolean;
  suspect: boolean;
  supported: boolean;
}

/** Percentages. One whose denominator is empty is NaN. */
export function score(outcomes: Outcome[]) {
  const wrong = outcomes.filter((outcome) => outcome.wrong);
  const right = outcomes.filter((outcome) => !outcome.wrong);
  const share = (rows: Outcome[], field: "suspect" | "supported") =>
    (100 * rows.filter((row) => row[field]).length) / rows.length;
  const [caught, falseAlarms] = [share(wrong, "suspect"), share(right, "suspect")];
  return {
    balancedAccuracy: (caught + 100 - falseAlarms) / 2,
    caught,
    falseAlarms,
    rightSupported: share(right, "supported"),
    wrongSupported: share(wrong, "supported"),
  };
}
