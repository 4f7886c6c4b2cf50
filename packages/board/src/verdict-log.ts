import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import {
  evidenceSchema,
  type KeptEvidence,
  type Note,
  noteSchema,
  openRecord,
  pack,
  type Refresh,
  readContent,
  recheckSchema,
  refreshSchema,
  type StoredMessage,
  type StoredVerdict,
  sealRecord,
  sha256,
  type Verdict,
  verdictSchema,
  wellFormed,
} from "@swarmboard/core";
import { z } from "zod";
import { publish } from "./publish.ts";
import type { Session } from "./session.ts";
import { StreamLog } from "./stream-log.ts";

/** The broker's default `max_payload`. Larger messages would hold up the connection, even where they are allowed. */
const messageBytesMax = 1024 * 1024;
/** Room for the signed header and the message's own headers. */
const envelopeBytes = 8 * 1024;
const evidenceBytesMax = 256 * 1024 * 1024;
const storedEvidenceSchema = evidenceSchema.extend({ pieces: z.int().positive().optional() });

/** The verifier's channel to review. An agent's account has no route to it. */
export class VerdictLog {
  readonly log: StreamLog;
  private readonly copies: StreamLog;
  private readonly session: Session;

  constructor(session: Session) {
    this.session = session;
    this.log = new StreamLog(session, session.subjects.verdictStream);
    this.copies = new StreamLog(session, session.subjects.evidenceStream);
  }

  /** Every verdict from a position of the verdict stream on, rechecks included. */
  async *scan(from = 1): AsyncGenerator<StoredVerdict> {
    for await (const batch of this.log.scan(this.session.subjects.verdict(), { from })) {
      for (const message of batch) {
        const verdict = this.readVerdict(message);
        if (verdict) yield verdict;
      }
    }
  }

  async latest(entry: number): Promise<StoredVerdict | undefined> {
    const message = await this.log.last(this.session.subjects.verdict(entry));
    return message && this.readVerdict(message);
  }

  /** The verdict at a position of the verdict stream. */
  async at(position: number): Promise<StoredVerdict | undefined> {
    const message = await this.log.get(position);
    return message && this.readVerdict(message);
  }

  readVerdict({ seq, storedAt, subject, data }: StoredMessage): StoredVerdict | undefined {
    const verdict = this.open(data, "verdict", verdictSchema);
    return verdict && subject === this.session.subjects.verdict(verdict.entry)
      ? { ...verdict, seq, storedAt }
      : undefined;
  }

  /** False if `follows` (0 for none) is no longer the entry's latest verdict: another replica was first. */
  async add(verdict: Verdict, follows: number): Promise<boolean> {
    const subject = this.session.subjects.verdict(verdict.entry);
    const expect = { filter: subject, last: follows };
    return (await publish(this.session, this.log, [{ subject, data: this.seal("verdict", verdict), expect }])).ok;
  }

  /** Returns the hash by which a ruling names the note. It covers a random salt, so it betrays nothing. */
  async addNote(note: Note): Promise<string> {
    const data = this.seal("note", note);
    await publish(this.session, this.log, [{ subject: this.session.subjects.note, data }]);
    return sha256(data);
  }

  readNote({ data }: StoredMessage): (Note & { hash: string }) | undefined {
    const note = this.open(data, "note", noteSchema);
    return note && { ...note, hash: sha256(data) };
  }

  async requestRecheck(entry: number): Promise<void> {
    await publish(this.session, this.log, [
      { subject: this.session.subjects.recheck, data: this.seal("recheck", { entry }) },
    ]);
  }

  readRecheck({ data }: StoredMessage): number | undefined {
    return this.open(data, "recheck", recheckSchema)?.entry;
  }

  /** It shares the subject, and so the verifier's queue, with the requests for one entry. */
  async requestRefresh(refresh: Refresh): Promise<void> {
    await publish(this.session, this.log, [
      { subject: this.session.subjects.recheck, data: this.seal("refresh", refresh) },
    ]);
  }

  readRefresh({ data }: StoredMessage): Refresh | undefined {
    return this.open(data, "refresh", refreshSchema);
  }

  /** The most that a verdict may take as JSON on this broker. */
  get verdictBytesMax(): number {
    return Math.min(this.session.nc.info?.max_payload ?? Infinity, messageBytesMax) - envelopeBytes;
  }

  /** A copy that does not fit one message is compressed and stored in pieces. */
  async keepEvidence(evidence: KeptEvidence): Promise<void> {
    const store = (name: string, kind: string, content: unknown): Promise<unknown> =>
      publish(this.session, this.copies, [
        { subject: this.session.subjects.evidence(name), data: this.seal(kind, content) },
      ]);
    const json = JSON.stringify(evidence);
    if (Buffer.byteLength(json) <= this.verdictBytesMax) return void (await store(evidence.hash, "evidence", evidence));
    const packed = (await promisify(gzip)(json, { level: 1 })).toString("base64");
    let pieces = 0;
    for (let at = 0, size = this.verdictBytesMax; at < packed.length; at += size) {
      await store(`${evidence.hash}-${pieces++}`, "evidence piece", packed.slice(at, at + size));
    }
    // Last, so that a reader who finds it finds the pieces. It stands in for them once they have been dropped.
    const { uri, hash, mediaType, text } = evidence;
    const start = text.slice(0, Math.floor(this.verdictBytesMax / 8));
    await store(hash, "evidence", { uri, hash, mediaType, text: start, truncated: start.length < text.length, pieces });
  }

  /** Undefined if it was never kept, or has made room for newer copies. */
  async evidence(hash: string): Promise<KeptEvidence | undefined> {
    const load = async <Value>(name: string, kind: string, schema: z.ZodType<Value>): Promise<Value | undefined> => {
      const message = await this.copies.last(this.session.subjects.evidence(name));
      return message && this.open(message.data, kind, schema);
    };
    const stored = /^[0-9a-f]{64}$/.test(hash) && (await load(hash, "evidence", storedEvidenceSchema));
    if (!stored) return undefined;
    const { pieces, ...head } = stored;
    if (!pieces) return head;
    let packed = "";
    for (let at = 0; at < pieces; at++) {
      const piece = await load(`${hash}-${at}`, "evidence piece", z.string());
      if (piece === undefined) return head;
      packed += piece;
    }
    // Two replicas may have written their pieces over each other's.
    return promisify(gunzip)(Buffer.from(packed, "base64"), { maxOutputLength: evidenceBytesMax })
      .then((json) => evidenceSchema.parse(JSON.parse(json.toString())))
      .catch(() => head);
  }

  private seal(kind: string, content: unknown): Uint8Array {
    // A passage may be cut inside a character, and readers refuse what is not UTF-8.
    const mended = JSON.stringify(content, (_, value) => (typeof value === "string" ? wellFormed(value) : value));
    return sealRecord(this.session.seal(), kind, pack(JSON.parse(mended)));
  }

  private open<Value>(data: Uint8Array, kind: string, schema: z.ZodType<Value>): Value | undefined {
    const read = readContent(openRecord(data, this.session.boardId), kind, schema);
    return read.ok ? read.value : undefined;
  }
}
