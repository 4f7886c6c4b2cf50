import {
  type BoardRecord,
  builtIn,
  type Charter,
  type Envelope,
  findTopic,
  hasValidSignature,
  publicKeysOf,
  type StoredEntry,
} from "@swarmboard/core";

type Signed = Exclude<BoardRecord, { type: "junk" }>;

/**
 * Who may sign what, from the board's own charters. The admin's key signs the first charter, each charter
 * names the keys that may sign the next, and so one key anchors the whole history.
 */
export class Authority {
  /** The key that signed the first charter. */
  adminKey: string | undefined;
  readonly charters: { seq: number; charter: Charter }[] = [];
  private readonly isPinned: boolean;
  private readonly unusedPins: Set<string>;
  private readonly signatures = new Map<string, number>();

  /** With no keys to pin, the first charter is taken at its word. */
  constructor(adminKeys: readonly string[]) {
    this.isPinned = adminKeys.length > 0;
    this.unusedPins = new Set(adminKeys);
  }

  get charter(): Charter | undefined {
    return this.charters.at(-1)?.charter;
  }

  /** Takes the next record of the board. Returns why it is a forgery, if it is one. */
  take(record: Signed): string | undefined {
    const signature = Buffer.from(record.envelope.signature.subarray(0, 32)).toString("latin1");
    const original = this.signatures.get(signature);
    if (original !== undefined) return `it repeats the signature of #${original}`;
    const problem = record.type === "charter" ? this.takeCharter(record) : this.forgery(record);
    if (!problem) this.signatures.set(signature, record.seq);
    return problem;
  }

  /** Whether `identity` signed it with a key that it had at `position` or was given later. */
  isSignedSince(position: number, identity: string, envelope: Envelope): boolean {
    const inForce = this.charters.findLastIndex(({ seq }) => seq <= position);
    const keys = this.charters.slice(Math.max(inForce, 0)).flatMap(({ charter }) => publicKeysOf(charter, identity));
    return hasValidSignature(envelope, [...new Set(keys)]);
  }

  private takeCharter({ seq, charter, envelope }: Signed & { type: "charter" }): string | undefined {
    const vouching = this.charter ?? (this.isPinned ? undefined : charter);
    const keys = [...publicKeysOf(vouching, builtIn.admin), ...this.unusedPins];
    const key = keys.find((item) => hasValidSignature(envelope, [item]));
    if (key === undefined) {
      const whose = this.charter
        ? "an admin key of the charter before it"
        : this.isPinned
          ? "a pinned key"
          : "its admin";
      return `this charter is not signed by ${whose}`;
    }
    // From here on the charters decide, so a pinned key can be revoked like any other.
    for (const used of [key, ...publicKeysOf(charter, builtIn.admin)]) this.unusedPins.delete(used);
    this.adminKey ??= key;
    this.charters.push({ seq, charter });
    return undefined;
  }

  private forgery(record: Signed): string | undefined {
    const signer = record.type === "entry" ? record.entry.writer : builtIn.review;
    if (!hasValidSignature(record.envelope, publicKeysOf(this.charter, signer))) {
      return `it is not signed by a key that ${JSON.stringify(signer)} had when it was stored`;
    }
    if (record.type !== "entry" || this.mayWrite(record.entry)) return undefined;
    return `the charter did not let ${JSON.stringify(signer)} write ${JSON.stringify(record.entry.topic)}`;
  }

  private mayWrite({ kind, topic, writer }: StoredEntry): boolean {
    if (kind === "receipt") return this.charter?.agents.some(({ name }) => name === writer) === true;
    return writer === builtIn.review || findTopic(this.charter, topic)?.writers.includes(writer) === true;
  }
}
