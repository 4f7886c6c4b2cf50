import {
  builtIn,
  isErasable,
  type KeptEvidence,
  type KeyName,
  type Note,
  noteSchema,
  overseers,
  type Refresh,
  recheckSchema,
  refreshSchema,
  type StoredMessage,
  type StoredVerdict,
  sha256,
  type Verdict,
  verdictSchema,
} from "@swarmboard/core";
import pMap from "p-map";
import { z } from "zod";
import { decryptFor, decryptJson, type EntryBound, encryptFor, encryptJson, entryBoundSchema } from "./entry-bound.ts";
import { EvidenceLog } from "./evidence-log.ts";
import { KeyStore, newKey } from "./key-store.ts";
import { publish } from "./publish.ts";
import type { Session } from "./session.ts";
import { contentBytesMax, openContent, signContent } from "./side-records.ts";
import { StreamLog } from "./stream-log.ts";

/** The fields of a verdict that may quote an entry or a source. */
const verdictTextSchema = verdictSchema.pick({ reason: true, parts: true, sources: true });
const storedVerdictSchema = verdictSchema.extend({ encrypted: entryBoundSchema.optional() });
const storedNoteSchema = noteSchema.extend({ encrypted: z.string().optional() });
const noText = { reason: "Its text quotes an entry that is erased or private.", parts: [], sources: [] };
const erasedReason = "(erased)";
/** No topic has this name, so only overseers can fetch its keys. */
const notesTopic = "swarmboard/notes";

export type ReadNote = Note & { hash: string };

export function noteKeyName(id: string): KeyName {
  return { topic: notesTopic, writer: builtIn.review, id };
}

/**
 * The verifier's channel to review. An agent's account has no route to it.
 *
 * The stream cannot lose a message, so on an erasable board its text is encrypted. A verdict's is bound to the entries
 * that it was made from. A note can be on any number of entries, so it has a key of its own, which review destroys.
 */
export class VerdictLog {
  readonly log: StreamLog;
  readonly copies: EvidenceLog;
  private readonly session: Session;

  constructor(session: Session) {
    this.session = session;
    this.log = new StreamLog(session, session.subjects.verdictStream);
    this.copies = new EvidenceLog(session);
  }

  /** Every verdict from a position of the verdict stream on, rechecks included. Without `text`, as `readVerdict`. */
  async *scan(from = 1, { text = true } = {}): AsyncGenerator<StoredVerdict> {
    for await (const batch of this.log.scan(this.session.subjects.verdict(), { from })) {
      const read = text
        ? await pMap(batch, (message) => this.openVerdict(message), { concurrency: 32 })
        : batch.map((message) => this.readVerdict(message));
      for (const verdict of read) if (verdict) yield verdict;
    }
  }

  async latest(entry: number): Promise<StoredVerdict | undefined> {
    return this.openVerdict(await this.log.last(this.session.subjects.verdict(entry)));
  }

  /** The verdict at a position of the verdict stream. */
  async at(position: number): Promise<StoredVerdict | undefined> {
    return this.openVerdict(await this.log.get(position));
  }

  /** It fetches no key, so an encrypted verdict comes without its reason, parts and sources. */
  readVerdict(message: StoredMessage): StoredVerdict | undefined {
    return this.decodeVerdict(message)?.verdict;
  }

  /**
   * False if `follows` (0 for none) is no longer the entry's latest verdict: another replica was first. `madeFrom` are
   * the other entries that it may quote.
   */
  async add(verdict: Verdict, follows: number, madeFrom: Iterable<number> = []): Promise<boolean> {
    const { subjects, reader } = this.session;
    const { entry, reason, parts, sources } = verdict;
    const encrypted = reader && (await encryptFor(reader, [entry, ...madeFrom], { reason, parts, sources }));
    const content = encrypted ? { ...verdict, ...noText, reason: "", encrypted } : verdict;
    const subject = subjects.verdict(entry);
    const data = signContent(this.session, "verdict", content);
    return (await publish(this.session, this.log, [{ subject, data, expect: { filter: subject, last: follows } }])).ok;
  }

