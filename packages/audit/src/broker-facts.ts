// What a running broker says of itself. Nothing here comes from its configuration file or from swarm.yaml.
import type { ConsumerInfo, StreamInfo } from "@nats-io/jetstream";
import { type Connection, type Credentials, dial, type Session, StreamLog } from "@swarmboard/board";
import { BoardError, builtIn, type Charter, claimOf, findTopic, hasCode, isErasable } from "@swarmboard/core";

export interface Route {
  type: "service" | "stream";
  /** The account that it leads to, or that it listens to. */
  account: string;
  subject: string;
}

export interface ServerFacts {
  name: string;
  syncAlways: boolean;
  /** Each account's imports, without those that the broker adds by itself. */
  imports: Map<string, Route[]>;
}

export interface Login {
  /** Undefined if the charter does not name its key. */
  identity: string | undefined;
  account: string;
  /** False for a login that the audit made itself, to learn where a key leads. */
  isConnected: boolean;
}

export interface BrokerFacts {
  charter: Charter;
  /** The account that holds the streams. */
  streamAccount: string;
  systemAccount: string;
  allowsAnonymous: boolean;
  servers: ServerFacts[];
  logins: Login[];
  board: StreamInfo;
  verdicts: StreamInfo;
  /** On an erasable board. */
  keys?: StreamInfo | undefined;
  consumers: ConsumerInfo[];
  /** Of the latest messages: how many are entries with a claim, and which of those cite nothing. */
  claims: { count: number; groundless: number[] };
}

export const recentMessagesMax = 10_000;
const pageSize = 1024;

/** `keys` are the credentials at hand. The admin's and the system's must be among them. */
export async function readBrokerFacts(
  connection: Connection,
  url: string,
  keys: ReadonlyMap<string, Credentials>,
): Promise<BrokerFacts> {
  const sessions: Session[] = [];
  const open = async (identity: string): Promise<Session> => {
    const credentials = keys.get(identity);
    if (!credentials) {
      const advice = 'Run it where the swarm\'s keys are, or add "--only history".';
      throw new BoardError("bad_credentials", `The design review needs the key of "${identity}". ${advice}`);
    }
    sessions.push(await dial(url, credentials));
    return sessions.at(-1) as Session;
  };
  try {
    const admin = await open(builtIn.admin);
    const system = await open(builtIn.system);
    const { boardStream, verdictStream } = admin.subjects;
    const { charter } = connection;
    const systemAccount = await accountOf(system);
    const servers = await findServers(system);
    const connected = await Promise.all(servers.map(({ server_id }) => readLogins(system, server_id, charter)));
    return {
      charter,
      streamAccount: await accountOf(admin),
      systemAccount,
      allowsAnonymous: admin.nc.info?.auth_required !== true,
      servers: await Promise.all(servers.map((server) => readServer(system, server, systemAccount))),
      logins: [...connected.flat(), ...(await tryKeys(url, keys))],
      board: await new StreamLog(admin, boardStream).info(),
      verdicts: await new StreamLog(admin, verdictStream).info(),
      keys: isErasable(charter) ? await new StreamLog(admin, admin.subjects.keyStream).info() : undefined,
      consumers: await readConsumers(admin, boardStream),
      claims: await readClaims(connection),
    };
  } finally {
    await Promise.all(sessions.map((session) => session.close()));
  }
}

interface Varz {
  server_id: string;
  server_name: string;
  jetstream?: { config?: { sync_always?: boolean } };
}

/** Every server answers. Nothing says how many there are, so the answers end when they stop coming. */
async function findServers(system: Session): Promise<Varz[]> {
  const servers: Varz[] = [];
  const options = { strategy: "stall", maxWait: 5000, stall: system.nc.info?.cluster ? 1000 : 20 } as const;
  for await (const reply of await system.nc.requestMany("$SYS.REQ.SERVER.PING.VARZ", "", options)) {
    const { data } = reply.json<{ data?: Varz }>();
    if (data) servers.push(data);
  }
  if (servers.length > 0) return servers;
  throw new BoardError("broker_refused", 'No server described itself. Is "system" in the broker\'s system account?');
}

