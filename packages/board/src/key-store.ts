import { randomBytes } from "node:crypto";
import { createInbox, type Msg } from "@nats-io/transport-node";
import { type KeyName, keyBytes, keyIdOf } from "@swarmboard/core";
import { AppendBatcher } from "./append-batcher.ts";
import { attemptMsMax, type Session } from "./session.ts";
import { StreamLog } from "./stream-log.ts";

/** `denied` means that nothing answered: this identity is no reader of the topic, or the stream is down. */
export type KeyAnswer = Uint8Array | "absent" | "denied" | "silence";

export interface StoredKey {
  /** Its position in the key stream. */
  seq: number;
  storedAt: string;
  /** Undefined if its subject is not one of this format. */
  name: KeyName | undefined;
  key: Uint8Array;
}

let unusedKeys = Buffer.alloc(0);

/** One call to the system's generator serves many keys. */
export function newKey(): Uint8Array {
  if (unusedKeys.length === 0) unusedKeys = randomBytes(256 * keyBytes);
  const key = Buffer.from(unusedKeys.subarray(0, keyBytes));
  unusedKeys.fill(0, 0, keyBytes);
  unusedKeys = unusedKeys.subarray(keyBytes);
  return key;
}

/** The key stream of an erasable board. It keeps no key in memory, so a destroyed key is gone from every client at once. */
export class KeyStore {
  readonly log: StreamLog;
  private readonly session: Session;
  private readonly batcher: AppendBatcher;

  constructor(session: Session) {
    this.session = session;
    this.log = new StreamLog(session, session.subjects.keyStream);
    this.batcher = new AppendBatcher(session, this.log);
  }

  get identity(): string {
    return this.session.identity;
  }

  /** Repeats an attempt while it returns undefined, for as long as any other request is repeated. */
  persist<Value>(attempt: () => Promise<Value | undefined>): Promise<Value> {
    return this.session.persist(attempt);
  }

  /** Resolves once the key is on disk, under this identity's name. Store it before anything that it encrypts. */
  async put(topic: string, key: Uint8Array): Promise<KeyName> {
    const name = { topic, writer: this.session.identity, id: keyIdOf(key) };
    await this.batcher.add([{ subject: this.session.subjects.contentKey(name), data: key }]);
    return name;
  }

  /** Undefined if the stream's leader has no such key. Only a ruling says whether that is because it was erased. */
  async get(name: KeyName): Promise<Uint8Array | undefined> {
    const found = await this.session.persist(async () => {
      const [answer] = await this.fetch([name]);
      if (typeof answer === "object") return { key: answer };
      return answer === "absent" && (await this.isAbsent(name)) ? { key: undefined } : undefined;
    });
    return found.key;
  }

  /** One attempt at each key, all in one round trip. On a cluster, `absent` may be a stale answer. */
  fetch(names: readonly KeyName[]): Promise<KeyAnswer[]> {
    const { nc, api, subjects, isConnected } = this.session;
    const answers: KeyAnswer[] = names.map(() => "silence");
    if (!isConnected || names.length === 0) return Promise.resolve(answers);
    return new Promise((resolve) => {
      const finish = (): void => {
        clearTimeout(timer);
        subscription.unsubscribe();
        resolve(answers);
      };
      const timer = setTimeout(finish, attemptMsMax);
      const inbox = createInbox();
      let left = names.length;
      const subscription = nc.subscribe(`${inbox}.*`, {
        callback(error, msg) {
          if (!error) answers[Number(msg.subject.slice(inbox.length + 1))] = readAnswer(msg);
          if (error || --left === 0) finish();
        },
      });
      for (const [at, name] of names.entries()) {
        const route = `${api}.DIRECT.GET.${this.log.stream}.${subjects.contentKey(name)}`;
        nc.publish(route, undefined, { reply: `${inbox}.${at}` });
      }
    });
  }

  /** Whether a key that a direct get did not find is really not there. The leader's list of names is never stale. */
  async isAbsent(name: KeyName): Promise<boolean> {
    const { session, log } = this;
    if (!session.nc.info?.cluster) return true;
    type Info = { state: { subjects?: object }; cluster?: { leader?: string } };
    const filter = session.subjects.contentKey(name);
    const info = await session.call<Info>(`STREAM.INFO.${log.stream}`, { subjects_filter: filter });
    return Boolean(info?.cluster?.leader) && Object.keys(info?.state.subjects ?? {}).length === 0;
  }

  /** For review and the admin. The broker overwrites the key's bytes. False if it was not there. */
  async destroy(key: KeyName | Pick<StoredKey, "seq">): Promise<boolean> {
    const { session, log } = this;
    const stored = "seq" in key ? await log.get(key.seq) : await log.last(session.subjects.contentKey(key));
    if (!stored) return false;
    await session.call(`STREAM.MSG.DELETE.${log.stream}`, { seq: stored.seq }).catch(async (error: unknown) => {
      // A repeated request fails if the first one did the work.
      if (await log.get(stored.seq)) throw error;
    });
    return true;
  }

  /** For overseers: the stored keys from a position on, in the order in which they were stored. */
  async *list(from = 1): AsyncGenerator<StoredKey[]> {
    const { subjects } = this.session;
    for await (const batch of this.log.scan(">", { from })) {
      yield batch.map(({ seq, storedAt, subject, data }) => ({
        seq,
        storedAt,
        name: subjects.parseContentKey(subject),
        key: data,
      }));
    }
  }
}

/** Reads the raw bytes, because the client's header parser throws on what a writer may have stored with its key. */
function readAnswer(msg: Msg): KeyAnswer {
  const { _rdata: raw, data } = msg as Msg & { _rdata: Uint8Array };
  if (data.length > 0) return data;
  const header = Buffer.from(raw).toString("latin1");
  if (header.includes("\r\nNats-Sequence: ")) return data;
  if (header.startsWith("NATS/1.0 404")) return "absent";
  return header.startsWith("NATS/1.0 503") ? "denied" : "silence";
}
