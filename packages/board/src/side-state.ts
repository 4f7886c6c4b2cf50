import {
  openRecord,
  type Progress,
  pack,
  progressSchema,
  readContent,
  sealRecord,
  seqSchema,
  sha256,
  wellFormed,
} from "@swarmboard/core";
import { z } from "zod";
import { publish } from "./publish.ts";
import type { Session } from "./session.ts";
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

/** A trigger that an agent gave up on. It waits for an operator. */
export type Parked = z.infer<typeof parkedSchema>;
export type StoredParked = Parked & { seq: number; storedAt: string };

/** What sits beside the board and keeps only its latest value. No standing depends on it. */
export class SideState {
  readonly log: StreamLog;
  private readonly session: Session;

  constructor(session: Session) {
    this.session = session;
    this.log = new StreamLog(session, session.subjects.stateStream);
  }

  async progress(): Promise<Progress | undefined> {
    const message = await this.log.last(this.session.subjects.progress);
    return message && this.open(message.data, "progress", progressSchema);
  }

  async setProgress(progress: Progress): Promise<void> {
    await this.put(this.session.subjects.progress, "progress", progress);
  }

  async parked(agent?: string): Promise<StoredParked[]> {
    const { subjects } = this.session;
    const all: StoredParked[] = [];
    for await (const batch of this.log.scan(subjects.parked(agent))) {
      for (const { seq, storedAt, subject, data } of batch) {
        const parked = this.open(data, "parked", parkedSchema);
        // An agent chooses the content but not the subject.
        if (parked && subject === subjects.parked(parked.agent, parked.trigger)) all.push({ ...parked, seq, storedAt });
      }
    }
    return all;
  }

  async park(parked: Parked): Promise<void> {
    const message = wellFormed(parked.message.slice(0, 2000));
    await this.put(this.session.subjects.parked(parked.agent, parked.trigger), "parked", { ...parked, message });
  }

  /** Does nothing if the trigger has been parked again since `parked` was read. */
  async unpark({ agent, trigger, seq }: StoredParked): Promise<void> {
    const subject = this.session.subjects.parked(agent, trigger);
    const data = sealRecord(this.session.seal(), "unparked", pack(null));
    await publish(this.session, this.log, [{ subject, data, expect: { filter: subject, last: seq } }]);
  }

  /** Returns the template's hash. */
  async keepTemplate(text: string): Promise<string> {
    const hash = sha256(text);
    await this.put(this.session.subjects.template(this.session.identity, hash), "template", wellFormed(text));
    return hash;
  }

  /** By its full hash. */
  async template(hash: string): Promise<string | undefined> {
    if (!/^[0-9a-f]{64}$/.test(hash)) return undefined;
    for await (const batch of this.log.scan(this.session.subjects.template(undefined, hash))) {
      const texts = batch.map(({ data }) => this.open(data, "template", z.string()));
      const text = texts.find((item) => item !== undefined && sha256(item) === hash);
      if (text !== undefined) return text;
    }
    return undefined;
  }

  /** Those whose hash starts with these digits. */
  async templates(start: string): Promise<{ hash: string; text: string }[]> {
    const found = new Map<string, string>();
    for await (const batch of this.log.scan(this.session.subjects.template())) {
      for (const { subject, data } of batch) {
        const hash = subject.slice(subject.lastIndexOf(".") + 1);
        const text = hash.startsWith(start) ? this.open(data, "template", z.string()) : undefined;
        if (text !== undefined && sha256(text) === hash) found.set(hash, text);
      }
    }
    return [...found].map(([hash, text]) => ({ hash, text }));
  }

  private async put(subject: string, kind: string, content: unknown): Promise<void> {
    await publish(this.session, this.log, [{ subject, data: sealRecord(this.session.seal(), kind, pack(content)) }]);
  }

  private open<Value>(data: Uint8Array, kind: string, schema: z.ZodType<Value>): Value | undefined {
    const read = readContent(openRecord(data, this.session.boardId), kind, schema);
    return read.ok ? read.value : undefined;
  }
}
