import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { dial, pause, reportCrash } from "@swarmboard/board";
import type { Swarm } from "@swarmboard/config";
import { BoardError, builtIn, messageOf } from "@swarmboard/core";
import { brokerConfig, writeAccounts } from "./broker-config.ts";
import { type Broker, type BrokerLauncher, freePort, launchEmbeddedBroker } from "./embedded-broker.ts";
import { ensureKeyring, forgetRetired, type Keyring, keyPath } from "./keyring.ts";
import { lockChanges, lockState } from "./locks.ts";
import { serveMaintenance } from "./maintenance.ts";
import { type ProcessPlan, planProcesses } from "./processes.ts";
import { cliCommand, type Service, servicesOf } from "./programs.ts";
import { provision } from "./provision.ts";
import { dialAs } from "./reload.ts";
import { followApplied, readUrl, stateFolderOf, writeUrl } from "./run-file.ts";
import { type OnLine, type Supervised, Supervisor } from "./supervisor.ts";

export interface LocalOptions {
  stateFolder?: string | undefined;
  launchBroker?: BrokerLauncher | undefined;
  /** Which services to start. The default is all. */
  include?: ((identity: string) => boolean) | undefined;
  /** The first service, which is review, serves health and metrics here, and each later replica one port higher. */
  metricsPort?: number | undefined;
  /** Aborts a start that is still provisioning, which takes a while with thousands of queues. */
  signal?: AbortSignal | undefined;
  onLine: OnLine;
}

/** A swarm whose broker and services are children of this process. */
export interface LocalSwarm {
  swarm: Swarm;
  stateFolder: string;
  broker: Broker;
  keyring: Keyring;
  /** What `connect` needs to act as an identity. */
  access(identity: string): { url: string; credentials: string };
  /** One more replica of a service, or of any command under that identity. */
  start(identity: string, command?: Service["run"], env?: Record<string, string>): Supervised;
  /** The processes that run under an identity now. */
  replicas(identity: string): Supervised[];
  /** Lets the services drain, then stops the broker. */
  stop(): Promise<void>;
  /** Ends the services without a drain, so that `stop` need not wait. Their triggers are delivered again. */
  kill(): Promise<void>;
}

/** It follows `applySwarm`: services start, stop or start again as the change needs, and the broker stays up. */
export async function startLocalSwarm(swarm: Swarm, options: LocalOptions): Promise<LocalSwarm> {
  const { stateFolder = stateFolderOf(swarm.folder), launchBroker = launchEmbeddedBroker, onLine } = options;
  const pathOf = (identity: string): string => keyPath(stateFolder, identity);
  const unlock = await lockState(stateFolder);
  const supervisor = new Supervisor(onLine);
  const stopping = new AbortController();
  let started: Broker | undefined;
  let following: Promise<void> | undefined;
  let maintaining: Promise<void> | undefined;
  const drained = new AbortController();
  let stopped: Promise<void> | undefined;
  const stop = (): Promise<void> => {
    stopping.abort();
    stopped ??= supervisor
      .stop()
      .finally(() => drained.abort())
      .finally(() => Promise.all([following, maintaining]))
      .finally(() => started?.stop())
      .finally(unlock);
    return stopped;
  };
  try {
    if (options.metricsPort !== undefined) await requireMetricsPorts(swarm, options.metricsPort);
    const keyring = await ensureKeyring(swarm, pathOf);
    await writeAccounts(stateFolder, swarm, keyring);
    const lastPort = Number(URL.parse((await readUrl(stateFolder)) ?? "")?.port) || undefined;
    const config = brokerConfig.bind(undefined, swarm, keyring);
    const broker = await launchBroker({ config, stateFolder, port: swarm.broker.port, lastPort, onLine });
    started = broker;
    for (const warning of await provisionAt(broker.url, swarm, keyring, options.signal))
      onLine("apply", `warning: ${warning}`);
    await forgetRetired(keyring, pathOf);
    await writeUrl(stateFolder, broker.url);

    const access: LocalSwarm["access"] = (identity) => ({ url: broker.url, credentials: pathOf(identity) });
    let { metricsPort } = options;
    const start: LocalSwarm["start"] = (identity, command, extraEnv) => {
      const service = servicesOf(local.swarm).find((item) => item.identity === identity);
      const { url, credentials } = access(identity);
      const identityEnv = { SWARMBOARD_URL: url, SWARMBOARD_CREDENTIALS: credentials, SWARMBOARD_SWARM: swarm.path };
      // Always set, or every replica would inherit one port.
      const metricsEnv = { SWARMBOARD_METRICS_PORT: metricsPort === undefined ? "" : String(metricsPort++) };
      const projectionEnv = { SWARMBOARD_PROJECTION_FOLDER: join(stateFolder, "projection") };
      // Python agents parse their sources with it.
      const cliEnv = { SWARMBOARD_CLI: cliCommand().at(-1) as string };
      const env = { ...cliEnv, ...metricsEnv, ...projectionEnv, ...service?.env, ...extraEnv, ...identityEnv };
      return supervisor.start({
        label: identity,
        command: command ?? service?.run ?? cliCommand("serve"),
        cwd: swarm.folder,
        env,
        onCrash: (error) => void tellReview(local, identity, error),
      });
    };
    const replicas = (identity: string): Supervised[] =>
      [...supervisor.running].filter(({ program }) => program.label === identity);
    const kill = async (): Promise<void> => void (await Promise.all([...supervisor.running].map((one) => one.kill())));
    const local: LocalSwarm = { swarm, stateFolder, broker, keyring, access, start, replicas, stop, kill };

    maintaining = maintain(local, drained.signal, onLine);
    await updateProcesses(local, new Map(), options, stopping.signal);
    following = followApplied(stateFolder, stopping.signal, async (applied) => {
      try {
        const before = planProcesses(local.swarm, local.keyring);
        // Midway through a rotation a key is missing, and making another then would overwrite the new one.
        const unlockChanges = await lockChanges(stateFolder, stopping.signal);
        Object.assign(local, { swarm: applied, keyring: await ensureKeyring(applied, pathOf).finally(unlockChanges) });
        if (applied.broker.sync !== swarm.broker.sync || applied.broker.port !== swarm.broker.port) {
          onLine("broker", 'a new "broker.sync" or "broker.port" takes effect at the next start');
        }
        await updateProcesses(local, before, options, stopping.signal);
      } catch (error) {
        onLine("apply", `the services were not changed: ${messageOf(error)}`);
      }
    });
    return local;
  } catch (error) {
    await stop();
    throw error;
  }
}

