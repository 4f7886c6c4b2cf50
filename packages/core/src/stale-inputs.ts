import type { Link } from "./entry.ts";
import { dependenciesOf, isCorrectionOrRepair } from "./lineage.ts";

/** An entry that repair has not reached: it relies on `input`, whose correction or repair is `replacement`. */
export interface StaleInput {
  entry: Link;
  input: Link;
  replacement: Link;
}

/**
 * `basis` is some entries and all that they rely on. `nextOf` gives the version that superseded one, if any has.
 * An entry that relies on the replacement too has taken it into account, and so has one that the replacement relies on.
 */
export function staleInputs<Item extends Link>(
  basis: readonly Item[],
  nextOf: (item: Item) => Link | undefined,
): StaleInput[] {
  const replaced = new Map<number, Omit<StaleInput, "entry">>();
  for (const input of basis) {
    const replacement = nextOf(input);
    if (replacement && isCorrectionOrRepair(replacement)) replaced.set(input.seq, { input, replacement });
  }
  if (replaced.size === 0) return [];
  const parents = new Map(basis.map((item) => [item.seq, dependenciesOf(item)]));
  const ancestries = new Map<number, Set<number>>();
  const ancestryOf = (seq: number): Set<number> => {
    const known = ancestries.get(seq);
    if (known) return known;
    const found = new Set([seq]);
    for (const child of found) for (const parent of parents.get(child) ?? []) found.add(parent);
    ancestries.set(seq, found);
    return found;
  };
  const areRelated = (a: number, b: number): boolean =>
    parents.has(b) && ancestryOf(Math.max(a, b)).has(Math.min(a, b));
  return basis.flatMap((entry) =>
    dependenciesOf(entry).flatMap((seq) => {
      const found = replaced.get(seq);
      return found && !areRelated(entry.seq, found.replacement.seq) ? { entry, ...found } : [];
    }),
  );
}
