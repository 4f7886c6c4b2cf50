import { type BoardRecord, builtIn } from "@swarmboard/core";
import type { Database, Listener, StoredNote, Table } from "@swarmboard/projection";
import type { RulingRecord } from "../api/shapes.ts";

/** A ruling or a reviewer's correction. Who made it and why stays in its note, on the verdict stream. */
export interface PastRuling extends Omit<RulingRecord, "reviewer" | "reason"> {
  isByPolicy: boolean;
  noteHash?: string | undefined;
}

const recentMax = 100;
const perEntryMax = 50;
const targetsShownMax = 20;

export class RulingHistory implements Listener {
  static readonly version = "ruling history 1";
  private readonly rulings: Table<number, PastRuling>;
  private readonly byEntry: Table<number, number[]>;
  private readonly lists: Table<string, number[]>;
  private readonly notesByHash: Table<string, number>;
  /** By the entry corrected. Nothing on the board names a correction's note. */
  private readonly correctionNotes: Table<number, { seq: number; storedAt: string }[]>;

  constructor(db: Database) {
    this.rulings = db.bySeq("history");
    this.byEntry = db.bySeq("history_by_entry");
    this.lists = db.byName("history_lists");
    this.notesByHash = db.byName("notes");
    this.correctionNotes = db.bySeq("correction_notes");
  }

  /** The number of the latest ruling or correction by a person, or 0. */
  get lastByPerson(): number {
    return this.lists.get("people")?.at(-1) ?? 0;
  }

  /** People's latest, oldest first. */
  recent(): PastRuling[] {
    return this.read(this.lists.get("people"));
  }

  /** The latest on one entry, oldest first. */
  on(seq: number): PastRuling[] {
    return this.read(this.byEntry.get(seq));
  }

  /** Where its note is on the verdict stream. */
  notePosition({ action, targets: [corrected = 0], noteHash = "", storedAt }: PastRuling): number | undefined {
    if (action !== "correct") return this.notesByHash.get(noteHash);
    return this.correctionNotes.get(corrected)?.findLast((note) => note.storedAt <= storedAt)?.seq;
  }

  onRecord(record: BoardRecord): void {
    const { seq, storedAt } = record;
    if (record.type === "entry" && record.entry.writer === builtIn.review && record.entry.supersedes) {
      const targets = [record.entry.supersedes.seq];
      this.add({ seq, storedAt, action: "correct", targets, targetCount: 1, isByPolicy: false }, [...targets, seq]);
    }
    if (record.type !== "standing") return;
    const { action, by, undo, note: noteHash } = record.ruling;
    // Policy opens and ends disputes as entries come and go, which decides nothing.
    if (action === "dispute" || (action === "settle" && by === "policy")) return;
    // An undo is several rulings, and is shown as its first.
    if (by === "spread" || (action === "release" && by === "policy") || (undo && action !== "restore")) return;
    const all = record.ruling.targets.map((target) => target.seq);
    const shown = {
      action: undo ? "undo" : action,
      targets: all.slice(0, targetsShownMax),
      targetCount: all.length,
    } as const;
    this.add({ seq, storedAt, ...shown, noteHash, isByPolicy: by === "policy" }, all);
  }

  onNote({ hash, seq, storedAt, corrects }: StoredNote): void {
    if (corrects === undefined) this.notesByHash.set(hash, seq);
    else this.correctionNotes.set(corrects, [...(this.correctionNotes.get(corrects) ?? []), { seq, storedAt }]);
  }

  private add(ruling: PastRuling, entries: readonly number[]): void {
    const extended = (list: number[] | undefined, max: number): number[] => [...(list ?? []), ruling.seq].slice(-max);
    this.rulings.set(ruling.seq, ruling);
    for (const seq of entries) this.byEntry.set(seq, extended(this.byEntry.get(seq), perEntryMax));
    if (!ruling.isByPolicy) this.lists.set("people", extended(this.lists.get("people"), recentMax));
  }

  private read(seqs: readonly number[] = []): PastRuling[] {
    return seqs.flatMap((seq) => this.rulings.get(seq) ?? []);
  }
}
