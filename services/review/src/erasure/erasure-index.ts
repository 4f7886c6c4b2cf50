import { type BoardRecord, builtIn, type Link } from "@swarmboard/core";
import type { BoardState, Database, Listener, StoredNote, Table } from "@swarmboard/projection";

const questionsTopic = "consensus/questions";

/** What erasing needs to look up. It holds positions, hashes and the ids of keys. */
export class ErasureIndex implements Listener {
  static readonly version = "erasure 1";
  /** The notes that order an erasure, by their position in the verdict stream. */
  readonly orders: Table<number, true>;
  /** Copies of erased entries that are not erased themselves, because they landed too late for the order. */
  readonly lateCopies: Table<number, true>;
  private readonly state: BoardState;
  private readonly usedKeys: Table<number, true>;
  private readonly noteHashes: Table<number, string[]>;
  private readonly noteKeys: Table<string, string>;
  private readonly correctionNoteKeys: Table<number, string[]>;

  constructor(db: Database, state: BoardState) {
    this.state = state;
    this.orders = db.bySeq("erasure_orders");
    this.lateCopies = db.bySeq("late_copies");
    this.usedKeys = db.bySeq("used_keys");
    this.noteHashes = db.bySeq("note_hashes");
    this.noteKeys = db.byName("note_keys");
    this.correctionNoteKeys = db.bySeq("correction_note_keys");
  }

  onRecord(record: BoardRecord): void {
    const { rulings } = this.state;
    if (record.type === "entry" && record.keyName) {
      this.usedKeys.set(shortId(record.keyName.id), true);
      if (originalsOf(record.entry).some((seq) => rulings.isErased(seq))) this.lateCopies.set(record.seq, true);
    } else if (record.type === "standing" && record.seq > rulings.erasableFrom) {
      const { erase, note, targets } = record.ruling;
      for (const { seq } of targets) {
        if (note && !erase) this.noteHashes.set(seq, [...(this.noteHashes.get(seq) ?? []), note]);
        if (!erase) continue;
        this.lateCopies.delete(seq);
        for (const copy of this.copiesOf(seq)) if (!rulings.isErased(copy)) this.lateCopies.set(copy, true);
      }
    }
  }

  onNote({ seq, hash, action, keyId, corrects }: StoredNote): void {
    if (action === "erase") this.orders.set(seq, true);
    if (keyId === undefined) return;
    this.usedKeys.set(shortId(keyId), true);
    if (corrects === undefined) this.noteKeys.set(hash, keyId);
    else this.correctionNoteKeys.set(corrects, [...(this.correctionNoteKeys.get(corrects) ?? []), keyId]);
  }

  /** Whether an entry that counts, or a note, is encrypted under the key. In rare cases it says so of another too. */
  isUsed(keyId: string): boolean {
    return this.usedKeys.has(shortId(keyId));
  }

  /** The entries into which Swarmboard itself copied this one. */
  copiesOf(seq: number): number[] {
    const { descendants } = this.state;
    const later = [...descendants.dependents(seq), ...descendants.viewers(seq)];
    return later.filter((link) => originalsOf(link).includes(seq)).map((link) => link.seq);
  }

  /** The keys of reviewers' notes on the entry. A correction's note is on both entries. */
  noteKeysOn({ seq, writer, supersedes }: Link): string[] {
    const corrected = writer === builtIn.review && supersedes ? [seq, supersedes.seq] : [seq];
    return [
      ...(this.noteHashes.get(seq) ?? []).flatMap((hash) => this.noteKeys.get(hash) ?? []),
      ...corrected.flatMap((item) => this.correctionNoteKeys.get(item) ?? []),
    ];
  }
}

/** The coordinator copies a submission, and review quotes two conflicting claims when it asks the members. */
function originalsOf({ kind, writer, topic, run, saw }: Link): readonly number[] {
  if (kind !== "entry") return [];
  if (writer === builtIn.coordinator && run) return [run.trigger];
  return writer === builtIn.review && topic === questionsTopic ? saw : [];
}

function shortId(keyId: string): number {
  return Number.parseInt(keyId.slice(0, 12), 16);
}
