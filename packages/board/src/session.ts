import { randomBytes } from "node:crypto";
import { connect, errors, type Msg, type MsgHdrs, type NatsConnection } from "@nats-io/transport-node";
import {
  apiPrefix,
  BoardError,
  builtIn,
  hasCode,
  isErasable,
  messageOf,
  type Signer,
  type SigningContext,
  Subjects,
  saltBytes,
} from "@swarmboard/core";
import { brokerKeyOf, type Credentials, readCredentials, signerOf } from "./credentials.ts";
import type { EntryKeys } from "./entry-bound.ts";
import { createLogger, type Logger } from "./logger.ts";
import type { Meter } from "./meter.ts";
import { tlsOptions } from "./tls.ts";
import { truncated } from "./truncation.ts";
import { backoffMs, pause } from "./waiting.ts";

export interface ConnectOptions {
  /** One or more NATS URLs, separated by commas. The default is `SWARMBOARD_URL`. */
  url?: string | undefined;
  /** The path of an identity's credentials file. The default is `SWARMBOARD_CREDENTIALS`. */
  credentials?: string | undefined;
  /** Keep trying until the broker is up and the board is provisioned, instead of failing at once. */
  wait?: boolean | undefined;
  /** Gives up the wait. */
  signal?: AbortSignal | undefined;
}

/** A request is retried for this long in all, which outlasts the election of a new leader. */
const requestMsMax = 20_000;
export const attemptMsMax = 5_000;
/** A request gives up once the connection has been down for this long. */
const outageMsMax = 3_000;
const truncationChecksMax = 3;
const noSuchMessage = 10037;

interface MessageAnswer {
  message?: { data?: string };
  error?: ApiError;
}

/** One identity's connection to the broker. It reconnects for as long as it is open. */
export class Session {
  readonly nc: NatsConnection;
  readonly identity: string;
  readonly board: string;
  readonly boardId: string;
  readonly subjects: Subjects;
  readonly signer: Signer;
  readonly log: Logger;
  /** The admin lives in the streams' own account; everyone else imports parts of its API under a prefix. */
  readonly api: string;
  /** Called after each reconnection: what was in flight before it may never be answered. */
  readonly onReconnect = new Set<() => void>();
  meter: Meter | undefined;
  /** The board's reader, which a `Connection` sets. Without it, nothing is encrypted or decrypted. */
  reader: EntryKeys | undefined;
  /** How often it has reconnected, each time perhaps to another node. */
  reconnections = 0;
  private readonly ends = new Map<string, number>();
  private readonly url: string;
  private downSinceMs: number | undefined;
  private isShutOut = false;
  /** The furthest message of the board that this session has written or been given. */
  private lastSeen: { seq: number; data: Uint8Array } | undefined;
  private failure: BoardError | undefined;

  constructor(nc: NatsConnection, url: string, credentials: Credentials, signer: Signer) {
    this.nc = nc;
    this.url = url;
    this.identity = credentials.identity;
    this.board = credentials.board;
    this.boardId = credentials.boardId;
    this.subjects = new Subjects(credentials.board);
    this.signer = signer;
    this.log = createLogger({ board: credentials.board, agent: credentials.identity }, () =>
      isErasable(this.reader?.charter),
    );
    this.api = credentials.identity === builtIn.admin ? "$JS.API" : apiPrefix;
    void this.followStatus();
    void nc.closed().then((error) => {
      this.isShutOut = error instanceof errors.AuthorizationError;
    });
  }

  get isConnected(): boolean {
    return this.downSinceMs === undefined && !this.nc.isClosed();
  }

  /** The furthest position of a stream that this session has proof of. A node that knows less is not its leader. */
  knownEnd(stream: string): number {
    return this.ends.get(stream) ?? 0;
  }

  noteStored(stream: string, seq: number, data?: Uint8Array): void {
    if (seq > this.knownEnd(stream)) this.ends.set(stream, seq);
    if (data && stream === this.subjects.boardStream && seq > (this.lastSeen?.seq ?? 0)) this.lastSeen = { seq, data };
  }

  /** Closes the connection, so that every later call throws `failure`. Returns it. */
  stop(failure: BoardError): BoardError {
    this.failure = failure;
    this.log.error({ code: failure.code }, failure.message);
    void this.nc.close();
    return failure;
  }

