import {
  type BoardRecord,
  decodeRecord,
  decryptRecord,
  type EntryRecord,
  encryptionProblem,
  junkRecord,
  type KeyName,
  mayRead,
  type Rulings,
  type StoredEntry,
  type StoredMessage,
  type Subjects,
  type Unreadable,
  withoutContent,
} from "@swarmboard/core";
import type { KeyAnswer } from "./key-store.ts";

/** Where a reader gets content keys: the broker, or an export that has them. */
export interface KeySource {
  /** Whose right to read is applied. */
  identity: string;
  fetch(names: readonly KeyName[]): Promise<KeyAnswer[]>;
  isAbsent(name: KeyName): Promise<boolean>;
  /** Repeats an attempt while it returns undefined, for a limited time. */
  persist<Value>(attempt: () => Promise<Value | undefined>): Promise<Value>;
}

/** A board's rulings, with the means to bring them up to date. */
interface RulingSource {
  all: Rulings;
  sync(): Promise<void>;
  syncCharters(): Promise<void>;
}

/** A stored message, or what `decodeRecord` made of one. */
export type Decodable = StoredMessage | BoardRecord;

type Key = Uint8Array | Unreadable;

const keysPerRequestMax = 1024;

/** Turns stored messages into records, and decrypts the entries that this identity may read. */
export class Decoder {
  readonly subjects: Subjects;
  private readonly boardId: string;
  private readonly keys: KeySource | undefined;
  private readonly rulings: RulingSource;

  constructor(source: { subjects: Subjects; boardId: string; keys?: KeySource | undefined }, rulings: RulingSource) {
    this.subjects = source.subjects;
    this.boardId = source.boardId;
    this.keys = source.keys;
    this.rulings = rulings;
  }

  /**
   * The records, in the same order. Only entries that `isWanted` are decrypted, which takes one round trip for all.
   * It knows of the erasures that the rulings have been brought up to, and of every one whose key is destroyed.
   */
  async decode(messages: readonly Decodable[], isWanted?: (entry: StoredEntry) => boolean): Promise<BoardRecord[]> {
    const records = messages.map((given) =>
      "type" in given ? given : decodeRecord(given, this.subjects, this.boardId),
    );
    const { all } = this.rulings;
    if (records.some((record) => this.isAheadOfCharters(record))) await this.rulings.syncCharters();
    const checked = records.map((record) => {
      if (record.type !== "entry") return record;
      const problem = encryptionProblem(record.entry, record.keyName, all.erasableFrom);
      return problem ? junkRecord(record, problem, record.address) : record;
    });
    return this.decrypt(checked, isWanted);
  }

  /** For records that were decoded without their content. */
  async decrypt(records: readonly BoardRecord[], isWanted?: (entry: StoredEntry) => boolean): Promise<BoardRecord[]> {
    const result = [...records];
    if (this.rulings.all.erasableFrom === Infinity && this.rulings.all.lastErasure === 0) return result;
    const encrypted: number[] = [];
    for (const [at, record] of records.entries()) {
      if (record.type !== "entry" || record.entry.kind === "receipt" || isWanted?.(record.entry) === false) continue;
      const barred = this.barred(record.entry);
      if (barred) result[at] = { ...record, entry: withoutContent(record.entry, barred) };
      else if (record.entry.unreadable === "encrypted") encrypted.push(at);
    }
    for (let from = 0; from < encrypted.length; from += keysPerRequestMax) {
      const places = encrypted.slice(from, from + keysPerRequestMax);
      const keys = await this.keysOf(places.map((at) => records[at] as EntryRecord));
      for (const [index, at] of places.entries()) {
        const [record, key] = [records[at] as EntryRecord, keys[index] as Key];
        result[at] =
          typeof key === "string"
            ? { ...record, entry: withoutContent(record.entry, key) }
            : decryptRecord(record, key);
      }
    }
    return result;
  }

  /** For encrypted entries: the key of each, or why there is none. */
  async keysOf(records: readonly EntryRecord[]): Promise<Key[]> {
    const source = this.keys;
    if (!source) return records.map(() => "encrypted");
    const keys: (Key | undefined)[] = records.map(({ entry }) => this.barred(entry));
    const nameAt = (at: number): KeyName => records[at]?.keyName as KeyName;
    return source.persist(async () => {
      const open = [...keys.keys()].filter((at) => keys[at] === undefined);
      const answers = await source.fetch(open.map(nameAt));
      // An erasure's ruling is stored before its key is destroyed, so the rulings that are read now explain it.
      if (answers.some((answer) => typeof answer === "string")) await this.rulings.sync();
      for (const [index, at] of open.entries()) {
        const [answer, { entry }] = [answers[index], records[at] as EntryRecord];
        keys[at] = typeof answer === "object" ? answer : this.barred(entry);
        if (keys[at] !== undefined || answer !== "absent" || !(await source.isAbsent(nameAt(at)))) continue;
        await this.rulings.sync();
        keys[at] = this.barred(entry) ?? "damaged";
      }
      return keys.includes(undefined) ? undefined : (keys as Key[]);
    });
  }

  private barred(entry: StoredEntry): Unreadable | undefined {
    const { all } = this.rulings;
    if (all.isErased(entry.seq)) return "erased";
    return this.keys && !mayRead(all.charter, this.keys.identity, entry) ? "private" : undefined;
  }

  /** Whether it shows, or may show, that there is a charter which this reader has not read. */
  private isAheadOfCharters(record: BoardRecord): boolean {
    const { all } = this.rulings;
    if (record.type === "charter") return record.seq > all.lastCharter;
    if (record.type !== "entry" || !record.keyName) return false;
    return record.seq < all.erasableFrom || this.barred(record.entry) === "private";
  }
}
