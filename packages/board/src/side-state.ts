import { isErasable, type Progress, progressSchema, seqSchema, sha256, wellFormed } from "@swarmboard/core";
import pMap from "p-map";
import { z } from "zod";
import { decryptFor, type EntryBound, encryptFor, entryBoundSchema } from "./entry-bound.ts";
import { publish } from "./publish.ts";
import type { Session } from "./session.ts";
import { openContent, signContent } from "./side-records.ts";
import { StreamLog } from "./stream-log.ts";

const parkedSchema = z.object({
  agent: z.string(),
  topic: z.string(),
  trigger: seqSchema,
  task: z.string().nullable(),
  attempts: z.int(),
  /** The entry or ruling whose delivery failed. Every retry names it, so that several retries make one run. */
  since: seqSchema.optional(),
  /** `handler_failed`, `crash_loop`, `bad_schema`, `built_on`, `depth_limit` or `task_budget`. */
  code: z.string(),
  message: z.string(),
});
const storedParkedSchema = parkedSchema.extend({ encrypted: entryBoundSchema.optional() });
/** With the first two digits of its hash, so that a reader need not decrypt every template to find one. */
const encryptedTemplateSchema = entryBoundSchema.extend({ start: z.string() });

/** A trigger that an agent gave up on. It waits for an operator. */
export type Parked = z.infer<typeof parkedSchema>;
export type StoredParked = Parked & {
  seq: number;
  storedAt: string;
  /** On an erasable board, the entries that the message may quote. */
  boundTo?: number[];
};

interface StoredTemplate {
  hash: string;
  text: string;
  /** On an erasable board, the entries that it may quote or be quoted by, ascending. */
  boundTo: number[];
}

const withheld = "Its error may quote an entry that is erased or private.";

/** What sits beside the board and keeps only its latest value. No standing depends on it. */
export class SideState {
  readonly log: StreamLog;
  private readonly session: Session;
  /** The parked errors that the last listing decrypted, by their position. Services list them every few seconds. */
  private errors = new Map<number, string>();

  constructor(session: Session) {
    this.session = session;
    this.log = new StreamLog(session, session.subjects.stateStream);
  }

  /** Call it after an erasure. */
  forget(): void {
    this.errors.clear();
  }

  async progress(): Promise<Progress | undefined> {
    const message = await this.log.last(this.session.subjects.progress);
    return message && openContent(this.session, message.data, "progress", progressSchema);
  }

  async setProgress(progress: Progress): Promise<void> {
    const data = signContent(this.session, "progress", progress);
    await publish(this.session, this.log, [{ subject: this.session.subjects.progress, data }]);
  }

  async parked(agent?: string): Promise<StoredParked[]> {
    const { subjects, reader } = this.session;
    const all: (StoredParked & { encrypted?: EntryBound | undefined })[] = [];
    for await (const batch of this.log.scan(subjects.parked(agent))) {
      for (const { seq, storedAt, subject, data } of batch) {
        const parked = openContent(this.session, data, "parked", storedParkedSchema);
        // An agent chooses the content but not the subject.
        if (parked && subject === subjects.parked(parked.agent, parked.trigger)) all.push({ ...parked, seq, storedAt });
      }
    }
    if (!all.some(({ encrypted }) => encrypted)) return all;
    await reader?.sync();
    const [known, errors] = [this.errors, new Map<number, string>()];
    this.errors = errors;
    const open = async ({ encrypted, ...parked }: (typeof all)[number]): Promise<StoredParked> => {
      if (!encrypted) return parked;
      const { entries: boundTo } = encrypted;
      const message = known.get(parked.seq) ?? (await decryptFor(reader, encrypted, z.string()));
      if (message === undefined || boundTo.some((seq) => reader?.rulings.isErased(seq)))
        return { ...parked, message: withheld, boundTo };
      errors.set(parked.seq, message);
      return { ...parked, message, boundTo };
    };
    return pMap(all, open, { concurrency: 16 });
  }

  /** `read` are the entries beside the trigger that the message may quote. */
  async park(parked: Parked, read: Iterable<number> = []): Promise<void> {
    const message = wellFormed(parked.message.slice(0, 2000));
    const encrypted = await this.bind([parked.trigger, ...read], message);
    const content = encrypted ? { ...parked, message: "", encrypted } : { ...parked, message };
    await this.put(this.session.subjects.parked(parked.agent, parked.trigger), "parked", content);
  }

  /** Does nothing if the trigger has been parked again since `parked` was read. */
  async unpark({ agent, trigger, seq }: StoredParked): Promise<void> {
    const subject = this.session.subjects.parked(agent, trigger);
    const data = signContent(this.session, "unparked", null);
    await publish(this.session, this.log, [{ subject, data, expect: { filter: subject, last: seq } }]);
  }

  /** `entries` are those that it may quote, or be quoted by. Returns the template's hash. */
  async keepTemplate(text: string, entries: Iterable<number> = []): Promise<string> {
    const { subjects, identity, signer } = this.session;
    const hash = sha256(text);
    const encrypted = await this.bind(entries, wellFormed(text));
    if (encrypted) {
      // The hash itself would confirm a guess at the text. This name too is the same each time, but only its writer's.
      const subject = subjects.template(identity, sha256(signer.sign(Buffer.from(`swarmboard template\n${hash}`))));
      await this.put(subject, "encrypted template", { ...encrypted, start: hash.slice(0, 2) });
    } else {
      await this.put(subjects.template(identity, hash), "template", text);
    }
    return hash;
  }

  /** By its full hash. */
  async template(hash: string): Promise<string | undefined> {
    if (!/^[0-9a-f]{64}$/.test(hash)) return undefined;
    await this.session.reader?.syncCharters();
    const filter = this.session.subjects.template(undefined, this.isErasable ? undefined : hash);
    return (await this.findTemplates(filter, hash))[0]?.text;
  }

  /** Those whose hash starts with these digits. */
  async templates(start: string): Promise<{ hash: string; text: string }[]> {
    const stored = await this.findTemplates(this.session.subjects.template(), start);
    return [...new Map(stored.map(({ hash, text }) => [hash, { hash, text }])).values()];
  }

  /** A template is listed once for each agent that stored it. */
  storedTemplates(): Promise<StoredTemplate[]> {
    return this.findTemplates(this.session.subjects.template(), "");
  }

  private async findTemplates(filter: string, start: string): Promise<StoredTemplate[]> {
    const { session } = this;
    const found: StoredTemplate[] = [];
    for await (const batch of this.log.scan(filter)) {
      for (const { data } of batch) {
        const encrypted = openContent(session, data, "encrypted template", encryptedTemplateSchema);
        const text = encrypted?.start.startsWith(start.slice(0, 2))
          ? await decryptFor(session.reader, encrypted, z.string())
          : openContent(session, data, "template", z.string());
        if (text !== undefined && sha256(text).startsWith(start))
          found.push({ hash: sha256(text), text, boundTo: encrypted?.entries ?? [] });
      }
    }
    return found;
  }

  private get isErasable(): boolean {
    return isErasable(this.session.reader?.charter);
  }

  private async bind(entries: Iterable<number>, text: string): Promise<EntryBound | undefined> {
    const { reader } = this.session;
    await reader?.syncCharters();
    return reader && encryptFor(reader, entries, text);
  }

  private async put(subject: string, kind: string, content: unknown): Promise<void> {
    const { session } = this;
    const route = this.isErasable ? session.subjects.encrypted(subject) : undefined;
    await publish(session, this.log, [{ subject, route, data: signContent(session, kind, content) }]);
  }
}
