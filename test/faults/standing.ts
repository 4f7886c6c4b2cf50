// Standing, worked out the slow way from parents and rulings. It shares no code with the product's fold, and
// ignores the lists of descendants that the review service puts in its rulings.
import type { Stored, StoredEntry } from "./history.ts";

export function standingsAt(board: readonly Stored[], position: number): Map<number, string> {
  const ruled = new Map<number, string>();
  const released = new Set<number>();
  const entries: StoredEntry[] = [];
  for (const record of board) {
    if (record.seq > position) break;
    if (record.type === "entry" && record.kind !== "receipt") entries.push(record);
    if (record.type !== "standing" || record.by === "spread") continue;
    for (const seq of record.targets) {
      if (record.action === "release") released.add(seq);
      else ruled.set(seq, record.action);
    }
  }

  const standings = new Map<number, string>();
  const flagged = new Set<number>();
  const next = new Map<number, StoredEntry>();
  const isStruck = (seq: number) => standings.get(seq) === "retracted" || standings.get(seq) === "tainted";
  for (const entry of entries) {
    const { seq, supersedes } = entry;
    const parents = entry.reliesOn.filter((parent) => parent !== supersedes?.seq || supersedes.reason === "update");
    if (ruled.get(seq) === "flag" || parents.some((parent) => flagged.has(parent))) flagged.add(seq);
    if (ruled.get(seq) === "retract") standings.set(seq, "retracted");
    else if (parents.some(isStruck)) standings.set(seq, "tainted");
    else if (entry.topic === "notices" && entry.kind === "entry" && !released.has(seq)) standings.set(seq, "held");
    if (!supersedes) continue;
    let last = supersedes.seq;
    for (let later = next.get(last); later; later = next.get(last)) last = later.seq;
    next.set(last, entry);
  }

  const hidden = new Set(standings.keys());
  for (const { seq } of entries.filter((entry) => !hidden.has(entry.seq))) {
    let later = next.get(seq);
    while (later && hidden.has(later.seq) && later.supersedes?.reason !== "repair") later = next.get(later.seq);
    standings.set(seq, later ? "superseded" : flagged.has(seq) ? "flagged" : "live");
  }
  return standings;
}