async function readServer(system: Session, varz: Varz, systemAccount: string): Promise<ServerFacts> {
  const subject = `$SYS.REQ.SERVER.${varz.server_id}.ACCOUNTZ`;
  const imports = new Map<string, Route[]>();
  for (const account of (await monitor<{ accounts: string[] }>(system, subject)).accounts) {
    const detail = await monitor<{ account_detail: { imports?: Route[] } }>(system, subject, { account });
    const routes = (detail.account_detail.imports ?? []).filter((route) => route.account !== systemAccount);
    imports.set(account, routes);
  }
  return { name: varz.server_name, syncAlways: varz.jetstream?.config?.sync_always === true, imports };
}

async function readLogins(system: Session, server: string, { identities }: Charter): Promise<Login[]> {
  type Page = { connections: { account?: string; authorized_user?: string }[] };
  const logins: Login[] = [];
  for (let offset = 0; offset === logins.length; offset += pageSize) {
    const request = { auth: true, offset, limit: pageSize };
    const { connections } = await monitor<Page>(system, `$SYS.REQ.SERVER.${server}.CONNZ`, request);
    for (const { account = "$G", authorized_user: user = "" } of connections) {
      const key = rawKeyOf(user);
      const identity = identities.find(({ publicKeys }) => publicKeys.includes(key))?.name;
      logins.push({ identity, account, isConnected: true });
    }
  }
  return logins;
}

/** The broker does not list an account's users, so the way to learn where a key leads is to log in with it. */
async function tryKeys(url: string, keys: ReadonlyMap<string, Credentials>): Promise<Login[]> {
  const logins: Login[] = [];
  for (const [identity, credentials] of keys) {
    const session = await dial(url, credentials).catch((error: unknown) => {
      if (!hasCode(error, "bad_credentials")) throw error;
    });
    if (!session) continue;
    logins.push({ identity, account: await accountOf(session).finally(() => session.close()), isConnected: false });
  }
  return logins;
}

async function readConsumers(admin: Session, stream: string): Promise<ConsumerInfo[]> {
  const consumers: ConsumerInfo[] = [];
  while (true) {
    type Page = { total: number; consumers: ConsumerInfo[] };
    const page = await admin.call<Page>(`CONSUMER.LIST.${stream}`, { offset: consumers.length });
    consumers.push(...(page?.consumers ?? []));
    if (!page?.consumers.length || consumers.length >= page.total) return consumers;
  }
}

async function readClaims({ log, session, rulings, decoder }: Connection): Promise<BrokerFacts["claims"]> {
  const claims: BrokerFacts["claims"] = { count: 0, groundless: [] };
  const to = await log.position();
  for await (const batch of log.scan(session.subjects.entry({}), { from: to - recentMessagesMax + 1, to })) {
    for (const record of await decoder.decode(batch)) {
      if (record.type !== "entry") continue;
      const { seq, topic, reliesOn, provenance, supersedes } = record.entry;
      if (claimOf(record.entry, findTopic(rulings.charterAt(seq), topic)) === "") continue;
      claims.count++;
      const grounds = provenance.sources.length + provenance.toolCalls.length + reliesOn.length;
      // A reviewer's correction has its grounds in the note that goes with it.
      if (grounds === 0 && !(supersedes && record.entry.writer === builtIn.review)) claims.groundless.push(seq);
    }
  }
  return claims;
}

async function accountOf(session: Session): Promise<string> {
  return (await monitor<{ account: string }>(session, "$SYS.REQ.USER.INFO")).account;
}

async function monitor<Data>(session: Session, subject: string, request: object = {}): Promise<Data> {
  const { data, error } = await session.persist(async () => {
    const reply = await session.ask(subject, JSON.stringify(request));
    return typeof reply === "string" ? undefined : reply.json<{ data?: Data; error?: { description: string } }>();
  });
  if (data) return data;
  throw new BoardError("broker_refused", `The broker refused ${subject}: ${error?.description ?? "no reason given"}.`);
}

/** A user's nkey is base32 of a prefix byte, the raw key and a checksum. */
function rawKeyOf(user: string): string {
  if (!/^U[A-Z2-7]{55}$/.test(user)) return "";
  const bits = [...user].map((digit) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567".indexOf(digit).toString(2).padStart(5, "0"));
  return BigInt(`0b${bits.join("").slice(8, 264)}`)
    .toString(16)
    .padStart(64, "0");
}
