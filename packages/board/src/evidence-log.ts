// The verifier's copies of the sources that it has read.
import { randomBytes } from "node:crypto";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import {
  decrypt,
  encrypt,
  evidenceSchema,
  type KeptEvidence,
  nonceBytes,
  type StoredMessage,
  sha256,
} from "@swarmboard/core";
import { LRUCache } from "lru-cache";
import pMap from "p-map";
import { z } from "zod";
import { decryptFor, encryptFor, entryBoundSchema } from "./entry-bound.ts";
import { newKey } from "./key-store.ts";
import { publish } from "./publish.ts";
import type { Session } from "./session.ts";
import { contentBytesMax, openContent, signContent } from "./side-records.ts";
import { StreamLog } from "./stream-log.ts";

const evidenceBytesMax = 256 * 1024 * 1024;
const storedEvidenceSchema = evidenceSchema.extend({ pieces: z.int().positive().optional() });
/** Where an encrypted copy is, and its key in base64. */
const grantSchema = z.object({ hash: z.string(), copy: z.string(), pieces: z.int().positive(), key: z.string() });
/** A subject shows only this many digits of a source's hash, which would otherwise confirm a guess at its content. */
const hashDigitsShown = 4;

type Grant = z.infer<typeof grantSchema>;

/**
 * A source that an encrypted entry cites is stored once, under a random key. That key is stored only in grants, each
 * bound to one entry that cites the source. So the copy can be read for as long as one of those entries can. A copy
 * holds its URI, which may be the secret, so the same bytes under another URI are another copy.
 */
export class EvidenceLog {
  private readonly session: Session;
  private readonly log: StreamLog;
  /** What this process has stored, or is storing, by the source's hash and, if it is encrypted, its URI. */
  private readonly plain = new LRUCache<string, Promise<void>>({ max: 1000 });
  private readonly encrypted = new LRUCache<string, Promise<Grant>>({ max: 1000 });
  private readonly granted = new LRUCache<string, Promise<void>>({ max: 10_000 });

  constructor(session: Session) {
    this.session = session;
    this.log = new StreamLog(session, session.subjects.evidenceStream);
  }

  /** Stores a copy for the entry that cites it. `evidence` is not called if this process has stored one already. */
  keep(
    { hash, uri }: Pick<KeptEvidence, "hash" | "uri">,
    citedBy: number,
    evidence: () => KeptEvidence,
  ): Promise<void> {
    const { reader, subjects } = this.session;
    if (!reader || citedBy < reader.rulings.erasableFrom)
      return once(this.plain, hash, () => this.putPlain(evidence()));
    return once(this.granted, `${hash} ${citedBy} ${sha256(uri)}`, async () => {
      const grant = await once(this.encrypted, `${hash} ${sha256(uri)}`, () => this.putEncrypted(evidence()));
      const subject = subjects.encryptedEvidence(hash.slice(0, hashDigitsShown), `${citedBy}-${grant.copy}`);
      await this.put(subject, "evidence grant", await encryptFor(reader, [citedBy], grant));
    });
  }

  /** Drops the keys of the copies that this process has stored. */
  forget(): void {
    this.encrypted.clear();
  }

  /** Undefined if it was never kept, has made room for newer copies, or is cited only by erased entries. */
  async get(hash: string): Promise<KeptEvidence | undefined> {
    if (!/^[0-9a-f]{64}$/.test(hash)) return undefined;
    return (await this.getEncrypted(hash)) ?? this.getPlain(hash);
  }

  /** Each encrypted copy's hash, with each readable entry that cites it. */
  async *citations(): AsyncGenerator<{ hash: string; citedBy: number }> {
    const { reader, subjects } = this.session;
    const open = async ({ data }: StoredMessage): Promise<{ hash: string; citedBy: number }[]> => {
      const bound = openContent(this.session, data, "evidence grant", entryBoundSchema);
      const grant = bound && (await decryptFor(reader, bound, grantSchema));
      return grant ? bound.entries.map((citedBy) => ({ hash: grant.hash, citedBy })) : [];
    };
    for await (const batch of this.log.scan(subjects.encryptedEvidence())) {
      yield* (await pMap(batch, open, { concurrency: 32 })).flat();
    }
  }

