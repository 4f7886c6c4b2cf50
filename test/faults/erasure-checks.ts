// The checks of erasure. Like the rest of the checker, they import nothing of the product.
import type { History } from "./history.ts";

export const erasureChecks = {
  /** An order is binding, whatever its caller was told: it ends in a ruling, and no node keeps the key. */
  *unfinished_erasure(history: History) {
    const { ordered = [], keyless = [] } = history.erasure ?? {};
    const erased = erasuresOf(history);
    for (const { seq } of ordered) if (!erased.has(seq)) yield `#${seq} was ordered erased, and no ruling erases it`;
    for (const { node, seqs } of keyless) {
      for (const seq of erased.keys()) if (!seqs.includes(seq)) yield `${node} still has the key of the erased #${seq}`;
    }
  },

  /** Only what a client asked for is erased, in its name, and no other key is lost. */
  *wrong_erasure(history: History) {
    const { ordered = [], keyless = [] } = history.erasure ?? {};
    const erased = erasuresOf(history);
    const asked = history.operations.filter(({ kind, outcome }) => kind === "erase" && outcome !== "refused");
    for (const { seq, reviewer } of ordered) {
      if (!asked.some(({ id, target }) => id === reviewer && target === seq))
        yield `#${seq} was ordered erased for ${reviewer}, which did not ask for that or was refused`;
    }
    for (const seq of erased.keys())
      if (!ordered.some((order) => order.seq === seq)) yield `no note orders #${seq} erased`;
    for (const { node, seqs } of keyless) {
      for (const seq of seqs) if (!erased.has(seq)) yield `${node} has no key for #${seq}, which is not erased`;
    }
  },

  /** No later ruling names an erased entry, and no later read has its content. */
  *undone_erasure(history: History) {
    const erased = erasuresOf(history);
    for (const record of history.board) {
      if (record.type !== "standing" || record.by === "spread") continue;
      for (const seq of record.targets)
        if (record.seq > (erased.get(seq) ?? Infinity))
          yield `#${record.seq} rules "${record.action}" on the erased #${seq}`;
    }
    for (const { reader, position, standings, unreadable = [] } of history.readings) {
      for (const [seq] of standings) {
        if ((erased.get(seq) ?? Infinity) <= position && !unreadable.includes(seq))
          yield `${reader} read the content of the erased #${seq} at position ${position}`;
      }
    }
  },

  *unreadable_entry(history: History) {
    const erased = erasuresOf(history);
    for (const { reader, unreadable = [] } of history.readings) {
      for (const seq of unreadable) if (!erased.has(seq)) yield `${reader} could not read #${seq}, which is not erased`;
    }
  },
};

/** For each erased entry, the first ruling that erases it. */
export function erasuresOf({ board }: History): Map<number, number> {
  const erased = new Map<number, number>();
  for (const record of board) {
    if (record.type !== "standing" || !record.erase) continue;
    for (const seq of record.targets) if (!erased.has(seq)) erased.set(seq, record.seq);
  }
  return erased;
}
