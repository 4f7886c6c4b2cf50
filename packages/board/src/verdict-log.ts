import {
  evidenceSchema,
  type KeptEvidence,
  type Note,
  noteSchema,
  openRecord,
  pack,
  readContent,
  recheckSchema,
  type StoredMessage,
  type StoredVerdict,
  sealRecord,
  sha256,
  type Verdict,
  verdictSchema,
  wellFormed,
} from "@swarmboard/core";
import type { z } from "zod";
import { publish } from "./publish.ts";
import type { Session } from "./session.ts";
import { StreamLog } from "./stream-log.ts";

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

  async keepEvidence(evidence: KeptEvidence): Promise<void> {
    const subject = this.session.subjects.evidence(evidence.hash);
    await publish(this.session, this.copies, [{ subject, data: this.seal("evidence", evidence) }]);
  }

  /** Undefined if it was never kept, or has made room for newer copies. */
  async evidence(hash: string): Promise<KeptEvidence | undefined> {
    const message = /^[0-9a-f]{64}$/.test(hash) && (await this.copies.last(this.session.subjects.evidence(hash)));
    return message ? this.open(message.data, "evidence", evidenceSchema) : undefined;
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