  /** A copy that does not fit one message is compressed and stored in pieces. */
  private async putPlain(evidence: KeptEvidence): Promise<void> {
    const { subjects } = this.session;
    const { uri, hash, mediaType, text } = evidence;
    const bytesMax = contentBytesMax(this.session);
    const json = JSON.stringify(evidence);
    if (Buffer.byteLength(json) <= bytesMax) return this.put(subjects.evidence(hash), "evidence", evidence);
    const pieces = await this.putPieces((at) => subjects.evidence(`${hash}-${at}`), await compress(json));
    // Last, so that a reader who finds it finds the pieces. It stands in for them once they have been dropped.
    const start = text.slice(0, Math.floor(bytesMax / 8));
    const head = { uri, hash, mediaType, text: start, truncated: start.length < text.length, pieces };
    await this.put(subjects.evidence(hash), "evidence", head);
  }

  private async getPlain(hash: string): Promise<KeptEvidence | undefined> {
    const { subjects } = this.session;
    const stored = await this.load(subjects.evidence(hash), "evidence", storedEvidenceSchema);
    if (!stored) return undefined;
    const { pieces, ...head } = stored;
    if (!pieces) return head;
    // Two replicas may have written their pieces over each other's.
    return (await expand(await this.getPieces((at) => subjects.evidence(`${hash}-${at}`), pieces))) ?? head;
  }

  private async putEncrypted(evidence: KeptEvidence): Promise<Grant> {
    const [key, copy] = [newKey(), randomBytes(12).toString("hex")];
    const bytes = encrypt(key, randomBytes(nonceBytes), await compress(JSON.stringify(evidence)));
    const pieces = await this.putPieces((at) => this.pieceSubject(copy, at), bytes);
    return { hash: evidence.hash, copy, pieces, key: Buffer.from(key).toString("base64") };
  }

  private async getEncrypted(hash: string): Promise<KeptEvidence | undefined> {
    const { reader, subjects } = this.session;
    const tried = new Set<string | undefined>();
    for await (const batch of this.log.scan(subjects.encryptedEvidence(hash.slice(0, hashDigitsShown)))) {
      for (const { subject, data } of batch) {
        if (tried.has(subject.split("-").at(-1))) continue;
        const bound = openContent(this.session, data, "evidence grant", entryBoundSchema);
        const grant = bound && (await decryptFor(reader, bound, grantSchema));
        if (!grant) continue;
        tried.add(grant.copy);
        if (grant.hash !== hash) continue;
        const bytes = await this.getPieces((at) => this.pieceSubject(grant.copy, at), grant.pieces);
        const evidence = await expand(bytes && decrypt(Buffer.from(grant.key, "base64"), bytes));
        if (evidence) return evidence;
      }
    }
    return undefined;
  }

  private pieceSubject(copy: string, at: number): string {
    return this.session.subjects.encryptedEvidence("copy", `${copy}-${at}`);
  }

  /** Returns how many pieces it took. */
  private async putPieces(subjectOf: (at: number) => string, bytes: Uint8Array): Promise<number> {
    const text = Buffer.from(bytes).toString("base64");
    let pieces = 0;
    for (let at = 0, size = contentBytesMax(this.session); at < text.length; at += size) {
      await this.put(subjectOf(pieces++), "evidence piece", text.slice(at, at + size));
    }
    return pieces;
  }

  private async getPieces(subjectOf: (at: number) => string, pieces: number): Promise<Uint8Array | undefined> {
    let text = "";
    for (let at = 0; at < pieces; at++) {
      const piece = await this.load(subjectOf(at), "evidence piece", z.string());
      if (piece === undefined) return undefined;
      text += piece;
    }
    return Buffer.from(text, "base64");
  }

  private async put(subject: string, kind: string, content: unknown): Promise<void> {
    await publish(this.session, this.log, [{ subject, data: signContent(this.session, kind, content) }]);
  }

  private async load<Value>(subject: string, kind: string, schema: z.ZodType<Value>): Promise<Value | undefined> {
    const message = await this.log.last(subject);
    return message && openContent(this.session, message.data, kind, schema);
  }
}

/** Shares one attempt among callers, and forgets one that failed. */
function once<Value>(cache: LRUCache<string, Promise<Value>>, key: string, run: () => Promise<Value>): Promise<Value> {
  const known = cache.get(key);
  if (known) return known;
  const running = run();
  cache.set(key, running);
  running.catch(() => cache.delete(key));
  return running;
}

function compress(json: string): Promise<Buffer> {
  return promisify(gzip)(json, { level: 1 });
}

async function expand(bytes: Uint8Array | undefined): Promise<KeptEvidence | undefined> {
  if (!bytes) return undefined;
  return promisify(gunzip)(bytes, { maxOutputLength: evidenceBytesMax })
    .then((json) => evidenceSchema.parse(JSON.parse(json.toString())))
    .catch(() => undefined);
}
