// Makes running servers take up a new accounts file, and proves that they have.
import { createInbox } from "@nats-io/transport-node";
import { backoffMs, dial, pause, type Session } from "@swarmboard/board";
import { BoardError, builtIn, hasCode } from "@swarmboard/core";
import { type Keyring, keysOf } from "./keyring.ts";

const roundsMax = 3;
/** How long the servers of a cluster are given to name themselves. */
const rollCallMs = 300;

/**
 * Resolves once every identity's imports answer `probe` on every server in `url` that is up. Otherwise
 * returns what is wrong. A server that is down reads the file when it starts.
 */
export async function reloadBroker(url: string, keyring: Keyring, probe: string): Promise<string | undefined> {
  let problem = await findProblem(url, keyring, probe);
  for (let round = 1; problem && round <= roundsMax; round++) {
    // After one reload a new account can log in, but its imports have no responders until a second.
    const refusal = (await reloadServers(url, keyring)) ?? (await reloadServers(url, keyring));
    if (round > 1) await pause(backoffMs(round, 100, 1000));
    problem = await findProblem(url, keyring, probe);
    if (problem && refusal) return `${problem}, and ${refusal}`;
  }
  return problem;
}

/** With the newest of an identity's keys that the broker accepts. */
export async function dialAs(url: string, keyring: Keyring, identity: string): Promise<Session> {
  const [newest, retiring] = keysOf(keyring, identity);
  if (!newest) throw new BoardError("bad_credentials", `The key of "${identity}" is revoked.`);
  return dial(url, newest).catch((error: unknown) => {
    if (retiring && hasCode(error, "bad_credentials")) return dial(url, retiring);
    throw error;
  });
}

/** Why a reload was refused, if one was. */
async function reloadServers(url: string, keyring: Keyring): Promise<string | undefined> {
  const system = await dialAs(url, keyring, builtIn.system);
  try {
    const own = system.nc.info?.server_id ?? "";
    const others = system.nc.info?.cluster ? (await serverIds(system)).filter((id) => id !== own) : [];
    // Our own server comes last: if this key is being rotated, its reload ends the connection.
    for (const id of [...others, own]) {
      const reply = await system.ask(`$SYS.REQ.SERVER.${id}.RELOAD`, "");
      if (reply === "absent") return "it takes no reload requests from this swarm's system account";
      const refusal = reply === "silence" ? undefined : reply.json<{ error?: { description: string } }>().error;
      if (refusal) return `a reload failed: ${refusal.description}`;
    }
    return undefined;
  } finally {
    await system.nc.close();
  }
}

async function serverIds({ nc }: Session): Promise<string[]> {
  const ids: string[] = [];
  const inbox = createInbox();
  const subscription = nc.subscribe(inbox, {
    callback: (error, msg) => void (error || msg.data.length === 0 || ids.push(msg.json<{ id: string }>().id)),
  });
  nc.publish("$SYS.REQ.SERVER.PING.IDZ", "", { reply: inbox });
  await pause(rollCallMs);
  subscription.unsubscribe();
  return ids;
}

async function findProblem(url: string, keyring: Keyring, probe: string): Promise<string | undefined> {
  let down: BoardError | undefined;
  let reached = 0;
  for (const server of url.split(",")) {
    try {
      const problem = await probeServer(server.trim(), keyring, probe);
      if (problem) return problem;
      reached++;
    } catch (error) {
      if (!hasCode(error, "broker_unreachable")) throw error;
      down = error;
    }
  }
  if (reached === 0) throw down;
  return undefined;
}

async function probeServer(server: string, keyring: Keyring, probe: string): Promise<string | undefined> {
  for (const [identity, credentials] of keyring.credentials) {
    let session: Session;
    try {
      session = await dial(server, credentials);
    } catch (error) {
      if (hasCode(error, "bad_credentials")) return `${server} does not accept the key of "${identity}"`;
      throw error;
    }
    const hasImports = identity !== builtIn.admin && identity !== builtIn.system;
    const isAnswered = !hasImports || typeof (await session.ask(probe, "")) !== "string";
    await session.nc.close();
    if (!isAnswered) return `${server} does not give "${identity}" its current permissions`;
  }
  return undefined;
}