  /** Returns the hash by which a ruling names the note. It covers a random salt, so it betrays nothing. */
  async addNote(note: Note): Promise<string> {
    const { session } = this;
    let content: z.infer<typeof storedNoteSchema> = note;
    await session.reader?.syncCharters();
    // Why something was erased must outlast the erasure.
    if (this.isErasable && note.reason !== "" && note.action !== "erase") {
      const key = newKey();
      const { id: keyId } = await new KeyStore(session).put(notesTopic, key);
      content = { ...note, reason: "", keyId, encrypted: encryptJson(key, note.reason) };
    }
    const data = signContent(session, "note", content);
    await publish(session, this.log, [{ subject: session.subjects.note, data }]);
    return sha256(data);
  }

  /** It fetches no key, so an encrypted note comes with an empty reason. */
  readNote({ data }: StoredMessage): ReadNote | undefined {
    const note = openContent(this.session, data, "note", noteSchema);
    return note && { ...note, hash: sha256(data) };
  }

  async openNote({ data }: StoredMessage): Promise<ReadNote | undefined> {
    const stored = openContent(this.session, data, "note", storedNoteSchema);
    if (!stored) return undefined;
    const { encrypted, ...note } = { ...stored, hash: sha256(data) };
    if (!encrypted || !note.keyId || !overseers.includes(this.session.identity)) return note;
    const key = await new KeyStore(this.session).get(noteKeyName(note.keyId));
    return { ...note, reason: (key && decryptJson(key, encrypted, z.string())) ?? erasedReason };
  }

  async *notes(): AsyncGenerator<ReadNote & { storedAt: string }> {
    for await (const batch of this.log.scan(this.session.subjects.note)) {
      const notes = await pMap(batch, (message) => this.openNote(message), { concurrency: 32 });
      for (const [at, { storedAt }] of batch.entries()) if (notes[at]) yield { ...notes[at], storedAt };
    }
  }

  requestRecheck(entry: number): Promise<void> {
    return this.request("recheck", { entry });
  }

  readRecheck({ data }: StoredMessage): number | undefined {
    return openContent(this.session, data, "recheck", recheckSchema)?.entry;
  }

  /** It shares the subject, and so the verifier's queue, with the requests for one entry. */
  requestRefresh(refresh: Refresh): Promise<void> {
    return this.request("refresh", refresh);
  }

  readRefresh({ data }: StoredMessage): Refresh | undefined {
    return openContent(this.session, data, "refresh", refreshSchema);
  }

  /** The most that a verdict may take as JSON on this broker. Encrypted text is stored in base64. */
  get verdictBytesMax(): number {
    return Math.floor(contentBytesMax(this.session) * (this.isErasable ? 3 / 4 : 1));
  }

  evidence(hash: string): Promise<KeptEvidence | undefined> {
    return this.copies.get(hash);
  }

  private get isErasable(): boolean {
    return isErasable(this.session.reader?.charter);
  }

  private async request(kind: string, content: unknown): Promise<void> {
    const data = signContent(this.session, kind, content);
    await publish(this.session, this.log, [{ subject: this.session.subjects.recheck, data }]);
  }

  private async openVerdict(message: StoredMessage | undefined): Promise<StoredVerdict | undefined> {
    const { verdict, encrypted } = (message && this.decodeVerdict(message)) ?? {};
    if (!verdict || !encrypted) return verdict;
    return { ...verdict, ...((await decryptFor(this.session.reader, encrypted, verdictTextSchema)) ?? noText) };
  }

  private decodeVerdict({
    seq,
    storedAt,
    subject,
    data,
  }: StoredMessage): { verdict: StoredVerdict; encrypted: EntryBound | undefined } | undefined {
    const stored = openContent(this.session, data, "verdict", storedVerdictSchema);
    if (!stored || subject !== this.session.subjects.verdict(stored.entry)) return undefined;
    const { encrypted, ...verdict } = stored;
    return { verdict: { ...verdict, seq, storedAt, ...(encrypted && { boundTo: encrypted.entries }) }, encrypted };
  }
}