/** Runs the maintenance service in this process. It connects again when the admin's key has been rotated. */
async function maintain(local: LocalSwarm, signal: AbortSignal, onLine: OnLine): Promise<void> {
  const { stateFolder, broker } = local;
  const dataFolders = broker.dataFolder === undefined ? [] : [broker.dataFolder];
  const report = (message: string): void => onLine("maintenance", message);
  for (; !signal.aborted; await pause(500, signal)) {
    const admin = await dialAs(broker.url, local.keyring, builtIn.admin).catch(() => undefined);
    if (!admin) continue;
    // Closing it also ends the requests that wait for a broker that is down.
    const close = (): Promise<void> => admin.nc.close();
    signal.addEventListener("abort", close);
    await serveMaintenance(admin, { stateFolder, dataFolders, signal, report });
    signal.removeEventListener("abort", close);
    await close();
  }
}

/** Under the service's own identity, as it would have if it could. The error is in the output too, so this may fail. */
async function tellReview({ broker, keyring }: LocalSwarm, identity: string, error: string): Promise<void> {
  const session = await dialAs(broker.url, keyring, identity).catch(() => undefined);
  if (!session) return;
  reportCrash(session, error);
  await session.close();
}

/** A service that cannot have its port ends, and would be started again for ever. */
async function requireMetricsPorts(swarm: Swarm, first: number): Promise<void> {
  const last = first + servicesOf(swarm).reduce((total, { replicas }) => total + replicas, 0) - 1;
  for (let port = first; port <= last; port++) {
    if (port <= 65_535 && (await freePort(port))) continue;
    const problem = `Metrics need ports ${first} to ${last}, and ${port} is not free.`;
    throw new BoardError("bad_config", `${problem} Choose another --metrics-port.`);
  }
}

/** Touches only the services whose settings, key or number differ from `before`. */
async function updateProcesses(
  local: LocalSwarm,
  before: ReadonlyMap<string, ProcessPlan>,
  { include, onLine }: LocalOptions,
  stopping: AbortSignal,
): Promise<void> {
  const after = planProcesses(local.swarm, local.keyring);
  const isIncluded = (identity: string): boolean => include?.(identity) !== false;
  for (const { identity } of servicesOf(local.swarm)) {
    if (after.has(identity) || !isIncluded(identity)) continue;
    const why = "it has an image and no command, so it runs under compose only";
    onLine(identity, `not started: ${local.keyring.credentials.has(identity) ? why : "its key is revoked"}`);
  }
  const change = async (identity: string): Promise<void> => {
    const [was, is] = [before.get(identity), after.get(identity)];
    if (isDeepStrictEqual(was, is)) return;
    const wanted = is?.replicas ?? 0;
    const leaving = local.replicas(identity).slice(was?.setup === is?.setup ? wanted : 0);
    if (leaving.length > 0) onLine(identity, "stopping for a change that was applied");
    await Promise.all(leaving.map((replica) => replica.stop()));
    for (let count = local.replicas(identity).length; count < wanted && !stopping.aborted; count++) {
      local.start(identity);
    }
  };
  await Promise.all([...new Set([...before.keys(), ...after.keys()])].filter(isIncluded).map(change));
}

export async function provisionAt(
  url: string,
  swarm: Swarm,
  keyring: Keyring,
  signal?: AbortSignal,
): Promise<string[]> {
  const credentials = keyring.credentials.get(builtIn.admin);
  if (!credentials) throw new Error("a keyring always has the admin's key");
  const admin = await dial(url, credentials);
  // Every step is safe to repeat, so the next start finishes what this cuts short.
  const abort = (): Promise<void> => admin.nc.close();
  signal?.addEventListener("abort", abort);
  try {
    signal?.throwIfAborted();
    return await provision(admin, swarm, keyring);
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  } finally {
    signal?.removeEventListener("abort", abort);
    await admin.close();
  }
}
