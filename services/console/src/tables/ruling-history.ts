import { ascending, type BoardRecord, builtIn } from "@swarmboard/core";
import type { Database, Listener, StoredNote, Table } from "@swarmboard/projection";
import type { RulingRecord } from "../api/shapes.ts";

/** A ruling or a reviewer's correction. Who made it and why stays in its note, on the verdict stream. */
export interface PastRuling extends Omit<RulingRecord, "reviewer" | "reason" | "requestId"> {
  isByPolicy: boolean;
  noteHash?: string | undefined;
}

const perEntryMax = 50;
const targetsShownMax = 20;

export class RulingHistory implements Listener {
  static readonly version = "ruling history 2";
  private readonly rulings: Table<number, PastRuling>;
  private readonly byEntry: Table<number, number[]>;
  /** The rulings that people made. */
  private readonly people: Table<number, true>;
  private readonly latest: Table<string, number>;
  private readonly notesByHash: Table<string, number>;
  /** By the entry corrected. Nothing on the board names a correction's note. */
  private readonly correctionNotes: Table<number, { seq: number; storedAt: string }[]>;

  constructor(db: Database) {
    this.rulings = db.bySeq("history");
    this.byEntry = db.bySeq("history_by_entry");
    this.people = db.bySeq("history_by_people");
    this.latest = db.byName("history_latest");
    this.notesByHash = db.byName("notes");
    this.correctionNotes = db.bySeq("correction_notes");
  }

  /** The number of the latest ruling or correction by a person, or 0. */
  get lastByPerson(): number {
    return this.latest.get("person") ?? 0;
  }

  get(seq: number): PastRuling | undefined {
    return this.rulings.get(seq);
  }

  /** People's latest between two positions, oldest first. With `on`, only those on one of these entries. */
  byPeople(
    { on, after, before }: { on: number[] | undefined; after: number; before: number },
    countMax: number,
  ): PastRuling[] {
    const seqs = on
      ? [...new Set(on.flatMap((seq) => this.byEntry.get(seq) ?? []))].sort(ascending)
      : this.people.keys();
    return this.read(
      seqs.filter((seq) => seq > after && seq < before && (!on || this.people.has(seq))).slice(-countMax),
    );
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
    const { action, by, undo, erase, note: noteHash } = record.ruling;
    // Policy opens and ends disputes as entries come and go, which decides nothing.
    if (action === "dispute" || (action === "settle" && by === "policy")) return;
    // An undo is several rulings, and is shown as its first.
    if (by === "spread" || (action === "release" && by === "policy") || (undo && action !== "restore")) return;
    const all = record.ruling.targets.map((target) => target.seq);
    const shown = {
      action: erase ? "erase" : undo ? "undo" : action,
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
    this.rulings.set(ruling.seq, ruling);
    for (const seq of entries)
      this.byEntry.set(seq, [...(this.byEntry.get(seq) ?? []), ruling.seq].slice(-perEntryMax));
    if (ruling.isByPolicy) return;
    this.people.set(ruling.seq, true);
    this.latest.set("person", ruling.seq);
  }

  private read(seqs: readonly number[] = []): PastRuling[] {
    return seqs.flatMap((seq) => this.rulings.get(seq) ?? []);
  }
}