  signing(): SigningContext {
    const { boardId, identity: writer, signer } = this;
    return { boardId, writer, signer, time: new Date().toISOString(), salt: nextSalt() };
  }

  /** Repeats `attempt` while it returns undefined. Nothing is sent while the connection is known to be down. */
  async persist<Value>(attempt: () => Promise<Value | undefined>): Promise<Value> {
    const deadlineMs = Date.now() + requestMsMax;
    for (let count = 1; ; count++) {
      this.requireOpen();
      const value = this.isConnected ? await attempt() : undefined;
      if (value !== undefined) return value;
      if (Date.now() - (this.downSinceMs ?? Date.now()) > outageMsMax)
        throw unreachable(this.url, "the connection is down");
      if (Date.now() > deadlineMs) throw unreachable(this.url, `it gave no answer for ${requestMsMax / 1000} s`);
      await pause(backoffMs(count, 20, 500));
    }
  }

  /** One attempt. `silence` means that it may have been acted on; `absent` that nothing was listening. */
  async ask(subject: string, data: Uint8Array | string, headers?: MsgHdrs): Promise<Msg | "silence" | "absent"> {
    try {
      return await this.nc.request(subject, data, { timeout: attemptMsMax, ...(headers && { headers }) });
    } catch (error) {
      if (error instanceof errors.InvalidArgumentError) throw new BoardError("broker_refused", messageOf(error));
      return error instanceof errors.RequestError && error.isNoResponders() ? "absent" : "silence";
    }
  }

  /** A JetStream API call. Undefined if the answer is "no such message". */
  async call<Answer>(path: string, request?: object): Promise<Answer | undefined> {
    const answer = await this.persist(async () => {
      const reply = await this.ask(`${this.api}.${path}`, request ? JSON.stringify(request) : "");
      const parsed = typeof reply === "string" ? undefined : reply.json<Answer & { error?: ApiError }>();
      return parsed?.error?.code === 503 ? undefined : parsed;
    });
    if (!answer.error) return answer;
    const { err_code: code, description } = answer.error;
    if (code === noSuchMessage) return undefined;
    if (code === 10059 || code === 10014) {
      throw new BoardError("not_provisioned", `The broker says "${description}". Run "swarmboard up" to provision it.`);
    }
    throw new BoardError("broker_refused", `The broker refused ${path}: ${description} (${code}).`);
  }

  requireOpen(): void {
    if (this.failure) throw this.failure;
    if (!this.nc.isClosed()) return;
    if (!this.isShutOut) throw unreachable(this.url, "the connection is closed");
    const advice = "It was rotated or revoked, or the agent was removed. Start again with the current key.";
    throw new BoardError(
      "broker_unreachable",
      `The broker no longer accepts this key of "${this.identity}". ${advice}`,
    );
  }

  /** Sends what is buffered, if the broker is there to take it, and closes. */
  async close(): Promise<void> {
    const flushed = new AbortController();
    if (this.isConnected) await Promise.race([this.nc.flush().catch(() => {}), pause(outageMsMax, flushed.signal)]);
    flushed.abort();
    await this.nc.close();
  }

  /** Before anything else is sent on a new connection. It compares bytes, since a lost number may be in use again. */
  private async stopIfTruncated(): Promise<void> {
    if (!this.lastSeen || this.nc.info?.cluster) return;
    const { seq, data } = this.lastSeen;
    for (let attempt = 1; attempt <= truncationChecksMax; attempt++) {
      const reply = await this.ask(`${this.api}.STREAM.MSG.GET.${this.subjects.boardStream}`, JSON.stringify({ seq }));
      const { message, error } = typeof reply === "string" ? {} : reply.json<MessageAnswer>();
      if (message && Buffer.from(message.data ?? "", "base64").equals(data)) return;
      if (message || error?.err_code === noSuchMessage)
        return void this.stop(truncated(`#${seq}, which this client has seen, is gone`));
      await pause(backoffMs(attempt, 100, 500));
    }
  }

