import { type BoardRecord, isErasable, keyIdOf } from "@swarmboard/core";
import type { HistoryItem } from "./export-format.ts";
import type { Finding } from "./finding.ts";

export interface EncryptionReport {
  /** The charter that made the board erasable. Entries before it are plain text. */
  from: number;
  encrypted: number;
  /** Entries that a signed ruling erased. They are no tampering. */
  erased: number;
  /** Whether the keys were at hand. An export has none. */
  keysChecked: boolean;
  /** Erased entries whose key has not been destroyed yet. */
  unfinished: number[];
}

/** Tells erasure from loss: an entry's key may be gone only if a ruling that review signed says so. */
export class EncryptionAudit {
  erasableFrom = Number.POSITIVE_INFINITY;
  private encrypted = 0;
  private readonly erased = new Set<number>();
  private readonly withKey = new Set<number>();
  private readonly withoutKey: number[] = [];
  private readonly keysChecked: boolean;

  constructor(keysChecked: boolean) {
    this.keysChecked = keysChecked;
  }

  /** Takes the next record that counts and that its writer signed. */
  take(record: BoardRecord, key: HistoryItem["key"]): void {
    if (record.type === "charter" && isErasable(record.charter)) {
      this.erasableFrom = Math.min(this.erasableFrom, record.seq);
    } else if (record.type === "standing" && record.ruling.erase) {
      for (const { seq } of record.ruling.targets) this.erased.add(seq);
    } else if (record.type === "entry" && record.keyName) {
      this.encrypted++;
      if (typeof key === "object" && keyIdOf(key) === record.keyName.id) this.withKey.add(record.seq);
      else if (key !== undefined) this.withoutKey.push(record.seq);
    }
  }

  findings(): Finding[] {
    const reason = "its key is missing, and no ruling erased it. Restore the key from a backup, or erase the entry";
    return this.withoutKey.filter((seq) => !this.erased.has(seq)).map((seq) => ({ kind: "lost", seq, reason }));
  }

  /** Undefined if the board is not erasable. */
  report(): EncryptionReport | undefined {
    if (this.erasableFrom === Infinity) return undefined;
    const { erasableFrom: from, encrypted, erased, keysChecked } = this;
    const unfinished = [...erased].filter((seq) => this.withKey.has(seq));
    return { from, encrypted, erased: erased.size, keysChecked, unfinished };
  }
}
