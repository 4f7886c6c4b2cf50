import { dependenciesOf } from "./lineage.ts";
import type { Source } from "./provenance.ts";
import { staleInputs } from "./stale-inputs.ts";
import { ascending, type Entry } from "./standing.ts";

/** Why an output should not be acted on: something that it is or rests on. */
export interface Withdrawal {
  seq: number;
  cause: "retracted" | "flagged" | "corrected";
  /** It is flagged because its source has changed, and not as a mistake. */
  outdated?: true;
}

export interface ReportItem {
  entry: Entry;
  /** Its own, and those of everything it relies on. */
  sources: Source[];
  /** Empty if it stands. */
  withdrawals: Withdrawal[];
  /** What it is or rests on that is in an open conflict, and with which entries. Missing if nothing is. */
  disputes?: { seq: number; with: number[] }[];
}

/** `known` holds the task's entries and their ancestors. Outputs that were replaced are left out. */
export function buildReport(outputs: readonly Entry[], known: ReadonlyMap<number, Entry>): ReportItem[] {
  return outputs
    .filter(({ kind, supersededBy }) => kind === "entry" && supersededBy === undefined)
    .map((entry) => {
      const basis = new Set([entry]);
      for (const item of basis) for (const seq of dependenciesOf(item)) basis.add(known.get(seq) ?? item);
      const sources = new Map(
        [...basis].flatMap(({ provenance }) => provenance.sources).map((source) => [source.uri, source]),
      );
      // Until repair reaches it, an output still rests on the wrong form of a corrected entry.
      const corrected = staleInputs([...basis], ({ supersededBy = 0 }) => known.get(supersededBy));
      const withdrawals = [
        ...entry.retractions.map((seq): Withdrawal => ({ seq, cause: "retracted" })),
        ...entry.flags.map(
          (seq): Withdrawal => ({ seq, cause: "flagged", ...(entry.outdated?.includes(seq) && { outdated: true }) }),
        ),
        ...corrected.map(({ input }): Withdrawal => ({ seq: input.seq, cause: "corrected" })),
      ];
      const first = withdrawals.filter(
        ({ seq }, index) => withdrawals.findIndex((other) => other.seq === seq) === index,
      );
      const disputes = [...basis].flatMap(({ seq, disputed }) => (disputed ? { seq, with: disputed } : []));
      return {
        entry,
        sources: [...sources.values()],
        withdrawals: first.sort((a, b) => ascending(a.seq, b.seq)),
        ...(disputes.length > 0 && { disputes }),
      };
    });
}