  private async followStatus(): Promise<void> {
    for await (const status of this.nc.status()) {
      if (status.type === "disconnect") {
        this.downSinceMs ??= Date.now();
        this.log.warn("lost the broker; reconnecting");
      } else if (status.type === "reconnect") {
        await this.stopIfTruncated();
        if (this.failure) return;
        this.downSinceMs = undefined;
        this.reconnections++;
        this.log.info("reconnected to the broker");
        for (const listener of this.onReconnect) listener();
      }
    }
  }
}

let salts = Buffer.alloc(0);

/** One call to the system's generator serves many entries. */
function nextSalt(): Uint8Array {
  if (salts.length === 0) salts = randomBytes(256 * saltBytes);
  const salt = salts.subarray(0, saltBytes);
  salts = salts.subarray(saltBytes);
  return salt;
}

export interface ApiError {
  code: number;
  err_code: number;
  description: string;
}

/** Connects, then runs `ready`. With `wait`, both are tried again until they pass. */
export async function openSession<Ready>(
  options: ConnectOptions,
  ready: (session: Session) => Promise<Ready>,
): Promise<Ready> {
  const url = options.url ?? process.env.SWARMBOARD_URL;
  const path = options.credentials ?? process.env.SWARMBOARD_CREDENTIALS;
  if (!url || !path) {
    const advice = 'Start this program with "swarmboard up", or set both.';
    throw new BoardError("bad_config", `SWARMBOARD_URL and SWARMBOARD_CREDENTIALS are not both set. ${advice}`);
  }
  for (let attempt = 1; ; attempt++) {
    let session: Session | undefined;
    try {
      session = await dial(url, await readCredentials(path));
      return await ready(session);
    } catch (error) {
      await session?.close();
      if (!options.wait || !hasCode(error, "broker_unreachable", "not_provisioned", "bad_credentials")) throw error;
      if (attempt % 10 === 1) createLogger({}).warn({ code: error.code }, `waiting: ${error.message}`);
      await pause(backoffMs(attempt, 100, 1000), options.signal);
      options.signal?.throwIfAborted();
    }
  }
}

export async function dial(url: string, credentials: Credentials): Promise<Session> {
  const signer = signerOf(credentials.seed);
  const nkey = brokerKeyOf(credentials.seed);
  const authenticator = (nonce = ""): { nkey: string; sig: string } => {
    // A server that chose what we sign could obtain a record's signature.
    if (!/^[\w+/=-]*$/.test(nonce)) throw new Error("the server's login challenge is not a nonce");
    return { nkey, sig: Buffer.from(signer.sign(Buffer.from(nonce))).toString("base64") };
  };
  const { SWARMBOARD_TLS_CA: caFile, SWARMBOARD_TLS_CERT: certFile, SWARMBOARD_TLS_KEY: keyFile } = process.env;
  const wantsTls = Boolean(caFile || certFile) || url.includes("tls://");
  const servers = url.split(",").map((server) => server.trim());
  try {
    const nc = await connect({
      servers: [...servers],
      name: credentials.identity,
      authenticator,
      ...(wantsTls && { tls: tlsOptions(url, { caFile, certFile, keyFile }) }),
      timeout: attemptMsMax,
      maxReconnectAttempts: -1,
      reconnectTimeWait: 250,
      pingInterval: 5_000,
      maxPingOut: 3,
      // The addresses that a cluster advertises are often not reachable from outside it.
      ignoreClusterUpdates: true,
      noAsyncTraces: true,
    });
    // The client forgets for good each server that was down when it first connected.
    if (nc.getServers().length < servers.length) nc.setServers(servers);
    return new Session(nc, url, credentials, signer);
  } catch (cause) {
    // A login that was too slow, as on a busy machine, says nothing about the key.
    if (!(cause instanceof errors.AuthorizationError) || /timeout/i.test(cause.message))
      throw unreachable(url, messageOf(cause) || "no connection", cause);
    const advice = "The key is revoked, or this is another swarm's broker.";
    const message = `The broker at ${url} does not accept the key of "${credentials.identity}". ${advice}`;
    throw new BoardError("bad_credentials", message, { cause });
  }
}

function unreachable(url: string, why: string, cause?: unknown): BoardError {
  const advice = 'Start it with "swarmboard up", or check the address.';
  return new BoardError("broker_unreachable", `Cannot reach the broker at ${url}: ${why}. ${advice}`, { cause });
}
